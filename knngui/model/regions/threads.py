"""Shares work with a second core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context


def side_by_side(first: Callable[[], None], second: Callable[[], None]) -> None:
    """Run two jobs at once. Both heed the caller's `interruptible`, and neither outlives this."""
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(copy_context().run, second)
        first()
        other.result()
