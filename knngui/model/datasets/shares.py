"""Which columns make up a distance."""

import numpy as np

from knngui.model.arrays import Floats, Ints


def column_shares(gaps: Floats, p: float, column_of: Ints) -> Floats:
    """Each column's share of Σ gap^p, for gaps (v, d) whose dimensions lie in `column_of` (d,).

    It is the mean over those of the v distances that are not 0. At p = ∞ the largest gap has all.
    """
    gaps = gaps[gaps.any(axis=1)]
    terms = np.where(gaps > 0, (gaps / gaps.max(axis=1, keepdims=True)) ** p, 0)
    shares = (terms / terms.sum(axis=1, keepdims=True)).sum(axis=0) / max(len(gaps), 1)
    return np.asarray(np.bincount(column_of, shares), np.float64)
