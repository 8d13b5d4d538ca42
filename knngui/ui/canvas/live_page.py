"""The page in the window, which is drawn again when the scene, the cursor or a result changes.

The *scene* is one frozen value with all data and settings, and the *store* keeps it. To *draw* is
to let a *view* (one tab of the app) turn the scene into a *page* of plots and words. Each drawing
is a *frame*. To *paint* is to turn the page into pixels. A `Throttle` keeps a least time between
two drawings or paintings, and `ui/jobs/pacing.py` explains those times.

A *job* is a slow computation, which the *runner* does in the background. The most urgent job gives
the *regions*: k-NN's answer at every pixel. A page is *settled* when all its results are final.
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
"""The events that need a new drawing. The last comes when the screen's sharpness changes."""
_MANY_CELLS = 10**7
"""With more cells, a table's *task* (its rows made ready for k-NN) takes hundreds of megabytes."""


class LivePage(PageWidget):
    """A page widget that redraws soon after any change, and does nothing while nothing changes."""

    drawn = Signal()
    """Sent after each drawing of the page."""

    def __init__(self, store: Store, parent: QWidget) -> None:
        super().__init__(parent)
        self._store = store
        self._scene = store.scene
        self.runner.drafts = True  # A window may show a quick, coarse picture before the exact one.
        self.theme = Theme()
        self.hidden_layers = HiddenLayers()
        """The parts of the page that a lesson covers or leaves out."""
        self.hover: tuple[str, float, float] | None = None
        """The name of the plot under the cursor, and the cursor's x and y in that plot's pixels."""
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
        """Brings a redraw at the time when the runner wants to be asked for its results again."""
        self._ask_again.timeout.connect(self.schedule)
        self._workers_soon = QTimer(self, singleShot=True, interval=round(1000 * BLINK))
        """Starts the worker processes, which compute for the jobs, just after the first drawing."""
        self._workers_soon.timeout.connect(self.runner.use_workers)
        store.changed.connect(self._scene_changed)
        # `arrived` is sent on a job's thread. Queued, it calls `schedule` on the window's thread.
        self.arrived.connect(self.schedule, Qt.ConnectionType.QueuedConnection)

    @property
    def at_rest(self) -> bool:
        """Whether the picture is final for the present scene. Tests and benchmarks wait for it."""
        return self.page.settled and not (self._frames.isActive() or self._aside.isActive())

    def schedule(self, regions_came: bool = False) -> None:
        """Redraw as soon as the next frame is due."""
        if not self._suspended:
            # "Crowded" means that no more regions can be started until some have come. A frame
            # that has no new regions to show then waits longer, so that few frames lack them.
            patient = self.runner.regions_crowded and not regions_came
            self._frames.soon(PATIENT_FRAME if patient else FRAME)

    def flush(self) -> None:
        """Do any waiting redraw now, so that a click or a key acts on an up-to-date page."""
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
        # A "spontaneous" event comes from the system, as when a minimised window is restored.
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
        by_drag_or_animation = self._store.gesture is not None
        # `same_data` allows small changes, such as another k or a zoom.
        results_may_stay = by_drag_or_animation or same_data(before, self._scene)
        if before.view != self._scene.view or not results_may_stay:
            self._afresh = True
            self.runner.start_afresh()
        if _drops_a_large_task(before.data, self._scene.data):
            self.runner.forget_results()  # The results of hidden views refer to the old task too.
            self._large_task_dropped = True
        self.schedule()

    def _redraw(self) -> None:
        """Draw the present scene, and set a timer if the runner wants to be asked again later."""
        scene = self._store.scene
        ratio = self.devicePixelRatioF()  # The screen's real pixels to one of Qt's pixels.
        try:
            self.display(scene, self.theme, ratio, self.hidden_layers, self.hover)
        finally:
            due = self.runner.due
            if due < math.inf:
                milliseconds = math.ceil(1000 * (due - perf_counter()))
                self._ask_again.start(max(0, milliseconds))
        self.drawn.emit()
        if self._large_task_dropped:
            # The old pages still hold the dropped task. A page and its plots refer to each other,
            # so only the garbage collector can free them, and by itself it would come too late.
            self._large_task_dropped = False
            QTimer.singleShot(0, self, lambda: gc.collect())

    def _compose(self, draw: Callable[[Source], Page]) -> Page:
        """Draw the page, waiting a moment for missing results, and make late results look pale.

        A *late* result belongs to an earlier scene, and has been shown for too long. To find what
        depends on such results, the page is drawn a second time without them.
        """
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
        """Repaint everything if the page is final or new. Otherwise repaint the pictures first.

        In a gesture (a drag or an animation), words and side plots follow less often, to save time.
        """
        if self._afresh or (self.page.settled and not self._store.mid_gesture):
            self._afresh = False
            self._pictures.stop()
            self._aside.now()
            return
        if self.runner.regions_near and self.runner.regions_started == self._regions_painted:
            # The regions on the screen are still the newest, and the next are expected soon. So
            # the painting waits a little for them.
            self._pictures.soon(PATIENT_FRAME)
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
        # There is time if no job is running, or if no leading plot has anything new to paint.
        has_time = self.page.settled or all(canvas.stale is None for canvas in leading)
        to_repaint = self.canvases if has_time else leading
        for canvas in to_repaint:
            canvas.refresh()
        self._aside.now_or_soon(ASIDE)


def _drops_a_large_task(before: DataSettings, after: DataSettings) -> bool:
    """Tell whether a change in the panel Real data replaces a task that takes much memory."""
    users_table = before.own  # This is None if the user has opened no table.
    if users_table is None or users_table.size <= _MANY_CELLS or before is after:
        return False
    parts = "table", "roles_in_use", "scaling", "cosine"  # A task is made from these settings.
    return any(getattr(before, part) != getattr(after, part) for part in parts)
