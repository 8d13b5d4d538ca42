"""Finds the k-th smallest score in each of many short lists."""

from functools import cache

import numpy as np

from knngui.model.arrays import Floats, Ints


def kth_smallest(scores: Floats, ranks: Ints, copies: Ints | None = None) -> Floats:
    """The score (f, t, 1) at which tile i's scores (f, t, c) have filled `ranks[i]` places.

    Each fills one place, or as many as its `copies` (t, c). No score may be negative.
    """
    if ranks.max() == 1:
        return np.asarray(scores.min(axis=-1, keepdims=True))
    pieces, tiles, width = scores.shape
    # Read as whole numbers the scores keep their order, and sort faster.
    bits = scores.view(f"i{scores.itemsize}")
    lists = np.arange(pieces * tiles).reshape(pieces, tiles, 1)
    if width <= 32 and lists.size >= 120 * width:
        ordered, step = _sorted_columns(bits.transpose(2, 0, 1)), lists.size
    else:
        ordered, step, lists = bits.copy(), 1, lists * width
        if width > max(512, 4 * ranks.max()):  # only the start of a long list is needed
            ordered.partition(ranks.max())
            ordered[..., : ranks.max()].sort()
        else:
            ordered.sort()
    ordered = ordered.view(scores.dtype)
    if copies is None:
        return np.asarray(ordered.take(lists + (ranks[:, None] - 1) * step))
    # Bisect for how many of the sorted scores fall short of filling the places.
    short = np.zeros_like(lists)
    for bit in reversed(range((min(width, int(ranks.max())) - 1).bit_length())):
        trial = np.minimum(short + (1 << bit), width)
        reached = scores <= ordered.take(lists + (trial - 1) * step)
        short += ((copies * reached).sum(-1, copies.dtype, keepdims=True) < ranks[:, None]) << bit
    return np.asarray(ordered.take(lists + short * step))


def _sorted_columns(table: Ints) -> Ints:
    """`np.sort(table, axis=0)`, without the toll that NumPy's sort takes for every column."""
    rows, spare = list(table.copy()), np.empty_like(table[0], order="C")
    for i, j in _exchanges(len(rows)):
        np.minimum(rows[i], rows[j], out=spare)
        np.maximum(rows[i], rows[j], out=rows[j])
        rows[i], spare = spare, rows[i]
    return np.array(rows)


@cache
def _exchanges(length: int) -> list[tuple[int, int]]:
    """Batcher's odd-even merge sort, as the pairs of places to put in order one after another."""

    def merge(first: list[int], second: list[int]) -> list[tuple[int, int]]:
        if len(first) == 1:
            return [(first[0], second[0])]
        inner = (first + second)[1:-1]
        halves = merge(first[::2], second[::2]) + merge(first[1::2], second[1::2])
        return halves + list(zip(inner[::2], inner[1::2], strict=True))

    def sort(places: list[int]) -> list[tuple[int, int]]:
        if len(places) == 1:
            return []
        first, second = places[: len(places) // 2], places[len(places) // 2 :]
        return sort(first) + sort(second) + merge(first, second)

    # Places past the end stand for ∞, which no exchange would move.
    return [(i, j) for i, j in sort(list(range(1 << (length - 1).bit_length()))) if j < length]
