"""Settings that hold for the whole process once anything is drawn."""

import ctypes
import gc
import sys
from functools import cache

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtWidgets import QApplication

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_ARENA_MAX = -8


@cache
def prepare() -> object:
    """Call this before making widgets; only the first call does anything."""
    QApplication.setStyle("Fusion")  # The one style that follows a palette on every system.
    # The GUI thread should not wait the usual 5 ms for a worker to let go of the interpreter.
    sys.setswitchinterval(0.0005)
    if _LIBC and hasattr(_LIBC, "mallopt"):
        # glibc gives each thread a heap that never shrinks: a long lecture would end up with many.
        _LIBC.mallopt(_M_ARENA_MAX, 2)
    gc.freeze()  # A full collection that went through all modules would stall a drag.
    # Python's collector, if it ran on a worker, could destroy a Qt object there and crash.
    return GarbageCollector(interval=0.5)


def release_memory() -> None:
    """Hand freed memory back to the system, which glibc does not do by itself."""
    if _LIBC and hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(0)
