"""Shares work with a second core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


def side_by_side(first: Callable[[], T], *others: Callable[[], T]) -> list[T]:
    """Run jobs at once, on threads that end with them. All heed the caller's `interruptible`."""
    with ThreadPoolExecutor() as pool:
        started = [pool.submit(copy_context().run, job) for job in others]
        return [first(), *(job.result() for job in started)]
