"""Ranks the candidates of single queries exactly. Every answer that is in doubt ends up here."""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.search.space import Space
from knngui.model.fast.search.ties import nearest_first
from knngui.model.fast.search.tiles import INFINITY_BITS, Batch, count


def ranked(space: Space, batch: Batch, queries: Floats, k: int) -> Ints:
    """The k nearest candidates of q queries in each tile, nearest first: (d, t, q) -> (t, q, k).

    A tile with fewer than k candidates is filled up with repeats.
    """
    index = np.ascontiguousarray(batch.index)
    tiles, width = index.shape
    coordinates = (
        axis.take(index) + batch.barred() if number == 0 else axis.take(index)
        for number, axis in enumerate(space.axes)
    )
    scores = space.scoring.score(
        _differences(query, x) for query, x in zip(queries, coordinates, strict=True)
    )
    # Floats that are not negative sort as their bits do. With a candidate's slot in the last few
    # bits, a plain sort does the work of the far slower argsort.
    slot_mask = (1 << (width - 1).bit_length()) - 1
    close = int(space.scoring.slack * 2**53) + 2 * slot_mask + 2
    keys: Ints = scores.view(np.int64)
    keys &= ~slot_mask
    keys |= np.arange(width)
    keys = keys.reshape(-1, width)
    head_only = width > max(256, 2 * k)
    if head_only:
        keys.partition(k)
        keys[:, : k + 1].sort()
    else:
        keys.sort()

    head = np.ascontiguousarray(keys[:, : k + 1])
    offsets = np.repeat(np.arange(tiles) * width, queries.shape[2])[:, None]
    found: Ints = index.take((head[:, :k] & slot_mask) + offsets)
    doubtful = np.zeros(len(keys), dtype=bool)
    doubtful[np.flatnonzero(_close_calls(head, close)) // max(1, head.shape[1] - 1)] = True
    rows = np.flatnonzero(doubtful)
    if len(rows):
        keys = _contenders(keys.take(rows, axis=0), k, close, head_only)
        points = index.take((keys & slot_mask) + offsets[rows])
        at = queries.reshape(len(queries), -1).take(rows, axis=1)
        found[rows] = _settled(space, at, points, keys, k, close)[:, :k]
    return found.reshape(tiles, -1, k)


def _differences(queries: Floats, coordinates: Floats) -> Floats:
    """(t, q), (t, c) -> (t, q, c)."""
    if queries.shape[1] < 4:
        return queries[:, :, None] - coordinates[:, None]
    # Products with 1 are exact, and this is three times as fast as broadcasting over short rows.
    left, right = np.ones((*queries.shape, 2)), np.ones((len(queries), 2, coordinates.shape[1]))
    left[..., 0], right[:, 1] = -queries, coordinates
    with np.errstate(invalid="ignore"):
        return left @ right


def _close_calls(keys: Ints, close: int) -> Bools:
    """Which of the sorted keys (m, w) are close to the next, padding apart: (m, w − 1)."""
    return (np.diff(keys) <= close) & (keys[:, 1:] < INFINITY_BITS)


def _contenders(keys: Ints, k: int, close: int, head_only: bool) -> Ints:
    """The sorted keys of each row, as far as any row has one that is close to its k-th.

    The rows come sorted or, if `head_only`, sorted as far as the k-th.
    """
    width = int(count(keys <= keys[:, k - 1, None] + close).max())
    if not head_only:
        return np.ascontiguousarray(keys[:, :width])
    if width < keys.shape[1] // 4:
        keys = np.partition(keys, width - 1)[:, :width]
    return np.sort(keys)[:, :width]


def _settled(space: Space, queries: Floats, points: Ints, keys: Ints, k: int, close: int) -> Ints:
    """Put `points` (m, w), which are sorted by `keys`, in the order that the tie rule gives."""
    follows = np.zeros(keys.shape, dtype=bool)
    follows[:, 1:] = _close_calls(keys, close) & (keys[:, 1:] <= keys[:, k - 1, None] + close)
    places = np.flatnonzero(follows | np.roll(follows, -1))
    runs = np.cumsum(~follows.take(places))
    tied = np.sort(runs << 32 | points.take(places)) & 0xFFFFFFFF
    gaps = np.abs(queries.take(places // keys.shape[1], axis=1) - space.axes.take(tied, axis=1))
    points.ravel()[places] = tied[nearest_first(gaps, runs, space.scoring.p)]
    return points
