"""The lesson's chapters and steps, laid over the window to jump by."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from knngui.scene.lesson import Chapter, chapters
from knngui.scene.scene import Step
from knngui.ui.controls.base import described, label
from knngui.ui.controls.keys import key_name
from knngui.ui.lesson.player import Player

Key = Qt.Key
COLUMNS, LONGEST = 3, 12
"""A chapter of more steps than that may go on in the next column."""
_STEPS = {Key.Key_Down: 1, Key.Key_PageDown: 1, Key.Key_Up: -1, Key.Key_PageUp: -1}
_CHAPTERS = {Key.Key_Right: 1, Key.Key_Left: -1}


class Outline(QScrollArea):
    """While it is open it takes every key, so that none reaches the step beneath."""

    def __init__(self, player: Player, over: QWidget) -> None:
        super().__init__(over, widgetResizable=True)
        self._player, self._over = player, over
        self._buttons: list[QPushButton] = []
        self._starts: list[int] = []
        self._chosen = 0
        self.setAccessibleName("Outline of the lesson")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.installEventFilter(self)
        over.installEventFilter(self)
        player.changed.connect(self.hide)
        self.hide()

    def bring_up(self) -> None:
        """Show the lesson that is running, or else the one that Page Down would start."""
        lesson, index = self._player.at_hand
        self._starts = [chapter.steps.start for chapter in chapters(lesson)]
        self.setWidget(self._laid_out(lesson))
        self.setGeometry(self._over.rect())
        self.show()
        self.raise_()
        self._choose(index)

    def _laid_out(self, lesson: Sequence[Step]) -> QWidget:
        body, row, self._buttons = QWidget(), QHBoxLayout(), []
        body.setProperty("role", "panel")
        columns = [QVBoxLayout() for _ in range(COLUMNS)]
        for title, steps in _pieces(lesson):
            column = columns[COLUMNS * (steps.start + steps.stop) // (2 * len(lesson))]
            column.addWidget(label(title, "question"))
            for index in steps:
                column.addWidget(self._button(index, lesson[index].title))
            column.addSpacing(10)
        for column in columns:
            column.setSpacing(0)
            column.addStretch()
            row.addLayout(column, 1)
        enter, escape = key_name("Return"), key_name("Esc")
        how = f"Click a step, or choose one with the arrows and press {enter}. {escape} goes back."
        whole = QVBoxLayout(body)
        whole.setContentsMargins(20, 12, 20, 12)
        whole.addWidget(label("Outline", "title"))
        whole.addLayout(row, 1)
        whole.addWidget(label(how, "note"))
        return body

    def _button(self, index: int, title: str) -> QPushButton:
        name = f"{index + 1}. {title}"
        button = described(QPushButton(name.replace("&", "&&")), name, title)
        button.setProperty("role", "tab")
        button.setStyleSheet("text-align: left")
        button.setCheckable(True)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.clicked.connect(partial(self._jump, index))
        button.installEventFilter(self)
        self._buttons.append(button)
        return button

    def _choose(self, index: int) -> None:
        self._chosen = min(max(index, 0), len(self._buttons) - 1)
        for place, button in enumerate(self._buttons):
            button.setChecked(place == self._chosen)
        self._buttons[self._chosen].setFocus()
        self.ensureWidgetVisible(self._buttons[self._chosen])

    def _jump(self, index: int, *_: object) -> None:
        self._player.jump(index)

    def _key(self, key: Key) -> None:
        if key in _STEPS:
            self._choose(self._chosen + _STEPS[key])
        elif key in _CHAPTERS:
            ahead = [at for at in self._starts if (at - self._chosen) * _CHAPTERS[key] > 0]
            self._choose(min(ahead, key=lambda at: abs(at - self._chosen), default=self._chosen))
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Space):
            self._jump(self._chosen)
        elif key in (Key.Key_Escape, Key.Key_O):
            self._player.changed.emit()  # The window gives the focus back to the picture.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._over:
            if event.type() == QEvent.Type.Resize:
                self.setGeometry(self._over.rect())
        elif isinstance(event, QKeyEvent):
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self._key(Key(event.key()))
            return True
        return False


def _pieces(lesson: Sequence[Step]) -> list[Chapter]:
    return [
        Chapter("" if start else title, steps[start : start + LONGEST])
        for title, steps in chapters(lesson)
        for start in range(0, len(steps), LONGEST)
    ]
