"""Shares work with a second core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


class Crew(ThreadPoolExecutor):
    """Threads for many short jobs in a row. None outlives the `with` block."""

    def side_by_side(self, first: Callable[[], T], *others: Callable[[], T]) -> list[T]:
        """Run jobs at once. All heed the caller's `interruptible`."""
        started = [self.submit(copy_context().run, job) for job in others]
        return [first(), *(job.result() for job in started)]


def side_by_side(*jobs: Callable[[], T]) -> list[T]:
    """`Crew.side_by_side`, just once."""
    with Crew() as crew:
        return crew.side_by_side(*jobs)
