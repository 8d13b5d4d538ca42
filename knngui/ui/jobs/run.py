"""One call of a job, on a thread: what it has found so far, and how it is stopped.

A *job* is a function that computes something away from the window's thread (the *GUI thread*). It
may be a generator, which yields better and better results. It can be stopped only where it calls
`checkpoint`. The newest *request* for a job is the *wanted* one, and *supersedes* those before it.
"""

import math
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any

from knngui.model.interrupt import Interrupted, checkpoint, interruptible, reporting
from knngui.ui.jobs.pacing import ASIDE, MOMENT

Request = tuple[Callable[..., Any], tuple[Any, ...]]
"""A job's function, and the arguments with which to call it."""

_present: ContextVar["Run"] = ContextVar("present run")
"""The run that this thread is doing."""


def report_progress(share: float) -> None:
    """Show on the screen how far the calling job has come, from 0 to 1.

    A search for neighbours reports its progress without being asked. Outside a job, this does
    nothing.
    """
    run = _present.get(None)
    if run is not None:
        run.progress = share
        run.notify_seldom()


@dataclass(eq=False)
class Run:
    """One call of a job, with its state and its result. Times are seconds by `perf_counter`.

    The GUI thread sets the first group of fields, and the job's thread the second.
    """

    request: Request
    notify: Callable[[], None]
    """Tells the GUI thread that there is news."""
    started: float
    step: int = 1
    """The pixels from one sample of a picture to the next. Above 1, the picture is coarse."""
    superseded: float = math.inf
    """When another request took this one's place."""
    outdated: bool = False
    """Whether the newer request is for other data, so that this result may not be shown."""
    cancelled: bool = False

    value: Any = None
    has_value: bool = False
    complete: bool = False
    """Whether the job ran to its end, so that the value is its last."""
    progress: float | None = None
    failure: Exception | None = None
    ended: float | None = None
    notified: float = -math.inf
    """When `notify_seldom` last passed news on."""

    @property
    def wanted(self) -> bool:
        """Whether this run is for the newest request."""
        return self.superseded == math.inf

    @property
    def final(self) -> bool:
        """Whether the value is the whole and exact answer to the wanted request."""
        return self.complete and self.wanted and self.step == 1

    def perform(self, hold: float) -> None:
        """Do the job. A generator's results count once it has run for `hold` seconds.

        The result or the error is stored in this object, and then the GUI thread is told. A job
        that was stopped stores neither.
        """
        before = _present.set(self)
        function, arguments = self.request
        if self.step > 1:
            function = partial(function, step=self.step)
        try:
            with interruptible(self._should_stop):
                checkpoint()
                # A generator's own code runs later, outside this block. That is intended: it may
                # hold many searches, and each would report from 0 to 1 again.
                with reporting(report_progress):
                    value = function(*arguments)
                if isinstance(value, Iterator):
                    value = self._follow(value, hold)
        except Interrupted:
            pass
        except Exception as failure:
            self.failure = failure
        else:
            self.value = value
            self.has_value = True
            self.complete = True
        _present.reset(before)  # An idle thread must not keep this run's data alive.
        self.ended = perf_counter()
        if not self.cancelled:
            self.notify()

    def _follow(self, results: Iterator[Any], hold: float) -> Any:
        """Offer each of a generator's results once `hold` seconds have passed. Return the last."""
        value = None
        for value in results:
            if perf_counter() - self.started >= hold:
                self.value = value
                self.has_value = True
                self.notify_seldom()
            checkpoint()
        return value

    def notify_seldom(self) -> None:
        """Tell the GUI thread of news, unless it was told less than `ASIDE` seconds ago."""
        if perf_counter() - self.notified > ASIDE and not self.cancelled:
            self.notified = perf_counter()
            self.notify()

    def _should_stop(self) -> bool:
        """Tell whether the job is to stop at this checkpoint."""
        # A superseded job goes on until it has something to show, or a drag would freeze.
        had_its_chance = self.has_value or perf_counter() - self.started > MOMENT
        return self.cancelled or (had_its_chance and not self.wanted)
