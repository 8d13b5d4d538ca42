"""Shares work with a second core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


def side_by_side(first: Callable[[], T], *others: Callable[[], T]) -> list[T]:
    """Run jobs at the same time, and return their results in order.

    The first runs on this thread, and the others on threads that end with them. Each gets a copy of
    the caller's context, so that `interruptible` can stop all of them.
    """
    with ThreadPoolExecutor() as pool:
        started = [pool.submit(copy_context().run, job) for job in others]
        results = [first()]
        return results + [future.result() for future in started]
