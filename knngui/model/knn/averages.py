"""Regression's answers. An array has a row for each query, and a column for each neighbour."""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.plain import ROUNDING


def mean(votes: Floats, values: Floats) -> Floats:
    """The answer of least squared loss."""
    return np.sum(votes * values, axis=1) / votes.sum(axis=1)


def median(votes: Floats, values: Floats) -> Floats:
    """The answer of least absolute loss: a midpoint, where the votes split exactly in half."""
    rows, order = np.arange(len(values)), values.argsort(axis=1)
    votes, values = votes[rows[:, None], order], values[rows[:, None], order]
    up_to, down_to = np.cumsum(votes, axis=1), np.cumsum(votes[:, ::-1], axis=1)[:, ::-1]
    # The values that fall short of half the votes, counting from below and from above.
    too_low = np.sum(up_to[:, :-1] < down_to[:, 1:] * (1 - ROUNDING), axis=1)
    too_high = np.sum(down_to[:, 1:] < up_to[:, :-1] * (1 - ROUNDING), axis=1)
    return values[rows, too_low] / 2 + values[rows, -1 - too_high] / 2
