"""Chooses how fine a moving picture is, from the time that the last pictures took.

k-NN is asked only at some pixels of a picture, the *samples*. The picture's *step* is the number of
pixels from one sample to the next. At step 1 it is exact, and at a larger step it is a *draft*.
Pictures *keep up* if they come quickly enough for smooth motion during a *gesture*, such as a drag.
One that takes longer than `OVERDUE` is *overdue*. All times are seconds.
"""

import math
from collections import deque
from statistics import median

from knngui.ui.jobs.pacing import OVERDUE

STEPS = (1, 2, 3, 4, 6, 8, 12, 16)
"""The steps to choose from, from the finest to the coarsest."""
FIRST_DRAFT_STEP = 4
"""The step of the first drafts, before any have been timed."""
TOO_SLOW = 0.023
"""Two pictures are computed at once, so quicker ones than this give about 60 frames a second."""
TOO_SLOW_IF_EXACT = 0.029
"""Exact pictures are kept a little longer, down to about 55 frames a second."""
QUICK = 0.017
"""A finer step is tried only if its pictures are expected to take less than this."""
SAMPLES = 5
"""This many pictures are timed before the step changes, so one slow picture changes nothing."""
IN_A_ROW = 3
"""This many overdue pictures change the step at once. One short pause can delay two."""
RETRY_AFTER = 1.0
"""For this long, the step does not get finer again after pictures proved too slow."""


class Detail:
    """A record of how long one job's pictures take, which chooses the `step` for the next."""

    def __init__(self) -> None:
        self.step = 1
        self._draft_step = FIRST_DRAFT_STEP
        """The step of the last drafts, which is the best guess for the next gesture's."""
        self._times: deque[float] = deque(maxlen=SAMPLES)
        self._proved_slow: float | None = None
        """When several pictures of this gesture last proved too slow, if they ever did."""

    @property
    def patience(self) -> float:
        """How long to wait for an exact picture: longer, once such pictures have kept up."""
        if self.step > 1:  # There is no time limit for a draft.
            return math.inf
        return 3 * OVERDUE if self._times else OVERDUE

    def begin_gesture(self) -> None:
        """Try exact pictures first: a drag may keep up where a pan did not."""
        self.step = 1
        self._proved_slow = None
        self._times.clear()

    def turn_to_drafts(self) -> None:
        """Change to drafts after one overdue picture, but do not yet note pictures as too slow."""
        self._change_to(self._draft_step)

    def record(self, step: int, seconds: float, now: float) -> None:
        """Note how long a picture took, and change the step if that is needed.

        The step gets coarser if the last few pictures were all overdue, or if the usual (median)
        time is too slow. It gets finer if there is time to spare. A picture at another step is
        ignored.
        """
        if step != self.step:
            return
        self._times.append(seconds)
        usual = median(self._times)
        limit = TOO_SLOW_IF_EXACT if self.step == 1 else TOO_SLOW
        latest = list(self._times)[-IN_A_ROW:]
        if len(latest) == IN_A_ROW and min(latest) > OVERDUE:
            self._coarsen(min(latest), now)
        elif len(self._times) < SAMPLES:
            return
        elif usual > limit:
            self._coarsen(usual, now)
        elif self._finer_may_keep_up(usual, now):
            self._change_to(self._finer_step())

    def _coarsen(self, seconds: float, now: float) -> None:
        """Go at once to the finest step whose pictures are expected to keep up."""
        self._proved_slow = now
        # The time falls about as 1 / step, so this step would just meet the limit.
        needed = self.step * seconds / TOO_SLOW
        coarse_enough = [step for step in STEPS if step >= needed]
        self._change_to(min(coarse_enough, default=STEPS[-1]))

    def _finer_may_keep_up(self, usual: float, now: float) -> bool:
        """Tell whether to try a finer step, given the `usual` time of a picture at this one."""
        if self._proved_slow is None:
            return usual < QUICK
        # Most samples lie along the boundaries between classes, so their number is about 1 / step
        # of an exact picture's.
        expected = usual * self.step / self._finer_step()
        return now - self._proved_slow > RETRY_AFTER and expected < QUICK

    def _finer_step(self) -> int:
        """Return the next finer step, or 1 if the pictures are exact already."""
        return STEPS[max(STEPS.index(self.step) - 1, 0)]

    def _change_to(self, step: int) -> None:
        """Use this step from now on, and forget the times that were measured at another."""
        if step == self.step:
            return
        if step > 1:
            self._draft_step = step
        self.step = step
        self._times.clear()
