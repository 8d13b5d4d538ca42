"""Losses of single predictions, and what their mean says about the risk."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Bools, Floats, Ints

LossName = Literal["squared", "absolute"]


def loss_of(residuals: Floats, loss: str) -> Floats:
    """The loss of each prediction, from its residual y − h(x)."""
    return np.square(residuals) if loss == "squared" else np.abs(residuals)


class Estimate(NamedTuple):
    """The mean of independent draws. One draw has no spread to measure, so both others are NaN."""

    mean: float
    spread: float
    standard_error: float


def estimate(draws: Floats | Bools) -> Estimate:
    """The mean, standard deviation and standard error of draws (m,), with m ≥ 1."""
    spread = float(draws.std(ddof=1)) if len(draws) > 1 else np.nan
    return Estimate(float(draws.mean()), spread, spread / len(draws) ** 0.5)


def share_error(share: ArrayLike, count: ArrayLike) -> Floats:
    """The standard error of a share of `count` independent events, such as a mean 0-1 loss."""
    error: Floats = np.sqrt(np.multiply(share, np.subtract(1, share)) / count)
    return error


def loss_histogram(mistakes: Ints, size: int, width: int) -> tuple[Floats, Ints]:
    """A histogram of test losses: its edges (b + 1,) and counts (b,).

    `mistakes` (r,) counts those on each test set of `size` points. Every bar holds `width` whole
    counts, for bars that held unequally many would make a comb.
    """
    counts = np.bincount(mistakes // width)
    return (np.arange(len(counts) + 1) * width - 0.5) / size, counts
