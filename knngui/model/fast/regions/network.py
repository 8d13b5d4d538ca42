"""Sorts many short lists at once."""

from functools import cache

import numpy as np

from knngui.model.arrays import Ints


def sorted_front(keys: Ints, depth: int, close: int) -> Ints:
    """`keys` (c, ...) sorted along the first axis, at least as far as the first that is not `close`
    to the `depth`-th. The argument is overwritten."""
    if len(keys) > 32 or keys[0].size < 120 * len(keys):
        rows = keys.reshape(len(keys), -1).T.copy()
        rows.sort()
        end = depth
        while end < len(keys) and (rows[:, end] - rows[:, depth - 1] <= close).any():
            end += 1 + end - depth
        return np.ascontiguousarray(rows[:, : end + 1].T).reshape(-1, *keys.shape[1:])
    # NumPy's sort pays a toll on every list. A fixed network of exchanges treats all lists alike.
    layers, spare = list(keys), np.empty_like(keys[0])
    for i, j in _exchanges(len(keys)):
        np.minimum(layers[i], layers[j], out=spare)
        np.maximum(layers[i], layers[j], out=layers[j])
        layers[i], spare = spare, layers[i]
    return np.array(layers)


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
