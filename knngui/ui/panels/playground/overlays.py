"""What can lie over the playground's regions: the grid, and the Voronoi cells."""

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
_CELL_LINE, _LEAST_SQUARE = 1.3, 36
"""In pixels at scale 1."""


def is_numbered(playground: Playground) -> bool:
    """Whether every point has its number beside it."""
    return playground.layers.numbers or (playground.table and len(playground.points) <= FEW)


def region_grid(plot: Plot) -> Grid:
    """Every pixel; or for points on a line, the line alone, drawn as a band."""
    grid = plot.frame.grid
    if plot.is_a_line:
        return Grid(grid.box._replace(bottom=-0.3, top=0.3), grid.columns, 1)
    return grid


def _steps(plot: Plot) -> list[float]:
    """The grid's spacing along each axis: 1, 2 or 5 times a power of ten."""
    least = abs(plot.frame.pixel) * plot.page.theme.px(_LEAST_SQUARE)
    powers = 10.0 ** np.floor(np.log10(least))
    return [
        next(lead * power for lead in (1, 2, 5, 10) if lead * power >= step * (1 - 1e-9))
        for step, power in zip(least.tolist(), powers.tolist(), strict=True)
    ]


def snap_of(plot: Plot, playground: Playground) -> Snap:
    """Takes a place to the grid if snapping is on, and to the line if the points are on one."""
    steps, on_a_line = _steps(plot) if playground.snap else None, playground.on_a_line

    def snap(at: tuple[float, float]) -> tuple[float, float]:
        if steps:  # Three steps of 0.1 must come to 0.3, as it would be typed.
            x, y = (float(f"{round(v / s) * s:.14g}") for v, s in zip(at, steps, strict=True))
            at = x, y
        return at[0], 0.0 if on_a_line else at[1]

    return snap


def draw_grid(plot: Plot, playground: Playground) -> None:
    """The grid if it is wanted, and the line if the points are on one."""
    (left, right, bottom, top), colour = plot.frame.box, plot.page.theme.colours.muted

    def across(ys: Floats, width: float, opacity: float) -> Segments:
        starts, ends = (np.column_stack([np.full(len(ys), x), ys]) for x in (left, right))
        return Segments(starts, ends, colour, width, opacity=opacity)

    if playground.on_a_line:
        plot.add(across(np.zeros(1), 2, 1.0))
    if playground.layers.grid:
        xs, ys = (
            step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)
            for step, low, high in zip(_steps(plot), (left, bottom), (right, top), strict=True)
        )
        starts, ends = (np.column_stack([xs, np.full(len(xs), y)]) for y in (bottom, top))
        plot.add(Segments(starts, ends, colour, 1, opacity=0.25))
        if not playground.on_a_line:
            plot.add(across(ys, 1, 0.25))


def cells_of(task: Task, p: float, grid: Grid, line: float, colour: str, step: int = 1) -> Boundary:
    grid = grid.at_step(step)
    cells, ink = pool.call(cell_pixels, task, p, grid.xs, grid.ys, line, grid.step)
    return Boundary(grid, cells, colour, ink, _CELL_LINE, 0.6)


def draw_cells(plot: Plot, task: Task, p: float) -> None:
    """The Voronoi cells, as the layer "voronoi"."""
    theme = plot.page.theme
    if 1 < len(task) <= MOST_CELLS and plot.page.shows("voronoi"):
        line = ink_width(theme, plot.frame.ratio, _CELL_LINE)
        request = task, p, region_grid(plot), line, theme.colours.ink
        if cells := plot.page.ask(f"cells of {plot.id}", cells_of, *request, pace=PICTURE):
            plot.add(cells)
