"""The page in the window, which is drawn again when the scene, the cursor or a result changes.

`ui/jobs/pacing.py` explains the waiting times, and the `Throttle` that keeps calls that far apart.
The *regions* are the picture of k-NN's answer at every pixel, and are the most urgent job. A *task*
is a table's rows made ready for k-NN.
"""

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
    """A page widget that redraws soon after any change, and does nothing while nothing changes."""

    drawn = Signal()

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self._scene = store.scene
        self.runner.drafts = True
        self.theme = Theme()
        self.hidden_layers = HiddenLayers()
        self.hover: tuple[str, float, float] | None = None
        self._suspended = False
        self._afresh = False
        """Whether the view or its data were just swapped, so that all must be repainted at once."""
        self._large_task_dropped = False
        self._frames = Throttle(self._redraw, self)
        """Paces the drawing of new pages."""
        self._pictures = Throttle(self._refresh_pictures, self)
        """Paces the repainting of the plots that the user is working in."""
        self._regions_painted: list[float] = []
        """What the runner's `regions_started` was when the pictures were last repainted."""
        self._aside = Throttle(super()._refresh, self)
        """Paces the repainting of everything, with the side plots and the words."""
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
            # While the regions are short of time, frames that bring no new regions wait longer.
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
        """Give the keyboard's focus to the main plot."""
        self.flush()
        if self.canvases:
            self.canvases[0].setFocus()

    def event(self, event: QEvent) -> bool:
        """Start work when the page is shown, and redraw when its size or its screen changes."""
        if event.type() == QEvent.Type.Show and not event.spontaneous():
            self._suspended = False
            self.runner.open()
            self.drawn.connect(self._workers_soon.start, Qt.ConnectionType.SingleShotConnection)
        if event.type() in _REDRAW_ON:
            self.schedule()
        return super().event(event)

    def _scene_changed(self) -> None:
        """Drop the results that must not be shown for the new scene, and ask for a redraw."""
        before = self._scene
        self._scene = self._store.scene
        results_may_stay = self._store.gesture is not None or same_data(before, self._scene)
        if before.view != self._scene.view or not results_may_stay:
            self._afresh = True
            self.runner.start_afresh()
        if _drops_a_large_task(before.data, self._scene.data):
            self.runner.forget_results()  # Those of hidden views hold that task too.
            self._large_task_dropped = True
        self.schedule()

    def _redraw(self) -> None:
        """Draw the present scene, and set a timer if the runner wants to be asked again later."""
        scene = self._store.scene
        ratio = self.devicePixelRatioF()
        try:
            self.display(scene, self.theme, ratio, self.hidden_layers, self.hover)
        finally:
            due = self.runner.due
            if due < math.inf:
                milliseconds = math.ceil(1000 * (due - perf_counter()))
                self._ask_again.start(max(0, milliseconds))
        self.drawn.emit()
        if self._large_task_dropped:
            # The old pages still hold that task. A page and its plots refer to each other, so
            # only the collector can free them, and by itself it would come too late.
            self._large_task_dropped = False
            QTimer.singleShot(0, self, lambda: gc.collect())

    def _compose(self, draw: Callable[[Source], Page]) -> Page:
        """Draw the page, waiting a moment for missing results, and make late results look pale."""
        deadline = perf_counter() + BLINK
        page = draw(self.runner)
        while self._lacks_a_result(page) and self.runner.wait_for_news(deadline - perf_counter()):
            page = draw(self.runner)
        if any(answer.late for answer in page.answers.values()):
            in_time = {name: answer for name, answer in page.answers.items() if not answer.late}
            mark_pending(page, draw(in_time))
        return page

    def _lacks_a_result(self, page: Page) -> bool:
        """Tell whether a new page lacks a result that was on show just now.

        For the window's very first page, any missing result counts.
        """
        if not self.page.plots:
            return bool(page.missing)
        on_show = self.page.answers.keys() - self.page.missing
        return bool(page.missing & on_show)

    def _refresh(self) -> None:
        """Repaint everything if the page is final or new. Otherwise repaint the pictures first."""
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
        """Repaint the leading plots, and the other plots too if the frame has time for them.

        The leading plots are the main one, any that can be zoomed, and the one under the cursor.
        """
        self._regions_painted = self.runner.regions_started
        others = self.canvases[1:]
        leading = self.canvases[:1]
        leading += [canvas for canvas in others if canvas.shown.camera or canvas.shown.cursor]
        has_time = self.page.settled or all(canvas.stale is None for canvas in leading)
        for canvas in self.canvases if has_time else leading:
            canvas.refresh()
        self._aside.now_or_soon(ASIDE)


def _drops_a_large_task(before: DataSettings, after: DataSettings) -> bool:
    """Tell whether a change in the panel Real data replaces a task that takes much memory."""
    if before.own is None or before.own.size <= _MANY_CELLS or before is after:
        return False
    parts = "table", "roles_in_use", "scaling", "cosine"
    return any(getattr(before, part) != getattr(after, part) for part in parts)
