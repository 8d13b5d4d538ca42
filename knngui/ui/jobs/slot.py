"""The runs of one named job: which to start, which to stop, and whose result to show."""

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
    """What there is to show for a request."""

    value: Any = None
    fresh: bool = False
    """Whether the value is for this very request, wholly or in part."""
    final: bool = False
    """Whether nothing more will come."""
    late: bool = False
    """Whether the value is for an earlier request, and trails by more than a moment."""
    progress: float | None = None


class Slot:
    """It lives on the GUI thread, and acts only when asked, so it needs no lock."""

    def __init__(self, pace: Pace, start: Callable[[Request, Pace, int], Run]) -> None:
        self.pace, self._start = pace, start
        self.runs: list[Run] = []
        """Those under way whose results may be of use, the oldest first."""
        self.failure: Exception | None = None
        self.due = math.inf
        """When to ask again, even if no run has news."""
        self._wanted: Request | None = None
        self._shown: Run | None = None
        self._late = False
        self._failures = 0
        self._started, self._duration = -math.inf, 0.0
        self._detail = Detail()
        self._changed = -math.inf
        """When the request last changed."""

    @property
    def quick(self) -> bool:
        """Long runs gain no frames worth having from an overlap, and would crowd the window out."""
        return self._duration < BLINK

    @property
    def shown(self) -> Run | None:
        """The run whose result was last handed out."""
        return self._shown

    @property
    def runs_near(self) -> int:
        """How many quick runs are under way, other than one that only sharpens a draft."""
        return self._count_from(self._detail.step) if self.quick else 0

    def ask(self, request: Request) -> Answer:
        now, self.due = perf_counter(), math.inf
        if not same(self._wanted, request):
            self._want(request, now)
        if not (self._shown and self._shown.final):
            self._collect(now)
        shown = self._shown
        if shown and shown.final:
            self.cancel()
            self._late = False
            return Answer(shown.value, fresh=True, final=True)
        if self._failures >= ATTEMPTS:
            return Answer(final=True)
        if self.pace.drafts:
            self._give_up_on_overdue(now)
        run = self._run_for(request, now)
        if self.pace.drafts and self.runs:
            self.due = min(self.due, self.runs[0].started + self._detail.patience)
        progress = run.progress if run and now - run.started > MOMENT else None
        if shown is None or shown.outdated:
            return Answer(progress=progress)
        # It takes a prompt result to end the pending look, which would otherwise flicker.
        self._late = now - shown.superseded > (MOMENT / 4 if self._late else MOMENT)
        if not self._late:
            self.due = min(self.due, shown.superseded + MOMENT)
        return Answer(shown.value, shown.wanted, late=self._late, progress=progress)

    def start_afresh(self) -> None:
        """From now on, show and compute nothing that belongs to another request than the next."""
        self._wanted, self._late = None, False
        self._started = -math.inf

    def cancel(self) -> None:
        for run in self.runs:
            run.cancelled = True
        self.runs, self.due = [], math.inf

    def _want(self, request: Request, now: float) -> None:
        """Note which runs answer a new request. One that was superseded may answer it again."""
        afresh, self._wanted, self._failures = self._wanted is None, request, 0
        was_exact = self._shown is not None and self._shown.final
        if afresh or (was_exact and now - self._changed > REST):
            self._detail.begin_gesture()
        self._changed = now
        for run in {*self.runs, self._shown}:
            if run and same(run.request, request):
                run.superseded, run.outdated = math.inf, False
            elif run:
                run.superseded = min(run.superseded, now)
                if afresh:
                    run.outdated = run.cancelled = True
        self.runs = [run for run in self.runs if not run.cancelled]

    def _give_up_on_overdue(self, now: float) -> None:
        """Turn to drafts if an exact picture is overdue, and stop what holds them up."""
        if self.runs and now >= self.runs[0].started + self._detail.patience:
            self._detail.turn_to_drafts()
            self._started, self._duration = -math.inf, 0.0
        for run in self.runs:
            if run.step < self._detail.step and not run.wanted:
                run.cancelled = True
        self.runs = [run for run in self.runs if not run.cancelled]

    def _collect(self, now: float) -> None:
        """Take the newest result, and forget the runs that have ended or been overtaken."""
        going: list[Run] = []
        for run in self.runs:
            ended = run.ended  # Read first, as it is written last.
            if run.has_value and not (self._shown and self._shown.final):
                self._shown = run
                going = [older for older in going if not _overtaken(older)]
            if ended is None:
                going.append(run)
                continue
            if run.step >= self._detail.step:
                self._duration = ended - run.started
            if self.pace.drafts and run.complete:
                self._detail.record(run.step, ended - run.started, now)
            if run.failure:
                if not self._failures:
                    self.failure = run.failure
                self._failures += run.wanted
        self.runs = going

    def _run_for(self, request: Request, now: float) -> Run | None:
        """The run that is under way for the wanted request. Start one if the pace allows it."""
        step, shown = self._detail.step, self._shown
        has_draft = shown is not None and shown.wanted and shown.step > 1
        for run in self.runs:
            # An exact run that is overdue goes on, but needs a draft beside it.
            if run.wanted and (has_draft or run.step >= step):
                return run
        if has_draft:
            return self._start_at(self._changed + REST, request, 1, now)
        if self._count_from(step) >= (self.pace.at_once if self.quick else 1):
            return None
        rested = self._started + min(self.pace.period * self._duration, MOMENT / 2)
        return self._start_at(rested, request, step, now)

    def _count_from(self, step: int) -> int:
        """How many runs under way have this step or a coarser one."""
        return sum(run.step >= step for run in self.runs)

    def _start_at(self, due: float, request: Request, step: int, now: float) -> Run | None:
        """Start a run if it is `due`, and otherwise note when to ask again."""
        if now < due:
            self.due = due
            return None
        self._started = now
        self.runs.append(self._start(request, self.pace, step))
        return self.runs[-1]


def _overtaken(run: Run) -> bool:
    """Stop a run that a later one has beaten, unless its request is the wanted one again."""
    run.cancelled = not run.wanted
    return run.cancelled
