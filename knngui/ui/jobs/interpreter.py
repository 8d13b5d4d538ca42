"""Keeps Python's garbage collector off the jobs' threads, where it could destroy a Qt object."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from pyqtgraph.util.garbage_collector import GarbageCollector
from shiboken6 import isValid

from knngui.workers.sharing import shared

EVERY = 500
"""Milliseconds."""

_collector = cache(GarbageCollector)
"""One for good: a collection that began while Qt destroyed its timer could deadlock."""


@shared
@contextmanager
def collected_on_gui_thread() -> Iterator[None]:
    """Inside the block, the collector runs from a timer and not by itself."""
    was_enabled = gc.isenabled()
    gc.disable()
    if not isValid(_collector().timer):
        _collector.cache_clear()
    timer = _collector().timer
    timer.start(EVERY)
    try:
        yield
    finally:
        if isValid(timer):  # Qt may be shutting down.
            timer.stop()
        if was_enabled:
            gc.collect()  # What has piled up goes here, and not in the middle of a call to Qt.
            gc.enable()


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
