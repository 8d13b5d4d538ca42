"""The order of neighbours, with the rule for distances that agree up to rounding."""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.metric import log_lengths

ROUNDING = 1e-12


def nearest_first(gaps: Floats, queries: Ints, p: float) -> Ints:
    """Sort (query, point) pairs by query, then from the nearest point to the farthest.

    `gaps` (d, e) holds each pair's per-axis gaps and `queries` (e,) its query's number. The pairs
    come sorted by query, then by point. Returns the permutation, as (e,).
    """
    order = np.arange(len(queries))
    places, groups = order.copy(), queries
    gaps = np.sort(gaps, axis=0)
    while True:
        pairs = order[places]
        tiers = _tiers(log_lengths(gaps[:, pairs], p), groups)
        ranked = np.argsort(tiers, kind="stable")
        order[places] = pairs = pairs[ranked]
        if p == np.inf or len(gaps) == 1:
            return order
        # Tied points that share their largest gap trade places by the gaps that are left.
        groups = _tiers(log_lengths(gaps[-1:, pairs], p), tiers[ranked])
        ranked = np.argsort(groups, kind="stable")
        gaps, groups, places = gaps[:-1], groups[ranked], places[ranked]
        rest = gaps[:, pairs[ranked]]
        differs = (rest[:, 1:] != rest[:, :-1]).any(axis=0) & (groups[1:] == groups[:-1])
        if not differs.any():
            return order
        unsettled = np.isin(groups, groups[1:][differs])
        places, groups = places[unsettled], groups[unsettled]


def _tiers(logs: Floats, groups: Ints) -> Ints:
    """Number the entries by group, then by value; values that agree up to rounding share one."""
    order = np.lexsort((logs, groups))
    logs, groups = logs[order], groups[order]
    starts = np.ones(len(logs), dtype=bool)
    starts[1:] = (np.diff(logs) > ROUNDING) | (groups[1:] != groups[:-1])
    # A crowd of values, each close to the next, must not tie its far ends: cut it at fixed marks.
    first = np.flatnonzero(starts)
    sizes = np.diff(first, append=len(logs))
    crowded = np.repeat(logs[first + sizes - 1] - logs[first] > ROUNDING, sizes)
    starts[1:] |= crowded[1:] & (np.diff(np.floor(logs / ROUNDING)) > 0)
    tiers = np.empty_like(order)
    tiers[order] = np.cumsum(starts)
    return tiers
