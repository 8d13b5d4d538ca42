"""The weighted mean and median, with which k-NN regression answers.

Each array has a row for each query (a point to be answered), and a column for each neighbour. A
neighbour's vote is the weight of its value. Each function returns one answer for each query.
"""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.plain import ROUNDING


def mean(votes: Floats, values: Floats) -> Floats:
    """Return each row's weighted mean, which is the answer with the least squared error."""
    return np.sum(votes * values, axis=1) / votes.sum(axis=1)


def median(votes: Floats, values: Floats) -> Floats:
    """Return each row's weighted median, which is the answer with the least absolute error.

    Where the votes split exactly in half, it is the midpoint of the two middle values.
    """
    # `take` reads an array as one long row, so each row's start is added to its order.
    row_starts = np.arange(len(values))[:, None] * values.shape[1]
    order = values.argsort(axis=1) + row_starts
    return median_of_sorted(votes.take(order), values.take(order))


def median_of_sorted(votes: Floats, values: Floats) -> Floats:
    """Return each row's weighted median, given that the row's values ascend."""
    return median_by_totals(np.cumsum(votes, axis=1), values)


def median_by_totals(up_to: Floats, values: Floats) -> Floats:
    """Return each row's weighted median, from ascending values and running totals of votes.

    `up_to` is the total vote of each value and all those before it. The value that reaches half of
    the votes is also the one that passes half, unless the votes split exactly there.

    For example, four equal votes have the totals 1, 2, 3, 4. The second value reaches half and the
    third passes it, so the median lies midway between those two.
    """
    rows = np.arange(len(values))
    half = up_to[:, -1:] / 2
    # On booleans, `argmax` finds the first True. `ROUNDING` allows for rounding errors.
    reaches_half = np.argmax(up_to >= half * (1 - ROUNDING / 2), axis=1)
    passes_half = np.argmax(up_to > half * (1 + ROUNDING / 2), axis=1)
    return values[rows, reaches_half] / 2 + values[rows, passes_half] / 2
