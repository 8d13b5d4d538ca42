"""Cuts long work into pieces, so that it fits in memory and can be interrupted."""

from collections.abc import Iterator

from knngui.model.interrupt import checkpoint


def slices(length: int, size: int) -> Iterator[slice]:
    """Slices of `size` items, or at least one, that cover `length`; a `checkpoint` before each."""
    size = max(1, size)
    for start in range(0, length, size):
        checkpoint()
        yield slice(start, start + size)
