"""A step's words, which stand above its controls, and the buttons that move through the lesson."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from knngui.ui.controls.base import described, label
from knngui.ui.controls.icons import set_icon
from knngui.ui.controls.keys import key_name
from knngui.ui.controls.strip import Strip
from knngui.ui.lesson.player import Player, filled_in
from knngui.ui.plot.marks import Formula
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import unbroken
from knngui.ui.theme.style import restyle


class StepWords(QWidget):
    """All of it is plain text: a lesson from elsewhere can load and link nothing."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._figures: Mapping[str, str] = {}
        self._count, self._title, self._text = label("", "note"), label("", "title"), label("")
        self._formula = Strip("Step formula")
        self._column = QVBoxLayout(self)
        for name, widget in (("number", self._count), ("title", self._title), ("text", self._text)):
            widget.setAccessibleName(f"Step {name}")
            self._column.addWidget(widget)
        self._column.addWidget(self._formula)

    def display(self, theme: Theme, figures: Mapping[str, str]) -> None:
        """`figures` are those of the page on screen."""
        player = self._player
        self.setVisible(player.step is not None)
        if (step := player.step) is None:
            return
        if player.on_its_view:
            self._figures = figures
        self._column.setContentsMargins(0, 0, 0, theme.px(8))
        self._column.setSpacing(theme.px(7))
        self._count.setText(f"Step {player.index + 1} of {len(player.steps)}")
        self._title.setText(step.title)
        self._title.setVisible(bool(step.title))
        words = (step.question or "What do you expect?") if player.asking else step.text
        self._text.setText(unbroken(filled_in(words, self._figures)))
        restyle(self._text, "role", "question" if player.asking else "prose")
        self._formula.setVisible(bool(step.formula) and not player.asking)
        self._formula.setFixedHeight(theme.px(58))
        formula = Formula((0, theme.px(29)), step.formula, size=19, anchor=(0, 0.5))
        self._formula.display([formula], theme, step.formula)


class StepButtons(QWidget):
    """Says where a change would go, and serves those who have a mouse and no clicker."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._status = label("", "note")
        self._status.setAccessibleName("Where changes go")
        self._keep = described(QPushButton("Keep"), "Keep the changes", "Put them in your lesson")
        self._keep.clicked.connect(self._keep_change)
        above, self._row, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        above.addWidget(self._status, 1)
        above.addWidget(self._keep)
        column.addLayout(above)
        column.addLayout(self._row)
        column.setContentsMargins(0, 6, 0, 0)
        self._row.setSpacing(4)
        self._icons: dict[QPushButton, str] = {}
        leave, back, on = map(key_name, ("Esc", "PgUp", "PgDown"))
        self._add("Leave the lesson", f"Back to your own scene ({leave})", "close", player.leave)
        self._add("Reset the step", "Bring the step back as it was (R)", "restore", player.reset)
        self._all = self._add("All controls", "Show every control", "tune", player.toggle_controls)
        self._all.setCheckable(True)
        self._back = self._add("Previous step", f"Back ({back})", "chevron-left", player.back)
        self._next = self._add("Next step", f"Reveal, or go on ({on})", "", player.forward)
        self._next.setProperty("role", "main")
        self._row.setStretchFactor(self._next, 1)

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
        if player.step is None:
            return
        self._status.setText(whereabouts(player))
        self._status.setVisible(not player.presenting)
        self._keep.setVisible(not player.presenting and player.change is not None)
        for button, icon in self._icons.items():
            set_icon(button, icon, theme)
        self._all.setChecked(player.all_controls)
        last = player.index + 1 == len(player.steps)
        self._next.setText("Reveal" if player.asking else "The end" if last else "Next")
        self._next.setMinimumHeight(self._back.sizeHint().height())


def whereabouts(player: Player) -> str:
    """What the window shows, and so where a change goes."""
    if player.step is None:
        return "The window shows your own scene. Changing it changes no step."
    step = f"{'built-in' if player.built_in else 'your'} step {player.index + 1}"
    if player.change:
        return f"You have changed {step}. Keep that, or reset it."
    return f"This is {step}, not your own scene."
