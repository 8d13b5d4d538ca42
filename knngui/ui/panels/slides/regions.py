"""A lesson's picture of the regions that the playground's points make.

The student sees each place in the colour of the class that wins the vote there. The frame is that
of the picture of one vote, so the points stay still when the lesson goes from one to the other.
"""

from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.metric import k_control, rule_note
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.panels.playground.overlays import draw_cells
from knngui.ui.panels.slides.vote import MOST_K, POINT_SIZE, vote_plane
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.page import Page


def draw(scene: Scene, page: Page) -> None:
    """Draw the regions and the points, and the Voronoi cells if they are switched on."""
    playground = scene.playground
    theme = page.theme
    points = playground.points
    classes = playground.classes
    rule = playground.rule
    plot = vote_plane(page, playground)
    draw_regions(plot, playground.plane, rule, classes)
    if playground.layers.voronoi:  # A point's cell holds the places to which it is the nearest.
        draw_cells(plot, playground.plane, rule.p)
    plot.add(class_dots(theme, classes, points.xy, points.labels, POINT_SIZE))
    page.note(rule_note(rule))
    page.headline("k", "Neighbours k", str(rule.k))
    page.legend(*(class_key(theme, style) for style in classes))
    page.caption("Each place has the colour of the class that wins the vote there.")


CONTENTS = Contents(
    plots={"canvas": "Regions of the vote"},
    layers={"regions": "Regions", "voronoi": "Voronoi cells"},
    headlines={"k": "k"},
)
CONTROLS = (k_control("playground.rule.k", MOST_K),)
VIEW = View("slides.regions", "The vote at every place", draw, CONTENTS, CONTROLS)
