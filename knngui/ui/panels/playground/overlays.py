"""Draw what can lie over the playground's regions: the ruled grid, and the Voronoi cells.

The *ruled grid* is like the lines of squared paper. The class `Grid` is something else: the set of
pixels at which a picture is computed. A point's *Voronoi cell* holds the places that are nearer to
it than to any other point, by the distance with the exponent p.
"""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.task import Task
from knngui.scene.playground import Playground
from knngui.ui.jobs.pacing import PICTURE
from knngui.ui.panels.common.table import FEW
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.gesture import Snap
from knngui.ui.plot.marks import Boundary, Segments
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import Plot
from knngui.workers.pixels import cell_pixels
from knngui.workers.pool import pool

MOST_CELLS = 2_000
"""Voronoi cells are drawn for up to this many points."""
_CELL_LINE = 1.3
"""The width of a cell's outline, in pixels at scale 1."""
_LEAST_SQUARE = 36
"""The least side of a square of the ruled grid, in pixels at scale 1."""


def is_numbered(playground: Playground) -> bool:
    """Tell whether all points are numbered: by the user's choice, or beside a short table."""
    return playground.layers.numbers or (playground.table and len(playground.points) <= FEW)


def region_grid(plot: Plot) -> Grid:
    """Return the pixels at which regions are computed: all, or for points on a line one band."""
    grid = plot.frame.grid
    if plot.is_a_line:
        # On a line the answer depends only on x, so one row of pixels is stretched into a band.
        return Grid(grid.box._replace(bottom=-0.3, top=0.3), grid.columns, 1)
    return grid


def _steps(plot: Plot) -> list[float]:
    """Return the ruled grid's spacing along each axis: 1, 2 or 5 times a power of ten."""
    # The least spacing along each axis, turned from pixels into the plot's units.
    least = abs(plot.frame.pixel) * plot.page.theme.px(_LEAST_SQUARE)
    powers = 10.0 ** np.floor(np.log10(least))
    steps = []
    for least_step, power in zip(least.tolist(), powers.tolist(), strict=True):
        wanted = least_step * (1 - 1e-9)  # A rounding error must not rule out an exact fit.
        round_steps = (lead * power for lead in (1, 2, 5, 10))
        steps.append(next(step for step in round_steps if step >= wanted))
    return steps


def snap_of(plot: Plot, playground: Playground) -> Snap:
    """Return a function that moves a place to where a point may lie.

    That is the grid's nearest crossing if snapping is on, and the line if the points are on one.
    """
    steps = _steps(plot) if playground.snap else None
    on_a_line = playground.on_a_line

    def snap(at: tuple[float, float]) -> tuple[float, float]:
        """Return the allowed place that is nearest to `at`."""
        x, y = at
        if steps:
            x, y = _nearest_multiple(x, steps[0]), _nearest_multiple(y, steps[1])
        return (x, 0.0) if on_a_line else (x, y)

    return snap


def _nearest_multiple(value: float, step: float) -> float:
    """Round to a multiple of `step`, as it would be typed: three steps of 0.1 come to 0.3."""
    # In floats, 3 × 0.1 is 0.30000000000000004. Keeping 14 digits removes that error.
    return float(f"{round(value / step) * step:.14g}")


def _multiples(step: float, low: float, high: float) -> Floats:
    """Return the multiples of `step` that lie from `low` to `high`."""
    return step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)


def draw_grid(plot: Plot, playground: Playground) -> None:
    """Draw the ruled grid if it is wanted, and the line if the points are on one."""
    left, right, bottom, top = plot.frame.box
    colour = plot.page.theme.colours.muted

    def across(ys: Floats, width: float, opacity: float) -> Segments:
        """Return horizontal lines across the whole plot, at the heights `ys`."""
        starts, ends = (np.column_stack([np.full(len(ys), x), ys]) for x in (left, right))
        return Segments(starts, ends, colour, width, opacity=opacity)

    if playground.on_a_line:
        plot.add(across(np.zeros(1), 2, 1.0))
    if playground.layers.grid:
        x_step, y_step = _steps(plot)
        xs = _multiples(x_step, left, right)
        ys = _multiples(y_step, bottom, top)
        starts, ends = (np.column_stack([xs, np.full(len(xs), y)]) for y in (bottom, top))
        plot.add(Segments(starts, ends, colour, width=1, opacity=0.25))
        if not playground.on_a_line:
            plot.add(across(ys, 1, 0.25))


def cells_of(task: Task, p: float, grid: Grid, line: float, colour: str, step: int = 1) -> Boundary:
    """Compute the outlines of the Voronoi cells in a worker process, and return them as a mark.

    `line` is their width in pixels. A `step` above 1 gives a quick draft from fewer pixels.
    """
    grid = grid.at_step(step)
    cells, ink = pool.call(cell_pixels, task, p, grid.xs, grid.ys, line, grid.step)
    return Boundary(grid, cells, colour, ink, _CELL_LINE, opacity=0.6)


def draw_cells(plot: Plot, task: Task, p: float) -> None:
    """Draw the Voronoi cells, unless there are too many or a lesson hides the layer "voronoi"."""
    theme = plot.page.theme
    if 1 < len(task) <= MOST_CELLS and plot.page.shows("voronoi"):
        line = ink_width(theme, plot.frame.ratio, _CELL_LINE)
        request = task, p, region_grid(plot), line, theme.colours.ink
        if cells := plot.page.ask(f"cells of {plot.id}", cells_of, *request, pace=PICTURE):
            plot.add(cells)
