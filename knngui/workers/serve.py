"""The code that runs inside a worker process: it waits for a call, answers it, and waits again.

The calls come through a pipe from the *window*, which is the main process. Qt is never loaded here,
and NumPy only in `_prepare`, once its number of threads is set.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from ctypes import Structure, c_bool, c_ubyte, memmove
from importlib import import_module
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from typing import Any

NICENESS = 5
"""A worker lowers its priority by this much, so that the window never waits for a core."""
RESULT_BYTES = 2**24
"""The room for a result in the shared memory. A larger result goes through a pipe."""
LARGE_BLOCK = 30 * 2**20
"""The size in bytes of the block that `_prepare` frees, so that the C library keeps its memory."""


class Shared(Structure):
    """The memory that a worker shares with the window: a flag to `stop`, and the last `result`."""

    _fields_ = (("stop", c_bool), ("result", c_ubyte * RESULT_BYTES))


def serve(pipe: Connection, shared: Shared) -> None:
    """Answer the calls that come through the pipe, until the window closes its end.

    A result that fits is put in the shared memory, and an empty message says so. A pipe would pass
    a picture on in many pieces, and each piece would have to wait while the window paints.
    """
    _prepare()
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            reply = pickle.dumps(_outcome(function, arguments, shared), pickle.HIGHEST_PROTOCOL)
            if len(reply) <= RESULT_BYTES:
                memmove(shared.result, reply, len(reply))
                reply = b""
            pipe.send_bytes(reply)


def _prepare() -> None:
    """Set up a new worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The window handles Ctrl+C.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":  # Windows itself favours the window that is in front.
        os.nice(NICENESS)
    # OpenBLAS multiplies matrices for NumPy. One thread will do, as there are several workers.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import_module("knngui.workers.patches")  # So that the first call finds it loaded.
    # The C library on Linux (glibc) hands freed memory back to the system, and then loses time
    # fetching it again for every picture. It stops that once it has seen one large block freed. So
    # make such a block, and drop it at once.
    import_module("numpy").empty(LARGE_BLOCK, "uint8")


def _outcome(
    function: Callable[..., Any], arguments: tuple[Any, ...], shared: Shared
) -> tuple[Any, Exception | None]:
    """Call the function. Return its result and None, or else None and what it raised."""
    # This import loads NumPy, so it must wait until `_prepare` has run.
    from knngui.model.interrupt import interruptible

    try:
        with interruptible(lambda: shared.stop):  # The window sets `stop` to cancel the call.
            return function(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback cannot be sent, but its text can.
        return None, error


def _end_with_parent() -> None:
    """Wait for the window's process to end, and then exit, even if that process was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(0)
