"""Decides which points are equally far from a query.

Rounding can make two equal distances differ in their last digits, so distances that agree up to
rounding count as tied. But rounding can also hide a real difference. The distance is (Σ
gap^p)^(1/p), where a gap is how far a point is from the query along one axis. At p = 50 the gaps
(9, 1) and (9, 2) give the same float. So if tied points share their largest gap, it is dropped from
both, and the rest are compared. Taking the same term from two sums does not change their order.

The points come in groups, such as one group for each query. Only points of one group are compared.
Arrays have one entry for each of the e points.
"""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.interrupt import checkpoint
from knngui.model.knn.metric import log_distance
from knngui.model.knn.plain import ROUNDING

LOW_BITS = 32
"""Two whole numbers are packed into one sort key. The less important gets this many low bits."""
LOW_MASK = 2**LOW_BITS - 1
"""`key & LOW_MASK` gives that less important number back."""


def ranks(gaps: Floats, groups: Ints, p: float) -> Ints:
    """Number points from the nearest to the farthest, group by group. Tied points get one number.

    `gaps` (e, d) holds each point's gaps to its query, and `groups` (e,) counts up from 0.
    Distances that agree up to rounding tie. But for finite p, points that also share their largest
    gap are compared by their other gaps.
    """
    undecided = np.arange(len(groups))  # the points that still tie with another
    if gaps.shape[1] > 2:  # Sorting the gaps is then slow, so first see who ties at all.
        groups = _split(groups, log_distance(gaps, p))
        has_rival = (np.bincount(groups) > 1)[groups]
        # At p = ∞ only the largest gap counts, so points that tie now stay tied.
        undecided = np.flatnonzero(has_rival & (p < np.inf))
        gaps = gaps[undecided]
    result = groups
    rivals = groups[undecided]  # Points with the same number here are compared with each other.
    gaps = _ascending(gaps)
    while True:
        unlike = _unlike(gaps, rivals)
        if not unlike.any():
            break
        checkpoint()  # Stops here if the result is no longer wanted.
        undecided = undecided[unlike]
        gaps = gaps[unlike]
        rivals = rivals[unlike]

        # Rank the rivals by the gaps that are left. A tier is a set of rivals that still tie. Those
        # behind the best tier of their group get a later number.
        tiers = _split(rivals, log_distance(gaps, p))
        best_tier = np.full(rivals.max() + 1, len(tiers))
        np.minimum.at(best_tier, rivals, tiers)
        tiers_behind = np.zeros(len(result))
        tiers_behind[undecided] = tiers - best_tier[rivals]
        if tiers_behind.any():
            result = _split(result, tiers_behind)
        if p == np.inf or gaps.shape[1] == 1:
            break

        # Points that still tie, and share their largest gap, go round again without that gap.
        rivals = _split(tiers, log_distance(gaps[:, -1:], p=1))
        gaps = gaps[:, :-1]
    return result


def _ascending(gaps: Floats) -> Floats:
    """Return each point's gaps (e, d), sorted from the smallest to the largest."""
    if gaps.shape[1] == 2:  # many times faster than sorting pairs
        return np.array([np.minimum(*gaps.T), np.maximum(*gaps.T)]).T
    return np.sort(gaps, axis=1)


def _unlike(gaps: Floats, groups: Ints) -> Bools:
    """Mark the points (e,) of each group whose members do not all have the same sorted gaps.

    The other groups hold only copies and mirror images of one point, which tie for certain.
    """
    # Each point is compared with one member of its group. Any member will do.
    member = np.zeros(groups.max(initial=0) + 1, dtype=np.intp)
    member[groups] = np.arange(len(groups))
    if gaps.flags.fortran:  # stored axis by axis, which is kept because it is faster
        member_gaps = gaps.T.take(member[groups], axis=1).T
    else:
        member_gaps = gaps[member[groups]]
    # A quarter of the tolerance for ties, so that any two members are safely within it.
    differs = np.abs(gaps - member_gaps) > gaps * (ROUNDING / 4)
    return _whole_groups(groups, np.asarray(differs.any(axis=1)))


def _whole_groups(groups: Ints, marks: Bools) -> Bools:
    """Mark all the points (e,) of each group in which at least one point is marked."""
    marked = np.zeros(groups.max(initial=0) + 1, dtype=bool)
    marked[groups[marks]] = True
    return marked[groups]


def _split(groups: Ints, logs: Floats) -> Ints:
    """Cut groups (e,) where their `logs` differ by more than rounding, and number the parts.

    The numbers count from 0, in the order of the groups and then of the logs.
    """
    order = np.argsort(logs)
    # Sort by group, and keep the order of the logs within each. A plain sort of packed keys does
    # that much faster than a stable sort.
    keys = groups[order] << LOW_BITS | np.arange(len(order))
    order = order[np.sort(keys) & LOW_MASK]
    logs = logs[order]
    is_new_group = np.diff(groups[order]) > 0
    starts_part = np.append(True, is_new_group | (np.diff(logs) > ROUNDING))

    # In a chain of values, each close to the next, the two ends may be too far apart to tie.
    # Such a chain is cut at each multiple of ROUNDING.
    chains = np.cumsum(starts_part) - 1
    too_far = logs - logs[starts_part][chains] > ROUNDING
    if too_far.any():
        passes_multiple = np.diff(np.floor(logs / ROUNDING)) > 0
        starts_part[1:] |= _whole_groups(chains, too_far)[1:] & passes_multiple
    parts = np.empty_like(groups)
    parts[order] = np.cumsum(starts_part) - 1
    return parts
