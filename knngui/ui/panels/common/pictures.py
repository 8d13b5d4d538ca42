"""The job that computes a picture of k-NN's regions, from a recent one where it can."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.ui.plot.frame import Grid
from knngui.workers.patches import patch_after
from knngui.workers.pixels import Pixels, region_pixels
from knngui.workers.pool import pool

HEAVY, HEAVY_NEAR_ZERO = 6_000, 600
"""Past this many points, a coarse picture comes first. Below p = ¼, regions cost far more."""


class Regions(NamedTuple):
    """One value a pixel: the class, the boundary's ink, and class and share of the vote in one."""

    grid: Grid
    labels: Bytes
    ink: Bytes | None
    shades: Bytes | None


Look = tuple[Rule, Grid, float | None, bool]
"""A picture's rule, its grid, the width of its line, and whether it is shaded."""

_recent: deque[tuple[Task, Look, Pixels]] = deque(maxlen=6)
"""The last few pictures. A drag mends one of them, and Compare's pinned side finds its own."""


def _from_recent(task: Task, look: Look) -> tuple[Pixels, Floats | None] | None:
    """This very picture, if it is a recent one; or an earlier one, and one point's move since."""
    for other, its_look, pixels in reversed(list(_recent)):
        if its_look == look and len(other) == len(task) and other.but(points=task.points) == task:
            moved = np.unique(np.flatnonzero(other.points != task.points) // 2).tolist()
            if not moved:
                return pixels, None
            if len(moved) == 1:
                return pixels, np.vstack([other.points[moved], task.points[moved]])
    return None


def regions_of(
    task: Task, rule: Rule, grid: Grid, line: float | None = None, shaded: bool = False
) -> Regions:
    """The exact regions on a grid, with a boundary `line` real pixels wide if one is wanted."""
    look, axes = (rule, grid, line, shaded), (grid.xs, grid.ys)
    if recent := _from_recent(task, look):
        pixels, move = recent
        if move is not None:
            pixels = pool.call(patch_after, move, task, rule, *axes, shaded).over(pixels, line)
    else:
        pixels = pool.call(region_pixels, task, rule, *axes, line, shaded)
    _recent.append((task, look, pixels))
    return Regions(grid, *pixels)


def grids_in_turn(
    task: Task, rules: list[Rule], grid: Grid, line: float | None, shaded: bool
) -> list[tuple[Grid, float | None]]:
    """The grids to compute in turn, each with its line's width."""
    heavy = any(
        len(task) > (HEAVY if rule.p >= 0.25 else HEAVY_NEAR_ZERO)
        and _from_recent(task, (rule, grid, line, shaded)) is None
        for rule in rules
    )
    return [(grid.coarser(5), line and line / 5), (grid, line)] if heavy else [(grid, line)]


def coarse_then_exact(
    task: Task, rule: Rule, grid: Grid, line: float | None, shaded: bool
) -> Iterator[Regions]:
    """The exact regions, after a coarse picture if they will take a while."""
    for pixels, width in grids_in_turn(task, [rule], grid, line, shaded):
        yield regions_of(task, rule, pixels, width, shaded)
