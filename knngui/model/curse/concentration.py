"""How the distances from a query point to many random points come to look alike as d grows.

All are uniform: spread evenly at random over the unit cube. The rule holds k, and the p of the l_p
distance (Σ |x − q|^p)^(1/p). A sweep yields one result for each of several values of d. A spread is
a standard deviation, and a relative distance is a distance divided by the mean distance.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import erf, exp, lgamma, sqrt
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.curse.dimensions import DIMENSIONS, uniform_coordinates
from knngui.model.knn.metric import distances
from knngui.model.knn.plain import distance
from knngui.model.knn.rule import Rule

QUERIES = 20
"""How many random queries are simulated. The first is the one whose distances are shown."""


class Concentration(NamedTuple):
    """The distances from random queries to n uniform points, in one dimension d."""

    rule: Rule
    relative: Floats
    """The distances from the first query to each point, divided by their mean, shape (n,)."""
    mean: float
    """The mean of the first query's distances."""
    marks: Floats
    """The distance from each query to its nearest, k-th and farthest point, shape (3, QUERIES)."""
    kth_distance: tuple[float, float]
    """The distance to the k-th nearest: its mean and spread over the queries."""
    contrast: tuple[float, float]
    """The nearest distance divided by the farthest: its mean and spread over the queries."""


def distance_sweep(
    n: int, rule: Rule, seed: int, dimensions: Sequence[int] = DIMENSIONS
) -> Iterator[tuple[int, Concentration]]:
    """Yield each d, with the distances from the queries to n uniform points in d dimensions."""
    k = min(rule.k, n)
    so_far = np.zeros((QUERIES, n))  # the distances over the coordinates so far
    # Another stream of random numbers makes the queries independent of the points.
    of_queries = uniform_coordinates(QUERIES, seed, dimensions, stream=1)
    of_points = uniform_coordinates(n, seed, dimensions)
    for (d, queries), (_, points) in zip(of_queries, of_points, strict=True):
        # Each round brings only the new coordinates. If a is the distance so far, and b the
        # distance in the new coordinates, then the whole distance is (a^p + b^p)^(1/p).
        parts = np.stack([so_far, distances(queries, points, rule.p)])
        so_far = distance(np.moveaxis(parts, 0, -1), rule.p)
        nearest = so_far.min(axis=1)
        farthest = so_far.max(axis=1)
        kth = np.partition(so_far, k - 1, axis=1)[:, k - 1]
        mean = float(so_far[0].mean())
        result = Concentration(
            rule,
            relative=so_far[0] / mean,
            mean=mean,
            marks=np.array([nearest, kth, farthest]),
            kth_distance=_mean_and_spread(kth),
            contrast=_mean_and_spread(nearest / farthest),
        )
        yield d, result


def _mean_and_spread(values: Floats) -> tuple[float, float]:
    """Return the mean of a sample of values, and its standard deviation."""
    return float(values.mean()), float(values.std(ddof=1))


def contrast_sweep(
    n: int, orders: tuple[float, ...], seed: int, dimensions: Sequence[int] = DIMENSIONS
) -> Iterator[tuple[int, dict[float, tuple[float, float]]]]:
    """Yield each d, with the `Concentration.contrast` there for each p in `orders`."""
    sweeps = [distance_sweep(n, Rule(1, p), seed, dimensions) for p in orders]
    for d in dimensions:
        contrasts = {}
        for sweep in sweeps:
            _, result = next(sweep)
            contrasts[result.rule.p] = result.contrast
        yield d, contrasts


def relative_spread(p: float, d: float) -> float:
    """Return the distances' spread divided by their mean, for a large d and a finite p.

    The query q is fixed while the point x varies. A distance is the p-th root of a sum of d terms
    |x − q|^p, so its relative spread is that of one term, divided by p√d.
    """

    def moment(power: float) -> float:
        """Return the mean of |x − q|^power, for x and q uniform from 0 to 1."""
        return 2 / ((power + 1) * (power + 2))

    # The mean over q of the squared mean over x, where the latter is (q^r + (1 − q)^r) / r.
    r = p + 1
    beta = exp(2 * lgamma(r + 1) - lgamma(2 * r + 2))  # the mean of q^r · (1 − q)^r
    squared_mean = 2 * (1 / (2 * r + 1) + beta) / r**2
    # One term's variance is the mean of its square, minus the square of its mean.
    return sqrt((moment(2 * p) - squared_mean) / d) / (p * moment(p))


@cache
def pair_distance(d: int) -> tuple[float, float]:
    """Return the mean and variance of the Euclidean distance of two uniform points of the cube.

    The root of a sum S is the integral of (1 − exp(−tS)) / (2√π t^1.5) over t > 0. The mean of
    exp(−tS) is that for one coordinate, to the power d. So one integral serves for every d.
    """
    # The integral is summed in even steps of log t. Beyond ±60 the integrand adds nothing.
    step = 0.25
    t = np.exp(np.arange(-60, 60, step))
    roots = np.sqrt(t)
    # The mean of exp(−t·(x − y)²), for x and y uniform from 0 to 1.
    for_one = np.sqrt(np.pi) * np.array([erf(root) for root in roots]) / roots + np.expm1(-t) / t
    # Near t = 0, 1 − for_one would be mostly rounding error, so its Taylor series is used there.
    shortfall = np.where(t < 1e-3, t / 6 - t**2 / 30 + t**3 / 168, 1 - for_one)
    # This is (1 − for_one^d) / √t. A step in log t adds a factor t, so t^1.5 has become √t.
    heights = -np.expm1(d * np.log1p(-shortfall)) / roots
    mean = float(heights.sum()) * step / (2 * sqrt(np.pi))
    return mean, d / 6 - mean**2  # Each coordinate adds 1/6 to the mean squared distance.


def histogram(relative: Floats, edges: Floats) -> tuple[Floats, float]:
    """Return the bar heights of a histogram with equally spaced `edges`, and their scale.

    The tallest bar has the height 1. The scale is that bar's density: the fraction of the distances
    that it holds, divided by its width.
    """
    counts = np.histogram(relative, len(edges) - 1, (edges[0], edges[-1]))[0]
    fullest = max(int(counts.max()), 1)
    return counts / fullest, fullest / (len(relative) * float(edges[1] - edges[0]))


def bell(at: Floats, spread: float) -> Floats:
    """Return the normal density with mean 1 and this spread, to draw over the histogram."""
    return np.exp(-0.5 * ((at - 1) / spread) ** 2) / (spread * sqrt(2 * np.pi))
