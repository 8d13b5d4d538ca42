"""Merges points that coincide, which tables of rounded values are full of."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices


class Copies(NamedTuple):
    """Of n points, the u `rows` that are kept. Each stands for `counts` points, itself included."""

    rows: Ints  # (u,) ascending
    counts: Ints  # (u,)
    stand_in: Ints  # (n,) for each point, which of the u stands for it

    @classmethod
    def of(cls, points: Floats, tags: Ints | Floats | None = None, keep: int = 2) -> "Copies":
        """Keep the first `keep` of the points (n, d) that share a place and a tag, such as a class.

        The last one kept stands for the rest. With two, the earliest is still known when any one
        is left out, as the last tie rule requires.
        """
        n = len(points)
        everyone = np.arange(n)
        marks = _fingerprints(points) ^ (0 if tags is None else _fingerprints(tags[:, None]) >> 1)
        ordered = np.sort(marks)
        if not (ordered[keep:] == ordered[:-keep]).any():
            return cls(everyone, np.ones(n, dtype=np.intp), everyone)
        order = np.argsort(marks, kind="stable")
        # Fingerprints may agree by chance, so compare each point with the one before it.
        same = np.append(False, ordered[1:] == ordered[:-1])
        suspects = np.flatnonzero(same)
        for part in slices(len(suspects), 2**18 // points.shape[1]):
            one, other = order[suspects[part]], order[suspects[part] - 1]
            equal = (points.take(one, axis=0) == points.take(other, axis=0)).all(axis=1)
            same[suspects[part]] = equal if tags is None else equal & (tags[one] == tags[other])
        firsts = np.maximum.accumulate(everyone * ~same)
        stands_for = np.empty(n, dtype=np.intp)
        stands_for[order] = order[np.minimum(everyone, firsts + keep - 1)]
        kept = stands_for == everyone
        stand_in = (np.cumsum(kept) - 1)[stands_for]
        return cls(np.flatnonzero(kept), np.bincount(stand_in), stand_in)


def same_median(points: Floats, values: Floats, k: int) -> Ints:
    """For each row (n,), one whose neighbours have the same median when it is left out.

    Where over k points share a place, only they vote. All that matters then is whether the value
    left out lies below their middle, at it, or above it.
    """
    _, counts, places = Copies.of(points + 0.0, keep=1)  # the sum turns −0 into 0
    order = np.lexsort([values, places])
    sizes, starts = counts[places[order]], (np.cumsum(counts) - counts)[places[order]]
    middle = np.clip(np.arange(len(order)), starts + sizes // 2 - 1, starts + (sizes + 1) // 2)
    alike = np.empty_like(order)
    alike[order] = np.where(sizes > k, order[middle], order)
    return alike


def _fingerprints(table: Ints | Floats) -> Ints:
    """A number for each row (n, d), which equal rows share and others hardly ever do."""
    halves = np.ascontiguousarray(table, dtype=np.float64).view(np.uint32)
    # Whole numbers add up alike in any order, and wrap round harmlessly.
    factors = np.cumprod(np.full(halves.shape[1], 0x9E3779B97F4A7C15, dtype=np.uint64))
    return np.asarray(np.einsum("ij,j->i", halves, factors))
