"""The runs of one named job: which to start, which to stop, and whose result to show.

A *job* is a computation in the background. A view asks for it on every frame, with a *request*: a
function and its arguments. The newest request is the *wanted* one, and it *supersedes* (replaces)
those before it. A *run* is one call for one request. With a step above 1, it computes a *draft*,
which is a coarser and quicker picture.

`pacing` states the policy that this file carries out. All times are seconds by `perf_counter`.
"""

import math
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

from knngui.ui.jobs.detail import Detail
from knngui.ui.jobs.pacing import BLINK, MOMENT, REST, Pace
from knngui.ui.jobs.run import Request, Run
from knngui.ui.jobs.same import same

ATTEMPTS = 2
"""How often a request that fails is tried in a row."""


class Answer(NamedTuple):
    """The best that there is to show for a request."""

    value: Any = None
    fresh: bool = False
    """Whether the value is for this very request, wholly or in part."""
    final: bool = False
    """Whether nothing more will come."""
    late: bool = False
    """Whether the value is shown as out of date, because its request was superseded a while ago."""
    progress: float | None = None
    """How far a long run has come, from 0 to 1, if it says so."""


class Slot:
    """The keeper of one named job's runs and of its latest result.

    It lives on the GUI thread, and acts only when asked, so it needs no lock.
    `start` begins a run on another thread, given the request, the pace and the step.
    """

    def __init__(self, pace: Pace, start: Callable[[Request, Pace, int], Run]) -> None:
        self.pace = pace
        self._start = start
        self.runs: list[Run] = []
        """The runs under way whose results may be of use, the oldest first."""
        self.failure: Exception | None = None
        self.due = math.inf
        """When to ask again, even if no run has news."""
        self._wanted: Request | None = None
        self._shown: Run | None = None
        self._late = False
        self._failures = 0
        self._started = -math.inf
        """When the latest run was started."""
        self._duration = 0.0
        """How long the last run took that has ended."""
        self._detail = Detail()
        self._changed = -math.inf
        """When the request last changed."""

    @property
    def quick(self) -> bool:
        """Whether the job's runs are short enough to be allowed to overlap.

        Long runs would gain few frames from that, and would take the processor from the window.
        """
        return self._duration < BLINK

    @property
    def shown(self) -> Run | None:
        """The run whose result was last handed out."""
        return self._shown

    @property
    def runs_near(self) -> int:
        """How many quick runs are under way, except an exact one that follows a draft."""
        return self._count_from(self._detail.step) if self.quick else 0

    def ask(self, request: Request) -> Answer:
        """Start or stop runs as this request needs, and return the best result so far."""
        now = perf_counter()
        self.due = math.inf
        if not same(self._wanted, request):
            self._want(request, now)
        if not self._has_final_result():
            self._collect(now)
        shown = self._shown
        if shown and shown.final:
            self.cancel()
            self._late = False
            return Answer(shown.value, fresh=True, final=True)
        if self._failures >= ATTEMPTS:
            return Answer(final=True)
        if self.pace.drafts:  # The job can make drafts.
            self._give_up_on_overdue(now)
        run = self._run_for(request, now)
        if self.pace.drafts and self.runs:
            self.due = min(self.due, self.runs[0].started + self._detail.patience)
        progress = run.progress if run and now - run.started > MOMENT else None
        return self._answer_meanwhile(progress, now)

    def _answer_meanwhile(self, progress: float | None, now: float) -> Answer:
        """Return what may be shown until the final result comes, and note whether it is late."""
        shown = self._shown
        if shown is None or shown.outdated:  # An outdated result is for other data.
            return Answer(progress=progress)
        # Once results are late, only a much quicker one ends that state. Otherwise results close to
        # the limit would make the view flicker between its two looks.
        allowed_delay = MOMENT / 4 if self._late else MOMENT
        self._late = now - shown.superseded > allowed_delay
        if not self._late:
            self.due = min(self.due, shown.superseded + MOMENT)
        return Answer(shown.value, fresh=shown.wanted, late=self._late, progress=progress)

    def start_afresh(self) -> None:
        """Note that the data have changed, so no other request's result may serve the next one."""
        self._wanted = None
        self._late = False
        self._started = -math.inf

    def cancel(self) -> None:
        """Stop all runs that are under way. The last result is kept."""
        for run in self.runs:
            run.cancelled = True
        self.runs = []
        self.due = math.inf

    def _has_final_result(self) -> bool:
        """Tell whether the result on show is the whole and exact answer to the wanted request."""
        return self._shown is not None and self._shown.final

    def _want(self, request: Request, now: float) -> None:
        """Note which runs answer a new request. One that was superseded may answer it again."""
        afresh = self._wanted is None
        self._wanted = request
        self._failures = 0
        was_exact = self._has_final_result()
        # A new gesture, such as a drag, begins after new data or a pause at the exact picture.
        if afresh or (was_exact and now - self._changed > REST):
            self._detail.begin_gesture()
        self._changed = now
        for run in {*self.runs, self._shown}:
            if run and same(run.request, request):
                run.superseded = math.inf  # ∞ means that it is not superseded.
                run.outdated = False
            elif run:
                run.superseded = min(run.superseded, now)
                if afresh:
                    run.outdated = True
                    run.cancelled = True
        self.runs = [run for run in self.runs if not run.cancelled]

    def _give_up_on_overdue(self, now: float) -> None:
        """Turn to drafts if an exact picture is overdue, and stop older runs that delay them."""
        # `patience` is how long an exact picture may take.
        if self.runs and now >= self.runs[0].started + self._detail.patience:
            self._detail.turn_to_drafts()
            self._started = -math.inf  # So that a draft may start at once.
            self._duration = 0.0
        for run in self.runs:
            if run.step < self._detail.step and not run.wanted:
                run.cancelled = True
        self.runs = [run for run in self.runs if not run.cancelled]

    def _collect(self, now: float) -> None:
        """Take the newest result, and forget the runs that have ended or been overtaken."""
        going: list[Run] = []
        for run in self.runs:
            # The job's thread writes `ended` last. If it is read first and is set, then the value
            # and the failure that are read below are the final ones.
            ended = run.ended
            if run.has_value and not self._has_final_result():
                self._shown = run
                going = _stop_overtaken(going)
            if ended is None:
                going.append(run)
                continue
            # A run that is finer than the present step says nothing about the time of the next.
            if run.step >= self._detail.step:
                self._duration = ended - run.started
            if self.pace.drafts and run.complete:
                self._detail.record(run.step, ended - run.started, now)
            if run.failure:
                # Report only the first failure, and not each new attempt.
                if not self._failures:
                    self.failure = run.failure
                if run.wanted:
                    self._failures += 1
        self.runs = going

    def _run_for(self, request: Request, now: float) -> Run | None:
        """Return the run under way for the wanted request, or start one if the pace allows it."""
        step = self._detail.step
        shown = self._shown
        has_draft = shown is not None and shown.wanted and shown.step > 1
        for run in self.runs:
            # An exact run that is overdue goes on, but needs a draft beside it.
            if run.wanted and (has_draft or run.step >= step):
                return run
        if has_draft:  # The exact picture follows once the request has stopped changing.
            return self._start_at(self._changed + REST, request, step=1, now=now)
        most_at_once = self.pace.at_once if self.quick else 1
        if self._count_from(step) >= most_at_once:
            return None
        next_start = self._started + min(self.pace.period * self._duration, MOMENT / 2)
        return self._start_at(next_start, request, step, now)

    def _count_from(self, step: int) -> int:
        """Count the runs under way that have this step or a coarser one."""
        return sum(run.step >= step for run in self.runs)

    def _start_at(self, due: float, request: Request, step: int, now: float) -> Run | None:
        """Start a run if it is `due`, and otherwise note when to ask again."""
        if now < due:
            self.due = due
            return None
        self._started = now
        self.runs.append(self._start(request, self.pace, step))
        return self.runs[-1]


def _stop_overtaken(runs: list[Run]) -> list[Run]:
    """Stop these runs, because a later run has given a result before them.

    A run whose request is the wanted one again goes on. Return the runs that go on.
    """
    for run in runs:
        run.cancelled = not run.wanted
    return [run for run in runs if not run.cancelled]
