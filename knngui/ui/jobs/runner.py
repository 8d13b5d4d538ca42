"""Takes computation off the GUI thread.

Work is asked for by name. Each name has threads of its own, so that a long simulation never queues
in front of the regions, and of the requests that find them busy only the newest waits. A job that
has been superseded still finishes and is shown: dropping every stale result would freeze a drag.
"""

import atexit
import threading
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakSet

from knngui.model.interrupt import Interrupted, checkpoint, interruptible
from knngui.ui.jobs.same import same

PATIENCE = 0.4
"""Seconds for which a superseded job may go on, if it has shown nothing yet."""
LONG_RUN = 0.15
"""Seconds."""

Request = tuple[Callable[..., Any], tuple[Any, ...]]


class Pace(NamedTuple):
    """How often a job starts while its requests keep changing."""

    threads: int = 1
    rest: float = 0.0
    """The time from one start to the next, in runs of the job; from `least` to `most` seconds."""
    least: float = 0.0
    most: float = 0.0


PLAIN = Pace()
SLOW = Pace(rest=6, least=0.08, most=0.5)
"""Leaves the processor to the picture."""
EAGER = Pace(threads=2, rest=0.4, most=0.1)
"""For jobs that run in worker processes: the next starts while the last is half done."""


@dataclass
class _Slot:
    pace: Pace
    wanted: Request | None = None
    finished: Request | None = None
    answered: Request | None = None
    """The request that `value` answers, wholly or in part."""
    value: Any = None
    running: list[Request] = field(default_factory=list)
    """Those whose results are still of use, the oldest first."""
    threads: int = 0
    started: float = 0.0
    duration: float = 0.0

    @property
    def pending(self) -> bool:
        """Whether what is wanted has yet to be started."""
        return all(self.wanted is not other for other in (None, self.finished, *self.running))

    @property
    def most_threads(self) -> int:
        """Long runs gain no frames worth having from an overlap, and would crowd the window out."""
        return self.pace.threads if self.duration < LONG_RUN else 1

    @property
    def rest(self) -> float:
        return min(max(self.pace.rest * self.duration, self.pace.least), self.pace.most)


class Runner:
    """`notify` is called on a worker thread whenever there is something new to show, and is told
    whether that is from an `EAGER` job."""

    def __init__(self, notify: Callable[[bool], None]) -> None:
        self._notify = notify
        self._slots: dict[str, _Slot] = {}
        self._lock = threading.Condition()
        self._telling = threading.Lock()
        """Held while `notify` runs, so that it never does after `close`."""
        self._failure: Exception | None = None
        self._closed = False
        _runners.add(self)

    def ask(self, name: str, request: Request, pace: Pace = PLAIN) -> tuple[Any, bool, bool]:
        """Start the work if it is new.

        Returns the latest value under this name or None, whether that value answers this very
        request, and whether it is the last word on it.
        """
        with self._lock:
            slot = self._slots[name] = self._slots.pop(name, _Slot(pace))  # The newest last.
            if not same(slot.wanted, request):
                done = same(slot.finished, request)
                slot.wanted = slot.finished if done else request
            # A thread with no request is about to take the newest.
            all_taken = slot.threads <= len(slot.running)
            needed = slot.pending and all_taken and slot.threads < slot.most_threads
            slot.threads += needed
            reply = slot.value, slot.answered is slot.wanted, slot.finished is slot.wanted
        if needed:
            threading.Thread(target=self._serve, args=(slot,), daemon=True).start()
        return reply

    def keep_only(self, names: Collection[str]) -> None:
        """Stop all other work. Results stay, for when they are asked for again."""
        with self._lock:
            for name, slot in self._slots.items():
                if name not in names:
                    slot.wanted = None

    def forget_unused(self, keep: int) -> None:
        """Drop all but the `keep` latest of the results that are no longer asked for."""
        with self._lock:
            unused = [name for name, s in self._slots.items() if not (s.wanted or s.threads)]
            for name in unused[:-keep]:
                del self._slots[name]

    @property
    def busy(self) -> bool:
        return any(slot.threads for slot in self._slots.values())

    @property
    def beat(self) -> float:
        """The seconds that `EAGER` jobs need from one result to the next; 0 while none runs, or
        if they run too long to be waited for."""
        running = (s for s in self._slots.values() if s.threads and s.most_threads > 1)
        return max((slot.duration / EAGER.threads for slot in running), default=0.0)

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
        with self._telling:
            self._closed = True
        self.keep_only(())
        self.wait(0.5)

    def _serve(self, slot: _Slot) -> None:
        while True:
            with self._lock:
                if not slot.pending or self._closed or slot.threads > slot.most_threads:
                    slot.threads -= 1
                    self._lock.notify_all()
                    return
                request, early = slot.wanted, slot.started + slot.rest - time.monotonic()
                if request and early <= 0:
                    slot.running.append(request)
                    slot.started = time.monotonic()
            if request and early <= 0:
                self._run(slot, request)
            else:
                time.sleep(early)

    def _run(self, slot: _Slot, request: Request) -> None:
        started = time.monotonic()

        def should_stop() -> bool:
            if slot.wanted is request:
                return False
            overdue = time.monotonic() - started > PATIENCE
            unwanted = slot.wanted is None or slot.wanted is slot.finished
            return overdue or unwanted or slot.answered is request or _place(slot, request) is None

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
            pass
        except Exception as error:
            self._failure = error
            self._deliver(slot, request, None, final=True)
        else:
            self._deliver(slot, request, value, final=True)
        with self._lock:
            slot.duration = time.monotonic() - started
            slot.running = [other for other in slot.running if other is not request]

    def _deliver(self, slot: _Slot, request: Request, value: Any, final: bool) -> None:
        with self._lock:
            if (place := _place(slot, request)) is None:
                return
            del slot.running[:place]  # An older result must not follow this one.
            slot.value, slot.answered = value, request
            slot.finished = request if final else None
        with self._telling:
            if not self._closed:
                self._notify(slot.pace is EAGER)


def _place(slot: _Slot, request: Request) -> int | None:
    return next((i for i, other in enumerate(slot.running) if other is request), None)


_runners: WeakSet[Runner] = WeakSet()


@atexit.register
def _close_all() -> None:
    for runner in list(_runners):
        runner.close()
