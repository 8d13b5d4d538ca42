"""Regression's clear case on a line: the k nearest points are a window of the sorted ones."""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.chunks import slices
from knngui.model.knn import averages, plain
from knngui.model.knn.metric import log_distance
from knngui.model.knn.neighbours import CLEAR
from knngui.model.knn.rule import Rule


def by_windows(x: Floats, values: Floats, queries: Floats, rule: Rule, median: bool) -> Floats:
    """The mean or the median (m,) at queries (m,) among points `x` (n,), for p > 0.

    It is NaN where a point outside the window may tie with one inside.
    """
    order, k = x.argsort(), min(rule.k, len(x))
    x, values = x[order], values[order]
    # A window moves on by one at the midpoint between its first point and the next outside it.
    starts = np.searchsorted(x[:-k] / 2 + x[k:] / 2, queries)
    before, first, last, after = np.pad(x, 1, constant_values=np.inf)[
        starts + np.array([[0], [1], [k], [k + 1]])
    ]
    inside = np.maximum(np.abs(first - queries), np.abs(last - queries))
    outside = np.minimum(np.abs(before - queries), np.abs(after - queries))
    clear = np.flatnonzero(inside * (1 + CLEAR) < outside)
    clear = clear[starts[clear].argsort()]  # so that the queries of one window stay together

    answers = np.full(len(queries), np.nan)
    for part in slices(len(clear), 2**15 // k):
        rows = clear[part]
        distinct, window = np.unique(starts[rows], return_inverse=True)
        index = distinct[:, None] + np.arange(k)
        if median:
            index = distinct[:, None] + values[index].argsort(axis=1)
        average = averages.median_of_sorted if median else averages.mean
        if rule.power:
            gaps = np.abs(x[index][window] - queries[rows, None])
            votes = plain.weights(log_distance(gaps[..., None], np.inf), rule.power)
            answers[rows] = average(votes, values[index][window])
        else:
            answers[rows] = average(np.ones(index.shape), values[index])[window]
    return answers
