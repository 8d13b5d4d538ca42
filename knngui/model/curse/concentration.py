"""How the distances from a query to uniform points come to look alike as d grows."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, lgamma, sqrt

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.curse.dimensions import DIMENSIONS, uniform_coordinates
from knngui.model.curse.growing import GrowingDistances

QUERIES = 20
"""How many random queries are simulated. The first is the one whose distances are drawn."""


@dataclass(frozen=True, eq=False)
class Concentration:
    """Distances from random queries to n uniform points, on the rungs that a sweep has reached."""

    k: int
    p: float
    relative: Floats
    """From the first query to each point, over their mean, shape (rungs, n)."""
    mean: Floats
    """That mean, shape (rungs,)."""
    marks: Floats
    """From each query to its nearest, k-th and farthest point, shape (rungs, 3, QUERIES)."""

    def relative_marks(self) -> Floats:
        """The first query's nearest, k-th and farthest distance over its mean, shape (rungs, 3)."""
        return self.marks[:, :, 0] / self.mean[:, None]

    def kth_distance(self) -> tuple[Floats, Floats]:
        """On each rung, the distance to the k-th nearest: its mean and spread over the queries."""
        return _mean_and_spread(self.marks[:, 1])

    def contrast(self) -> tuple[Floats, Floats]:
        """On each rung, nearest over farthest: its mean and spread over the queries."""
        return _mean_and_spread(self.marks[:, 0] / self.marks[:, 2])


def _mean_and_spread(values: Floats) -> tuple[Floats, Floats]:
    return values.mean(axis=1), values.std(axis=1, ddof=1)


def distance_sweep(n: int, k: int, p: float, seed: int) -> Iterator[Concentration]:
    """Follow the points of `cube_sample` up the ladder, yielding all that is known so far."""
    k, rungs = min(k, n), len(DIMENSIONS)
    relative, mean, marks = np.empty((rungs, n)), np.empty(rungs), np.empty((rungs, 3, QUERIES))
    for rung, found in enumerate(_distances(n, p, seed)):
        mean[rung] = found[0].mean()
        relative[rung] = found[0] / mean[rung]
        kth = np.partition(found, k - 1, axis=1)[:, k - 1]
        marks[rung] = found.min(axis=1), kth, found.max(axis=1)
        done = slice(rung + 1)
        yield Concentration(k, p, relative[done], mean[done], marks[done])


def contrast_sweep(
    n: int, orders: tuple[float, ...], seed: int
) -> Iterator[dict[float, tuple[Floats, Floats]]]:
    """`Concentration.contrast` for several values of p, which climb the ladder side by side."""
    for sweeps in zip(*(distance_sweep(n, 1, p, seed) for p in orders), strict=True):
        yield {sweep.p: sweep.contrast() for sweep in sweeps}


def _distances(n: int, p: float, seed: int) -> Iterator[Floats]:
    """On each rung, the distances from the queries to the points, shape (QUERIES, n)."""
    of_queries = uniform_coordinates(QUERIES, seed, stream=1)
    coordinates = zip(of_queries, uniform_coordinates(n, seed), strict=True)
    growing = GrowingDistances(*next(coordinates), p, np.float64, np.arange(n)[None])
    yield growing.lengths()[0]
    for queries, points in coordinates:
        growing.add(*growing.terms(queries, points))
        yield growing.lengths()[0]


def relative_spread(p: float, d: float) -> float:
    """What the distances' standard deviation over their mean tends to for large d and finite p.

    The query stays put while the point varies. A distance is the p-th root of a sum of d terms
    |x − q|^p, so its relative spread is that of one term, over p√d.
    """

    def moment(power: float) -> float:
        return 2 / ((power + 1) * (power + 2))

    # The mean over q of the squared mean over x, where the latter is (q^r + (1 − q)^r) / r.
    r = p + 1
    beta = exp(2 * lgamma(r + 1) - lgamma(2 * r + 2))
    squared_mean = 2 * (1 / (2 * r + 1) + beta) / r**2
    return sqrt((moment(2 * p) - squared_mean) / d) / (p * moment(p))


def histogram(relative: Floats, edges: Floats) -> tuple[Floats, float]:
    """Counts between equally spaced `edges`, as shares of the fullest bin's, and its density."""
    counts = np.histogram(relative, len(edges) - 1, (edges[0], edges[-1]))[0]
    fullest = max(int(counts.max()), 1)
    return counts / fullest, fullest / (len(relative) * float(edges[1] - edges[0]))


def bell(at: Floats, spread: float) -> Floats:
    """The normal density around a relative distance of 1."""
    return np.exp(-0.5 * ((at - 1) / spread) ** 2) / (spread * sqrt(2 * np.pi))
