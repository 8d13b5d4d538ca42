"""What to take home from each chapter of the lecture."""

from knngui.scene.scene import Scene
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks import Segments, Text
from knngui.ui.plot.page import WHOLE, Page

POINTS = {
    "The rule": "The k nearest training points vote.",
    "k": "Too small follows the noise; too large blurs the shape.",
    "Distance": "p and the units decide who is near.",
    "Risk": "Judge a model on points that it has never seen.",
    "The limit": "With endless data, 1-NN errs at most twice the best.",
    "The curse": "In many dimensions, the nearest points are far away.",
    "Real data": "Data near a surface of few dimensions escape it.",
}


def draw(scene: Scene, page: Page) -> None:
    card, c = page.card("summary_card", WHOLE), page.theme.colours
    width, pitch = card.frame.width, card.frame.height / len(POINTS)
    size = min(27, width / page.theme.scale / 38)
    for row, (topic, point) in enumerate(POINTS.items()):
        middle = pitch * (row + 0.5)
        card.add(
            Text((0, middle), topic, c.accent, size, bold=True, anchor=(0, 0.5)),
            Text((0.19 * width, middle), point, size=size, anchor=(0, 0.5)),
        )
        if row:
            card.add(Segments((0, pitch * row), [(width, pitch * row)], c.grid))
    page.caption("k-NN assumes one thing: that near points share their labels.")


VIEW = View("slides.summary", "Summary", draw, Contents(plots={"summary_card": "Summary"}))
