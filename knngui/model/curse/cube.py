"""The unit cube in d dimensions: how wide a neighbourhood is, and what lies near the surface.

The unit cube has edges of length 1. Uniform points are spread evenly at random over it, so a share
(a fraction) of its volume is expected to hold the same share of the points. The shell is the layer
just under the surface. A sweep yields one result for each of several values of d.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Bools, Floats
from knngui.model.checks import real_number
from knngui.model.curse.dimensions import DIMENSIONS, uniform_coordinates
from knngui.model.loss.losses import share_error


def edge_length(k: float, n: float, d: float) -> float:
    """Return the edge of a cube that is expected to hold k of n uniform points in [0, 1]^d.

    A k above n asks for all the points, and so for the whole cube.
    """
    k, n, d = real_number("k", k, 1), real_number("n", n, 1), real_number("d", d, 1)
    return edge_for_share(min(k, n) / n, d)


def edge_for_share(share: float, d: float) -> float:
    """Return the edge of a cube that fills this share of the unit cube."""
    return float(share ** (1 / d))


def share_for_edge(edge: float, d: int) -> Decimal:
    """Return the share of the unit cube that a cube with this edge fills.

    The result is a `Decimal`, because it can be too small for a float.
    """
    return Decimal(str(edge)) ** d


def points_needed(k: int, d: int, edge: float = 0.1) -> int:
    """Return the least n at which a cube with this edge is expected to hold k points.

    The result can be too large for a float.
    """
    return ceil(k / share_for_edge(edge, d))


def shell_share(thickness: float, d: ArrayLike) -> Floats:
    """Return the share of the unit cube that lies within `thickness` of its surface.

    The rest is an inner cube with the edge 1 − 2·thickness.
    """
    return 1 - max(1 - 2 * thickness, 0.0) ** np.asarray(d, dtype=np.float64)


def surface_share(cuts: int, d: ArrayLike) -> Floats:
    """Return the share of small cubes that touch the surface, with `cuts` of them along an edge."""
    return shell_share(1 / cuts, d)


def surface_count(cuts: int, d: int) -> tuple[int, int]:
    """Return how many of the cuts^d small cubes touch the surface, and how many there are."""
    return cuts**d - (cuts - 2) ** d, cuts**d


def share_with_error(hits: Bools) -> tuple[float, float]:
    """Return the share of True among independent draws, and how far it may be off by chance.

    The second number is the standard error. It would be 0 whenever every draw agrees, so it is
    computed as if there were two more hits and two more misses (the method of Agresti and Coull).
    """
    count, draws = np.count_nonzero(hits), len(hits)
    return count / draws, float(share_error((count + 2) / (draws + 4), draws + 4))


def count_spread(k: int, n: int) -> float:
    """Return the standard deviation of the number of points in a cube expected to hold k of n."""
    # Each point is inside with the chance q = k / n, so the variance is n·q·(1 − q).
    return float(np.sqrt(k * max(1 - k / n, 0.0)))


class CubeSample(NamedTuple):
    """A sample of n uniform points of the unit cube, for one value of d."""

    first: Floats
    """The points' first three coordinates, which are given even if d is less, shape (n, 3)."""
    offsets: Floats
    """Each point's largest offset from the centre along any of the d axes, shape (n,)."""

    def inside(self, edge: float) -> Bools:
        """Mark the points that lie in the centred cube with this edge, in all d coordinates."""
        return self.offsets <= edge / 2

    def edge_holding(self, k: int) -> float:
        """Return the edge of the smallest centred cube that really holds k points."""
        return 2 * float(np.partition(self.offsets, k - 1)[k - 1])

    def in_shell(self, thickness: float) -> Bools:
        """Mark the points that lie within `thickness` of the surface."""
        return self.offsets >= 0.5 - thickness

    def at_true_depth(self) -> Floats:
        """Return a position (n, 2) in the unit square for each point, to draw it there.

        Each position is as far from the square's border as the point is from the cube's surface. It
        keeps the direction of the point's first two coordinates, so d = 2 is the plain picture.
        """
        directions = self.first[:, :2] - 0.5
        stretch = self.offsets / np.abs(directions).max(axis=1)
        places: Floats = 0.5 + directions * stretch[:, None]
        return places


def cube_sweep(
    n: int, seed: int, dimensions: Sequence[int] = DIMENSIONS
) -> Iterator[tuple[int, CubeSample]]:
    """Yield each d, with the same n seeded points, which gain coordinates as d grows."""
    _, first = next(uniform_coordinates(n, seed, [3]))
    offsets = np.zeros(n)
    for d, coordinates in uniform_coordinates(n, seed, dimensions):
        offsets = np.maximum(offsets, np.abs(coordinates - 0.5).max(axis=1))
        yield d, CubeSample(first, offsets)
