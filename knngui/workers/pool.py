"""Lends out worker processes, which compute while the window paints.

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
"""The most worker processes that are started."""
CHECK_EVERY = 0.01
"""Seconds between two checkpoints of a thread that waits for a worker."""


class Pool:
    """A set of worker processes, each of which is lent out for one call at a time.

    Outside `in_use`, and whenever no worker is free, work is simply done by the caller.
    """

    def __init__(self) -> None:
        self.in_use = shared(self._opened)
        """There are workers inside `with pool.in_use():`. Several such blocks may overlap."""
        self.free: list[Worker] = []
        self._workers: list[Worker] = []
        self._open = False
        self._lock = threading.RLock()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Return `function(*arguments)`, computed by a worker if one is free.

        The function, its arguments and its result are copied between processes, so none of them may
        need Qt. The call can be interrupted at its checkpoints, just as on the caller's thread.
        """
        with self._lock:
            worker = self.free.pop() if self.free else None
        if worker:
            try:
                return self._call_on(worker, function, arguments)
            except BrokenExecutor:
                self._replace(worker)
        return function(*arguments)

    def _call_on(self, worker: "Worker", function: Callable[..., T], arguments: Any) -> T:
        """Run a call on this worker, wait for its result, and free the worker once it has ended."""
        with self._lock:
            if worker not in self._workers:  # The pool has been closed meanwhile.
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
        """Start the workers when the block begins, and end them all when it is left."""
        self._open = True
        self._grow()
        try:
            yield
        finally:
            with self._lock:
                self._open = False
                workers = self._workers
                self._workers = []
                self.free = []
            for worker in workers:
                worker.end()

    def _grow(self) -> None:
        """Start the workers one after another. If the system refuses one, do without."""
        from knngui.workers.worker import Worker  # The first picture need not wait for this.

        def started(ready: Any) -> None:
            """Offer the new worker for calls and start the next, unless this one failed."""
            if ready.exception() is None:
                self._release(worker)
                self._grow()

        with self._lock, suppress(OSError, RuntimeError, AssertionError):
            if self._open and len(self._workers) < WORKERS:
                worker = Worker()
                self._workers.append(worker)
                worker.ready.add_done_callback(started)

    def _release(self, worker: "Worker") -> None:
        """Mark a worker as free, if it still belongs to the pool."""
        with self._lock:
            if worker in self._workers:
                self.free.append(worker)

    def _replace(self, worker: "Worker") -> None:
        """Forget a worker whose process has died, and start another."""
        with self._lock:
            self._workers = [other for other in self._workers if other is not worker]
            self.free = [other for other in self.free if other is not worker]
        self._grow()


pool = Pool()
"""The one pool that all windows of this process share."""
