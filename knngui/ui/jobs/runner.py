"""Takes computation off the GUI thread. Work is asked for by name, again on every frame."""

import math
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from time import perf_counter, sleep
from weakref import WeakSet

from knngui.ui.jobs.interpreter import collected_on_gui_thread, switching_often
from knngui.ui.jobs.pacing import HEAD_START, PLAIN, Pace
from knngui.ui.jobs.run import Request, Run
from knngui.ui.jobs.slot import Answer, Slot
from knngui.workers.pool import pool

THREADS = 32
"""More than a page ever needs, so that a long simulation never queues in front of the regions."""
KEPT_RESULTS = 16
"""How many results that are no longer asked for are kept, for their views' return."""


class Runner:
    """`notify` is called on a job's thread when it has news, and told whether it is eager."""

    def __init__(self, notify: Callable[[bool], None] = lambda eager: None) -> None:
        self.drafts = False
        """Whether drafts are of any use: to a window they are, and to an export they are not."""
        self._notify = notify
        self._slots: dict[str, Slot] = {}
        self._going: list[Future[None]] = []
        self._threads: ThreadPoolExecutor | None = None
        self._held = ExitStack()
        self._news = threading.Event()
        _runners.add(self)

    def ask(self, name: str, request: Request, pace: Pace = PLAIN) -> Answer:
        """Start the work if it is new and its turn has come, and return what there is so far."""
        if pace.drafts and not self.drafts:
            pace = pace._replace(drafts=False)
        slot = self._slots.pop(name, None) or Slot(pace, self._start)
        self._slots[name] = slot  # The latest last.
        return slot.ask(request)

    def keep_only(self, names: Collection[str]) -> None:
        """Stop all other work."""
        unused = [name for name in self._slots if name not in names]
        for name in unused:
            self._slots[name].cancel()
            self._slots[name].start_afresh()
        for name in unused[:-KEPT_RESULTS]:
            del self._slots[name]

    def forget_results(self) -> None:
        """Stop all work, and let go of every result, so that its memory can be freed."""
        self.keep_only(())
        self._slots.clear()

    def start_afresh(self) -> None:
        """The data have changed: no result so far may stand in for that of another request."""
        for slot in self._slots.values():
            slot.start_afresh()

    @property
    def busy(self) -> bool:
        return not all(future.done() for future in self._going)

    @property
    def regions_near(self) -> bool:
        """Whether an eager job is under way that is worth waiting for."""
        return any(slot.runs_near for slot in self._eager_slots)

    @property
    def regions_crowded(self) -> bool:
        """Whether an eager job can start no further run until one that is near has ended."""
        return any(slot.runs_near >= slot.pace.at_once for slot in self._eager_slots)

    @property
    def regions_started(self) -> list[float]:
        """When the runs began whose results the eager jobs now give. New results change this."""
        return [slot.shown.started for slot in self._eager_slots if slot.shown]

    @property
    def _eager_slots(self) -> list[Slot]:
        return [slot for slot in self._slots.values() if slot.pace.eager]

    @property
    def due(self) -> float:
        """The time by `perf_counter` at which to ask again, even if no job has news."""
        return min((slot.due for slot in self._slots.values()), default=math.inf)

    def wait(self, seconds: float) -> None:
        """Block until all that runs is done, or the time is up."""
        wait(self._going, seconds)

    def wait_for_news(self, seconds: float) -> bool:
        """Block until there is a reason to ask again, or the time is up. Say if there is one."""
        until_due = self.due - perf_counter()
        if 0 < until_due < seconds:
            self._news.wait(until_due)
            came = True
        else:
            came = seconds > 0 and self._news.wait(seconds)
        self._news.clear()
        return came

    def raise_failure(self) -> None:
        """Raise, once and on the caller's thread, what a job raised."""
        for slot in self._slots.values():
            failure, slot.failure = slot.failure, None
            if failure:
                raise failure

    def open(self) -> ThreadPoolExecutor:
        """Get ready to run jobs, until `close`."""
        if self._threads is None:
            _close_at_exit()
            self._held.enter_context(collected_on_gui_thread())
            self._held.enter_context(switching_often())
            self._threads = self._held.enter_context(ThreadPoolExecutor(THREADS, "knngui job"))
        return self._threads

    def use_workers(self) -> None:
        """Have worker processes for `pool.call`, until `close`."""
        self.open()
        self._held.enter_context(pool.in_use())
        _close_at_exit()

    def close(self) -> None:
        """Stop all work, wait for its threads, and leave the process as it was found."""
        self.keep_only(())
        self._threads = None
        self._held.close()

    def _start(self, request: Request, pace: Pace, step: int) -> Run:
        run = Run(request, partial(self._tell, pace.eager), perf_counter(), step)
        self._going = [future for future in self._going if not future.done()]
        self._going.append(self.open().submit(run.perform, pace.hold))
        if pace.eager:
            sleep(HEAD_START)
        return run

    def _tell(self, eager: bool) -> None:
        self._news.set()
        self._notify(eager)


_runners: WeakSet[Runner] = WeakSet()


def _close_all() -> None:
    for runner in list(_runners):
        runner.close()


def _close_at_exit() -> None:
    """Python waits for all executors before it turns to `atexit`. The latest hook comes first."""
    threading._register_atexit(_close_all)  # type: ignore[attr-defined]
