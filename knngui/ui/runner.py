"""Takes computation off the GUI thread.

Work is asked for by name. A name has at most one job running and one waiting, on a thread of its
own, so that a long simulation never queues in front of the regions. A job that has been
superseded still finishes and is shown: dropping every stale result would freeze a drag.
"""

import atexit
import threading
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any
from weakref import WeakSet

from knngui.model.interrupt import Interrupted, checkpoint, interruptible
from knngui.ui.same import same

PATIENCE = 0.4
"""Seconds for which a superseded job may go on, if it has shown nothing yet."""
REST = 0.08, 0.5
"""The least and most seconds from one start of a `slow` job to the next. Between them, it gets a
sixth of the time, which leaves the processor to the picture."""

Request = tuple[Callable[..., Any], tuple[Any, ...]]


@dataclass
class _Slot:
    wanted: Request | None = None
    finished: Request | None = None
    answered: Request | None = None
    """The request that `value` answers, wholly or in part."""
    value: Any = None
    thread: threading.Thread | None = None
    started: float = 0.0
    rest: float = 0.0


class Runner:
    """`notify` is called on a worker thread whenever there is something new to show."""

    def __init__(self, notify: Callable[[], None]) -> None:
        self._notify = notify
        self._slots: dict[str, _Slot] = {}
        self._lock = threading.Condition()
        self._failure: Exception | None = None
        self._closed = False
        _runners.add(self)

    def ask(self, name: str, request: Request, slow: bool = False) -> tuple[Any, bool, bool]:
        """Start the work if it is new.

        Returns the latest value under this name or None, whether that value answers this very
        request, and whether it is the last word on it.
        """
        with self._lock:
            slot = self._slots[name] = self._slots.pop(name, _Slot())  # The newest last.
            if not same(slot.wanted, request):
                done = same(slot.finished, request)
                slot.wanted = slot.finished if done else request
            final = slot.finished is slot.wanted
            if not final and slot.thread is None and not self._closed:
                slot.thread = threading.Thread(target=self._serve, args=(slot, slow), daemon=True)
                slot.thread.start()
            return slot.value, slot.answered is slot.wanted, final

    def keep_only(self, names: Collection[str]) -> None:
        """Stop all other work. Results stay, for when they are asked for again."""
        with self._lock:
            for name, slot in self._slots.items():
                if name not in names:
                    slot.wanted = None

    def forget_unused(self, keep: int) -> None:
        """Drop all but the `keep` latest of the results that are no longer asked for."""
        with self._lock:
            unused = [name for name, s in self._slots.items() if not (s.wanted or s.thread)]
            for name in unused[:-keep]:
                del self._slots[name]

    @property
    def busy(self) -> bool:
        return any(slot.thread is not None for slot in self._slots.values())

    def wait(self, seconds: float) -> None:
        """Block until all work is done, or the time is up."""
        with self._lock:
            self._lock.wait_for(lambda: not self.busy, seconds)

    def raise_failure(self) -> None:
        """Raise, once and on the caller's thread, what a job raised."""
        failure, self._failure = self._failure, None
        if failure is not None:
            raise failure

    def close(self) -> None:
        """Stop all work for good."""
        with self._lock:
            self._closed = True
        self.keep_only(())
        self.wait(0.5)

    def _serve(self, slot: _Slot, slow: bool) -> None:
        while True:
            with self._lock:
                if slot.wanted is None or slot.wanted is slot.finished or self._closed:
                    slot.thread = None
                    self._lock.notify_all()
                    return
            if slow:
                time.sleep(max(0.0, slot.started + slot.rest - time.monotonic()))
            if (request := slot.wanted) is not None and request is not slot.finished:
                self._run(slot, request)
                slot.rest = min(max(6 * (time.monotonic() - slot.started), REST[0]), REST[1])

    def _run(self, slot: _Slot, request: Request) -> None:
        slot.started = time.monotonic()

        def should_stop() -> bool:
            if slot.wanted is request:
                return False
            overdue = time.monotonic() - slot.started > PATIENCE
            unwanted = slot.wanted is None or slot.wanted is slot.finished
            return overdue or unwanted or slot.answered is request

        function, arguments = request
        try:
            with interruptible(should_stop):
                value = function(*arguments)
                if isinstance(value, Iterator):
                    parts, value = value, None
                    for value in parts:
                        self._deliver(slot, request, value, final=False)
                        checkpoint()
        except Interrupted:
            return
        except Exception as error:
            self._failure, value = error, None
        self._deliver(slot, request, value, final=True)

    def _deliver(self, slot: _Slot, request: Request, value: Any, final: bool) -> None:
        with self._lock:
            slot.value, slot.answered = value, request
            slot.finished = request if final else None
            if not self._closed:
                self._notify()


_runners: WeakSet[Runner] = WeakSet()


@atexit.register
def _close_all() -> None:
    for runner in list(_runners):
        runner.close()
