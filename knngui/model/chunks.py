"""Cuts long work into pieces, so that it fits in memory and can be interrupted."""

from collections.abc import Iterator

from knngui.model.interrupt import checkpoint


def slices(length: int, size: int) -> Iterator[slice]:
    """Yield slices that cover `length` items, with `size` items in each, or at least one.

    Before each slice comes a `checkpoint`, at which the caller can stop the work.
    """
    size = max(1, size)
    for start in range(0, length, size):
        checkpoint()
        yield slice(start, start + size)
