"""Lends out worker processes.

NumPy gives up the interpreter lock in every call, and Qt keeps it for a whole repaint, so on a
thread the regions advance only while the window idles: several times slower in a drag.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from knngui.model.interrupt import Interrupted, checkpoint
from knngui.workers.serve import Reply, send

T = TypeVar("T")

FIRST_WORKERS, MOST_WORKERS = 3, 6
_LOST = (OSError, EOFError, ValueError, pickle.UnpicklingError)


class _Worker:
    def __init__(self) -> None:
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "knngui.workers.serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
            pipesize=1 << 20,  # A whole picture, so that it takes one turn at the lock to read.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def receive(self) -> tuple[Reply, Any]:
        assert self.process.stdout is not None
        message: tuple[Reply, Any] = pickle.load(self.process.stdout)
        return message

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Reply, Any]:
        assert self.process.stdin is not None
        send(self.process.stdin, (function, arguments))
        while (message := self.receive())[0] == "go on?":
            try:
                checkpoint()
            except Interrupted:
                send(self.process.stdin, False)
            else:
                send(self.process.stdin, True)
        return message

    def end(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass


class Pool:
    """Until it is opened, and whenever no worker is free, work is simply done by the caller."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open = self._starting = False
        self.workers: list[_Worker] = []
        self.free: list[_Worker] = []

    def open(self) -> None:
        """Start the first workers, one after another. More follow when they are missed."""
        if not self._open:
            self._open = True
            atexit.register(self.close)
            self._grow()

    def close(self) -> None:
        with self._lock:
            self._open, workers = False, list(self.workers)
            self.free.clear()
        for worker in workers:
            worker.process.kill()
            worker.process.wait()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)`, interruptible as ever. All of it must pickle without Qt."""
        with self._lock:
            worker = self.free.pop() if self.free else None
        if worker is None:
            self._grow()
            return function(*arguments)
        try:
            reply, value = worker.run(function, arguments)
        except _LOST:
            self._drop(worker)
            checkpoint()
            return function(*arguments)
        self.free.append(worker)
        if reply == "stopped":
            raise Interrupted
        # What failed there fails again here, with a traceback worth reading.
        result: T = value if reply == "done" else function(*arguments)
        return result

    def _grow(self) -> None:
        with self._lock:
            if not self._open or self._starting or len(self.workers) >= MOST_WORKERS:
                return
            self._starting = True
        threading.Thread(target=self._start_worker, daemon=True).start()

    def _start_worker(self) -> None:
        # If one cannot start, `_starting` stays set and no other is tried.
        with suppress(*_LOST):
            worker = _Worker()
            self.workers.append(worker)
            worker.receive()
            self.free.append(worker)
            self._starting = False
            if len(self.workers) < FIRST_WORKERS:
                self._grow()

    def _drop(self, worker: _Worker) -> None:
        self.workers.remove(worker)
        worker.end()


pool = Pool()
