"""Regression's answers. An array has a row for each query, and a column for each neighbour."""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.plain import ROUNDING


def mean(votes: Floats, values: Floats) -> Floats:
    """The answer of least squared loss."""
    return np.sum(votes * values, axis=1) / votes.sum(axis=1)


def median(votes: Floats, values: Floats) -> Floats:
    """The answer of least absolute loss: a midpoint, where the votes split exactly in half."""
    order = values.argsort(axis=1) + np.arange(len(values))[:, None] * values.shape[1]
    return median_of_sorted(votes.take(order), values.take(order))


def median_of_sorted(votes: Floats, values: Floats) -> Floats:
    """The `median`, where each row's values ascend."""
    return median_by_totals(np.cumsum(votes, axis=1), values)


def median_by_totals(up_to: Floats, values: Floats) -> Floats:
    """The same, given the total vote `up_to` and including each value."""
    rows, half = np.arange(len(values)), up_to[:, -1:] / 2
    reaches_half = np.argmax(up_to >= half * (1 - ROUNDING / 2), axis=1)
    passes_half = np.argmax(up_to > half * (1 + ROUNDING / 2), axis=1)
    return values[rows, reaches_half] / 2 + values[rows, passes_half] / 2
