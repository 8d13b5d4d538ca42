"""The bar that plays, pauses and steps an animation.

The *scene* holds all data and settings, and names the *view* (the tab) on show. A view's *timeline*
is its animation: one field of the scene, at a `path`, runs through a list of values. If the
timeline has *stops*, it can be paused only at those values.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QWidget

from knngui.scene.base import get
from knngui.scene.scene import Scene
from knngui.ui.controls.base import ControlContext, ControlWidget, described, label
from knngui.ui.controls.icons import set_icon
from knngui.ui.controls.slider import TableSlider
from knngui.ui.panels.views import view_for
from knngui.ui.state.playback import Playback
from knngui.ui.theme import Theme

SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1.0, "2×": 2.0, "4×": 4.0}
_PLACE_OF_CHOICE = 3
"""A view's choice of what to animate stands after the three buttons that play and step."""


class PlaybackBar(QWidget):
    """The row of buttons that play, step and loop an animation, with its slider and speed.

    It is hidden in a view with no animation.
    """

    def __init__(self, playback: Playback, context: ControlContext) -> None:
        super().__init__()
        self._playback = playback
        self._context = context
        self._choices: dict[str, ControlWidget] = {}
        """The control that chooses what to animate, by view. Only some views have one."""
        self._row = QHBoxLayout(self)
        self._row.setSpacing(4)
        self._play = self._button("Play or pause", "Space", playback.toggle)
        self._back = self._button("Step back", "comma", lambda: playback.step(-1))
        self._forward = self._button("Step forward", "full stop", lambda: playback.step(1))
        self._slider = described(TableSlider(), "Animation position", "Scrub through the animation")
        self._slider.chosen.connect(self._slid)
        self._value = label("", "name", wrap=False)
        self._speed = described(QComboBox(), "Speed", "How fast the animation plays")
        self._speed.addItems(list(SPEEDS))
        self._speed.setCurrentText("1×")
        self._speed.currentTextChanged.connect(self._set_speed)
        self._row.addWidget(self._slider, stretch=1)
        self._row.addWidget(self._value)
        self._row.addWidget(self._speed)
        self._loop = self._button("Loop", "starts again at the end", self._set_loop)
        self._loop.setCheckable(True)

    def _button(self, name: str, note: str, action: Callable[[], None]) -> QPushButton:
        """Add a button to the row. Its tooltip gives `note` in brackets after the name."""
        button = described(QPushButton(), name, f"{name} ({note})")
        button.clicked.connect(lambda: action())  # The lambda drops Qt's argument `checked`.
        self._row.addWidget(button)
        return button

    def _slid(self, value: float, gesture: object) -> None:
        """Move the animation to the slider's value.

        `gesture` is an object that stands for one drag of the slider, so that the drag makes one
        undo step. It is None if a key moved the slider.
        """
        timeline = self._playback.timeline
        scene = self._context.store.scene
        self._playback.scrub(value, gesture)
        if timeline and timeline.stops and gesture is None:
            before = get(scene, timeline.path)
            after = get(self._context.store.scene, timeline.path)
            if value != before and after == before:
                # The animation snapped back to the same stop, but a key must reach the next one.
                self._playback.step(1 if value > before else -1)

    def _set_speed(self, text: str) -> None:
        self._playback.speed = SPEEDS[text]

    def _set_loop(self) -> None:
        self._playback.loop = self._loop.isChecked()

    def display(self, scene: Scene, theme: Theme, wanted: bool) -> None:
        """Show the state of the view's animation, or hide the bar if it is not `wanted`."""
        view = view_for(scene.view)
        timeline = view.timeline(scene)
        self.setVisible(wanted and timeline is not None)
        if timeline is None or not wanted:
            return
        # A view with several animations has a control to choose one. It is built when first shown.
        if view.timeline_choice and view.key not in self._choices:
            self._choices[view.key] = view.timeline_choice.build(self._context)
            self._row.insertWidget(_PLACE_OF_CHOICE, self._choices[view.key])
        for key, choice in self._choices.items():
            if key == view.key:
                choice.follow(scene, theme)
            else:
                choice.hide()
        self._row.setContentsMargins(theme.px(12), theme.px(4), theme.px(12), theme.px(4))
        set_icon(self._play, "pause" if self._playback.playing else "play", theme)
        set_icon(self._back, "step-backward", theme)
        set_icon(self._forward, "step-forward", theme)
        set_icon(self._loop, "repeat", theme)
        value = get(scene, timeline.path)
        self._slider.display(timeline.values, value, timeline.text)
        # The slider must keep its size while the value changes. So keep room for a margin of 22
        # pixels, the label and 8 more characters, at 9 pixels each.
        self._value.setMinimumWidth(theme.px(22 + 9 * (len(timeline.label) + 8)))
        self._value.setText(f" {timeline.label} = {timeline.text(value)}")
