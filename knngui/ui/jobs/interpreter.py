"""Two settings of the Python interpreter that are changed while jobs run on threads.

A *job* is a computation in the background. The garbage collector, which frees unused objects, may
run only on the window's thread (the *GUI thread*). On a job's thread it could destroy a Qt object
and crash. And threads take turns more often, so that results reach the window sooner.

`@shared` lets several callers be inside a block at once. The last to leave restores the setting.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from pyqtgraph.util.garbage_collector import GarbageCollector
from shiboken6 import isValid

from knngui.workers.sharing import shared

COLLECT_EVERY = 500
"""The milliseconds between two looks for garbage."""
SWITCH_INTERVAL = 0.0005
"""The seconds after which a thread must let another run. A result passes through two threads, and
with Python's default each would wait 5 ms for the window's."""

_collector = cache(GarbageCollector)
"""Returns the one collector, which is never thrown away: a collection that began while Qt destroyed
its timer could deadlock."""


@shared
@contextmanager
def collected_on_gui_thread() -> Iterator[None]:
    """Run the garbage collector only from a timer on the GUI thread, while inside the block."""
    was_enabled = gc.isenabled()
    gc.disable()
    if not isValid(_collector().timer):  # Qt has destroyed it, so make a new one.
        _collector.cache_clear()
    timer = _collector().timer
    timer.start(COLLECT_EVERY)
    try:
        yield
    finally:
        if isValid(timer):  # Qt may be shutting down.
            timer.stop()
        if was_enabled:
            gc.collect()  # Free the garbage now, and not in the middle of a later call to Qt.
            gc.enable()


@shared
@contextmanager
def switching_often() -> Iterator[None]:
    """Let threads take turns every `SWITCH_INTERVAL`, while inside the block."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_INTERVAL)
    try:
        yield
    finally:
        sys.setswitchinterval(before)
