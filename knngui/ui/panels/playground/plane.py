"""The playground's plane: its axes, what the mouse does on it, its points and its probe.

The *probe* is the place that k-NN is asked about. It follows the cursor, unless the user has
*pinned* it at one place. A point is *left out* when it is the query and may not vote. The *camera*
is the part of the plane that is in view, and a *brush* is a mouse tool that acts on all the points
in a circle.
"""

from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from knngui.model.knn.holding_out import LeftOut
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.examples import EXAMPLES
from knngui.scene.playground import Playground
from knngui.scene.points import bounds
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.placing import grab_reach
from knngui.ui.panels.common.probe import Probe, draw_probe, probe_place
from knngui.ui.panels.common.table import Numbers, numbers_for_table
from knngui.ui.panels.playground import tools
from knngui.ui.panels.playground.overlays import draw_cells, draw_grid, is_numbered, snap_of
from knngui.ui.panels.playground.query import left_out_row
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Dots, Hint, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.markers import RADIUS
from knngui.ui.plot.page import HINTS, Area, Page, Plot
from knngui.ui.theme.numbers import number
from knngui.workers.errors import ErrorsAtK


class ProbePlace(NamedTuple):
    """The place of the probe. With a `row`, the probe is on that point, which is left out."""

    at: tuple[float, float]
    row: int | None = None


def plane(page: Page, playground: Playground, id: str, area: Area, title: str = "") -> Plot:
    """Add an empty plane to the page, with the playground's axes, camera and mouse tool."""
    box = playground.camera
    unit = playground.unit
    titles = _titles(playground)
    on_a_line = playground.on_a_line
    if on_a_line:
        box = box._replace(bottom=-1.0, top=1.0)
        # None stretches the box to fill the plot, since y means nothing on a line.
        unit = None
    plot = page.plane(id, box, titles, area, title, unit)
    if on_a_line and plot.axes:
        plot.axes = plot.axes[0], replace(plot.axes[1], title="", ticks=())
    plot.camera = "playground.camera"
    # What is shown when the zoom is reset.
    plot.home = lambda: bounds(playground.points.xy)
    plot.snap = snap_of(plot, playground)
    if playground.tool != "pan":
        plot.on_press = partial(tools.press, plot.snap)
        plot.handles = playground.points.xy
    return plot


def _titles(playground: Playground) -> list[str]:
    """Return the axes' titles. An axis keeps its own unit, and says how distance measures it."""
    if playground.scale is not None:  # The axes are standardised, or run from 0 to 1.
        return [f"{axis} (measured {playground.units})" for axis in playground.axes]
    return [
        axis if factor == 1 else f"{axis} (measured × {number(factor, 6)})"
        for axis, factor in zip(playground.axes, playground.factors, strict=True)
    ]


def place(scene: Scene, plot: Plot, errors: ErrorsAtK | None) -> ProbePlace | None:
    """Return where the probe is: at the pin, on the point that is left out, or under the cursor.

    There is no probe under the cursor while a brush is in use or the cursor is on the selected
    point. Over a point that is ringed as a mistake, the probe leaves that point out.
    """
    playground = scene.playground
    xy = scene.playground.points.xy
    at = probe_place(plot, scene, "playground.probe")
    if not playground.layers.probe:
        return None
    row = left_out_row(playground)
    cursor = plot.cursor
    if row is None and playground.probe is None and cursor:
        if playground.tool in tools.BRUSHES:
            return None
        x, y = plot.frame.to_pixels(cursor)[0].tolist()
        pointer = Pointer(x, y, plot.frame, plot.page.theme.scale)
        selected = playground.selection()
        if selected is not None and pointer.nearest(xy[selected]) is not None:
            return None
        # The errors come from the background, and may be from before a point was added or removed.
        if playground.layers.mistakes and errors is not None and len(errors.wrong) == len(xy):
            ringed = np.flatnonzero(errors.wrong)
            under = pointer.nearest(xy[ringed], grab_reach(playground.points))
            row = None if under is None else int(ringed[under])
    if row is not None:
        return ProbePlace(tuple(xy[row].tolist()), row)
    return ProbePlace(at) if at else None


def draw_points(
    plot: Plot,
    playground: Playground,
    rule: Rule,
    asked: ProbePlace | None,
    errors: ErrorsAtK | None,
) -> Probe | None:
    """Draw all that lies over the regions: the grid, the points, the probe and the brush.

    Return the probe with its vote, or None if there is none.
    """
    theme = plot.page.theme
    points = playground.points
    size = dot_size(len(playground.points))
    draw_grid(plot, playground)
    if playground.layers.voronoi:
        draw_cells(plot, playground.plane, rule.p)
    if len(points) == 0:
        more = "Or type in the table." if playground.table else "Keys 1, 2, 3 … choose its class."
        plot.add(Hint(f"Click to place a point.\n{more}"))
    if playground.layers.mistakes and errors is not None and len(errors.wrong) == len(points):
        rings = Dots(points.xy[errors.wrong], theme.colours.alarm, size=1.9 * size, hollow=True)
        plot.add(rings, layer="mistakes")
    plot.add(class_dots(theme, playground.classes, points.xy, points.labels, size))
    at = asked.at if asked else None
    row = asked.row if asked else None
    left_out = None if row is None else LeftOut((row,), playground.folds_in_use)
    task = _with_class_title(playground.setup.task)
    probe = draw_probe(plot, task, rule, playground.classes, at, size, left_out, playground.table)
    selected = playground.selection()
    if selected is not None and plot.page.shows(HINTS):  # An export shows no hints.
        # The selected point is drawn again, on top and with a ring.
        one = slice(selected, selected + 1)
        plot.add(class_dots(theme, playground.classes, points.xy[one], points.labels[one]))
        plot.add(Dots(points.xy[one], theme.colours.ink, size=1.75, hollow=True, opacity=0.55))
    # On a line, a bare number would be read as the point's value.
    prefix = "#" if plot.is_a_line else ""
    if is_numbered(playground):
        plot.add(Numbers(points.xy, size, prefix=prefix))
    elif playground.table:  # Of many points, only the voters and the selected one get a number.
        working = probe.working if probe and plot.page.shows("probe") else None
        plot.add(numbers_for_table(points.xy, size, selected, working, prefix))
    _draw_brush(plot, playground)
    _draw_credit(plot, playground)
    return probe


def _draw_brush(plot: Plot, playground: Playground) -> None:
    """Draw the brush's circle around the cursor, if the tool is a brush."""
    theme = plot.page.theme
    if playground.tool in tools.BRUSHES and plot.cursor:
        # A dot's size is counted in the radii of a usual dot.
        size = tools.BRUSHES[playground.tool] * theme.scale / theme.stroke(RADIUS)
        plot.add(Dots([plot.cursor], theme.colours.accent, size=size, hollow=True))


def _draw_credit(plot: Plot, playground: Playground) -> None:
    """Name the source of the example's data in the lower right corner, if it has one."""
    # The recipe names the example that the points began as. The user's own points have none.
    credit = EXAMPLES[playground.recipe.example].credit if playground.recipe else ""
    if credit:
        corner = plot.frame.box.right, plot.frame.box.bottom
        muted = plot.page.theme.colours.muted
        plot.add(Text(corner, credit, muted, size=11, anchor=(1, 1), offset=(-4, -2)))


@lru_cache(maxsize=1)
def _with_class_title(task: Task) -> Task:
    """Return the task with its label called "class", as in the table of points.

    This is cached, so that the two probes of Compare share one task.
    """
    return task.but(names=task.names._replace(label="class"))
