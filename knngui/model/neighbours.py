"""The search for each query's nearest points."""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.interrupt import checkpoint
from knngui.model.metric import log_lengths
from knngui.model.ties import nearest_first


def nearest(points: Floats, queries: Floats, k: int, p: float) -> Ints:
    """Indices of each query's k nearest points, nearest first: (n, d), (m, d) -> (m, min(k, n))."""
    k = min(k, len(points))
    found = np.empty((len(queries), k), dtype=np.intp)
    step = max(1, 2**17 // points.size)
    for start in range(0, len(queries), step):
        checkpoint()
        gaps = np.abs(queries.T[:, start : start + step, None] - points.T[:, None], order="C")
        logs = log_lengths(gaps, p)
        rows, columns = np.nonzero(logs <= np.partition(logs, k - 1)[:, k - 1, None] + 1e-10)
        columns = columns[nearest_first(gaps[:, rows, columns], rows, p)]
        first = np.searchsorted(rows, np.arange(len(logs)))
        found[start : start + step] = columns[first[:, None] + np.arange(k)]
    return found


def nearest_others(points: Floats, k: int, p: float) -> Ints:
    """Each point's k nearest among the others, nearest first: (n, d) -> (n, min(k, n - 1))."""
    return without_self(nearest(points, points, k + 1, p), np.arange(len(points)))


def without_self(found: Ints, own: Ints) -> Ints:
    """Drop index `own[i]` from row i of `found`, or else the row's last: (m, k) -> (m, k - 1)."""
    passed = np.logical_or.accumulate(found[:, :-1] == own[:, None], axis=1)
    return np.where(passed, found[:, 1:], found[:, :-1])
