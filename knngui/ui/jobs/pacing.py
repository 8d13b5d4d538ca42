"""When things happen while the scene keeps changing. This is the whole policy.

The *page* shows the scene, which is all data and settings. It *requests* slow results from *jobs*,
which run in the background. The main result is the *regions*: k-NN's answer at every pixel.

1. The page is drawn once a `FRAME` at most. A drawing starts the next regions, and two are computed
   at once. While regions are on their way, the painting waits for them, up to `PATIENT_FRAME`, so
   that few frames are spent without them.
2. Words and controls follow the picture every `ASIDE`. So do side plots, while the picture moves.
3. A job runs for the newest request only, as often as its `Pace` allows.
4. A result may be a `MOMENT` behind a gesture, such as a drag. After that it is shown as out of
   date, so a job for an older request is stopped once it has run for that long.
5. A result for other data is dropped at once. The frame waits a `BLINK` for the next one, so that
   quick results replace each other with no gap.
6. Each gesture begins with exact pictures. If the first is `OVERDUE`, or if they do not keep up,
   coarser *drafts* take their place, as fine as `detail` allows. Once the request has been at
   `REST`, the exact picture is computed, and new input stops that.

All times are seconds, by `perf_counter`: on Windows the other clocks tick only 64 times a second.
"""

import math
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer

FRAME = 1 / 120
"""The least time between two drawings of the page."""
PATIENT_FRAME = 1 / 30
"""The longest that painting waits for regions that are on their way."""
OVERDUE = 0.05
"""An exact picture that takes longer than this gives way to drafts, which are coarser pictures."""
ASIDE = 0.1
"""The time between two updates of words, controls and side plots."""
REST = 0.07
"""After this long with no change, the exact picture is computed."""
BLINK = 0.1
"""The longest that a frame waits for the first result on other data."""
MOMENT = 0.5
"""The longest that an earlier result is shown as if it were up to date."""


class Pace(NamedTuple):
    """The settings for how a job runs while its requests keep changing."""

    at_once: int = 1
    """How many runs may overlap, if they are quick."""
    period: float = 0.0
    """The time from one start to the next, as a multiple of how long the last run took. It is never
    more than half a `MOMENT`."""
    hold: float = 0.0
    """For how long a generator's early results are kept back."""
    drafts: bool = False
    """Whether the job takes the keyword `step`, and then samples only every `step` pixels."""

    @property
    def eager(self) -> bool:
        """Whether a frame is to wait for the job."""
        return self.at_once > 1


PLAIN = Pace()
"""For most jobs: one run at a time, and the next as soon as the last has ended."""
EAGER = Pace(at_once=2, period=0.25)
"""For a job that runs in worker processes: the next starts while the last goes on."""
PICTURE = EAGER._replace(drafts=True)
"""For a job that computes a value for each pixel."""
SLOW = Pace(period=10)
"""For a job that can wait: it rests between runs, and so leaves the processor to the picture."""
GROWING = SLOW._replace(hold=MOMENT / 2)
"""For a curve that starts from nothing each time, and so would flicker in a drag."""


class Throttle(QTimer):
    """A timer that does an action when asked, but no sooner than a gap after the last time."""

    def __init__(self, action: Callable[[], None], parent: QObject) -> None:
        super().__init__(parent, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._last = -math.inf
        self._action = action
        self.timeout.connect(self.now)

    def now(self) -> None:
        """Do the action at once, in place of any that is waiting."""
        self.stop()
        self._last = perf_counter()
        self._action()

    def soon(self, gap: float) -> None:
        """Schedule the action for `gap` seconds after the last time, unless it is due earlier."""
        seconds_left = max(0.0, self._last + gap - perf_counter())
        milliseconds = round(1000 * seconds_left)
        if not self.isActive() or milliseconds < self.remainingTime():
            self.start(milliseconds)

    def now_or_soon(self, gap: float) -> None:
        """Do the action at once if `gap` seconds have passed, and otherwise schedule it."""
        if perf_counter() - self._last >= gap:
            self.now()
        else:
            self.soon(gap)
