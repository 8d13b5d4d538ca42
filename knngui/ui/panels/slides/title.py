"""The lecture's name, beside the playground's regions."""

from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks import Text
from knngui.ui.plot.page import Area, Page


def draw(scene: Scene, page: Page) -> None:
    playground, theme = scene.playground, page.theme
    plot = page.plane("canvas", playground.camera, None, Area(left=0.46), unit=playground.unit)
    draw_regions(plot, playground.plane, playground.rule, playground.classes)
    plot.add(class_dots(theme, playground.classes, playground.points.xy, playground.points.labels))
    card = page.card("name_card", Area(right=0.46))
    middle = card.frame.width / 2, 0.55 * card.frame.height
    card.add(
        Text(middle, "k-nearest\nneighbours", size=60, bold=True, anchor=(0.5, 1)),
        Text(middle, "Learning from what is near", theme.colours.accent, 26, offset=(0, 40)),
    )
    page.caption("Each place gets the most common class of the points nearest to it.")


CONTENTS = Contents(
    plots={"canvas": "Title picture", "name_card": "Name of the lecture"},
    layers={"regions": "Regions"},
)
VIEW = View("slides.title", "k-nearest neighbours", draw, CONTENTS)
