"""Shares work with a second core."""

from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def side_by_side(first: Callable[[], T], *others: Callable[[], T]) -> list[T]:
    """Run jobs at the same time, and return their results in order.

    The first runs on this thread, and the others on threads that end with them. Each gets a copy of
    the caller's context variables, so that a request to stop (see interrupt.py) reaches them all.
    """
    # These are plain threads, since Python would wait for an executor's work before it exits.
    outcomes: list[Future[T]] = [Future() for _ in others]
    threads = [
        Thread(target=copy_context().run, args=(_run, job, outcome))
        for job, outcome in zip(others, outcomes, strict=True)
    ]
    for thread in threads:
        thread.start()
    try:
        first_result = first()
    finally:
        for thread in threads:
            thread.join()
    return [first_result] + [outcome.result() for outcome in outcomes]


def _run(job: Callable[[], T], outcome: Future[T]) -> None:
    """Do a job, and keep its result or its exception for the thread that waits for it."""
    try:
        outcome.set_result(job())
    except BaseException as error:
        outcome.set_exception(error)
