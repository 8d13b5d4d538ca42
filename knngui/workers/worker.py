"""One worker process, as the window sees it."""

import multiprocessing
import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from typing import Any

from knngui.workers import serve


class Worker:
    """An executor of one process, so that a call can be stopped and a loss harms no other."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._shared = context.RawValue(serve.Shared)
        self._executor = ProcessPoolExecutor(1, context, serve.begin, (self._shared,))
        with _script_hidden():
            self.ready = self._executor.submit(int)  # The first call starts the process.

    def submit(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Future[Any]:
        self._shared.stop = False
        return self._executor.submit(serve.call, function, arguments)

    def result(self, call: Future[Any]) -> Any:
        """What a call returned. The next call overwrites it."""
        return pickle.loads(call.result() or self._shared.result)

    def stop(self) -> None:
        """Interrupt the present call at its next `checkpoint`."""
        self._shared.stop = True

    def end(self) -> None:
        self.stop()
        self._executor.shutdown()


@contextmanager
def _script_hidden() -> Iterator[None]:
    """A spawned process runs its parent's script again, and a user's script has no guard.

    It leaves alone a main module that is named `__main__`, as a package's is. Spawning also
    fixes the start method, which is for the script to choose.
    """
    script, method = sys.modules["__main__"], multiprocessing.get_start_method(allow_none=True)
    spec, script.__spec__ = script.__spec__, ModuleSpec("__main__", None)
    try:
        yield
    finally:
        script.__spec__ = spec
        multiprocessing.set_start_method(method, force=True)
