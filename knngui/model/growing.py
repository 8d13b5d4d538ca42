"""Distances between two sets of points that keep gaining coordinates.

Σ|δ|^p grows by one term for each coordinate, so a sweep over d costs no more than its last step.
"""

from math import gcd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Floats, Ints
from knngui.model.interrupt import checkpoint
from knngui.model.metric import distances, lengths

Coordinates = NDArray[np.floating[Any]]
"""Some coordinates of some points, shape (coordinates, points), in single or double precision."""

PLAIN_POWERS = 4.0
"""Up to this p, the powers of gaps of ordinary size fit even single precision."""

BAND = 2**16
"""How many distances are worked on at once, so that they stay in the processor's cache."""

PRODUCT = 10**6
"""The most terms in one matrix product. BLAS gives larger ones to threads that spin while they
wait, which takes ten times as long when the window needs a core too."""


class GrowingDistances:
    """The l_p distances from n points to m others, for p > 0. It holds one n × m array."""

    def __init__(
        self, a: Coordinates, b: Coordinates, p: float, precision: type[np.floating[Any]]
    ) -> None:
        """Start from coordinates `a` (d, n) and `b` (d, m), which are subtracted as they are."""
        self._p = p
        # Sums of powers up to PLAIN_POWERS, and past it the distances themselves.
        self._totals: Coordinates = np.zeros((a.shape[1], b.shape[1]), precision)
        self._add_gaps(a, b)

    def add(self, a: Coordinates, b: Coordinates) -> None:
        """Gain coordinates `a` (width, n) and `b` (width, m), which should lie around 0."""
        a, b = (np.asarray(block, self._totals.dtype) for block in (a, b))
        if self._p == 2:
            self._add_squares(a, b)
        else:
            self._add_gaps(a, b)

    def lengths(self) -> Floats:
        """The distances, shape (n, m)."""
        totals = np.maximum(self._totals, 0, dtype=np.float64)
        return totals ** (1 / self._p) if self._p <= PLAIN_POWERS else totals

    def nearest(self, k: int) -> Ints:
        """For each of the m, the k nearest of the n, nearest and then earliest first: (m, k)."""
        totals = self._totals
        n, m = totals.shape
        # Each of k groups holds a point as near as its least, so the k-th least bounds the search.
        groups = min(n, max(4 * k, 32))
        least = totals[: n - n % groups].reshape(-1, groups, m).min(axis=0)
        bound = np.sort(least.T.copy(), axis=1)[:, k - 1]
        rows = gcd(n, 20)  # Longer rows compare faster.
        places = np.flatnonzero(totals.reshape(-1, rows * m) <= np.tile(bound, rows))
        points = places // m
        # One sort of packed keys orders all queries: the bits of a float ≥ 0 sort as it does.
        bits = np.maximum(totals.take(places), 0, dtype=np.float32).view(np.int32)
        shift = n.bit_length()
        keys = ((places - points * m) << 31 | bits) << shift | points
        keys.sort()
        first = np.searchsorted(keys, np.arange(m) << 31 + shift)
        found: Ints = keys[first[:, None] + np.arange(k)] & (1 << shift) - 1
        return found

    def _bands(self, size: int) -> list[slice]:
        n, m = self._totals.shape
        step = max(1, size // m)
        return [slice(start, start + step) for start in range(0, n, step)]

    def _add_squares(self, a: Coordinates, b: Coordinates) -> None:
        # |a − b|² = |a|² + |b|² − 2 a·b, all in one matrix product.
        left = np.vstack([a, np.einsum("ij,ij->j", a, a), np.ones_like(a[0])]).T
        right = np.vstack([-2 * b, np.ones_like(b[0]), np.einsum("ij,ij->j", b, b)])
        checkpoint()
        for band in self._bands(min(BAND, PRODUCT // len(right))):
            self._totals[band] += left[band] @ right

    def _add_gaps(self, a: Coordinates, b: Coordinates) -> None:
        p = self._p
        for band in self._bands(BAND):
            checkpoint()
            totals = self._totals[band]
            if PLAIN_POWERS < p < np.inf:
                totals[:] = lengths(np.stack([totals, distances(a[:, band].T, b.T, p)]), p)
                continue
            gaps = np.empty(totals.shape, a.dtype)
            for here, there in zip(a[:, band, None], b, strict=True):
                np.abs(np.subtract(here, there, out=gaps), out=gaps)
                if p == np.inf:
                    np.maximum(totals, gaps, out=totals)
                else:
                    if p != 1:
                        gaps **= p
                    totals += gaps
