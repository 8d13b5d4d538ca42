"""Which columns make up a distance."""

import numpy as np

from knngui.model.arrays import Floats, Ints


def column_shares(gaps: Floats, p: float, column_of: Ints) -> Floats:
    """Each column's share of Σ gap^p, for gaps (v, d) whose dimensions lie in `column_of` (d,).

    The result is (v, columns). At p = ∞ the largest gap has all, and at distance 0 none has any.
    """
    largest = gaps.max(axis=1, keepdims=True)
    terms = np.where(gaps > 0, (gaps / np.where(largest > 0, largest, 1)) ** p, 0)
    sums = np.add.reduceat(terms, np.flatnonzero(np.diff(column_of, prepend=-1)), axis=1)
    return np.asarray(sums / np.maximum(sums.sum(axis=1, keepdims=True), 1))
