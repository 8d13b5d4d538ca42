"""The bar over a step: its title, where a change would go, and the buttons that move on."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from knngui.scene.lesson import number_of
from knngui.scene.slides import PAGE_VIEW
from knngui.ui.canvas.headline import INDENT
from knngui.ui.controls.base import described, label
from knngui.ui.controls.icons import set_icon
from knngui.ui.controls.keys import key_name
from knngui.ui.controls.strip import Strip
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.words import TITLE_HEIGHT, Title, place_in
from knngui.ui.theme import Theme
from knngui.ui.theme.style import restyle

_PRACTICE = "Practice  ·  Beside each kind: how many you got right at the first try"


class StepHeading(QWidget):
    """Its height never changes, so neither does the picture's when a step is first changed."""

    def __init__(self, player: Player, show_outline: Callable[[], None]) -> None:
        super().__init__()
        self._player = player
        self._place, self._status = label("", "note", wrap=False), label("", "note", wrap=False)
        self._place.setAccessibleName("Step number")
        self._place.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._status.setAccessibleName("Where changes go")
        self._title = Strip("Step title")
        above, self._column = QHBoxLayout(), QVBoxLayout(self)
        above.addWidget(self._place, 1)
        above.addWidget(self._status, alignment=Qt.AlignmentFlag.AlignRight)
        self.buttons = QWidget()
        self._row, beside = QHBoxLayout(self.buttons), QHBoxLayout()
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(4)
        beside.addWidget(self._title, 1)
        beside.addWidget(self.buttons)
        self._column.addLayout(above)
        self._column.addLayout(beside)
        self._column.setSpacing(0)
        self._icons: dict[QPushButton, str] = {}
        leave, back, on = map(key_name, ("Esc", "PgUp", "PgDown"))
        add = self._add
        self._keep = add("Keep the changes", "Put them in your lesson", "", self._keep_change)
        self._keep.setText("Keep")
        add("Reset the step", "Bring the step back as it was (R)", "restore", player.reset)
        self._all = add("All controls", "Show every control", "tune", player.toggle_controls)
        self._all.setCheckable(True)
        tip = "Jump to any step (O)"
        self._outline = add("Outline", tip, "format-list-numbered", show_outline)
        self._present = add("Present from here", "Present (F5)", "presentation", player.present)
        self._leave = add(
            "Leave the lesson", f"Back to your own scene ({leave})", "close", player.leave
        )
        self._back = add("Previous step", f"Back ({back})", "chevron-left", player.back)
        self._next = add("Next step", f"Reveal, play or go on ({on})", "", player.forward)

    def _add(self, name: str, tip: str, icon: str, action: Callable[[], None]) -> QPushButton:
        button = described(QPushButton(), name, tip)
        button.clicked.connect(lambda: action())
        self._row.addWidget(button)
        if icon:
            self._icons[button] = icon
        return button

    def _keep_change(self) -> None:
        try:
            self._player.keep(filter(None, [self._player.change]))
        except ValueError as refusal:
            self._player.told.emit(str(refusal))

    def display(self, theme: Theme) -> None:
        player = self._player
        self.setVisible(player.step is not None)
        if (step := player.step) is None:
            return
        self._column.setContentsMargins(theme.px(INDENT), theme.px(3), theme.px(10), theme.px(2))
        self._place.setText(
            _PRACTICE if player.practising else place_in(player.steps, player.index)
        )
        self._outline.setVisible(player.in_lesson)
        self._title.setFixedHeight(theme.px(TITLE_HEIGHT))
        has_own_heading = step.scene.view == PAGE_VIEW
        self._title.display([] if has_own_heading else [Title(step.title)], theme, step.title)
        self._status.setText(whereabouts(player))
        for widget in (self._status, self._present, self._leave):
            widget.setVisible(not player.presenting)
        self._keep.setVisible(not player.presenting and player.change is not None)
        for button, icon in self._icons.items():
            set_icon(button, icon, theme)
        self._all.setChecked(player.all_controls)
        self._all.setEnabled(not player.holds_still)
        restyle(self._next, "role", "" if player.holds_still else "main")  # Check comes first.
        self._next.setText(_next_press(player))
        for button in (self._keep, self._next):
            button.setMinimumSize(theme.px(74), self._back.sizeHint().height())


def _next_press(player: Player) -> str:
    """What the next press does, in a word or two."""
    if player.waiting and player.step and player.step.play:
        return "Play"
    if player.asking or player.waiting:
        return "Reveal"
    if player.practising:
        return "Another"
    return "The end" if player.next_index is None else "Next"


def whereabouts(player: Player) -> str:
    """What the window shows, and so where a change goes."""
    if player.step is None:
        return "The window shows your own scene. Changing it changes no step."
    if player.practising:
        return "This is an exercise, not your own scene."
    number = number_of(player.steps, player.index)
    step = f"{'built-in' if player.built_in else 'your'} step {number}"
    if player.change:
        return f"You have changed {step}. Keep that, or reset it."
    return f"This is {step}, not your own scene."
