"""The row under a marked question, in which a student answers and reads the feedback.

A question is *marked* if the app knows its answer, and so can say whether the student is right. A
*step* is one screen of a lesson, or one exercise. Its *stage* tells whether the question is still
open (`asking`). A widget's "role" chooses its look in the app's style sheet.
"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QSizePolicy, QWidget

from knngui.scene.base import MAX_NAME
from knngui.scene.scene import Step
from knngui.ui.canvas.headline import INDENT
from knngui.ui.controls.base import described, label, name_label
from knngui.ui.controls.keys import key_name
from knngui.ui.lesson.player import Player
from knngui.ui.lesson.practice import AnswerAttempts, Practice
from knngui.ui.theme import Theme
from knngui.ui.theme.style import restyle

HEIGHT = 48
FIELD_WIDTH = 130
LEAST_BUTTON_WIDTH = 44
MOST_BUTTONS = 4
"""With more classes than this, the student types the class's name."""
_HOW_TO_TYPE = "Type a number, such as 2, 1/3, 0.33 or 33%,"


class _AnswerField(QLineEdit):
    """The text field in which the student types an answer."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignore a held Enter, which would mark the answer and then skip past its solution."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and event.isAutoRepeat()):
            super().keyPressEvent(event)


class AnswerBar(QWidget):
    """A field and buttons for the student's answer, with the feedback beside them.

    The bar has room for two lines of feedback, so that a hint does not move the picture.
    """

    def __init__(self, player: Player, practice: Practice) -> None:
        super().__init__()
        self._player = player
        self._practice = practice
        self._attempt: AnswerAttempts | None = None
        """The tries that were shown last. A new object means a new question."""
        self._classes: tuple[str, ...] = ()
        """The names of the classes that could be the answer. Empty if the answer is a number."""
        tip = "A class, or a number such as 1/3, 0.33 or 33%"
        self._field = described(_AnswerField(maxLength=MAX_NAME), "Your answer", tip)
        self._field.returnPressed.connect(self._enter)
        self._check = described(QPushButton("Check"), "Check", "Mark your answer")
        self._check.clicked.connect(lambda: self._submit(self._field.text()))
        self._buttons = [described(QPushButton(), "A class", "") for _ in range(MOST_BUTTONS)]
        for index, button in enumerate(self._buttons):
            button.clicked.connect(partial(self._pick, index))
        self._feedback = label("")
        name_label(self._feedback, "Feedback")
        # The feedback takes the width that is left, so that a long text cannot widen the window.
        self._feedback.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._row = QHBoxLayout(self)
        self._row.addWidget(label("Your answer", "name", wrap=False))
        for widget in (*self._buttons, self._field, self._check):
            self._row.addWidget(widget)
        self._row.addSpacing(8)
        self._row.addWidget(self._feedback, stretch=1)
        self.hide()

    def take_focus(self) -> None:
        """Put the cursor in the field, except while presenting.

        A presenter's remote control sends keys, and those must not go into the field.
        """
        if self.isVisible() and not self._player.presenting:
            self._field.setFocus()

    def display(self, theme: Theme) -> None:
        """Show the bar for a marked question, and hide it for any other step."""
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
        """Show a button for each class that could be the answer, if there are few enough."""
        from knngui.exercises import choices  # Imported here, so that the app starts sooner.

        self._classes = tuple(choices(step))
        offered = self._classes if len(self._classes) <= MOST_BUTTONS else ()
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(offered))
        for name, button in zip(offered, self._buttons, strict=False):
            described(button, f"Answer {name}", "")
            button.setText(name.replace("&", "&&"))  # Qt takes a single "&" as a shortcut's sign.
            button.setMinimumWidth(theme.px(LEAST_BUTTON_WIDTH))
            button.setEnabled(is_open)

    def _show_feedback(self, is_open: bool) -> None:
        """Show a hint or how to answer while the question is open, and later the outcome."""
        attempt = self._practice.attempt
        enter = key_name("Return")
        if is_open:
            how = "Pick a class, or type its name" if self._classes else _HOW_TO_TYPE
            words = attempt.feedback or f"{how} and press {enter}."
            role = "refusal" if attempt.feedback else "note"
        else:
            # While practising, the step is an exercise that belongs to no lesson.
            next_press = "gives another exercise" if self._player.practising else "goes on"
            invitation = f"You can now change the picture. {key_name('PgDown')} {next_press}."
            words = f"{attempt.outcome} {invitation}".strip()
            role = "name" if attempt.is_right else ""
        self._feedback.setText(words)
        self._field.setAccessibleDescription(words)
        restyle(self._feedback, "role", role)

    def _enter(self) -> None:
        """Handle Enter: submit the answer, or go on if the question is already answered."""
        if self._player.asking:
            self._submit(self._field.text())
        else:
            self._player.forward()

    def _pick(self, index: int, *_: object) -> None:
        """Submit the class whose button was clicked. Any argument that Qt adds is ignored."""
        self._field.setText(self._classes[index])
        self._submit(self._classes[index])

    def _submit(self, answer: str) -> None:
        """Have an answer marked, and get ready for a second try if it was wrong."""
        self._practice.answer(answer)
        self.take_focus()
        if self._player.asking:
            self._field.selectAll()  # The next answer replaces this one.
