"""The job that computes a picture of k-NN's regions, from a recent one where it can.

A *region* is where one class is the answer. It depends on the *task* (the training points and their
labels) and the *rule* (k, the distance and the weights).

While one point is dragged, most of the picture stays the same. So only a *patch* around the point's
old and new places is computed again. `pool.call` does the work in another process.
"""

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
    """A picture of a classifier's answers at the places of a `grid`.

    `labels` holds the class at each place. `ink` tells how much of each pixel the boundary line
    covers. `shades` holds each place's class and its share of the vote, as one index into a
    palette. The last two are None if they were not asked for.
    """

    grid: Grid
    labels: Bytes
    ink: Bytes | None
    shades: Bytes | None


Look = tuple[Rule, Grid, float | None, bool]
"""A picture's rule, its grid, the width of its line, and whether it is shaded."""

_recent: deque[tuple[Task, Look, Pixels]] = deque(maxlen=6)
"""The last few pictures. A drag patches one, and a picture that has not changed is used again."""


def _from_recent(task: Task, look: Look) -> tuple[Pixels, Floats | None] | None:
    """Find a recent picture that differs from the wanted one by at most one point's move.

    Return its pixels, and that point's old and new place (2, 2), or None for those if no point
    has moved. Return None if there is no such picture.
    """
    for old_task, old_look, pixels in reversed(list(_recent)):
        if old_look != look or len(old_task) != len(task):
            continue
        # Give the old task the new coordinates. If it still differs, something else has changed
        # too, such as a label, and the picture cannot be reused.
        if old_task.but(points=task.points) != task:
            continue
        changed_coordinates = np.flatnonzero(old_task.points != task.points)
        moved = np.unique(changed_coordinates // 2).tolist()  # Each point has two coordinates.
        if not moved:
            return pixels, None
        if len(moved) == 1:
            return pixels, np.vstack([old_task.points[moved], task.points[moved]])
    return None


def regions_of(
    task: Task,
    rule: Rule,
    grid: Grid,
    line: float | None = None,
    shaded: bool = False,
    step: int = 1,
) -> Regions:
    """Compute k-NN's regions on a grid, with a boundary `line` real pixels wide if wanted.

    At `step` 1 they are exact at every pixel. A larger step gives a quick draft, which is exact
    only at places that are `step` pixels apart. If `shaded`, the result also has the winner's
    share of the vote at each place.
    """
    grid = grid.at_step(step)
    look = rule, grid, line, shaded
    axes = grid.xs, grid.ys
    if recent := _from_recent(task, look):
        pixels, move = recent
        if move is not None:
            patch = pool.call(patch_after, move, task, rule, *axes, shaded)
            pixels = patch.over(pixels, line, grid.step)
    else:
        pixels = pool.call(region_pixels, task, rule, *axes, line, shaded, grid.step)
    _recent.append((task, look, pixels))
    return Regions(grid, *pixels)
