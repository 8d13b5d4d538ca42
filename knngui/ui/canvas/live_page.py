"""The page in the window, which follows the store and the cursor."""

import threading
import time

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from knngui.ui.canvas.page_widget import PageWidget
from knngui.ui.jobs import process
from knngui.ui.plot.page import HiddenLayers
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme

FRAME, BUSY_FRAME, AWAITING_FRAME, LONGEST_FRAME = 1 / 125, 1 / 85, 1 / 66, 1 / 32
"""Seconds. Changes that come faster are drawn together."""
SIDE_LAG = 0.045
"""Seconds for which words and side plots may trail the picture while jobs run."""
HEAD_START = 0.03
"""Seconds."""
TIDY_AFTER = 3000
"""Milliseconds."""
KEEP_RESULTS = 16
"""How many results of views that are no longer on show are kept for their return."""

_REDRAW_ON = (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.DevicePixelRatioChange)


class LivePage(PageWidget):
    """Redraws soon after any change, and does nothing at all while nothing changes."""

    drawn = Signal()

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self.theme = Theme()
        self.hidden_layers = HiddenLayers()
        self.hover: tuple[str, float, float] | None = None
        self._last = self._spent = self._cost = self._refreshed = 0.0
        self._suspended = False
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.redraw)
        self._catch_up = QTimer(self, singleShot=True, interval=round(1200 * SIDE_LAG))
        self._catch_up.timeout.connect(self._refresh)
        self._tidy = QTimer(self, singleShot=True, interval=TIDY_AFTER)
        self._tidy.timeout.connect(self._tidy_up)
        store.changed.connect(self.schedule)
        self.arrived.connect(self._take_result, Qt.ConnectionType.QueuedConnection)

    @property
    def _due(self) -> bool:
        """Whether a change has yet to be drawn."""
        return self._timer.isActive()

    @property
    def at_rest(self) -> bool:
        """Whether the picture is the final one for the present scene."""
        return self.page.settled and not self._due

    def schedule(self) -> None:
        """Redraw as soon as the next frame is due."""
        if not self._due:
            self._redraw_after(self._gap(self.runner.beat))

    def _take_result(self, regions: bool) -> None:
        if regions:
            self._redraw_after(self._gap(beat=0))
        else:
            self.schedule()

    def _gap(self, beat: float) -> float:
        """The seconds from one frame to the next. Running jobs are left half of this core.

        `beat` is the runner's if regions are awaited, and else 0.
        """
        spared = 2.2 * self._cost if self.runner.busy else 0.0
        if beat:  # Their arrival cuts this short, so that few frames go without them.
            return max(AWAITING_FRAME, min(spared, 1.3 * beat, LONGEST_FRAME))
        return max(FRAME, min(spared, BUSY_FRAME))

    def _redraw_after(self, gap: float) -> None:
        if not self._suspended:
            self._timer.start(max(0, round(1000 * (self._last + gap - time.monotonic()))))

    def suspend(self) -> None:
        """Stop all work until the page is shown again."""
        self._suspended = True
        self._timer.stop()
        self.runner.keep_only(())

    def flush(self) -> None:
        """Redraw now if a redraw is due, so that input meets the present page."""
        if self._due:
            self.redraw()

    def draw_ahead(self) -> None:
        """Give quick jobs a moment, so that the window does not open on an empty picture."""
        self.flush()
        self.runner.wait(HEAD_START)
        self.redraw()

    def redraw(self) -> None:
        self._timer.stop()
        self._last, spent = time.monotonic(), time.thread_time()
        self._cost += (min(spent - self._spent, LONGEST_FRAME) - self._cost) / 8
        self._spent = spent
        scene, ratio = self._store.scene, self.devicePixelRatioF()
        self.display(scene, self.theme, ratio, self.hidden_layers, self.hover)
        if not self._tidy.isActive():
            self._tidy.start()
        self.drawn.emit()

    def _refresh(self) -> None:
        now = time.monotonic()
        if self.page.settled or now - self._refreshed > SIDE_LAG:
            self._refreshed = now
            self._catch_up.stop()
            super()._refresh()
            return
        for index, canvas in enumerate(self.canvases):
            if index == 0 or canvas.shown.camera or canvas.shown.cursor:
                canvas.refresh()
        self._catch_up.start()

    def _tidy_up(self) -> None:
        self.runner.forget_unused(KEEP_RESULTS)
        threading.Thread(target=process.release_memory, daemon=True).start()

    def focus_picture(self) -> None:
        self.flush()
        for canvas in self.canvases[:1]:
            canvas.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._suspended = False
        if event.type() in _REDRAW_ON:
            self.schedule()
        return super().event(event)
