"""What a worker process does. It loads NumPy only after `begin`, and never Qt."""

import os
import signal
import threading
from collections.abc import Callable
from ctypes import c_bool
from importlib import import_module
from multiprocessing import parent_process
from typing import Any, TypeVar

T = TypeVar("T")

_stop = c_bool()
"""Shared with the window, which sets it when it no longer wants the present call's result."""


def begin(stop: c_bool) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's to deal with.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The workers share the cores already.
    import_module("knngui.workers.pixels")  # So that the first call finds it loaded.


def call(function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    from knngui.model.interrupt import interruptible

    with interruptible(lambda: _stop.value):
        return function(*arguments)


def _end_with_parent() -> None:
    """An executor's process would outlive a parent that is killed."""
    if parent := parent_process():
        parent.join()
        os._exit(0)
