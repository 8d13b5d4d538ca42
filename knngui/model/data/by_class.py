"""How one column's values are spread over the classes."""

import numpy as np

from knngui.model.arrays import Floats, Ints

BARS = 16
"""The most bars that a column's values are counted in."""
BANDS = 4
"""Numbers to predict are shown in this many shades."""


def bands(targets: Floats) -> tuple[Ints, Floats]:
    """Sort numbers (n,) into bands, which are ranges that hold about equally many numbers.

    Return the band (n,) of each number, and the highest number of each band. The numbers 1 to 8
    give the tops 3, 5, 7 and 8. Bands with the same top are merged.
    """
    tops = np.unique(np.quantile(targets, np.arange(1, BANDS + 1) / BANDS, method="higher"))
    return tops.searchsorted(targets), tops


def counts_by_class(values: Floats, labels: Ints, classes: int, words: bool) -> Ints:
    """Return a histogram (bars, classes) of a column's values (n,), leaving out NaN.

    Each of a few values has a bar of its own. Many numbers are put in bars of equal width. If the
    values stand for `words`, such as "red", and there are many, only the commonest are counted.
    """
    known = ~np.isnan(values)
    values, labels = values[known], labels[known]
    different, bar_of, counts = np.unique(values, return_inverse=True, return_counts=True)
    if len(different) > BARS and words:
        commonest_first = np.argsort(-counts, kind="stable")
        # `argsort` of an order gives each word's position in that order.
        rank = np.argsort(commonest_first)[bar_of]  # of each row's word, from 0
        bar_of, labels = rank[rank < BARS], labels[rank < BARS]
    elif len(different) > BARS:
        # Each value's position from 0 (the least) to 1. The greatest goes into the last bar.
        shares = (values - different[0]) / (different[-1] - different[0])
        bar_of = np.minimum(BARS * shares, BARS - 1).astype(np.intp)
    bars = min(len(different), BARS)
    entries = bar_of * classes + labels  # the result's entries, numbered row by row
    return np.bincount(entries, minlength=bars * classes).reshape(bars, classes)
