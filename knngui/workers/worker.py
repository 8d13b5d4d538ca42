"""One worker process, as the window sees it.

A worker is a separate process that computes for the window, and gets its calls through a pipe. It
is *spawned*: started as a fresh Python, and not as a copy of this one.
"""

import multiprocessing
import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from typing import Any, TypeVar

from knngui.model.interrupt import Interrupted, checkpoint
from knngui.workers import serve

T = TypeVar("T")
CHECK_EVERY = 0.01
"""A thread that waits for a worker checks this often, in seconds, whether it should stop."""


class Worker:
    """A process that runs one call at a time, and the pipe through which it is asked.

    `ProcessPoolExecutor` is not used, because Python waits for an executor's work before it exits.
    A script that ends with its window open would then wait for a simulation that nobody needs.
    """

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._shared = context.RawValue(serve.Shared)
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(
            target=serve.serve, args=(other_end, self._shared), daemon=True
        )
        # The worker gets its own copy of `other_end`. Ours is closed after the start, so that we
        # notice when the worker dies.
        with other_end, _script_hidden():
            self._process.start()

    def call(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        """Return `function(*arguments)`, or raise what it raised.

        If the process has died, this raises `BrokenExecutor`.
        """
        self._shared.stop = False
        try:
            self._pipe.send((function, arguments))
            reply = self._wait_for_reply()
        except (EOFError, OSError) as error:
            raise BrokenExecutor from error
        # An empty reply means that the result lies in the shared memory.
        outcome: tuple[T, Exception | None] = pickle.loads(reply or self._shared.result)
        result, failure = outcome
        if failure is not None:
            raise failure
        return result

    def end(self) -> None:
        """End the process at once. It holds nothing that would have to be saved."""
        self._process.kill()
        self._process.join()

    def _wait_for_reply(self) -> bytes:
        """Wait for the present call's reply. If this thread is interrupted, so is the call."""
        try:
            while not self._pipe.poll(CHECK_EVERY):
                checkpoint()
        except Interrupted:
            self._shared.stop = True
            self._pipe.recv_bytes()  # Or else the next call would take this reply for its own.
            raise
        return self._pipe.recv_bytes()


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
