"""Finds the k-th smallest score in each of many short lists.

A score is a cheap number in the order of the distances. The result is what sorting each list would
give, and only the way of sorting is chosen for speed.

Shapes: there are t tiles (groups of nearby queries or pixels), and each is cut into f boxes. Each
box has a list of c scores. A place is an index into a list.
"""

from functools import cache

import numpy as np

from knngui.model.arrays import Floats, Ints

SHORT_LIST = 32
"""Lists of up to this many scores may be sorted all together, by `_sorted_columns`."""
LISTS_PER_SCORE = 120
"""Sorting together is faster if the number of lists is at least this many times their length."""
LONG_LIST = 512
"""Of a list that is longer than this, and far longer than k, only the start is sorted."""


def kth_smallest(scores: Floats, ranks: Ints, copies: Ints | None = None) -> Floats:
    """Return the `ranks[i]`-th smallest (f, t, 1) of each list of scores (f, t, c) in tile i.

    A score counts once, or as often as its `copies` (t, c). So the third smallest of [1, 5, 9] is
    9, but with the copies [1, 2, 1] it is 5. No score may be negative.
    """
    if ranks.max() == 1:
        return np.asarray(scores.min(axis=-1, keepdims=True))
    ordered, starts, step = _sorted_lists(scores, needed=int(ranks.max()))
    if copies is None:
        return np.asarray(ordered.take(starts + (ranks[:, None] - 1) * step))

    # A binary search, from the highest bit down, for how many of the sorted scores are too small:
    # with all their copies, they do not yet reach the rank.
    width = scores.shape[-1]
    too_small = np.zeros_like(starts)
    most_too_small = min(width, int(ranks.max())) - 1
    for bit in reversed(range(most_too_small.bit_length())):
        trial = np.minimum(too_small + (1 << bit), width)
        counted = scores <= ordered.take(starts + (trial - 1) * step)
        falls_short = (copies * counted).sum(-1, copies.dtype, keepdims=True) < ranks[:, None]
        too_small += falls_short << bit  # adds 2^bit where the trial falls short
    return np.asarray(ordered.take(starts + too_small * step))


def _sorted_lists(scores: Floats, needed: int) -> tuple[Floats, Ints, int]:
    """Sort a copy of the lists (f, t, c), at least as far as the `needed` smallest scores.

    Return `ordered`, `starts` (f, t, 1) and `step`. The layout depends on the way of sorting, but
    the score at place j of each sorted list is always `ordered.take(starts + j * step)`.
    """
    boxes, tiles, width = scores.shape
    # Each float's bits are read as an integer. Floats that are not negative keep their order that
    # way, and integers sort faster.
    bits = scores.view(f"i{scores.itemsize}")
    lists = np.arange(boxes * tiles).reshape(boxes, tiles, 1)
    if width <= SHORT_LIST and lists.size >= LISTS_PER_SCORE * width:
        ordered = _sorted_columns(bits.transpose(2, 0, 1))
        return ordered.view(scores.dtype), lists, lists.size
    ordered = bits.copy()
    if width > max(LONG_LIST, 4 * needed):
        ordered.partition(needed)
        ordered[..., :needed].sort()
    else:
        ordered.sort()
    return ordered.view(scores.dtype), lists * width, 1


def _sorted_columns(table: Ints) -> Ints:
    """Return `np.sort(table, axis=0)`, without the time that NumPy's sort spends on each column.

    Two whole rows are compared at a time: the smaller numbers go to the upper one.
    """
    rows = list(table.copy())
    spare = np.empty_like(table[0], order="C")
    for i, j in _exchanges(len(rows)):
        np.minimum(rows[i], rows[j], out=spare)
        np.maximum(rows[i], rows[j], out=rows[j])
        # The smaller numbers are in `spare`. Swapping the two arrays saves copying them.
        rows[i], spare = spare, rows[i]
    return np.array(rows)


@cache
def _exchanges(length: int) -> list[tuple[int, int]]:
    """Return the pairs of places that sort any list, if each pair is put in order in turn.

    This is Batcher's odd-even merge sort. For a length of 3 it gives (0, 1), (0, 2), (1, 2).
    """
    power_of_two = 1 << (length - 1).bit_length()
    exchanges = _exchanges_to_sort(list(range(power_of_two)))
    # Places past the end stand for ∞, which no exchange would move.
    return [(i, j) for i, j in exchanges if j < length]


def _exchanges_to_sort(places: list[int]) -> list[tuple[int, int]]:
    """Return the exchanges that sort each half of these places, and then merge the halves."""
    if len(places) == 1:
        return []
    middle = len(places) // 2
    first, second = places[:middle], places[middle:]
    sorting = _exchanges_to_sort(first) + _exchanges_to_sort(second)
    return sorting + _exchanges_to_merge(first, second)


def _exchanges_to_merge(first: list[int], second: list[int]) -> list[tuple[int, int]]:
    """Return the exchanges that merge two sorted runs of places, which are equally long."""
    if len(first) == 1:
        return [(first[0], second[0])]
    evens = _exchanges_to_merge(first[::2], second[::2])
    odds = _exchanges_to_merge(first[1::2], second[1::2])
    # After those, only places that lie side by side can still be in the wrong order.
    inner = (first + second)[1:-1]
    return evens + odds + list(zip(inner[::2], inner[1::2], strict=True))
