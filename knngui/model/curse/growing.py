"""Distances between two sets of points that keep gaining coordinates.

Σ|δ|^p grows by one term for each coordinate, so a sweep over d costs no more than its last step.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.interrupt import checkpoint

Coordinates = NDArray[np.floating[Any]]
"""Some coordinates of some points, shape (..., coordinates, points), single or double."""

PLAIN_POWERS = 4.0
"""Up to this p, the powers of gaps of ordinary size fit even single precision."""

BLOCK = 2**17
"""How many distances are worked on at once, so that they stay in the processor's cache."""

PRODUCT = 10**6
"""The most terms in one matrix product. BLAS gives larger ones to threads that spin while they
wait, which takes ten times as long when the window needs a core too."""


@contextmanager
def _long_rows() -> Iterator[None]:
    """Broadcast over rows as they lie. NumPy would copy them to a buffer, at twice the cost."""
    with np.errstate():  # It restores the buffer's size.
        np.setbufsize(64)
        yield


def _aligned_zeros(shape: tuple[int, ...], precision: DTypeLike) -> Coordinates:
    """A table that starts on a cache line, which makes vector instructions a fifth faster."""
    size = math.prod(shape)
    room = np.zeros(size + 16, precision)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + size].reshape(shape)


@lru_cache(maxsize=64)
def _blocks(
    shape: tuple[int, ...], size: int, in_a_layer: int = BLOCK
) -> list[tuple[slice, slice]]:
    """The layers and rows of equal blocks that cover a table, with up to `size` entries each."""
    count, m, width = shape
    rows = math.ceil(m / math.ceil(m / max(1, min(size, in_a_layer) // width)))
    return list(product(slices(count, size // (rows * width)), slices(m, rows)))


class GrowingDistances:
    """The l_p distances from m queries to n points, for p > 0. It holds one such table.

    The table has the layers and the order of `seats` (layers, width), in which −1 is no point.
    """

    def __init__(
        self, queries: Coordinates, points: Coordinates, p: float, precision: DTypeLike, seats: Ints
    ) -> None:
        """Start from `queries` (d, m) and `points` (d, n), which are subtracted as they are."""
        self._p, self.seats = p, seats
        layers, width = seats.shape
        self.totals = _aligned_zeros((layers, queries.shape[1], width), precision)
        """(layers, m, width), in the order of the distances: sums of powers, or past PLAIN_POWERS
        the distances themselves."""
        self.totals.swapaxes(1, 2)[seats < 0] = np.inf
        self._product = _aligned_zeros((max(BLOCK, width),), precision)
        self._add_gaps(queries, self._layered(points))

    def leave_out(self, selves: Ints) -> None:
        """Query i is point `selves[i]`, and is put infinitely far from itself."""
        places = np.argsort(self.seats, axis=None)[np.count_nonzero(self.seats < 0) + selves]
        layers, columns = np.divmod(places, self.seats.shape[1])
        self.totals[layers, np.arange(len(selves)), columns] = np.inf

    def terms(self, queries: Coordinates, points: Coordinates) -> tuple[Coordinates, Coordinates]:
        """New coordinates (..., gained, m) and (..., gained, n), which should lie around 0, in the
        form that `add` takes. This changes nothing, so another thread can work ahead."""
        a, b = (np.asarray(side, self.totals.dtype) for side in (queries, points))
        if self._p == 2:  # |a − b|² = |a|² + |b|² − 2 a·b, all in one matrix product.
            a2, b2 = (np.einsum("...ij,...ij->...j", side, side)[..., None, :] for side in (a, b))
            a = np.concatenate([-2 * a, a2, np.ones_like(a2)], axis=-2)
            b = np.concatenate([b, np.ones_like(b2), b2], axis=-2)
        return a, self._layered(b)

    def add(self, queries: Coordinates, points: Coordinates) -> None:
        """Gain the `terms` of one rung."""
        if self._p != 2:
            self._add_gaps(queries, points)
            return
        checkpoint()
        for layers, rows in _blocks(self.totals.shape, BLOCK, PRODUCT // len(queries)):
            totals = self.totals[layers, rows]
            room = self._product[: totals.size].reshape(totals.shape)
            totals += np.matmul(queries.T[rows], points[layers], out=room)

    def lengths(self) -> Floats:
        """The distances, in the shape of the `totals`."""
        totals = np.maximum(self.totals, 0, dtype=np.float64)
        return totals ** (1 / self._p) if self._p <= PLAIN_POWERS else totals

    def _layered(self, points: Coordinates) -> Coordinates:
        """(..., d, n) -> (..., layers, d, width)."""
        seated = points.take(self.seats, axis=-1, mode="clip").swapaxes(-2, -3)
        layers = _aligned_zeros(seated.shape, points.dtype)
        layers[:] = seated
        return layers

    @_long_rows()
    def _add_gaps(self, queries: Coordinates, points: Coordinates) -> None:
        p, high = self._p, PLAIN_POWERS < self._p < np.inf
        for layers, rows in _blocks(self.totals.shape, BLOCK // (len(queries) + 1 if high else 1)):
            checkpoint()
            totals = self.totals[layers, rows]
            a, b = queries[:, None, rows, None], points[layers, :, None].swapaxes(0, 1)
            if high:
                _add_high_powers(totals, a, b, p)
                continue
            gaps = np.empty(totals.shape, a.dtype)
            for here, there in zip(a, b, strict=True):
                np.abs(np.subtract(here, there, out=gaps), out=gaps)
                if p == np.inf:
                    np.maximum(totals, gaps, out=totals)
                else:
                    if p != 1:
                        gaps **= p
                    totals += gaps


def _add_high_powers(totals: Coordinates, a: Coordinates, b: Coordinates, p: float) -> None:
    """The distance so far counts as one more gap. In units of the largest, none overflows."""
    p, limits = min(p, 1e30), np.finfo(totals.dtype)
    faint = 1e-30 ** (1 / p)  # Smaller gaps add nothing, and powers that underflow are slow.
    gaps = np.empty((len(a) + 1, *totals.shape), totals.dtype)
    gaps[0] = totals
    np.subtract(a, b, out=gaps[1:])
    largest = np.abs(gaps, out=gaps).max(axis=0)
    gaps /= largest.clip(limits.tiny, limits.max)
    np.maximum(gaps, faint, out=gaps)
    gaps **= p
    np.multiply(largest, gaps.sum(axis=0) ** (1 / p), out=totals)
