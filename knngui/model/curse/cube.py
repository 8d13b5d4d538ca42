"""The unit cube in d dimensions: how wide a neighbourhood is, and what lies near the surface."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Bools, Floats
from knngui.model.checks import real_number
from knngui.model.curse.dimensions import between, uniform_coordinates
from knngui.model.interrupt import checkpoint
from knngui.model.loss.losses import share_error


def edge_length(k: float, n: float, d: float) -> float:
    """The edge of a cube expected to hold k of n uniform points in [0, 1]^d.

    A k above n asks for all the points, and so for the whole cube.
    """
    k, n, d = real_number("k", k, 1), real_number("n", n, 1), real_number("d", d, 1)
    return float((min(k, n) / n) ** (1 / d))


def points_needed(k: int, d: int) -> int:
    """The n at which a cube of edge 0.1 is expected to hold k points. It outgrows any float."""
    needed: int = k * 10**d
    return needed


def shell_share(thickness: float, d: ArrayLike) -> Floats:
    """The share of the unit cube that lies within `thickness` of its surface."""
    return 1 - max(1 - 2 * thickness, 0.0) ** np.asarray(d, dtype=np.float64)


def surface_share(cuts: int, d: ArrayLike) -> Floats:
    """The share of the cuts^d sub-cubes that touch the surface: a shell one sub-cube thick."""
    return shell_share(1 / cuts, d)


def surface_count(cuts: int, d: int) -> tuple[int, int]:
    """How many sub-cubes touch the surface, and how many there are."""
    return cuts**d - (cuts - 2) ** d, cuts**d


def share_with_error(hits: Bools) -> tuple[Floats, Floats]:
    """The share of True along the last axis, and its standard error.

    Two hits and two misses are added for the error (Agresti and Coull), which would otherwise
    claim to be 0 whenever every draw agrees.
    """
    count, draws = np.count_nonzero(hits, axis=-1), hits.shape[-1]
    return np.asarray(count / draws), share_error((count + 2) / (draws + 4), draws + 4)


def count_spread(k: int, n: int) -> float:
    """The standard deviation of the number of points in a cube expected to hold k of n."""
    return float(np.sqrt(k * max(1 - k / n, 0.0)))


@dataclass(frozen=True, eq=False)
class CubeSample:
    """n uniform points of the unit cube, on every rung of the ladder."""

    first: Floats
    """Their first three coordinates, shape (n, 3)."""
    reach: Floats
    """Each point's largest offset from the centre along any axis, shape (rungs, n)."""

    def inside(self, edge: float, rung: int) -> Bools:
        """Which points lie in the centred cube with this edge, in all of their coordinates."""
        return np.asarray(self.reach[rung] <= edge / 2)

    def edges_holding(self, k: int, rungs: list[int]) -> Floats:
        """On some rungs, the edge of the least centred cube that really holds k points."""
        return 2 * np.partition(self.reach[rungs], k - 1, axis=1)[:, k - 1]

    def in_shell(self, thickness: float, count: int | None = None) -> Bools:
        """Which of the first `count` points lie within `thickness` of the surface, on each rung."""
        return self.reach[:, :count] >= 0.5 - thickness

    def at_true_depth(self, d: float) -> Floats:
        """Places in the unit square, shape (n, 2), as far from its rim as from the cube's surface.

        Each point keeps the direction of its first two coordinates, so d = 2 is the plain picture.
        """
        offsets = self.first[:, :2] - 0.5
        stretch = between(self.reach, max(d, 2)) / np.abs(offsets).max(axis=1)
        places: Floats = 0.5 + offsets * stretch[:, None]
        return places


def cube_sample(n: int, seed: int) -> CubeSample:
    """Follow n seeded points up the whole ladder."""
    first = np.vstack(list(islice(uniform_coordinates(n, seed), 3))).T
    offsets = []
    for coordinates in uniform_coordinates(n, seed):
        checkpoint()
        offsets.append(np.maximum(coordinates.max(axis=0) - 0.5, 0.5 - coordinates.min(axis=0)))
    return CubeSample(first, np.maximum.accumulate(offsets))
