"""Distances between two sets of points that keep gaining coordinates.

Σ|δ|^p grows by one term for each coordinate, so a sweep over d costs no more than its last step.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Floats
from knngui.model.interrupt import checkpoint

Coordinates = NDArray[np.floating[Any]]
"""Some coordinates of some points, shape (coordinates, points), in single or double precision."""

PLAIN_POWERS = 4.0
"""Up to this p, the powers of gaps of ordinary size fit even single precision."""

BAND = 2**16
"""How many distances are worked on at once, so that they stay in the processor's cache."""

PRODUCT = 10**6
"""The most terms in one matrix product. BLAS gives larger ones to threads that spin while they
wait, which takes ten times as long when the window needs a core too."""


@contextmanager
def _long_rows() -> Iterator[None]:
    """Broadcast over rows as they lie. NumPy would copy them to a buffer, at twice the cost."""
    with np.errstate():  # It restores the buffer's size.
        np.setbufsize(256)
        yield


def _aligned_zeros(n: int, m: int, precision: type[np.floating[Any]]) -> Coordinates:
    """A table that starts on a cache line, which makes vector instructions a fifth faster."""
    room = np.zeros(n * m + 16, precision)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + n * m].reshape(n, m)


class GrowingDistances:
    """The l_p distances from n points to m others, for p > 0. It holds one n × m array."""

    def __init__(
        self, a: Coordinates, b: Coordinates, p: float, precision: type[np.floating[Any]]
    ) -> None:
        """Start from coordinates `a` (d, n) and `b` (d, m), which are subtracted as they are."""
        self._p = p
        self.totals = _aligned_zeros(a.shape[1], b.shape[1], precision)
        """In the order of the distances: sums of powers, or past PLAIN_POWERS the distances."""
        self._product = _aligned_zeros(self._bands(BAND)[0].stop, b.shape[1], precision)
        self._add_gaps(a, np.ascontiguousarray(b))

    def add(self, a: Coordinates, b: Coordinates) -> None:
        """Gain coordinates `a` (width, n) and `b` (width, m), which should lie around 0."""
        a, b = np.asarray(a, self.totals.dtype), np.ascontiguousarray(b, self.totals.dtype)
        if self._p == 2:
            self._add_squares(a, b)
        else:
            self._add_gaps(a, b)

    def lengths(self) -> Floats:
        """The distances, shape (n, m)."""
        totals = np.maximum(self.totals, 0, dtype=np.float64)
        return totals ** (1 / self._p) if self._p <= PLAIN_POWERS else totals

    def _bands(self, size: int) -> list[slice]:
        n, m = self.totals.shape
        step = min(n, max(1, size // m))
        return [slice(start, start + step) for start in range(0, n, step)]

    def _add_squares(self, a: Coordinates, b: Coordinates) -> None:
        # |a − b|² = |a|² + |b|² − 2 a·b, all in one matrix product.
        (width, n), m = a.shape, b.shape[1]
        left, right = np.empty((n, width + 2), a.dtype), _aligned_zeros(width + 2, m, a.dtype.type)
        left[:, :-2], left[:, -2], left[:, -1] = a.T, np.einsum("ij,ij->j", a, a), 1
        right[:-2], right[-2], right[-1] = -2 * b, 1, np.einsum("ij,ij->j", b, b)
        checkpoint()
        for band in self._bands(min(BAND, PRODUCT // len(right))):
            totals = self.totals[band]
            totals += np.matmul(left[band], right, out=self._product[: len(totals)])

    @_long_rows()
    def _add_gaps(self, a: Coordinates, b: Coordinates) -> None:
        p = self._p
        if PLAIN_POWERS < p < np.inf:
            self._add_high_powers(a, b)
            return
        for band in self._bands(BAND):
            checkpoint()
            totals = self.totals[band]
            gaps = np.empty(totals.shape, a.dtype)
            for here, there in zip(a[:, band, None], b, strict=True):
                np.abs(np.subtract(here, there, out=gaps), out=gaps)
                if p == np.inf:
                    np.maximum(totals, gaps, out=totals)
                else:
                    if p != 1:
                        gaps **= p
                    totals += gaps

    def _add_high_powers(self, a: Coordinates, b: Coordinates) -> None:
        """The distance so far counts as one more gap. In units of the largest, none overflows."""
        p, limits = min(self._p, 1e30), np.finfo(self.totals.dtype)
        faint = 1e-30 ** (1 / p)  # Smaller gaps add nothing, and powers that underflow are slow.
        for band in self._bands(2 * BAND // (len(a) + 1)):
            checkpoint()
            totals = self.totals[band]
            gaps = np.empty((len(a) + 1, *totals.shape), totals.dtype)
            gaps[0] = totals
            np.subtract(a[:, band, None], b[:, None], out=gaps[1:])
            largest = np.abs(gaps, out=gaps).max(axis=0)
            gaps /= largest.clip(limits.tiny, limits.max)
            np.maximum(gaps, faint, out=gaps)
            gaps **= p
            np.multiply(largest, gaps.sum(axis=0) ** (1 / p), out=totals)
