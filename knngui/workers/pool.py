"""Lends out worker processes, which compute while the window paints.

Only one thread of a process can run Python at a time: the one that holds the interpreter lock.
NumPy gives that lock up in every call, and Qt keeps it for a whole repaint. So on a thread, the
picture's computation would advance only while the window idles, which is several times slower in a
drag. A process has a lock of its own.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from knngui.model.interrupt import checkpoint
from knngui.workers.sharing import shared

if TYPE_CHECKING:
    from knngui.workers.worker import Worker

T = TypeVar("T")

WORKERS = 6
"""The most worker processes that are started."""


class Pool:
    """A set of worker processes, each of which is lent out for one call at a time.

    Outside `in_use`, and whenever no worker is free, work is simply done by the caller.
    """

    def __init__(self) -> None:
        self.in_use = shared(self._opened)
        """There are workers inside `with pool.in_use():`. Several such blocks may overlap."""
        self.free: list[Worker] = []
        self._workers: list[Worker] = []
        self._starters: list[threading.Thread] = []
        self._open = False
        self._lock = threading.RLock()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Return `function(*arguments)`, computed by a worker if one is free.

        The function, its arguments and its result are copied between processes, so none of them may
        need Qt. The call can be told to stop at each `checkpoint`, just as on the caller's thread.
        """
        with self._lock:
            worker = self.free.pop() if self.free else None
        if worker:
            try:
                return worker.call(function, arguments)
            except BrokenExecutor:  # The worker has died, so this thread does the work, below.
                self._replace(worker)
                checkpoint()  # Stop here if the result is no longer wanted.
            finally:
                self._release(worker)
        return function(*arguments)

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
            while self._starters:
                self._starters.pop().join()

    def _grow(self) -> None:
        """Have the missing workers started in the background."""
        from knngui.workers.worker import Worker  # The first picture need not wait for this.

        with self._lock:
            if self._open:
                starter = threading.Thread(target=self._start_workers, args=(Worker,), daemon=True)
                starter.start()
                self._starters.append(starter)

    def _start_workers(self, new_worker: Callable[[], "Worker"]) -> None:
        """Start workers one after another, so that the first is ready soon.

        If the system refuses a process, or one dies as it starts, the pool does without the rest.
        """
        with suppress(OSError, RuntimeError, AssertionError):
            while True:
                with self._lock:
                    if not self._open or len(self._workers) >= WORKERS:
                        return
                    worker = new_worker()
                    self._workers.append(worker)
                worker.call(int, ())  # This trivial call returns once the process is ready.
                self._release(worker)

    def _release(self, worker: "Worker") -> None:
        """Mark a worker as free, if it still belongs to the pool."""
        with self._lock:
            if worker in self._workers:
                self.free.append(worker)

    def _replace(self, worker: "Worker") -> None:
        """Forget a worker whose process has died, and start another."""
        with self._lock:
            if worker in self._workers:
                self._workers.remove(worker)
                worker.end()
                self._grow()


pool = Pool()
"""The one pool that all windows of this process share."""
