"""The code that runs inside a worker process: `begin` once, and then `call` for each job.

NumPy is loaded only in `begin`, once its number of threads is set. Qt is never loaded.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from ctypes import Structure, c_bool, c_ubyte, memmove
from importlib import import_module
from multiprocessing import parent_process
from typing import Any

NICENESS = 5
"""Workers give way to the window by this much, so that input never waits for a core."""
RESULT_BYTES = 2**24
"""The room for a result in the shared memory. A larger result goes through a pipe."""
LARGE_BLOCK = 30 * 2**20
"""The size in bytes of the block that `begin` frees, so that the C library keeps its memory."""


class Shared(Structure):
    """The memory that a worker shares with the window: a flag to `stop`, and the last `result`."""

    _fields_ = (("stop", c_bool), ("result", c_ubyte * RESULT_BYTES))


_shared: Shared


def begin(shared: Shared) -> None:
    """Prepare a new worker process, and keep the memory that it shares with the window."""
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to deal with.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":  # Windows itself favours the window that is in front.
        os.nice(NICENESS)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The workers share the cores already.
    import_module("knngui.workers.patches")  # So that the first call finds it loaded.
    # glibc hands freed memory back to the system, and pays to fetch it again for every picture,
    # until it has seen one large block freed. The block is never touched.
    import_module("numpy").empty(LARGE_BLOCK, "uint8")


def call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes | None:
    """Call the function, and put its pickled result in the shared memory if it fits.

    Return None if it did fit, and otherwise the pickled result, which then goes through a pipe.
    A pipe hands a picture over in many pieces, and each waits for the window's interpreter lock.
    """
    from knngui.model.interrupt import interruptible

    with interruptible(lambda: _shared.stop):
        result = pickle.dumps(function(*arguments), pickle.HIGHEST_PROTOCOL)
    if len(result) > len(_shared.result):
        return result
    memmove(_shared.result, result, len(result))
    return None


def _end_with_parent() -> None:
    """Wait for the window's process to end, and then exit, even if that process was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(0)
