"""Losses of single predictions, and how well their mean estimates the risk (the expected loss).

A loss is the cost of one prediction, and a draw is one random value, such as a loss. The standard
deviation (spread) says how much single draws vary. The standard error says how far their mean may
be off by chance: it is the spread divided by √m, for m draws.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Bools, Floats, Ints

LossName = Literal["squared", "absolute"]


def loss_of(residuals: Floats, loss: str) -> Floats:
    """Return the squared or absolute loss of each residual: the true value − the prediction."""
    return np.square(residuals) if loss == "squared" else np.abs(residuals)


class Estimate(NamedTuple):
    """The mean of independent draws, with their standard deviation and the mean's standard error.

    A single draw has no spread to measure, so the last two are then NaN.
    """

    mean: float
    spread: float
    standard_error: float


def estimate(draws: Floats | Bools) -> Estimate:
    """Return the mean, standard deviation and standard error of draws (m,), with m ≥ 1."""
    # ddof=1 divides by m − 1 and not by m, as is usual when the spread comes from a sample.
    spread = float(draws.std(ddof=1)) if len(draws) > 1 else np.nan
    return Estimate(float(draws.mean()), spread, spread / len(draws) ** 0.5)


def share_error(share: ArrayLike, count: ArrayLike) -> Floats:
    """Return the standard error of a share of `count` independent events, such as mistakes.

    The share is the fraction of the `count` tries in which the event happened.
    """
    error: Floats = np.sqrt(np.multiply(share, np.subtract(1, share)) / count)
    return error


def loss_histogram(mistakes: Ints, size: int, width: int) -> tuple[Floats, Ints]:
    """Return the edges (b + 1,) and counts (b,) of a histogram of test errors.

    `mistakes` (r,) is the number of wrong answers on each test set of `size` points. Every bar
    covers `width` of these whole numbers. If some bars covered more than others, they would stand
    out for no real reason.
    """
    counts = np.bincount(mistakes // width)
    edges = np.arange(len(counts) + 1) * width - 0.5  # halfway between two whole numbers
    return edges / size, counts
