"""Draws small pictures of lesson steps, one after another, while the window stays usable.

Each step is drawn on an *offscreen page*, which nobody sees. Slow parts of a picture are computed
on other threads, so a timer draws the step again until the page is `settled`: all results are
final.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from knngui.scene.scene import Step
from knngui.ui.export.offscreen import OffscreenPage
from knngui.ui.plot.page import CAPTION, HINTS, HiddenLayers

PATIENCE = 0.3
"""After this many seconds, a slow step is shown as far as it has got, and is finished later."""
_TICK_MILLISECONDS = 20
"""The time from one drawing to the next."""


class Thumbnails(QObject):
    """The object that draws the steps with the `wanted` indices, a little at a time."""

    drawn = Signal(int, QImage, bool)
    """Gives a step's index, its picture, and whether that picture is final."""

    def __init__(
        self, steps: Sequence[Step], wanted: Iterable[int], offscreen: OffscreenPage
    ) -> None:
        super().__init__()
        self._steps = steps
        self._offscreen = offscreen
        self._waiting = deque(wanted)
        """The indices of the steps that are still to be drawn, in order."""
        self._put_off: set[int] = set()
        """The slow steps that were sent to the back of the queue. Each is put off only once."""
        self._began: float | None = None
        """The time at which work on the first waiting step began, or None before that."""
        self._timer = QTimer(self, interval=_TICK_MILLISECONDS)
        self._timer.timeout.connect(self._draw_next)

    def start(self) -> None:
        """Begin drawing. `drawn` is sent for each picture as it comes."""
        self._timer.start()

    def stop(self) -> None:
        """Stop drawing, even if steps are still waiting."""
        self._timer.stop()

    def _draw_next(self) -> None:
        """Draw the first waiting step with the results that have come so far."""
        if not self._waiting:
            self.stop()
            return
        index = self._waiting[0]
        offscreen = self._offscreen
        step = self._steps[index]
        widget = offscreen.page_widget
        if self._began is None:
            self._began = perf_counter()
            widget.runner.start_afresh()  # The results of the last step must not show in this one.
        # A small picture leaves out the caption, and the hints that ask for a click.
        hidden_layers = HiddenLayers(omitted=(*step.omitted, CAPTION, HINTS))
        widget.display(step.scene, offscreen.output.theme, offscreen.ratio, hidden_layers)
        final = widget.page.settled
        overdue = index not in self._put_off and perf_counter() - self._began > PATIENCE
        if final or overdue:
            self._waiting.popleft()
            self._began = None
            if not final:
                self._put_off.add(index)
                self._waiting.append(index)
            self.drawn.emit(index, offscreen.image(), final)
