"""Two pictures for lessons, which show the playground's points under several rules at once.

In one, the student sees that k = 1 gives single points *islands* (small regions of their own), and
that a larger k smooths them away. In the other, one new point can get different neighbours under
three values of the distance's exponent p: 1 adds the coordinates' differences, 2 is the straight
line, and ∞ takes the largest difference.
"""

import math

import numpy as np

from knngui.model.knn.metric import distances
from knngui.scene.playground import Playground
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.metric import k_control, p_text, rule_note
from knngui.ui.panels.common.probe import draw_probe
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.panels.slides.vote import MOVE_THE_POINT, NEW_POINT, new_point_key
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks import Shape, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.state.timeline import Timeline

ODD_KS = range(1, 52, 2)
"""With two classes, an even k only repeats the picture before it."""
MOST_LISTED = 3
"""Up to this many points have their distances written out."""
PS = {"one_canvas": 1.0, "two_canvas": 2.0, "infinity_canvas": math.inf}


def _plane(scene: Scene, page: Page, id: str, column: int, columns: int) -> Plot:
    """Add the playground's plane as one of several columns of equal width."""
    area = Area(left=column / columns, top=0, right=(column + 1) / columns)
    playground = scene.playground
    return page.plane(id, playground.camera, titles=None, area=area, unit=playground.unit)


def _border(plot: Plot) -> Shape:
    """Return a thin frame around a plot, which sets it apart from the next one."""
    left, right, bottom, top = plot.frame.box
    corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
    return Shape(corners, outline=plot.page.theme.colours.edge)


def _heading(plot: Plot, text: str) -> Text:
    """Return a heading at the top of a plot."""
    left, right, _, top = plot.frame.box
    return Text(
        ((left + right) / 2, top),
        text,
        size=28,
        bold=True,
        anchor=(0.5, 0),
        offset=(0, 6),
        backed=True,
    )


def _distances(plot: Plot, playground: Playground, at: tuple[float, float], p: float) -> Text:
    """Return a list of the distances from `at` to all points, nearest first, under a plot."""
    points = playground.points
    # `measured` applies any scaling of the axes, so these are the distances that k-NN uses.
    measured = playground.plane.measured
    to_points = distances(measured(np.array([at])), measured(points.xy), p)[0]
    names = [playground.classes[label].name for label in points.labels]
    lines = "\n".join(f"{to_points[row]:.2f} to {names[row]}" for row in to_points.argsort())
    left, right, bottom, _ = plot.frame.box
    return Text(((left + right) / 2, bottom), lines, size=22, anchor=(0.5, 1), offset=(0, -10))


def draw_ks(scene: Scene, page: Page) -> None:
    """Draw the regions at k = 1 beside those at the chosen k."""
    playground = scene.playground
    theme = page.theme
    points = playground.points
    classes = playground.classes
    for column, (id, k) in enumerate((("one_canvas", 1), ("chosen_canvas", playground.rule.k))):
        plot = _plane(scene, page, id, column, 2)
        draw_regions(plot, playground.plane, playground.rule.but(k=k), classes)
        # Small markers leave in sight the islands that single points claim.
        dots = class_dots(theme, classes, points.xy, points.labels, 0.5 * dot_size(len(points)))
        plot.add(dots, _border(plot), _heading(plot, f"k = {k}"))
    page.publish("k", str(playground.rule.k))
    page.publish("n", f"{len(points):,}")
    page.legend(*(class_key(theme, style) for style in classes))
    page.caption(f"The same points, with one voter and with {playground.rule.k}.")


def draw_ps(scene: Scene, page: Page) -> None:
    """Draw the regions and the new point's neighbours at p = 1, 2 and ∞."""
    playground = scene.playground
    theme = page.theme
    points = playground.points
    classes = playground.classes
    at = playground.probe or NEW_POINT  # The probe is the new point, once the user has moved it.
    for column, (id, p) in enumerate(PS.items()):
        plot = _plane(scene, page, id, column, len(PS))
        plot.on_press = MOVE_THE_POINT
        task = playground.plane
        rule = playground.rule.but(p=p)
        plot.note(rule_note(rule))
        draw_regions(plot, task, rule, classes)
        plot.add(class_dots(theme, classes, points.xy, points.labels, size=1.3))
        probe = draw_probe(plot, task, rule, classes, at if page.shows("probe") else None, 1.3)
        if probe and len(points) <= MOST_LISTED:
            plot.add(_distances(plot, playground, at, p))
        answer = f": {classes[probe.working.answer].name}" if probe else ""
        plot.add(_border(plot), _heading(plot, f"p = {p_text(p)}{answer}"))
    page.legend(*(class_key(theme, style) for style in classes))
    if page.shows("probe"):
        page.legend(new_point_key(theme))
    page.caption("The same points and the same new point, under three distances.")


K_VIEW = View(
    "slides.two_ks",
    "Small and large k",
    draw_ks,
    Contents(
        plots={"one_canvas": "Regions at k = 1", "chosen_canvas": "Regions at the chosen k"},
        layers={"regions": "Regions"},
        published={"k": "k", "n": "Number of points"},
    ),
    (k_control("playground.rule.k"),),
    lambda scene: Timeline("k", "playground.rule.k", ODD_KS, seconds=0.7 * len(ODD_KS)),
)
P_VIEW = View(
    "slides.three_ps",
    "Three values of p",
    draw_ps,
    Contents(
        plots={id: f"Neighbours at p = {p_text(p)}" for id, p in PS.items()},
        layers={"regions": "Regions", "probe": "Neighbours and answers"},
    ),
)
