"""Lends out worker processes.

NumPy gives up the interpreter lock in every call, and Qt keeps it for a whole repaint, so on a
thread the regions advance only while the window idles: several times slower in a drag.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, wait
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from knngui.model.interrupt import Interrupted, checkpoint
from knngui.workers.sharing import shared

if TYPE_CHECKING:
    from knngui.workers.worker import Worker

T = TypeVar("T")

WORKERS = 6
CHECK_EVERY = 0.01
"""Seconds between two checkpoints of a thread that waits for a worker."""


class Pool:
    """Outside `in_use`, and whenever no worker is free, work is simply done by the caller."""

    def __init__(self) -> None:
        self.in_use = shared(self._opened)
        """A block, or several that overlap, during which there are workers."""
        self.free: list[Worker] = []
        self._workers: list[Worker] = []
        self._open = False
        self._lock = threading.RLock()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)`, interruptible as ever. All of it is copied, and needs no Qt."""
        with self._lock:
            worker = self.free.pop() if self.free else None
        if worker:
            try:
                return self._call_on(worker, function, arguments)
            except BrokenExecutor:
                self._replace(worker)
        return function(*arguments)

    def _call_on(self, worker: "Worker", function: Callable[..., T], arguments: Any) -> T:
        with self._lock:
            if worker not in self._workers:
                raise Interrupted
            future = worker.submit(function, arguments)
        try:
            while not wait([future], CHECK_EVERY).done:
                checkpoint()
            result: T = worker.result(future)
        except Interrupted:
            worker.stop()
            raise
        finally:
            future.add_done_callback(lambda _: self._release(worker))
        return result

    @contextmanager
    def _opened(self) -> Iterator[None]:
        self._open = True
        self._grow()
        try:
            yield
        finally:
            with self._lock:
                self._open, workers, self._workers, self.free = False, self._workers, [], []
            for worker in workers:
                worker.end()

    def _grow(self) -> None:
        """Start the workers one after another. If the system refuses one, do without."""
        from knngui.workers.worker import Worker  # The first picture need not wait for this.

        def started(ready: Any) -> None:
            if ready.exception() is None:
                self._release(worker)
                self._grow()

        with self._lock, suppress(OSError, RuntimeError, AssertionError):
            if self._open and len(self._workers) < WORKERS:
                worker = Worker()
                self._workers.append(worker)
                worker.ready.add_done_callback(started)

    def _release(self, worker: "Worker") -> None:
        with self._lock:
            if worker in self._workers:
                self.free.append(worker)

    def _replace(self, worker: "Worker") -> None:
        with self._lock:
            self._workers = [other for other in self._workers if other is not worker]
            self.free = [other for other in self.free if other is not worker]
        self._grow()


pool = Pool()
