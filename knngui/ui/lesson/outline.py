"""The outline: a list of the lesson's chapters and steps, in which a click jumps to a step.

A step is one screen of a lesson. An *extra* step is optional, and the *main path* is the lesson
without those. The `Player` knows which step is on screen. A widget's "role" chooses its look in the
app's style sheet.
"""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from knngui.scene.lesson import chapters, main_path, number_of
from knngui.scene.scene import Step
from knngui.ui.controls.base import described, label
from knngui.ui.controls.keys import key_name
from knngui.ui.lesson.player import Player

Key = Qt.Key
ALL_STEPS = "Take the extra steps too"
COLUMNS = 3
_STEP_KEYS = {Key.Key_Down: 1, Key.Key_PageDown: 1, Key.Key_Up: -1, Key.Key_PageUp: -1}
_CHAPTER_KEYS = {Key.Key_Right: 1, Key.Key_Left: -1}
"""The direction in which each key moves: 1 is forward, and -1 is back."""


class _StepButton(QPushButton):
    """A button whose words end in "…" if its column is too narrow for them."""

    def __init__(self, words: str) -> None:
        # Qt takes a single "&" as the sign of a shortcut key, and shows "&&" as "&".
        super().__init__(words.replace("&", "&&"))
        self._words = words

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Shorten the words to fit the button's new width."""
        metrics = self.fontMetrics()
        text_width = metrics.size(Qt.TextFlag.TextShowMnemonic, self.text()).width()
        # The size hint is the size that the button would like: its text and the padding around it.
        padding = self.sizeHint().width() - text_width
        shown = metrics.elidedText(self._words, Qt.TextElideMode.ElideRight, self.width() - padding)
        self.setText(shown.replace("&", "&&"))


class Outline(QScrollArea):
    """The list of the lesson's steps by chapter, which covers the window.

    While it is open it takes every key, so that none reaches the step beneath.
    """

    def __init__(self, player: Player, over: QWidget) -> None:
        super().__init__(over, widgetResizable=True)
        self._player = player
        self._over = over
        self._buttons: list[QPushButton] = []
        self._chapter_starts: list[int] = []
        """The index of the first step of each chapter."""
        self._chosen = 0
        """The index of the highlighted step."""
        self._box: QCheckBox | None = None
        """The tick box for the extra steps, or None if the lesson has none."""
        self.setAccessibleName("Outline of the lesson")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # Qt now shows the events of both widgets to `eventFilter`, before it delivers them.
        self.installEventFilter(self)
        over.installEventFilter(self)
        player.changed.connect(self.hide)
        self.hide()

    def bring_up(self) -> None:
        """Show the lesson that is running, or else the one that Page Down would start."""
        lesson, index = self._player.at_hand
        self._chapter_starts = [chapter.steps.start for chapter in chapters(lesson)]
        self.setWidget(self._new_body(lesson))
        self.setGeometry(self._over.rect())
        self.show()
        self.raise_()
        self._choose(index)

    def _new_body(self, lesson: Sequence[Step]) -> QWidget:
        """Return a widget with a button for each step, shared evenly among the columns."""
        body = QWidget()
        row = QHBoxLayout()
        self._buttons = []
        body.setProperty("role", "panel")
        columns = [QVBoxLayout() for _ in range(COLUMNS)]
        for index, step in enumerate(lesson):
            # With three columns, the first third of the steps goes in the first one, and so on.
            column = columns[COLUMNS * index // len(lesson)]
            if step.chapter:  # Only the first step of a chapter has its title.
                if column.count():
                    column.addSpacing(10)
                column.addWidget(label(step.chapter, "question"))
            column.addWidget(self._button(lesson, index))
        for column in columns:
            column.setSpacing(0)
            column.addStretch()
            row.addLayout(column, stretch=1)
        enter = key_name("Return")
        escape = key_name("Esc")
        how = f"Click a step, or choose one with the arrows and press {enter}. {escape} goes back."
        whole = QVBoxLayout(body)
        whole.setContentsMargins(20, 12, 20, 12)
        top = QHBoxLayout()
        top.addWidget(label("Outline", "title"), stretch=1)
        whole.addLayout(top)
        self._box = None
        if len(main_path(lesson)) < len(lesson):
            self._box = self._all_steps_box()
            top.addWidget(label("The small, grey steps are extras.   ", "note", wrap=False))
            top.addWidget(self._box)
        whole.addLayout(row, stretch=1)
        whole.addWidget(label(how, "note"))
        return body

    def _all_steps_box(self) -> QCheckBox:
        """Return the tick box that makes Page Down stop at the extra steps too."""
        tip = f"Let {key_name('PgDown')} and the clicker stop at every step (E)"
        box = described(QCheckBox(f"{ALL_STEPS} (E)"), ALL_STEPS, tip)
        box.setChecked(self._player.all_steps)
        box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        box.toggled.connect(self._toggle_all_steps)
        return box

    def _toggle_all_steps(self) -> None:
        """Switch the extra steps on or off, and keep the outline open."""
        self._player.toggle_all_steps()
        # The player has sent `changed`, which always hides the outline.
        self.show()
        self._choose(self._chosen)

    def _button(self, lesson: Sequence[Step], index: int) -> QPushButton:
        """Make the button that jumps to a step, and add it to the list of buttons."""
        title = lesson[index].title
        number = number_of(lesson, index)
        is_extra = index not in main_path(lesson)
        name = f"{number} Extra: {title}" if is_extra else f"{number}. {title}"
        words = f"{number}  {title}" if is_extra else name
        button = described(_StepButton(words), name, tip=title)
        button.setProperty("role", "tab")
        button.setProperty("extra", is_extra)
        button.setStyleSheet("text-align: left")
        button.setCheckable(True)
        # The column decides the button's width, however long the title is.
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.clicked.connect(partial(self._jump, index))
        button.installEventFilter(self)
        self._buttons.append(button)
        return button

    def _choose(self, index: int) -> None:
        """Highlight a step's button and scroll to it, without going to that step."""
        self._chosen = min(max(index, 0), len(self._buttons) - 1)
        for place, button in enumerate(self._buttons):
            button.setChecked(place == self._chosen)
        self._buttons[self._chosen].setFocus()
        self.ensureWidgetVisible(self._buttons[self._chosen])

    def _jump(self, index: int, *_: object) -> None:
        """Go to a step. Qt's `clicked` may add an argument, which is ignored."""
        self._player.jump(index)

    def _handle_key(self, key: Key) -> None:
        """Move the highlight, jump to a step, or close the outline, as a key asks."""
        if key in _STEP_KEYS:
            self._choose(self._chosen + _STEP_KEYS[key])
        elif key in _CHAPTER_KEYS:
            self._choose(self._next_chapter_start(_CHAPTER_KEYS[key]))
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Space):
            self._jump(self._chosen)
        elif key == Key.Key_E and self._box:
            self._box.toggle()
        elif key in (Key.Key_Escape, Key.Key_O):
            # This signal hides the outline, and makes the window give the focus to the picture.
            self._player.changed.emit()

    def _next_chapter_start(self, direction: int) -> int:
        """Return the nearest start of a chapter in a direction, or else the chosen step."""
        if direction > 0:
            later = [start for start in self._chapter_starts if start > self._chosen]
            return min(later, default=self._chosen)
        earlier = [start for start in self._chapter_starts if start < self._chosen]
        return max(earlier, default=self._chosen)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep the outline as large as the widget that it covers, and take every key.

        Qt calls this before an event reaches the `watched` widget. True stops the event here.
        """
        if watched is self._over:
            if event.type() == QEvent.Type.Resize:
                self.setGeometry(self._over.rect())
        elif isinstance(event, QKeyEvent):
            event.accept()  # Accepting a key also keeps it from the window's shortcuts.
            if event.type() == QEvent.Type.KeyPress:
                self._handle_key(Key(event.key()))
            return True
        return False
