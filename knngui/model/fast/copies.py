"""Merges points that coincide, which tables of rounded values are full of.

Copies of a point are equally far from anywhere, so k-NN gives them equal shares of the vote. One
kept point with a count, their stand-in, therefore gives the same answers, and is searched only
once. Copies are found by a fingerprint (a hash): one number made from all of a point's coordinates.

Shapes: n points on d axes, of which u are kept.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.chunks import slices

COMPARED_AT_ONCE = 2**18
"""How many coordinates are compared at once, which bounds the memory in use."""
SCRAMBLER = 0x9E3779B97F4A7C15
"""2⁶⁴ divided by the golden ratio: a usual factor for mixing the bits of a hash."""


class Copies(NamedTuple):
    """A record of which points are kept, and which others each one stands for.

    For the points A, B, A, A and `keep=1`, the rows are [0, 1], the counts are [3, 1], and the
    stand-ins are [0, 1, 0, 0].
    """

    rows: Ints  # (u,) the points that are kept, ascending
    counts: Ints  # (u,) how many points each stands for, itself included
    stand_in: Ints  # (n,) for each point, which of the u stands for it

    @classmethod
    def of(cls, points: Floats, tags: Ints | Floats | None = None, keep: int = 2) -> "Copies":
        """Keep the first `keep` of the points (n, d) that share a place and a tag, such as a class.

        The last one kept stands for the rest. If all else ties, k-NN prefers the earliest row. With
        two kept, that row is still known when leave-one-out takes any one of them away.
        """
        n = len(points)
        numbers = np.arange(n)
        fingerprints = _fingerprints(points)
        if tags is not None:
            # x ^ x is 0, so the shift keeps a tag that equals its point from cancelling it.
            fingerprints = fingerprints ^ (_fingerprints(tags[:, None]) >> 1)
        ordered = np.sort(fingerprints)
        if not (ordered[keep:] == ordered[:-keep]).any():  # nothing occurs over `keep` times
            return cls(rows=numbers, counts=np.ones(n, dtype=np.intp), stand_in=numbers)

        order = np.argsort(fingerprints, kind="stable")  # copies lie together, the earliest first
        is_repeat = _repeats_the_last(points, tags, order, ordered)
        # For each position in the order, where its group of copies starts. Repeats count as 0,
        # so the running maximum is the last position that was not a repeat.
        group_starts = np.maximum.accumulate(numbers * ~is_repeat)
        # The first `keep` of a group stand for themselves, and the last of those for the rest.
        replaced_by = np.empty(n, dtype=np.intp)
        replaced_by[order] = order[np.minimum(numbers, group_starts + keep - 1)]
        kept = replaced_by == numbers
        stand_in = (np.cumsum(kept) - 1)[replaced_by]
        return cls(rows=np.flatnonzero(kept), counts=np.bincount(stand_in), stand_in=stand_in)


def _repeats_the_last(
    points: Floats, tags: Ints | Floats | None, order: Ints, sorted_fingerprints: Ints
) -> Bools:
    """Mark the entries (n,) of the `order` whose point and tag equal those of the entry before."""
    is_repeat = np.append(False, sorted_fingerprints[1:] == sorted_fingerprints[:-1])
    # Fingerprints may agree by chance, so compare the points themselves.
    suspects = np.flatnonzero(is_repeat)
    for part in slices(len(suspects), COMPARED_AT_ONCE // points.shape[1]):
        later = order[suspects[part]]
        earlier = order[suspects[part] - 1]
        equal = (points.take(later, axis=0) == points.take(earlier, axis=0)).all(axis=1)
        if tags is not None:
            equal &= tags[later] == tags[earlier]
        is_repeat[suspects[part]] = equal
    return is_repeat


def same_median(points: Floats, values: Floats, k: int) -> Ints:
    """Return, for each row (n,), a row that gets the same leave-one-out median.

    That is the median of the k nearest values without the row's own. The regressor computes it only
    for the rows that are returned, which saves time.

    Where over k points share a place, only they vote. All that matters then is whether the value
    left out lies below their middle, at it, or above it. Of the values 1 to 7, leaving out 1, 2 or
    3 gives one median, so the row of 3 serves for all three. Elsewhere a row serves only itself.
    """
    copies = Copies.of(points + 0.0, keep=1)  # the sum turns −0 into 0
    order = np.lexsort([values, copies.stand_in])  # by place, and then by value
    places = copies.stand_in[order]
    sizes = copies.counts[places]
    starts = (np.cumsum(copies.counts) - copies.counts)[places]
    below_middle = starts + sizes // 2 - 1
    above_middle = starts + (sizes + 1) // 2
    serving = np.clip(np.arange(len(order)), below_middle, above_middle)
    alike = np.empty_like(order)
    alike[order] = np.where(sizes > k, order[serving], order)
    return alike


def _fingerprints(table: Ints | Floats) -> Ints:
    """Return a number for each row (n, d), which equal rows share and others hardly ever do."""
    halves = np.ascontiguousarray(table, dtype=np.float64).view(np.uint32)  # of each float's bits
    # The fingerprint is a sum of the halves, each times its own factor. Unlike floats, integers
    # give the same sum in any order. If they overflow, they wrap round, which does no harm here.
    factors = np.cumprod(np.full(halves.shape[1], SCRAMBLER, dtype=np.uint64))
    return np.asarray(np.einsum("ij,j->i", halves, factors))
