"""The ball in d dimensions: how little of its cube it fills, and how empty its middle is.

The inscribed ball is the largest that fits in the cube, and the unit ball has the radius 1. Uniform
points are spread evenly at random. A sweep yields one result for each of several values of d.
"""

from collections.abc import Iterator, Sequence
from math import expm1, lgamma, log, log10, pi
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.checks import whole_number
from knngui.model.curse.dimensions import DIMENSIONS, uniform_coordinates
from knngui.model.interrupt import checkpoint

SAMPLES = 100
"""How many samples of n points are simulated. The first is the one that is shown."""


def log_ball_share(d: int) -> float:
    """Return log₁₀ of `ball_share(d)`, even where the share itself is too small for a float."""
    d = whole_number("d", d)
    if d == 1:  # The ball is the whole segment, and rounding must not say otherwise.
        return 0.0
    return d / 2 * log10(pi / 4) - lgamma(d / 2 + 1) / log(10)


def ball_share(d: int) -> float:
    """Return the share of a cube that its inscribed ball fills: π^(d/2) / (2^d Γ(d/2 + 1)).

    Γ extends the factorial to all numbers: Γ(n + 1) = n!. From d = 326 the share is below 10^-308,
    where a float becomes inexact and then 0. `log_ball_share` has no such limit.
    """
    return float(10 ** log_ball_share(d))


def median_nearest(n: int, d: int) -> float:
    """Return the median distance from the unit ball's centre to the nearest of n uniform points.

    All n points lie beyond r with probability (1 − r^d)^n, and that is 1/2 at the median.
    """
    n, d = whole_number("n", n), whole_number("d", d)
    share_within = -expm1(-log(2) / n)  # This is 1 − 2^(−1/n), and stays accurate for a large n.
    return float(share_within ** (1 / d))


class AroundCentre(NamedTuple):
    """A set of n points as seen from a ball's centre, for one value of d."""

    radii: Floats
    """Each point's distance from the centre, where the ball's radius is 1, shape (n,)."""
    directions: Floats
    """The direction of each point's first two coordinates, with length 1, shape (n, 2)."""


def inscribed_sweep(
    n: int, seed: int, dimensions: Sequence[int] = DIMENSIONS
) -> Iterator[tuple[int, AroundCentre]]:
    """Yield each d, with the points of `cube_sweep` as seen from the inscribed ball's centre."""
    # The first two coordinates, minus 0.5, point away from the cube's centre.
    _, first = next(uniform_coordinates(n, seed, [2]))
    directions = _directions(first - 0.5)
    squares = np.zeros(n)  # The squared distances grow as each d adds its coordinates.
    for d, coordinates in uniform_coordinates(n, seed, dimensions):
        # 2x − 1 moves the centre to 0, and makes the ball's radius 1.
        squares += ((2 * coordinates - 1) ** 2).sum(axis=1)
        yield d, AroundCentre(np.sqrt(squares), directions)


class BallSamples(NamedTuple):
    """Samples of n uniform points of the unit ball, in one dimension d."""

    points: AroundCentre
    """The first sample."""
    nearest: tuple[float, float]
    """The nearest point's distance from the centre: its median and its standard deviation."""


def ball_sweep(
    n: int, seed: int, dimensions: Sequence[int] = DIMENSIONS
) -> Iterator[tuple[int, BallSamples]]:
    """Yield each d, with seeded samples of n uniform points in the unit ball there.

    A point lies within r of the centre with probability r^d. So its distance is the d-th root of a
    uniform number, and its d coordinates are never needed.
    """
    # The 2 keeps these random numbers independent of those of the other sweeps.
    generator = np.random.default_rng([seed, 2])
    directions = _directions(generator.standard_normal((n, 2)))
    uniform = generator.random((SAMPLES, n))
    least = uniform.min(axis=1)
    for d in dimensions:
        checkpoint()
        points = AroundCentre(uniform[0] ** (1 / d), directions)
        nearest = least ** (1 / d)
        yield d, BallSamples(points, (float(np.median(nearest)), float(nearest.std(ddof=1))))


def _directions(offsets: Floats) -> Floats:
    """Return the offsets (n, 2), each scaled to length 1."""
    directions: Floats = offsets / np.linalg.norm(offsets, axis=1, keepdims=True)
    return directions
