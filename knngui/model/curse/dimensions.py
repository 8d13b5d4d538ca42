"""The values of d that a sweep visits, and random points that gain coordinates on the way.

A sweep yields a result for each of the round values of d in `DIMENSIONS`, so that an animation of d
only has to look them up. The points are uniform: spread evenly at random over the unit cube.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.interrupt import checkpoint

MAX_D = 1000
"""The most dimensions that any sweep reaches."""

DIMENSIONS: tuple[int, ...] = (
    *range(1, 21),
    *range(22, 41, 2),
    *range(45, 101, 5),
    *range(110, 201, 10),
    *range(220, 401, 20),
    *range(450, MAX_D + 1, 50),
)
"""Round values of d: all up to 20, then about a tenth apart."""


def up_to(d: int) -> tuple[int, ...]:
    """Return the round values below d, and then d itself."""
    return (*DIMENSIONS[: bisect_left(DIMENSIONS, d)], d)


def around(d: float) -> tuple[int, int, float]:
    """Return the round values below and above d, and how far d lies from the one to the other.

    That share runs from 0 to 1, on a logarithmic scale. A whole d gives (d, d, 0). During an
    animation d may be 20.5, which gives 20, 22 and about 0.26.
    """
    if d == int(d):
        return int(d), int(d), 0.0
    above = bisect_left(DIMENSIONS, d)
    low, high = DIMENSIONS[above - 1 : above + 1]
    return low, high, log(d / low) / log(high / low)


def whole(d: float) -> int:
    """Return d if it is a whole number, and otherwise the nearest round value."""
    below, above, way = around(d)
    return above if way > 0.5 else below


def uniform_coordinates(
    n: int, seed: int, dimensions: Sequence[int] = DIMENSIONS, stream: int = 0
) -> Iterator[tuple[int, Floats]]:
    """Yield each of the ascending `dimensions`, with the new coordinates of n uniform points.

    The new coordinates (n, more) are those that the points gain since the d before. The points are
    the same whatever the dimensions. Those of another `stream` are independent.
    """
    generator = np.random.default_rng([seed, stream])
    for before, d in pairwise((0, *dimensions)):
        checkpoint()
        # The numbers are made one coordinate after another, so they do not depend on the steps.
        yield d, generator.random((d - before, n)).T
