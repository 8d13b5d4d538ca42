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
    """A process that runs one call at a time.

    Each has its own executor, so that its call can be stopped, and its death harms no other worker.
    `ready` is a future that is done once the process has started.
    """

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._shared = context.RawValue(serve.Shared)
        self._executor = ProcessPoolExecutor(
            max_workers=1, mp_context=context, initializer=serve.begin, initargs=(self._shared,)
        )
        with _script_hidden():
            self.ready = self._executor.submit(int)  # The first call starts the process.

    def submit(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Future[Any]:
        """Start `function(*arguments)` in the process. Pass the finished future to `result`."""
        self._shared.stop = False
        return self._executor.submit(serve.call, function, arguments)

    def result(self, call: Future[Any]) -> Any:
        """Return what a finished call returned. Ask before the next call, which overwrites it."""
        pickled = call.result()
        if pickled is None:  # The result lies in the shared memory.
            pickled = self._shared.result
        return pickle.loads(pickled)

    def stop(self) -> None:
        """Interrupt the present call at its next `checkpoint`."""
        self._shared.stop = True

    def end(self) -> None:
        """Interrupt the present call, and wait for the process to exit."""
        self.stop()
        self._executor.shutdown()


@contextmanager
def _script_hidden() -> Iterator[None]:
    """Keep a process that is started inside this block from running the user's script again.

    A spawned process runs its parent's script, and a user's script may have no `__main__` guard.
    But Python leaves alone a main module that is named `__main__`, as a package's is, so we give
    the script that name. Spawning also fixes the start method, which is for the script to choose,
    so we restore that too.
    """
    script = sys.modules["__main__"]
    spec = script.__spec__
    method = multiprocessing.get_start_method(allow_none=True)
    script.__spec__ = ModuleSpec("__main__", None)
    try:
        yield
    finally:
        script.__spec__ = spec
        multiprocessing.set_start_method(method, force=True)
