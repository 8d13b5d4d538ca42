"""Plays the present view's animation, and the bar that steers it."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QWidget

from knngui.scene.base import get, put
from knngui.scene.scene import Scene
from knngui.ui.controls.base import ControlContext, ControlWidget, described, label
from knngui.ui.controls.icons import set_icon
from knngui.ui.controls.slider import TableSlider, nearest_index
from knngui.ui.panels.view import Timeline
from knngui.ui.panels.views import view_for
from knngui.ui.state.store import Store
from knngui.ui.theme import Theme

SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1.0, "2×": 2.0, "4×": 4.0}
LONGEST_TICK = 0.1
"""Seconds. After a longer stall the animation goes on from where it was, and skips nothing."""
END_PAUSE = 0.8
"""Seconds for which a loop rests on its last frame."""


class Playback(QObject):
    """Its timer runs only while playing, and stops when the view or the scene is swapped."""

    changed = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.speed, self.loop = 1.0, False
        self._position, self._ticked = 0.0, 0.0
        self._playing: tuple[str, str] | None = None
        self._timer = QTimer(self, interval=8, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        store.jumped.connect(self.pause)

    @property
    def timeline(self) -> Timeline | None:
        return view_for(self._store.scene.view).timeline(self._store.scene)

    @property
    def playing(self) -> bool:
        return self._playing is not None

    def toggle(self) -> None:
        """Pause; or play, from the start if the end has been reached."""
        if (timeline := self.timeline) is None or self.playing:
            self.pause()
            if timeline and timeline.stops:
                self.scrub(get(self._store.scene, timeline.path))
            return
        self._playing = self._store.scene.view, timeline.path
        index = self._index(timeline)
        self._position = 0 if index == len(timeline.values) - 1 else index
        self._show(timeline, int(self._position))
        self._ticked = perf_counter()
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        self._playing = None
        self._timer.stop()
        self.changed.emit()

    def step(self, direction: int) -> None:
        """Pause, and go one frame on (1) or back (−1)."""
        if timeline := self.timeline:
            values = timeline.stops or timeline.values
            index = nearest_index(values, get(self._store.scene, timeline.path)) + direction
            self.scrub(values[min(max(index, 0), len(values) - 1)])

    def scrub(self, value: float, gesture: object = None) -> None:
        """Pause at one of the timeline's values."""
        self.pause()
        if timeline := self.timeline:
            if timeline.stops:
                value = timeline.stops[nearest_index(timeline.stops, value)]
            self._store.edit(put(self._store.scene, timeline.path, value), timeline.label, gesture)

    def advance(self, seconds: float) -> None:
        """Move on as if this much time had passed."""
        timeline = self.timeline
        if timeline is None or self._playing != (self._store.scene.view, timeline.path):
            self.pause()
            return
        last, index = len(timeline.values) - 1, self._index(timeline)
        if timeline.values[index] != timeline.values[min(int(self._position), last)]:
            self._position = index  # The user has moved it.
        rate = len(timeline.values) / timeline.seconds
        self._position += seconds * self.speed * rate
        if self.loop and self._position > last + max(1, END_PAUSE * rate):
            self._position = 0
        self._show(timeline, min(int(self._position), last))
        if self._position >= last and not self.loop:
            self.pause()

    def _tick(self) -> None:
        before, self._ticked = self._ticked, perf_counter()
        self.advance(min(self._ticked - before, LONGEST_TICK))

    def _index(self, timeline: Timeline) -> int:
        return nearest_index(timeline.values, get(self._store.scene, timeline.path))

    def _show(self, timeline: Timeline, index: int) -> None:
        scene, value = self._store.scene, timeline.values[index]
        if get(scene, timeline.path) != value:
            moved = put(scene, timeline.path, value)
            self._store.edit(moved, f"Sweep {timeline.label}", self._playing)


class PlaybackBar(QWidget):
    """Play, step, scrub, speed and loop. It is hidden in a view with no animation."""

    def __init__(self, playback: Playback, context: ControlContext) -> None:
        super().__init__()
        self._playback, self._context = playback, context
        self._choices: dict[str, ControlWidget] = {}
        self._row = QHBoxLayout(self)
        self._row.setSpacing(4)
        self._play = self._button("Play or pause", "Space", playback.toggle)
        self._back = self._button("Step back", "comma", lambda: playback.step(-1))
        self._on = self._button("Step forward", "full stop", lambda: playback.step(1))
        self._slider = described(TableSlider(), "Animation position", "Scrub through the animation")
        self._slider.chosen.connect(self._slid)
        self._value = label("", "name", wrap=False)
        self._speed = described(QComboBox(), "Speed", "How fast the animation plays")
        self._speed.addItems(list(SPEEDS))
        self._speed.setCurrentText("1×")
        self._speed.currentTextChanged.connect(self._set_speed)
        self._row.addWidget(self._slider, 1)
        self._row.addWidget(self._value)
        self._row.addWidget(self._speed)
        self._loop = self._button("Loop", "starts again at the end", self._set_loop)
        self._loop.setCheckable(True)

    def _button(self, name: str, note: str, action: Callable[[], None]) -> QPushButton:
        button = described(QPushButton(), name, f"{name} ({note})")
        button.clicked.connect(lambda: action())
        self._row.addWidget(button)
        return button

    def _slid(self, value: float, gesture: object) -> None:
        timeline, scene = self._playback.timeline, self._context.store.scene
        self._playback.scrub(value, gesture)
        if timeline and timeline.stops and gesture is None:
            before = get(scene, timeline.path)
            if value != before == get(self._context.store.scene, timeline.path):
                self._playback.step(1 if value > before else -1)  # A key must reach the next stop.

    def _set_speed(self, text: str) -> None:
        self._playback.speed = SPEEDS[text]

    def _set_loop(self) -> None:
        self._playback.loop = self._loop.isChecked()

    def display(self, scene: Scene, theme: Theme, wanted: bool) -> None:
        view = view_for(scene.view)
        timeline = view.timeline(scene)
        self.setVisible(wanted and timeline is not None)
        if timeline is None or not wanted:
            return
        if view.timeline_choice and view.key not in self._choices:
            self._choices[view.key] = view.timeline_choice.build(self._context)
            self._row.insertWidget(3, self._choices[view.key])
        for key, choice in self._choices.items():
            choice.follow(scene, theme, None if key == view.key else ())
        self._row.setContentsMargins(theme.px(12), theme.px(4), theme.px(12), theme.px(4))
        set_icon(self._play, "pause" if self._playback.playing else "play", theme)
        set_icon(self._back, "step-backward", theme)
        set_icon(self._on, "step-forward", theme)
        set_icon(self._loop, "repeat", theme)
        value = get(scene, timeline.path)
        self._slider.display(timeline.values, value)
        self._value.setMinimumWidth(theme.px(22 + 9 * (len(timeline.label) + 8)))
        self._value.setText(f" {timeline.label} = {timeline.text(value)}")
