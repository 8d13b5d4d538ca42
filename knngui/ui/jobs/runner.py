"""Takes computation off the GUI thread. Work is asked for by name, again on every frame.

The GUI thread runs the window, and a *frame* is one drawing of its page. A *job* is a function
whose result the page needs, and a *run* is one call of it. Each job's name has a `Slot`, which
decides which runs to start and stop. A frame waits for an *eager* job, such as the one for the
*regions*: k-NN's answer at every pixel.
"""

import atexit
import math
import threading
from collections.abc import Callable, Collection
from contextlib import ExitStack
from functools import partial
from time import perf_counter
from weakref import WeakSet

from knngui.ui.jobs.interpreter import collected_on_gui_thread, switching_often
from knngui.ui.jobs.pacing import PLAIN, Pace
from knngui.ui.jobs.run import Request, Run
from knngui.ui.jobs.slot import Answer, Slot
from knngui.workers.pool import pool

KEPT_RESULTS = 16
"""How many results that are no longer asked for are kept, in case their views are shown again."""


class Runner:
    """The keeper of one page's jobs, their threads and their latest results.

    `notify` is called on a job's thread when the job has news, and is told whether it is eager.
    """

    def __init__(self, notify: Callable[[bool], None] = lambda eager: None) -> None:
        self.drafts = False
        """Whether drafts (coarser, quicker pictures) are wanted. An export has no use for them."""
        self._notify = notify
        self._slots: dict[str, Slot] = {}
        self._threads: list[threading.Thread] = []
        self._is_open = False
        self._held = ExitStack()
        """The `with` blocks that stay open until `close`."""
        self._news = threading.Event()
        _runners.add(self)

    def ask(self, name: str, request: Request, pace: Pace = PLAIN) -> Answer:
        """Start the work if it is new and its turn has come, and return what there is so far."""
        if pace.drafts and not self.drafts:
            pace = pace._replace(drafts=False)
        slot = self._slots.pop(name, None) or Slot(pace, self._start)
        # Putting it back moves it to the end, so `keep_only` forgets the longest unused first.
        self._slots[name] = slot
        return slot.ask(request)

    def keep_only(self, names: Collection[str]) -> None:
        """Stop every job whose name is not among these."""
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
        """Note that the data have changed, so that no old result is shown for new data."""
        for slot in self._slots.values():
            slot.start_afresh()

    @property
    def busy(self) -> bool:
        """Whether any job is still running."""
        return any(thread.is_alive() for thread in self._threads)

    @property
    def regions_near(self) -> bool:
        """Whether an eager job has a run that should end soon, so that painting waits for it."""
        return any(slot.runs_near for slot in self._eager_slots)

    @property
    def regions_crowded(self) -> bool:
        """Whether an eager job can start no further run until one of its quick runs has ended."""
        return any(slot.runs_near >= slot.pace.at_once for slot in self._eager_slots)

    @property
    def regions_started(self) -> list[float]:
        """The start times of the runs whose results the eager jobs now give.

        This list changes exactly when new regions have come.
        """
        return [slot.shown.started for slot in self._eager_slots if slot.shown]

    @property
    def _eager_slots(self) -> list[Slot]:
        return [slot for slot in self._slots.values() if slot.pace.eager]

    @property
    def due(self) -> float:
        """The time by `perf_counter` at which to ask again, even if no job has news."""
        return min((slot.due for slot in self._slots.values()), default=math.inf)

    def wait(self, seconds: float) -> None:
        """Block until every run has ended, or the time is up."""
        deadline = perf_counter() + seconds
        for thread in self._threads:
            thread.join(max(0.0, deadline - perf_counter()))

    def wait_for_news(self, seconds: float) -> bool:
        """Block until there is a reason to ask again, or the time is up. Say if there is one."""
        until_due = self.due - perf_counter()
        # If a slot wants to be asked again before the time is up, that is a reason too.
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

    def open(self) -> None:
        """Get ready to run jobs, until `close`."""
        if not self._is_open:
            self._is_open = True
            self._held.enter_context(collected_on_gui_thread())
            self._held.enter_context(switching_often())
            _close_at_exit()

    def use_workers(self) -> None:
        """Keep worker processes ready until `close`, so that jobs can pass work to them."""
        self.open()
        self._held.enter_context(pool.in_use())
        _close_at_exit()

    def close(self) -> None:
        """Stop all work, wait for its threads, and leave the process as it was found."""
        self.keep_only(())
        while self._threads:
            self._threads.pop().join()
        self._is_open = False
        self._held.close()

    def _start(self, request: Request, pace: Pace, step: int) -> Run:
        """Start one run of a job, on a thread of its own."""
        self.open()
        run = Run(request, partial(self._tell, pace.eager), perf_counter(), step)
        # Python does not wait for a daemon thread before it exits, so `_close_all` can stop it.
        thread = threading.Thread(target=run.perform, args=(pace.hold,), daemon=True)
        thread.start()
        self._threads = [older for older in self._threads if older.is_alive()]
        self._threads.append(thread)
        return run

    def _tell(self, eager: bool) -> None:
        """Pass on that a job has news. This is called on the job's thread."""
        self._news.set()
        self._notify(eager)


_runners: WeakSet[Runner] = WeakSet()


def _close_all() -> None:
    """Close every runner of this process."""
    for runner in list(_runners):
        runner.close()


def _close_at_exit() -> None:
    """Have every runner closed when the program ends, before Qt and multiprocessing tidy up.

    Python calls the latest of its exit functions first, so this one is moved to that place.
    """
    atexit.unregister(_close_all)
    atexit.register(_close_all)
