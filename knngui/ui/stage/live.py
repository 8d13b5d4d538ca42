"""The stage in the window, which follows the store and the cursor."""

import time

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from knngui.ui.page import Veil
from knngui.ui.stage.stage import Stage
from knngui.ui.store import Store
from knngui.ui.theme import Theme

FRAME = 1 / 125
"""Seconds. Changes that come faster than this are drawn together."""

_REDRAW_ON = (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.DevicePixelRatioChange)


class LiveStage(Stage):
    """Redraws soon after any change, and does nothing at all while nothing changes."""

    drawn = Signal()

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self.theme = Theme()
        self.veil = Veil()
        self.hover: tuple[str, float, float] | None = None
        self._last = 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.redraw)
        store.changed.connect(self.schedule)
        self.arrived.connect(self.schedule, Qt.ConnectionType.QueuedConnection)

    @property
    def at_rest(self) -> bool:
        """Whether the picture is the final one for the present scene."""
        return self.page.settled and not self._timer.isActive()

    def schedule(self) -> None:
        """Redraw as soon as the next frame is due."""
        if not self._timer.isActive():
            self._timer.start(max(0, round(1000 * (self._last + FRAME - time.monotonic()))))

    def flush(self) -> None:
        """Redraw now if a redraw is due, so that input meets the present page."""
        if self._timer.isActive():
            self.redraw()

    def redraw(self) -> None:
        self._timer.stop()
        self._last = time.monotonic()
        scene, ratio = self._store.scene, self.devicePixelRatioF()
        self.display(scene, self.theme, ratio, self.veil, self.hover)
        self.drawn.emit()

    def focus_picture(self) -> None:
        self.flush()
        for canvas in self.canvases[:1]:
            canvas.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() in _REDRAW_ON:
            self.schedule()
        return super().event(event)
