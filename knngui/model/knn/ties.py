"""Which points are equally far from a query: the rule's small print."""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.interrupt import checkpoint
from knngui.model.knn.metric import log_distance
from knngui.model.knn.plain import ROUNDING


def ranks(gaps: Floats, groups: Ints, p: float) -> Ints:
    """Number points from the nearest to the farthest, group by group. Tied points get one number.

    `gaps` (e, d) holds each point's gaps to its query, and `groups` (e,) counts up from 0.
    Distances that agree up to rounding tie. But for finite p, points that also share their largest
    gap are compared by their other gaps, which that one may have drowned.
    """
    points = np.arange(len(groups))
    if gaps.shape[1] > 2:  # sorting the gaps is then dear, so first see who ties at all
        groups = _split(groups, log_distance(gaps, p))
        points = np.flatnonzero((np.bincount(groups) > 1)[groups] & (p < np.inf))
        gaps = gaps[points]
    result, rivals, gaps = groups, groups[points], _ascending(gaps)
    while (unlike := _unlike(gaps, rivals)).any():
        checkpoint()
        points, gaps, rivals = points[unlike], gaps[unlike], rivals[unlike]
        tiers = _split(rivals, log_distance(gaps, p))
        best = np.full(rivals.max() + 1, len(tiers))
        np.minimum.at(best, rivals, tiers)
        behind = np.zeros(len(result))
        behind[points] = tiers - best[rivals]
        if behind.any():
            result = _split(result, behind)
        if p == np.inf or gaps.shape[1] == 1:
            break
        rivals, gaps = _split(tiers, log_distance(gaps[:, -1:], 1)), gaps[:, :-1]
    return result


def _ascending(gaps: Floats) -> Floats:
    if gaps.shape[1] == 2:  # many times faster than sorting pairs
        return np.array([np.minimum(*gaps.T), np.maximum(*gaps.T)]).T
    return np.sort(gaps, axis=1)


def _unlike(gaps: Floats, groups: Ints) -> Bools:
    """Mark the groups (e,) that are not just copies and mirror images of one point."""
    member = np.zeros(groups.max(initial=0) + 1, dtype=np.intp)
    member[groups] = np.arange(len(groups))
    others = gaps.T.take(member[groups], axis=1).T if gaps.flags.fortran else gaps[member[groups]]
    differs = np.abs(gaps - others) > gaps * (ROUNDING / 4)
    return _whole(groups, np.asarray(differs.any(axis=1)))


def _whole(groups: Ints, marks: Bools) -> Bools:
    """Spread each mark (e,) over its whole group."""
    marked = np.zeros(groups.max(initial=0) + 1, dtype=bool)
    marked[groups[marks]] = True
    return marked[groups]


def _split(groups: Ints, logs: Floats) -> Ints:
    """Cut groups (e,) where their values differ by more than rounding, and number the parts."""
    order = np.argsort(logs)
    # A stable sort by group, by way of the much faster plain sort.
    order = order[np.sort(groups[order] << 32 | np.arange(len(order))) & 0xFFFFFFFF]
    logs = logs[order]
    starts = np.append(True, (np.diff(groups[order]) > 0) | (np.diff(logs) > ROUNDING))
    # A chain of values, each close to the next, must not tie its far ends: cut it at fixed marks.
    chains = np.cumsum(starts) - 1
    if (too_long := logs - logs[starts][chains] > ROUNDING).any():
        starts[1:] |= _whole(chains, too_long)[1:] & (np.diff(np.floor(logs / ROUNDING)) > 0)
    parts = np.empty_like(groups)
    parts[order] = np.cumsum(starts) - 1
    return parts
