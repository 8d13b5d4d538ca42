"""The row under a marked question, in which a student answers and reads how that went."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QSizePolicy, QWidget

from knngui.scene.base import MAX_NAME
from knngui.scene.scene import Step
from knngui.ui.canvas.headline import INDENT
from knngui.ui.controls.base import described, label
from knngui.ui.controls.keys import key_name
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.practice import AnswerAttempts, Practice
from knngui.ui.theme import Theme
from knngui.ui.theme.style import restyle

HEIGHT, FIELD_WIDTH, LEAST_BUTTON_WIDTH = 48, 130, 44
MOST_BUTTONS = 4
"""With more classes than this, the student types the class's name."""
_HOW_TO_TYPE = "Type a number, such as 2, 1/3, 0.33 or 33%,"


class _AnswerField(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore a held Enter, which would mark the answer and then skip its working."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and event.isAutoRepeat()):
            super().keyPressEvent(event)


class AnswerBar(QWidget):
    """The bar has room for two lines of feedback, so that a hint does not move the picture."""

    def __init__(self, player: Player, practice: Practice) -> None:
        super().__init__()
        self._player, self._practice = player, practice
        self._attempt: AnswerAttempts | None = None
        self._classes: tuple[str, ...] = ()
        tip = "A class, or a number such as 1/3, 0.33 or 33%"
        self._field = described(_AnswerField(maxLength=MAX_NAME), "Your answer", tip)
        self._field.returnPressed.connect(self._enter)
        self._check = described(QPushButton("Check"), "Check", "Mark your answer")
        self._check.clicked.connect(lambda: self._submit(self._field.text()))
        self._buttons = [described(QPushButton(), "A class", "") for _ in range(MOST_BUTTONS)]
        for index, button in enumerate(self._buttons):
            button.clicked.connect(partial(self._pick, index))
        self._feedback = label("")
        self._feedback.setAccessibleName("Feedback")
        self._feedback.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._row = QHBoxLayout(self)
        self._row.addWidget(label("Your answer", "name", wrap=False))
        for widget in (*self._buttons, self._field, self._check):
            self._row.addWidget(widget)
        self._row.addSpacing(8)
        self._row.addWidget(self._feedback, 1)
        self.hide()

    def take_focus(self) -> None:
        """Get ready for typing. In the hall, the keys stay with the picture and the clicker."""
        if self.isVisible() and not self._player.presenting:
            self._field.setFocus()

    def display(self, theme: Theme) -> None:
        stage = self._player.stage
        self.setVisible(stage is not None and stage.step.is_marked)
        if stage is None or self.isHidden():
            return
        if self._attempt is not self._practice.attempt:
            self._attempt = self._practice.attempt
            self._field.clear()
        self.setMinimumHeight(theme.px(HEIGHT))
        self._row.setContentsMargins(theme.px(INDENT), 0, theme.px(10), 0)
        self._field.setFixedWidth(theme.px(FIELD_WIDTH))
        self._field.setReadOnly(not stage.asking)
        self._check.setEnabled(stage.asking)
        restyle(self._check, "role", "main" if stage.asking else "")
        self._show_classes(stage.step, stage.asking, theme)
        self._show_feedback(stage.asking)

    def _show_classes(self, step: Step, is_open: bool, theme: Theme) -> None:
        from knngui.exercises import choices  # The first picture should not wait for it.

        self._classes = tuple(choices(step))
        offered = self._classes if len(self._classes) <= MOST_BUTTONS else ()
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(offered))
        for name, button in zip(offered, self._buttons, strict=False):
            described(button, f"Answer {name}", "")
            button.setText(name.replace("&", "&&"))
            button.setMinimumWidth(theme.px(LEAST_BUTTON_WIDTH))
            button.setEnabled(is_open)

    def _show_feedback(self, is_open: bool) -> None:
        attempt, enter = self._practice.attempt, key_name("Return")
        if is_open:
            how = "Pick a class, or type its name" if self._classes else _HOW_TO_TYPE
            words = attempt.feedback or f"{how} and press {enter}."
            role = "refusal" if attempt.feedback else "note"
        else:
            onward = "gives another exercise" if self._player.practising else "goes on"
            invitation = f"You can now change the picture. {key_name('PgDown')} {onward}."
            words = f"{attempt.outcome} {invitation}".strip()
            role = "name" if attempt.is_right else ""
        self._feedback.setText(words)
        self._field.setAccessibleDescription(words)
        restyle(self._feedback, "role", role)

    def _enter(self) -> None:
        if self._player.asking:
            self._submit(self._field.text())
        else:
            self._player.forward()

    def _pick(self, index: int, *_: object) -> None:
        self._field.setText(self._classes[index])
        self._submit(self._classes[index])

    def _submit(self, answer: str) -> None:
        self._practice.answer(answer)
        self.take_focus()
        if self._player.asking:
            self._field.selectAll()  # The next answer replaces this one.
