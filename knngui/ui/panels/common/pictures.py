"""The job that computes a picture of k-NN's regions, from a recent one where it can."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats
from knngui.scene.knn import Knn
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


Look = tuple[Grid, float | None, bool]
"""A picture's grid, the width of its line, and whether it is shaded."""

_recent: deque[tuple[Knn, Look, Pixels]] = deque(maxlen=6)
"""The last few pictures. A drag mends one of them, and Compare's pinned side finds its own."""


def _from_recent(knn: Knn, look: Look) -> tuple[Pixels, Floats | None] | None:
    """This very picture, if it is a recent one; or an earlier one, and one point's move since."""
    for other, its_look, pixels in reversed(list(_recent)):
        alike = (other[1:], its_look) == (knn[1:], look)
        if alike and np.array_equal(other.points.labels, knn.points.labels):
            moved = np.unique(np.flatnonzero(other.points.xy != knn.points.xy) // 2).tolist()
            if not moved:
                return pixels, None
            if len(moved) == 1:
                return pixels, np.vstack([other.points.xy[moved], knn.points.xy[moved]])
    return None


def regions_of(knn: Knn, grid: Grid, line: float | None = None, shaded: bool = False) -> Regions:
    """The exact regions on a grid, with a boundary `line` real pixels wide if one is wanted."""
    look, axes = (grid, line, shaded), (grid.xs, grid.ys)
    if recent := _from_recent(knn, look):
        pixels, move = recent
        if move is not None:
            pixels = pool.call(patch_after, move, knn, *axes, shaded).over(pixels, line)
    else:
        pixels = pool.call(region_pixels, knn, *axes, line, shaded)
    _recent.append((knn, look, pixels))
    return Regions(grid, *pixels)


def grids_in_turn(
    grid: Grid, line: float | None, shaded: bool, *knns: Knn
) -> list[tuple[Grid, float | None]]:
    """The grids to compute in turn, each with its line's width."""
    heavy = any(
        len(knn.points) > (HEAVY if knn.rule.p >= 0.25 else HEAVY_NEAR_ZERO)
        and _from_recent(knn, (grid, line, shaded)) is None
        for knn in knns
    )
    return [(grid.coarser(5), line and line / 5)] * heavy + [(grid, line)]


def coarse_then_exact(knn: Knn, grid: Grid, line: float | None, shaded: bool) -> Iterator[Regions]:
    """The exact regions, after a coarse picture if they will take a while."""
    for pixels, width in grids_in_turn(grid, line, shaded, knn):
        yield regions_of(knn, pixels, width, shaded)
