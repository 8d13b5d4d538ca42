"""The job that computes a picture of k-NN's regions, from a recent one where it can."""

from collections import deque
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.ui.plot.frame import Grid
from knngui.workers.patches import patch_after
from knngui.workers.pixels import Pixels, region_pixels
from knngui.workers.pool import pool


class Regions(NamedTuple):
    """Each sample's class, each pixel's ink, and each sample's class and share of the vote."""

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
    task: Task,
    rule: Rule,
    grid: Grid,
    line: float | None = None,
    shaded: bool = False,
    step: int = 1,
) -> Regions:
    """The regions on a grid, with a boundary `line` real pixels wide if one is wanted.

    They are exact at every pixel, or for a draft at samples that are `step` pixels apart.
    """
    grid = grid.at_step(step)
    look, axes = (rule, grid, line, shaded), (grid.xs, grid.ys)
    if recent := _from_recent(task, look):
        pixels, move = recent
        if move is not None:
            patch = pool.call(patch_after, move, task, rule, *axes, shaded)
            pixels = patch.over(pixels, line, grid.step)
    else:
        pixels = pool.call(region_pixels, task, rule, *axes, line, shaded, grid.step)
    _recent.append((task, look, pixels))
    return Regions(grid, *pixels)
