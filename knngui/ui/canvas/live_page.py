"""The page in the window, which follows the store and the cursor at the pace of `jobs.pacing`."""

import gc
import math
from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from knngui.scene.data import DataSettings
from knngui.ui.canvas.page_widget import PageWidget
from knngui.ui.canvas.pending import mark_pending, same_data
from knngui.ui.jobs.pacing import ASIDE, BLINK, FRAME, PATIENT_FRAME, Throttle
from knngui.ui.plot.page import HiddenLayers, Page, Source
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme

_REDRAW_ON = (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.DevicePixelRatioChange)
_MANY_CELLS = 10**7
"""The task of a table with more cells than this takes hundreds of megabytes."""


class LivePage(PageWidget):
    """Redraws soon after any change, and does nothing at all while nothing changes."""

    drawn = Signal()

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store, self._scene = store, store.scene
        self.runner.drafts = True
        self.theme = Theme()
        self.hidden_layers = HiddenLayers()
        self.hover: tuple[str, float, float] | None = None
        self._suspended = self._afresh = self._large_task_dropped = False
        self._frames = Throttle(self._redraw, self)
        self._pictures = Throttle(self._refresh_pictures, self)
        self._regions_painted: list[float] = []
        self._aside = Throttle(super()._refresh, self)
        self._ask_again = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._ask_again.timeout.connect(self.schedule)
        self._workers_soon = QTimer(self, singleShot=True, interval=round(1000 * BLINK))
        self._workers_soon.timeout.connect(self.runner.use_workers)
        store.changed.connect(self._scene_changed)
        self.arrived.connect(self.schedule, Qt.ConnectionType.QueuedConnection)

    @property
    def at_rest(self) -> bool:
        """Whether the picture is the final one for the present scene."""
        return self.page.settled and not (self._frames.isActive() or self._aside.isActive())

    def schedule(self, regions_came: bool = False) -> None:
        """Redraw as soon as the next frame is due."""
        if not self._suspended:
            patient = self.runner.regions_crowded and not regions_came
            self._frames.soon(PATIENT_FRAME if patient else FRAME)

    def flush(self) -> None:
        """Redraw now if a redraw is due, so that input meets the present page."""
        if self._frames.isActive():
            self._frames.now()
        if self._aside.isActive() and self.page.settled:
            self._aside.now()

    def suspend(self) -> None:
        """End all work, with its threads and processes, until the page is shown again."""
        self._suspended = True
        self._frames.stop()
        self._pictures.stop()
        self._workers_soon.stop()
        self.runner.close()

    def focus_picture(self) -> None:
        self.flush()
        for canvas in self.canvases[:1]:
            canvas.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and not event.spontaneous():
            self._suspended = False
            self.runner.open()
            self.drawn.connect(self._workers_soon.start, Qt.ConnectionType.SingleShotConnection)
        if event.type() in _REDRAW_ON:
            self.schedule()
        return super().event(event)

    def _scene_changed(self) -> None:
        before, self._scene = self._scene, self._store.scene
        steered = self._store.gesture is not None or same_data(before, self._scene)
        if before.view != self._scene.view or not steered:
            self._afresh = True
            self.runner.start_afresh()
        if _drops_a_large_task(before.data, self._scene.data):
            self.runner.forget_results()  # Those of hidden views hold that task too.
            self._large_task_dropped = True
        self.schedule()

    def _redraw(self) -> None:
        scene, ratio = self._store.scene, self.devicePixelRatioF()
        try:
            self.display(scene, self.theme, ratio, self.hidden_layers, self.hover)
        finally:
            if (due := self.runner.due) < math.inf:
                self._ask_again.start(max(0, math.ceil(1000 * (due - perf_counter()))))
        self.drawn.emit()
        if self._large_task_dropped:
            # The old pages still hold that task. A page and its plots refer to each other, so
            # only the collector can free them, and by itself it would come too late.
            self._large_task_dropped = False
            QTimer.singleShot(0, self, lambda: gc.collect())

    def _compose(self, draw: Callable[[Source], Page]) -> Page:
        deadline = perf_counter() + BLINK
        page = draw(self.runner)
        while self._has_gap(page) and self.runner.wait_for_news(deadline - perf_counter()):
            page = draw(self.runner)
        if any(answer.late for answer in page.answers.values()):
            prompt = {name: answer for name, answer in page.answers.items() if not answer.late}
            mark_pending(page, draw(prompt))
        return page

    def _has_gap(self, page: Page) -> bool:
        """Whether a result is missing that was on show just now, or that the window opens on."""
        shown = self.page.answers.keys() - self.page.missing
        return bool(page.missing & shown if self.page.plots else page.missing)

    def _refresh(self) -> None:
        if self._afresh or (self.page.settled and not self._store.mid_gesture):
            self._afresh = False
            self._pictures.stop()
            self._aside.now()
            return
        if self.runner.regions_near and self.runner.regions_started == self._regions_painted:
            self._pictures.soon(PATIENT_FRAME)  # This frame has only started the next regions.
        else:
            self._pictures.now()

    def _refresh_pictures(self) -> None:
        """Repaint the leading plots, and the side plots too if the frame has time for them."""
        self._regions_painted = self.runner.regions_started
        others = self.canvases[1:]
        leading = self.canvases[:1] + [c for c in others if c.shown.camera or c.shown.cursor]
        has_time = self.page.settled or all(canvas.stale is None for canvas in leading)
        for canvas in self.canvases if has_time else leading:
            canvas.refresh()
        self._aside.now_or_soon(ASIDE)


def _drops_a_large_task(before: DataSettings, after: DataSettings) -> bool:
    """Whether a change in Real data replaces a task that takes much memory."""
    if before.own is None or before.own.size <= _MANY_CELLS or before is after:
        return False
    parts = "table", "roles_in_use", "scaling", "cosine"
    return any(getattr(before, part) != getattr(after, part) for part in parts)
