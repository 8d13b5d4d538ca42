"""A text step: a heading, a list, a table and large formulas, with or without a picture."""

from knngui.scene.blocks import blocks_in
from knngui.scene.markup import runs_in, text_of
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks.text_page import HEADING, TITLE, TextPage
from knngui.ui.plot.page import WHOLE, Area, Page

SHARE_BESIDE_REGIONS = 0.46


def draw(scene: Scene, page: Page) -> None:
    text, area, heading_size = scene.slides.text, WHOLE, HEADING
    if scene.slides.beside_regions:
        _draw_playground(scene, page)
        area, heading_size = Area(right=SHARE_BESIDE_REGIONS), TITLE
    card = page.card("text_card", area)
    card.add(TextPage(text, heading_size))
    card.description = "\n".join(
        " ".join(text_of(runs_in(cell), {}) for cell in block.cells) for block in blocks_in(text)
    )


def _draw_playground(scene: Scene, page: Page) -> None:
    playground, points = scene.playground, scene.playground.points
    area = Area(left=SHARE_BESIDE_REGIONS)
    plot = page.plane("canvas", playground.camera, None, area, unit=playground.unit)
    draw_regions(plot, playground.plane, playground.rule, playground.classes)
    plot.add(class_dots(page.theme, playground.classes, points.xy, points.labels))
    plot.description = "Each place gets the most common class of the points nearest to it."


CONTENTS = Contents(
    plots={"canvas": "Picture beside the text", "text_card": "Text"}, layers={"regions": "Regions"}
)
VIEW = View("slides.text", "Text", draw, CONTENTS)
