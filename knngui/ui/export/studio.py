"""A stage that nobody sees, on which a scene is drawn to the end at an output's own size."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from knngui.model.interrupt import interruptible
from knngui.scene.scene import Scene
from knngui.ui import process
from knngui.ui.page import HINTS, Page, Veil
from knngui.ui.stage.stage import Stage
from knngui.ui.theme import Theme

PAGE = (1000, 600)
"""The least room, in logical pixels, in which a page is laid out. Larger outputs get finer."""


@dataclass(frozen=True)
class Shot:
    """How an output looks. `pulse` is told the progress now and then, and may raise to stop it."""

    size: tuple[int, int]
    theme: Theme
    veil: Veil = field(default_factory=Veil)
    pulse: Callable[[float], None] = lambda progress: None


class Studio:
    """Lays pages out in the shot's proportions; `ratio` output pixels make a logical one."""

    def __init__(self, shot: Shot, stage: Stage) -> None:
        self.shot, self.stage = shot, stage
        self.ratio = min(shot.size[0] / PAGE[0], shot.size[1] / PAGE[1])
        stage.resize(*(round(side / self.ratio) for side in shot.size))
        stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        stage.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        stage.setUpdatesEnabled(False)
        stage.show()

    def settle(self, scene: Scene, progress: float | None = None) -> Page:
        """Draw a scene, and wait until every result is final."""
        veil = Veil(self.shot.veil.covered, (*self.shot.veil.omitted, HINTS))
        while True:
            self.stage.display(scene, self.shot.theme, self.ratio, veil)
            page = self.stage.page
            self.shot.pulse((page.progress or 0.0) if progress is None else progress)
            if page.settled:
                return page
            self.stage.runner.wait(0.015)

    def off_thread(self, work: Callable[[], None]) -> None:
        """Do slow last work, such as encoding, in such a way that it can still be stopped."""
        runner = self.stage.runner
        while not runner.ask("encoding", (work, ()))[2]:  # That is, until it is final.
            self.shot.pulse(1.0)
            runner.wait(0.015)
        runner.raise_failure()

    def draw(self, painter: QPainter, vector: bool) -> None:
        """Paint the last page. Very many points take seconds, so it can be stopped."""
        pulsed = time.monotonic()

        def keep_alive() -> bool:
            nonlocal pulsed
            if time.monotonic() - pulsed > 0.1:
                self.shot.pulse(1.0)
                pulsed = time.monotonic()
            return False

        with interruptible(keep_alive):
            self.stage.draw(painter, vector)

    def image(self) -> QImage:
        """The page that was drawn last."""
        image = QImage(*self.shot.size, QImage.Format.Format_RGB32)
        image.fill(self.shot.theme.colours.paper)
        with QPainter(image) as painter:
            painter.scale(self.ratio, self.ratio)
            self.draw(painter, vector=False)
        return image


@contextmanager
def studio(shot: Shot) -> Iterator[Studio]:
    """A studio for the length of a block. With no Qt application yet, it needs no display."""
    if QApplication.instance() is None:
        # On Windows the offscreen platform finds no fonts, and there is always a display.
        QApplication(["knngui"] if os.name == "nt" else ["knngui", "-platform", "offscreen"])
    process.prepare()
    stage = Stage()
    try:
        yield Studio(shot, stage)
    finally:
        stage.runner.close()
        stage.hide()
        stage.deleteLater()
        QApplication.sendPostedEvents(stage, QEvent.Type.DeferredDelete)
