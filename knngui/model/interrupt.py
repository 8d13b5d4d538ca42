"""Lets a caller follow a long computation, and stop it between two of its steps.

The caller's functions are kept in context variables. So each thread has its own, and they need not
be passed down through every call.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)
_listener: ContextVar[Callable[[float], object]] = ContextVar("listener", default=lambda _: None)


class Interrupted(Exception):
    """The error that ends a computation whose result is no longer wanted."""


def checkpoint() -> None:
    """Raise `Interrupted` if the caller has asked to stop. Long loops call this in each pass."""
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


def report(share: float) -> None:
    """Tell the caller's listener, if there is one, what fraction of the work is done (0 to 1)."""
    _listener.get()(share)


@contextmanager
def reporting(listener: Callable[[float], object]) -> Iterator[None]:
    """Make every `report` inside the block, as from a search for neighbours, go to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
