"""Settings that hold for the whole process once anything is drawn."""

import sys
from functools import cache

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtWidgets import QApplication


@cache
def prepare() -> object:
    """Call this before making widgets; only the first call does anything."""
    QApplication.setStyle("Fusion")  # The one style that follows a palette on every system.
    # The GUI thread should not wait the usual 5 ms for a worker to let go of the interpreter.
    sys.setswitchinterval(0.0005)
    # Python's collector, if it ran on a worker, could destroy a Qt object there and crash.
    return GarbageCollector(interval=0.5)
