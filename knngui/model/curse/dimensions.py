"""The ladder of dimensions that every sweep climbs, and points that gain coordinates on the way.

A sweep keeps one row of results for each rung, so that showing any d is a look-up.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from math import ceil, log

import numpy as np

from knngui.model.arrays import Floats

DIMENSIONS: tuple[int, ...] = (
    *range(1, 21),
    *range(22, 41, 2),
    *range(45, 101, 5),
    *range(110, 201, 10),
    *range(220, 401, 20),
    *range(450, 1001, 50),
)
"""Round values of d from 1 to 1,000: all up to 20, then about a tenth apart."""

WIDTHS = tuple(np.diff(DIMENSIONS, prepend=0).tolist())
"""How many coordinates each rung adds."""

FLIGHTS = tuple(
    (len(rungs), width)
    for width, count in Counter(WIDTHS[2:]).items()
    for rungs in np.array_split(range(count), 2 * ceil(count * width / 300))
)
"""The ladder from d = 3 on, as pairs of flights: the rungs of each, and the width of all those."""


def position(d: float, rungs: int = len(DIMENSIONS)) -> tuple[int, int, float]:
    """The rungs below and above d, among the first `rungs`, and d's way from one to the other."""
    below = max(bisect_right(DIMENSIONS, d, hi=rungs) - 1, 0)
    if below == rungs - 1 or d <= DIMENSIONS[below]:
        return below, below, 0.0
    low, high = DIMENSIONS[below : below + 2]
    return below, below + 1, log(d / low) / log(high / low)


def rung(d: float) -> int:
    """The rung nearest to d on a logarithmic scale."""
    below, above, way = position(d)
    return above if way > 0.5 else below


def between(rows: Floats, d: float) -> Floats:
    """The row for any d, blended from the rows of the two rungs around it."""
    below, above, way = position(d, len(rows))
    blend: Floats = (1 - way) * rows[below] + way * rows[above]
    return blend


def uniform_coordinates(n: int, seed: int, stream: int = 0) -> Iterator[Floats]:
    """The coordinates, shape (width, n), that n points in the unit cube gain at each rung.

    Points of another `stream` are independent of these.
    """
    generator = np.random.default_rng([seed, stream])
    for width in WIDTHS:
        yield generator.random((width, n))
