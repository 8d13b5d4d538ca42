"""How one column's values are spread over the classes."""

import numpy as np

from knngui.model.arrays import Floats, Ints

BARS = 16
"""The most bars that a column's values are counted in."""
BANDS = 4
"""Numbers to predict are shown in this many shades."""


def bands(targets: Floats) -> tuple[Ints, Floats]:
    """Sort numbers (n,) into bands of about equal size. Return each one's band, and each top."""
    tops = np.unique(np.quantile(targets, np.arange(1, BANDS + 1) / BANDS, method="higher"))
    return tops.searchsorted(targets), tops


def counts_by_class(values: Floats, labels: Ints, classes: int, words: bool) -> Ints:
    """Return a histogram (bars, classes) of a column's values (n,), leaving out NaN.

    Each of a few values has a bar of its own. Many numbers are put in bars of equal width. If the
    values stand for `words`, and there are many, only the commonest are counted.
    """
    known = ~np.isnan(values)
    values, labels = values[known], labels[known]
    different, bar_of, counts = np.unique(values, return_inverse=True, return_counts=True)
    if len(different) > BARS and words:
        commonest_first = np.argsort(-counts, kind="stable")
        rank = np.argsort(commonest_first)[bar_of]  # of each row's word, from 0
        bar_of, labels = rank[rank < BARS], labels[rank < BARS]
    elif len(different) > BARS:
        shares = (values - different[0]) / (different[-1] - different[0])
        bar_of = np.minimum(BARS * shares, BARS - 1).astype(np.intp)
    bars = min(len(different), BARS)
    entries = bar_of * classes + labels  # the result's entries, numbered row by row
    return np.bincount(entries, minlength=bars * classes).reshape(bars, classes)
