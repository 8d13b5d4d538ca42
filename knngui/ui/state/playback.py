"""Plays the present view's animation, by moving one field of the scene through a `Timeline`.

The store holds the *scene*, which is one value with all settings and data. A timeline lists the
values that one field takes, one for each frame. Its `stops`, if it has any, are the only values at
which it may pause.
"""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from knngui.scene.base import get, put
from knngui.scene.scene import Scene
from knngui.ui.state.store import Store
from knngui.ui.state.timeline import Timeline, nearest_index

LONGEST_TICK = 0.1
"""The most seconds that one tick moves on by, so that a long delay skips hardly any frames."""
END_PAUSE = 0.8
"""Seconds for which a loop rests on its last frame."""
_TICK_MILLISECONDS = 8


class Playback(QObject):
    """The player of animations, which can play, pause, step and go to any frame.

    Its timer runs only while playing, and stops when the view or the scene is swapped.
    """

    changed = Signal()
    """Sent when playing starts or stops."""

    def __init__(
        self, store: Store, timeline_of: Callable[[Scene], Timeline | None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._store = store
        self._timeline_of = timeline_of
        self.speed = 1.0
        self.loop = False
        self.until: float | None = None
        """The value at which playing stops, if that is not the timeline's last."""
        self._position = 0.0
        """The index among the timeline's values, with a fraction for the way to the next."""
        self._ticked = 0.0
        """The time of the last tick, in seconds."""
        self._playing: tuple[str, str] | None = None
        """The view and the path of the field that is being played, or None while paused."""
        self._timer = QTimer(self, interval=_TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        store.leaving.connect(self.pause)

    @property
    def timeline(self) -> Timeline | None:
        """The present view's animation, if it has one."""
        return self._timeline_of(self._store.scene)

    @property
    def playing(self) -> bool:
        """Whether an animation is running."""
        return self._playing is not None

    def toggle(self, until: float | None = None) -> None:
        """Pause if playing. Otherwise play to the end, or `until` a value.

        Playing starts over if that end has been reached already.
        """
        timeline = self.timeline
        if timeline is None or self.playing:
            self.pause()
            # Do not stay between two stops: go to the nearest one.
            if timeline and timeline.stops:
                self.scrub(get(self._store.scene, timeline.path))
            return
        self._playing = self._store.scene.view, timeline.path
        index = self._index(timeline)
        self.until = until
        # `rest` is the value at which the view opens. From there, play starts at the beginning.
        resting = until is None and timeline.values[index] == timeline.rest
        self._position = 0 if resting or index >= self._last(timeline) else index
        self._show(timeline, int(self._position))
        self._ticked = perf_counter()
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        """Stop playing. The run so far becomes one undo step, unless undo ignores its field."""
        if self.playing:
            self._playing = None
            self._timer.stop()
            self._store.end_sweep()
            self.changed.emit()

    def step(self, direction: int) -> None:
        """Pause, and go one frame on (1) or back (−1)."""
        if timeline := self.timeline:
            values = timeline.stops or timeline.values
            index = nearest_index(values, get(self._store.scene, timeline.path)) + direction
            self.scrub(values[min(max(index, 0), len(values) - 1)])

    def scrub(self, value: float, gesture: object = None) -> None:
        """Pause, and go to `value`, or to the nearest stop if the timeline has stops.

        Calls with the same `gesture`, such as one drag of the slider, make one undo step.
        """
        self.pause()
        if timeline := self.timeline:
            if timeline.stops:
                value = timeline.stops[nearest_index(timeline.stops, value)]
            self._store.edit(put(self._store.scene, timeline.path, value), timeline.label, gesture)

    def advance(self, seconds: float) -> None:
        """Move on as if this much time had passed.

        Playing pauses if the view has changed, or at the last frame unless it loops.
        """
        timeline = self.timeline
        if timeline is None or self._playing != (self._store.scene.view, timeline.path):
            self.pause()
            return
        last, index = self._last(timeline), self._index(timeline)
        if timeline.values[index] != timeline.values[min(int(self._position), last)]:
            # The user has changed the field during play. Go on from there to the very end.
            self._position = index
            self.until = None
            last = len(timeline.values) - 1
        rate = len(timeline.values) / timeline.seconds  # Values per second.
        self._position += seconds * self.speed * rate
        # A loop restarts after it has rested for `END_PAUSE` seconds, or for one frame at least.
        if self.loop and self._position > last + max(1, END_PAUSE * rate):
            self._position = 0
        self._show(timeline, min(int(self._position), last))
        if self._position >= last and not self.loop:
            self.pause()

    def _tick(self) -> None:
        """Move on by the time that has passed since the timer last fired."""
        now = perf_counter()
        seconds = now - self._ticked
        self._ticked = now
        self.advance(min(seconds, LONGEST_TICK))

    def _last(self, timeline: Timeline) -> int:
        """Return the index of the value at which playing stops."""
        values = timeline.values
        return len(values) - 1 if self.until is None else nearest_index(values, self.until)

    def _index(self, timeline: Timeline) -> int:
        """Return the index of the timeline's value that is nearest to the one in the scene."""
        return nearest_index(timeline.values, get(self._store.scene, timeline.path))

    def _show(self, timeline: Timeline, index: int) -> None:
        """Put the timeline's value at `index` into the scene, unless it is there already."""
        value = timeline.values[index]
        if get(self._store.scene, timeline.path) != value:
            # A *sweep* is one run of the animation, and all its frames make one undo step.
            self._store.sweep(timeline.path, value, f"Sweep {timeline.label}", self._playing)
