"""The order of neighbours, with the rule for distances that agree up to rounding."""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.search.tiles import count
from knngui.model.interrupt import checkpoint
from knngui.model.knn.metric import log_distance

ROUNDING = 1e-12


def nearest_first(gaps: Floats, groups: Ints, p: float) -> Ints:
    """The permutation that sorts each group of points from the nearest to the farthest.

    `gaps` (d, e) holds each point's per-axis gaps to its query. The points come sorted by
    `groups` (e,), and within a group from the earliest to the latest.
    """
    order = np.arange(len(groups))
    gaps = _ascending(gaps)
    # Most groups are copies or mirror images of one point, and so already in order.
    unlike = np.abs(gaps - gaps.take(_firsts(groups), axis=1)) > gaps * (ROUNDING / 4)
    places = np.flatnonzero(_whole_groups(groups, count(unlike[:, 1:], axis=0) > 0))
    gaps, groups = gaps.take(places, axis=1), groups[places]
    while len(places):
        checkpoint()
        ranked, tiers = _tiers(log_distance(gaps.T, p), groups)
        order[places] = order[places[ranked]]
        if p == np.inf or len(gaps) == 1:
            break
        # Tied points that share their largest gap trade places by the gaps that are left.
        gaps = gaps.take(ranked, axis=1)
        ranked, groups = _tiers(log_distance(gaps[-1:].T, p), tiers)
        gaps = gaps[:-1].take(ranked, axis=1)
        differs = (gaps[:, 1:] != gaps[:, :-1]).any(axis=0) & (groups[1:] == groups[:-1])
        unsettled = np.flatnonzero(_whole_groups(groups, differs))
        places, groups = places[ranked[unsettled]], groups[unsettled]
        gaps = gaps.take(unsettled, axis=1)
    return order


def _ascending(gaps: Floats) -> Floats:
    if len(gaps) == 2:  # many times faster than sorting pairs
        return np.array([np.minimum(*gaps), np.maximum(*gaps)])
    return np.sort(gaps, axis=0)


def _firsts(groups: Ints) -> Ints:
    """For each entry, where its group starts."""
    firsts = np.arange(len(groups))
    firsts[1:] *= groups[1:] != groups[:-1]
    return np.maximum.accumulate(firsts)


def _whole_groups(groups: Ints, flagged: Bools) -> Bools:
    """Mark all entries of each group that has a flag. `flagged` leaves out the first entry."""
    marked = np.zeros(groups[-1] + 1, dtype=bool)
    marked[groups[1:][flagged]] = True
    return marked[groups]


def _tiers(logs: Floats, groups: Ints) -> tuple[Ints, Ints]:
    """Split each group into tiers of values that agree up to rounding.

    Returns the permutation that sorts the entries by tier, keeping their order within a tier,
    and the tier of each entry once sorted.
    """
    order, firsts = np.arange(len(logs)), _firsts(groups)
    spread = np.abs(logs - logs[firsts]) > ROUNDING / 2
    if not spread.any():
        return order, groups

    starts = firsts == order
    mixed = np.flatnonzero(_whole_groups(groups, spread[1:]))
    by_value = mixed[np.argsort(logs[mixed])]
    by_value = by_value[_stable_order(groups[by_value])]
    values = logs[by_value]
    steps = starts[mixed]
    steps[1:] |= np.diff(values) > ROUNDING
    # A crowd of values, each close to the next, must not tie its far ends: cut it at fixed marks.
    crowd: Ints = np.cumsum(steps, dtype=np.intp)
    too_wide = values - values[steps][crowd - 1] > ROUNDING
    if too_wide.any():
        marks = np.floor(values / ROUNDING)
        steps[1:] |= _whole_groups(crowd, too_wide[1:])[1:] & (np.diff(marks) > 0)
    starts[mixed] = steps
    order[mixed] = _low_half(np.sort(np.cumsum(steps, dtype=np.int64) << 32 | by_value))
    return order, np.cumsum(starts)


def _stable_order(keys: Ints) -> Ints:
    """A stable argsort, by way of the much faster plain sort."""
    return _low_half(np.sort(keys << 32 | np.arange(len(keys))))


def _low_half(packed: Ints) -> Ints:
    return packed & 0xFFFFFFFF
