"""Counts the frames that a real window paints while a timer plays the user.

Run under a display, such as `xvfb-run -s "-screen 0 3000x1900x24"`.
"""

import math
import time
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from knngui.scene.base import put
from knngui.ui import MainWindow
from knngui.ui.canvas.canvas import Canvas
from knngui.ui.jobs.same import same
from knngui.ui.plot.page import Plot
from tests.ui.user import LEFT, User

PROJECTOR, LAPTOP = (1920, 1080), (1440, 860)
MOUSE_PERIOD = 8
"""Milliseconds between two reports of an ordinary mouse."""


class Rate(NamedTuple):
    frames: float
    """Painted frames a second that showed something new."""
    longest_wait: float
    """The most milliseconds for which input had to wait."""


def open_window() -> User:
    """A window at rest: 1920×1080, or 1440×860 on a screen at scale 2."""
    if QApplication.instance() is None:
        QApplication([])
    window = MainWindow()
    window.resize(*(LAPTOP if window.devicePixelRatioF() > 1 else PROJECTOR))
    window.show()
    window.activateWindow()  # Without a window manager, nothing else does.
    assert QTest.qWaitForWindowActive(window)
    user = User(window)
    user.settle()
    idle(0.5)
    return user


def idle(seconds: float) -> None:
    """Run the event loop as the app does."""
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


class NewFrames(QObject):
    """Counts the paints of a canvas in which `news` is neither None nor what it was before."""

    def __init__(self, canvas: Canvas, news: Callable[[Plot], object]) -> None:
        super().__init__()
        self.canvas, self.news = canvas, news
        self.last, self.count = news(canvas.shown), 0
        canvas.viewport().installEventFilter(self)

    def stop(self) -> int:
        """Stop counting, and give the count."""
        self.canvas.viewport().removeEventFilter(self)
        return self.count

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            now = self.news(self.canvas.shown)
            if now is not None and not same(now, self.last):
                self.last, self.count = now, self.count + 1
        return False


def frame_rate(
    user: User,
    act: Callable[[float], None],
    news: Callable[[Plot], object] = lambda plot: plot.marks,
    seconds: float = 2.0,
    on: str | None = None,
) -> Rate:
    """Call `act(time)` as often as a mouse reports, and watch the main plot or that called `on`.

    A frame counts if `news` gives something other than None, and other than for the last one.
    """
    if not user.window.playback.playing:  # An animation in a loop never settles.
        user.settle()
    counter = NewFrames(user.canvas(on), news)
    ticks = [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        act(ticks[-1] - ticks[0])

    timer = QTimer(interval=MOUSE_PERIOD, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    idle(seconds)
    timer.stop()
    gaps = (later - earlier for earlier, later in pairwise(ticks))
    return Rate(counter.stop() / (time.perf_counter() - ticks[0]), 1000 * max(gaps))


def drag_rate(
    user: User,
    start: tuple[float, float],
    news: Callable[[Plot], object] = lambda plot: plot.marks,
    button: Qt.MouseButton = LEFT,
    radius: float = 60,
    seconds: float = 2.0,
) -> Rate:
    """Press at a place on the main plot, and drag in circles of `radius` pixels."""
    origin, viewport = user.position(start), user.canvas().viewport()

    def act(elapsed: float) -> None:
        at = origin + QPointF(math.cos(5 * elapsed) - 1, math.sin(5 * elapsed)) * radius
        user.send(viewport, QEvent.Type.MouseMove, at, held=button)

    user.send(viewport, QEvent.Type.MouseButtonPress, origin, button, button)
    rate = frame_rate(user, act, news, seconds)
    user.send(viewport, QEvent.Type.MouseButtonRelease, origin, button)
    return rate


def play_rate(user: User, news: Callable[[Plot], object] = lambda plot: plot.marks) -> Rate:
    """Play the view's animation in a loop, at a speed that offers 125 new frames a second."""
    playback = user.window.playback
    timeline = playback.timeline
    playback.loop = True
    playback.speed = 1000 / MOUSE_PERIOD * timeline.seconds / len(timeline.values)
    playback.scrub(timeline.values[0])
    user.settle()
    playback.toggle()
    rate = frame_rate(user, lambda _: None, news, 0.97 * len(timeline.values) * MOUSE_PERIOD / 1000)
    playback.pause()
    return rate


def with_fields(scene, panel, fields):
    """The scene with some of a panel's settings changed. `rule__k` stands for `rule.k`."""
    for name, value in fields.items():
        scene = put(scene, f"{panel}.{name.replace('__', '.')}", value)
    return scene
