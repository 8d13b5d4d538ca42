"""Filling a table's gaps, which are the values that are missing. A gap is written as NaN.

k-NN cannot measure a distance to a missing value, so each gap gets the usual value of its column. A
column holds either numbers or words, such as "red" and "blue".
"""

import numpy as np

from knngui.model.arrays import Floats, Ints


def columns_with_gaps(rows: Floats) -> Ints:
    """Return the indices of the columns in which any of the rows (..., d) has a gap."""
    # A minimum is NaN if any value is, and finding it needs no copy of a large table.
    # Only an array of floats (the kind "f") can hold NaN at all.
    if rows.dtype.kind != "f" or not np.isnan(rows.min(initial=0)):
        return np.empty(0, np.intp)
    minimums = rows.reshape(-1, rows.shape[-1]).min(axis=0)
    return np.flatnonzero(np.isnan(minimums))


def usual_value(column: Floats, holds_words: bool) -> float:
    """Return the median of a column's known values (n,), or its commonest word.

    Words are written as whole numbers, their codes. Of equally common words, the one with the
    lowest code is taken. A column that has only gaps gives 0.
    """
    known = column[~np.isnan(column)].astype(np.float64)
    if len(known) == 0:
        return 0.0
    if holds_words:
        codes, counts = np.unique(known, return_counts=True)
        return float(codes[counts.argmax()])
    return float(np.median(known))


def with_fills(rows: Floats, fills: dict[int, float]) -> Floats:
    """Return the rows (..., d) with their gaps filled. `fills` gives the value by column index."""
    if not fills:
        return rows
    filled = np.array(rows, np.float64)
    for index, value in fills.items():
        column = filled[..., index]  # a view, so writing into it changes `filled`
        column[np.isnan(column)] = value
    return filled
