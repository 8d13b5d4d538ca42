"""The regions of the playground's points, in the same frame as the view of one vote."""

from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.metric import k_control, rule_note
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.panels.playground.overlays import draw_cells
from knngui.ui.panels.slides.vote import MOST_K, POINT_SIZE, vote_plane
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.page import Page


def draw(scene: Scene, page: Page) -> None:
    playground, theme = scene.playground, page.theme
    points, classes, rule = playground.points, playground.classes, playground.rule
    plot = vote_plane(page, playground)
    draw_regions(plot, playground.plane, rule, classes)
    if playground.layers.voronoi:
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
