"""Hands Python's interpreter lock on sooner, for as long as a window runs jobs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from knngui.workers.sharing import shared

INTERVAL = 0.0005
"""Seconds. A result passes through two threads, and each would wait 5 ms for the window's."""


@shared
@contextmanager
def switching_often() -> Iterator[None]:
    before = sys.getswitchinterval()
    sys.setswitchinterval(INTERVAL)
    try:
        yield
    finally:
        sys.setswitchinterval(before)
