"""Regression on a line with no search: the k nearest points are a window of the sorted ones.

A query is a place at which an answer is wanted. Among the points 0, 1, 4, 6 and with k = 2, the
window is (0, 1) for queries up to 2, then (1, 4) up to 3.5, and then (4, 6).

A window is used only if all points outside it are clearly farther. The answer is then the same as
that of the simple, slow k-NN in knn/plain.py. Shapes: n points and m queries.
"""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.knn import averages, plain
from knngui.model.knn.metric import log_distance
from knngui.model.knn.neighbours import CLEAR
from knngui.model.knn.rule import Rule

VOTERS_AT_ONCE = 2**15
"""How many voters are averaged at once: few enough to stay in the cache."""


def by_windows(x: Floats, values: Floats, queries: Floats, rule: Rule, median: bool) -> Floats:
    """Return the mean or the median (m,) at queries (m,) among points `x` (n,), for p > 0.

    It is NaN where a point outside the window may tie with one inside.
    """
    k = min(rule.k, len(x))
    order = x.argsort()
    x = x[order]
    values = values[order]
    # A window moves on by one at the midpoint between its first point and the next outside it.
    starts = np.searchsorted(x[:-k] / 2 + x[k:] / 2, queries)
    clear = _clear_queries(x, queries, starts, k)
    clear = clear[starts[clear].argsort()]  # so that the queries of one window stay together

    average = averages.median_of_sorted if median else averages.mean
    answers = np.full(len(queries), np.nan)
    for part in slices(len(clear), VOTERS_AT_ONCE // k):
        rows = clear[part]
        distinct_starts, window_of_query = np.unique(starts[rows], return_inverse=True)
        index = distinct_starts[:, None] + np.arange(k)  # the points of each window
        if median:  # The median needs each window's points in the order of their values.
            index = distinct_starts[:, None] + values[index].argsort(axis=1)
        if rule.power:  # each vote is divided by this power of its distance
            gaps = np.abs(x[index][window_of_query] - queries[rows, None])
            # On a line every p gives the same distance, and p = ∞ is the cheapest to compute.
            votes = plain.weights(log_distance(gaps[..., None], np.inf), rule.power)
            answers[rows] = average(votes, values[index][window_of_query])
        else:  # with equal votes, all queries of a window get one answer
            answers[rows] = average(np.ones(index.shape), values[index])[window_of_query]
    return answers


def _clear_queries(x: Floats, queries: Floats, starts: Ints, k: int) -> Ints:
    """Return the numbers of the queries whose window is clearly nearer than all other points."""
    padded = np.pad(x, 1, constant_values=np.inf)  # so x[i] is padded[i + 1]
    # The point before each window, its first point, its last point, and the point after it.
    before, first, last, after = (padded[starts + offset] for offset in (0, 1, k, k + 1))
    farthest_inside = np.maximum(np.abs(first - queries), np.abs(last - queries))
    nearest_outside = np.minimum(np.abs(before - queries), np.abs(after - queries))
    # Distances that differ by the small fraction `CLEAR` never count as tied.
    return np.flatnonzero(farthest_inside * (1 + CLEAR) < nearest_outside)
