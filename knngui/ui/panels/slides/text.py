"""A lesson step made of text: a heading, a list, a table or large formulas.

The student reads it in large type. The picture of the Playground tab may stand beside it, as on a
title page. That shows the points and their *regions*: each place has the colour of k-NN's answer.
"""

from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks.text_page import HEADING, TITLE, TextPage
from knngui.ui.plot.page import WHOLE, Area, Page

SHARE_BESIDE_REGIONS = 0.46
"""The share of the page's width that the text takes when the picture stands beside it."""


def draw(scene: Scene, page: Page) -> None:
    """Draw the step's text, with the playground beside it if the step asks for that."""
    text = scene.slides.text
    area = WHOLE
    heading_size = HEADING
    if scene.slides.beside_regions:
        _draw_playground(scene, page)
        area = Area(right=SHARE_BESIDE_REGIONS)
        heading_size = TITLE
    card = page.card("text_card", area)
    card.add(TextPage(text, heading_size))


def _draw_playground(scene: Scene, page: Page) -> None:
    """Draw the playground's points and regions at the right of the text."""
    playground = scene.playground
    points = scene.playground.points
    area = Area(left=SHARE_BESIDE_REGIONS)
    # The camera is the part of the plane that is in view. With no titles, the plot has no axes.
    plot = page.plane("canvas", playground.camera, titles=None, area=area, unit=playground.unit)
    draw_regions(plot, playground.plane, playground.rule, playground.classes)
    plot.add(class_dots(page.theme, playground.classes, points.xy, points.labels))
    # A screen reader says this description in place of the picture.
    plot.description = "Each place gets the most common class of the points nearest to it."


CONTENTS = Contents(
    plots={"canvas": "Picture beside the text", "text_card": "Text"}, layers={"regions": "Regions"}
)
VIEW = View("slides.text", "Text", draw, CONTENTS)
