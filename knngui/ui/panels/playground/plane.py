"""The playground's plane: its axes, what the mouse does on it, its points and its probe."""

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
    """Where the probe is. With a `row`, it is on that point, which is left out."""

    at: tuple[float, float]
    row: int | None = None


def plane(page: Page, playground: Playground, id: str, area: Area, title: str = "") -> Plot:
    box, unit, titles = playground.camera, playground.unit, _titles(playground)
    if on_a_line := playground.on_a_line:
        box, unit = box._replace(bottom=-1.0, top=1.0), None
    plot = page.plane(id, box, titles, area, title, unit)
    if on_a_line and plot.axes:
        plot.axes = plot.axes[0], replace(plot.axes[1], title="", ticks=())
    plot.camera, plot.home = "playground.camera", lambda: bounds(playground.points.xy)
    plot.snap = snap_of(plot, playground)
    if playground.tool != "pan":
        plot.on_press, plot.handles = partial(tools.press, plot.snap), playground.points.xy
    return plot


def _titles(playground: Playground) -> list[str]:
    """The axes keep their own units, and say how distance measures them."""
    if playground.scale is not None:
        return [f"{axis} (measured {playground.units})" for axis in playground.axes]
    pairs = zip(playground.axes, playground.factors, strict=True)
    return [axis + f" (measured × {number(by, 6)})" * (by != 1) for axis, by in pairs]


def place(scene: Scene, plot: Plot, errors: ErrorsAtK | None) -> ProbePlace | None:
    """At the pin, on the point that is left out, or else under the cursor.

    There it keeps out of the way of a brush and of a point that is being moved, and it leaves out
    a ringed point.
    """
    playground, xy = scene.playground, scene.playground.points.xy
    at = probe_place(plot, scene, "playground.probe")
    if not playground.layers.probe:
        return None
    row = left_out_row(playground)
    if row is None and playground.probe is None and (cursor := plot.cursor):
        if playground.tool in tools.BRUSHES:
            return None
        x, y = plot.frame.to_pixels(cursor)[0].tolist()
        pointer = Pointer(x, y, plot.frame, plot.page.theme.scale)
        selected = playground.selection()
        if selected is not None and pointer.nearest(xy[selected]) is not None:
            return None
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
    """All that lies over the regions."""
    theme, points, size = plot.page.theme, playground.points, dot_size(len(playground.points))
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
    at, row = asked or (None, None)
    left_out = None if row is None else LeftOut((row,), playground.folds_in_use)
    task = _with_class_title(playground.setup.task)
    probe = draw_probe(plot, task, rule, playground.classes, at, size, left_out, playground.table)
    if (selected := playground.selection()) is not None and plot.page.shows(HINTS):
        one = slice(selected, selected + 1)
        plot.add(class_dots(theme, playground.classes, points.xy[one], points.labels[one]))
        plot.add(Dots(points.xy[one], theme.colours.ink, size=1.75, hollow=True, opacity=0.55))
    prefix = "#" * plot.is_a_line  # There a bare number would be read as the point's value.
    if is_numbered(playground):
        plot.add(Numbers(points.xy, size, prefix=prefix))
    elif playground.table:
        working = probe.working if probe and plot.page.shows("probe") else None
        plot.add(numbers_for_table(points.xy, size, selected, working, prefix))
    if playground.tool in tools.BRUSHES and plot.cursor:
        brush = tools.BRUSHES[playground.tool] * theme.scale / theme.stroke(RADIUS)
        plot.add(Dots([plot.cursor], theme.colours.accent, size=brush, hollow=True))
    if playground.recipe and (credit := EXAMPLES[playground.recipe.example].credit):
        corner = plot.frame.box.right, plot.frame.box.bottom
        plot.add(Text(corner, credit, theme.colours.muted, 11, anchor=(1, 1), offset=(-4, -2)))
    return probe


@lru_cache(maxsize=1)
def _with_class_title(task: Task) -> Task:
    """Call a task's label "class", as the table's column does. Compare's probes share it."""
    return task.but(names=task.names._replace(label="class"))
