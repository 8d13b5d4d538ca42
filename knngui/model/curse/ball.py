"""The ball in d dimensions: how little of its cube it fills, and how empty its middle is."""

from collections.abc import Iterator, Sequence
from math import expm1, lgamma, log, log10, pi
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.checks import whole_number
from knngui.model.curse.dimensions import DIMENSIONS
from knngui.model.interrupt import checkpoint

SAMPLES = 20
"""How many samples of n points are simulated. The first is the one that is drawn."""


def log_ball_share(d: int) -> float:
    """The logarithm to base 10 of `ball_share(d)`. It is right where the share is too small for
    a float."""
    d = whole_number("d", d)
    if d == 1:  # The ball is the whole segment, and rounding must not say otherwise.
        return 0.0
    return d / 2 * log10(pi / 4) - lgamma(d / 2 + 1) / log(10)


def ball_share(d: int) -> float:
    """The share of a cube that its inscribed ball fills: π^(d/2) / (2^d Γ(d/2 + 1)).

    From d = 326 the share is below 10^-308, where a float loses digits and then becomes 0.
    `log_ball_share` has no such limit.
    """
    return float(10 ** log_ball_share(d))


def median_nearest(n: int, d: int) -> float:
    """The median distance from the unit ball's centre to the nearest of n uniform points in it.

    All n points lie beyond r with probability (1 − r^d)^n, and that is 1/2 at the median.
    """
    n, d = whole_number("n", n), whole_number("d", d)
    share_within = -expm1(-log(2) / n)  # This is 1 − 2^(−1/n), with no digits lost for a large n.
    return float(share_within ** (1 / d))


class BallSample(NamedTuple):
    """Uniform points of the unit ball, in one dimension d."""

    radii: Floats
    """How far each point of the first sample is from the centre, shape (n,)."""
    first: Floats
    """The first two coordinates of their directions, up to a factor, shape (n, 2)."""
    nearest: Floats
    """The distance from the centre to the nearest point of each sample, shape (SAMPLES,)."""


def ball_sweep(
    n: int, seed: int, dimensions: Sequence[int] = DIMENSIONS
) -> Iterator[tuple[int, BallSample]]:
    """Each d, with seeded samples of n uniform points in the unit ball there.

    A point lies within r of the centre with probability r^d. So its distance is the d-th root of
    a uniform number, and its d coordinates are never needed.
    """
    generator = np.random.default_rng([seed, 2])
    first, shares = generator.standard_normal((n, 2)), generator.random((SAMPLES, n))
    least = shares.min(axis=1)
    for d in dimensions:
        checkpoint()
        yield d, BallSample(shares[0] ** (1 / d), first, least ** (1 / d))
