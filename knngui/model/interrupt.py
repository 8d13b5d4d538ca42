"""Lets a caller on another thread stop a long computation between two of its steps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


class Interrupted(Exception):
    """The computation's result is no longer wanted."""


def checkpoint() -> None:
    """Raise `Interrupted` if the caller has asked to stop. Long loops call this once a turn."""
    if _should_stop.get()():
        raise Interrupted


@contextmanager
def interruptible(should_stop: Callable[[], bool]) -> Iterator[None]:
    """Make every `checkpoint` inside the block ask `should_stop`."""
    token = _should_stop.set(should_stop)
    try:
        yield
    finally:
        _should_stop.reset(token)
