"""One call of a job, on a thread: what it has found so far, and how it is stopped."""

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

_present: ContextVar["Run"] = ContextVar("present run")


def report_progress(share: float) -> None:
    """Called in a job: show on the page how far it has come, from 0 to 1. A search does so."""
    if run := _present.get(None):
        run.progress = share
        run.notify_seldom()


@dataclass(eq=False)
class Run:
    """The GUI thread sets the first group of fields, and the job's thread the second."""

    request: Request
    notify: Callable[[], None]
    started: float
    step: int = 1
    """The pixels from one sample of a picture to the next. Above 1, the result is a draft."""
    superseded: float = math.inf
    """When another request took this one's place."""
    outdated: bool = False
    """Whether that was for other data, so that this one's result may not stand in for it."""
    cancelled: bool = False

    value: Any = None
    has_value: bool = False
    complete: bool = False
    progress: float | None = None
    failure: Exception | None = None
    ended: float | None = None
    notified: float = -math.inf

    @property
    def wanted(self) -> bool:
        return self.superseded == math.inf

    @property
    def final(self) -> bool:
        """Whether the value is the whole and exact answer to the wanted request."""
        return self.complete and self.wanted and self.step == 1

    def perform(self, hold: float) -> None:
        """Do the job. A generator's results count once it has run for `hold` seconds."""
        before = _present.set(self)
        function, arguments = self.request
        if self.step > 1:
            function = partial(function, step=self.step)
        try:
            with interruptible(self._should_stop):
                checkpoint()
                with reporting(report_progress):  # A generator's parts tell its progress better.
                    value = function(*arguments)
                if isinstance(value, Iterator):
                    parts, value = value, None
                    for value in parts:
                        if perf_counter() - self.started >= hold:
                            self.value, self.has_value = value, True
                            self.notify_seldom()
                        checkpoint()
        except Interrupted:
            pass
        except Exception as failure:
            self.failure = failure
        else:
            self.value, self.has_value, self.complete = value, True, True
        _present.reset(before)  # An idle thread must not keep this run's data alive.
        self.ended = perf_counter()
        if not self.cancelled:
            self.notify()

    def notify_seldom(self) -> None:
        if perf_counter() - self.notified > ASIDE and not self.cancelled:
            self.notified = perf_counter()
            self.notify()

    def _should_stop(self) -> bool:
        # A superseded job goes on until it has something to show, or a drag would freeze.
        served = self.has_value or perf_counter() - self.started > MOMENT
        return self.cancelled or (served and not self.wanted)
