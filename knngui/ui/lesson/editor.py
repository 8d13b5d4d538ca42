"""The side of the window in which a lesson of one's own is put together."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QListWidget,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from knngui.scene.lesson import spliced, swapped, without
from knngui.scene.scene import Scene, Step
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.controls.base import described, label, walk
from knngui.ui.lesson.covering import with_question, with_scene
from knngui.ui.lesson.form import StepForm
from knngui.ui.lesson.heading import whereabouts
from knngui.ui.lesson.player import Player, built_in_lesson
from knngui.ui.panels.view import PLAYBACK
from knngui.ui.panels.views import view_for
from knngui.ui.state.store import Store

_USUAL_CONTROLS = ("k", "p")
_PLACES = ((0, 0, 1, 3), (0, 3, 1, 3), *((1 + n // 3, 2 * (n % 3), 1, 2) for n in range(6)))
"""Of the buttons in their grid: two wide ones, and then rows of three."""


class Editor(QWidget):
    """It stands beside the picture. Every change is an edit of the user's own scene."""

    toggled = Signal()

    def __init__(self, window: QWidget, store: Store, player: Player, page: LivePage) -> None:
        super().__init__(window)
        self._store, self._player, self._page = store, player, page
        self._typing: tuple[int, str] | None = None
        """The row and the field last edited, which serve the store as the gesture."""
        self._needs: dict[QPushButton, Callable[[], bool]] = {}
        self.setAccessibleName("Lesson editor")
        self._list = described(QListWidget(), "Steps", "Choose a step to see it and to edit it")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.itemSelectionChanged.connect(self._show_chosen)
        self._list.clicked.connect(self._show_chosen)
        self._status = label("", "note")
        self._status.setAccessibleName("What the window shows")
        self._form = StepForm()
        self._form.edited.connect(self._edited)
        self._form.refused.connect(player.told)
        self._lay_out()
        player.changed.connect(self._give_way)
        self._store.changed.connect(self._follow)
        page.drawn.connect(self._follow)
        self.hide()

    def _lay_out(self) -> None:
        def chosen() -> bool:
            return self._step is not None

        def followed() -> bool:
            return chosen() and self._row + 1 < self._list.count()

        buttons: tuple[tuple[str, str, Callable[[], object], Callable[[], bool]], ...] = (
            ("Add present view", "Add what the window shows as a step", self.add, lambda: True),
            (
                "Add built-in steps",
                "Start from the built-in lesson",
                self._add_built_in,
                lambda: True,
            ),
            ("Move up", "Show this step earlier", lambda: self._move(-1), lambda: self._row > 0),
            ("Move down", "Show this step later", lambda: self._move(1), followed),
            ("Retake", "Give this step what the window shows now", self._retake, chosen),
            ("Delete", "Remove this step", self._delete, chosen),
            ("Undo", "Take back the last change to your scene or lesson", self._undo, lambda: True),
            ("Close", "The lesson is saved with the scene", self.close, lambda: True),
        )
        grid, column = QGridLayout(), QVBoxLayout(self)
        grid.setSpacing(4)
        for index, (text, tip, action, needs) in enumerate(buttons):
            button = described(QPushButton(text), text, tip)
            button.clicked.connect(lambda _=False, action=action: action())
            grid.addWidget(button, *_PLACES[index])
            self._needs[button] = needs
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QScrollArea.Shape.NoFrame)
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolled.setWidget(self._form)
        column.setSpacing(4)
        column.addWidget(label("Your lesson, which is saved with the scene", "name"))
        column.addWidget(self._status)
        column.addWidget(self._list, 1)
        column.addLayout(grid)
        column.addWidget(scrolled, 4)

    @property
    def _row(self) -> int:
        """The chosen one, or −1. Focus alone, which makes a row current, chooses none."""
        return next((index.row() for index in self._list.selectedIndexes()), -1)

    @property
    def _step(self) -> Step | None:
        lesson = self._store.own.lesson
        return lesson[self._row] if 0 <= self._row < len(lesson) else None

    def event(self, event: QEvent) -> bool:
        """Keys that mean something here are kept from the window's own shortcuts."""
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            undo, escape = (
                event.matches(QKeySequence.StandardKey.Undo),
                event.key() == Qt.Key.Key_Escape,
            )
            if undo or escape or event.key() == Qt.Key.Key_Space:
                event.accept()
                if event.type() == QEvent.Type.KeyPress and (undo or escape):
                    (self._undo if undo else self.close)()
                return True
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self.toggled.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():
            self.toggled.emit()
            self._page.focus_picture()

    def _give_way(self) -> None:
        if self._player.presenting:
            self.hide()

    def bring_up(self) -> None:
        if self._player.presenting:
            self._player.stop_presenting()
        self.show()
        self._follow()
        self._list.setFocus()

    def add(self) -> None:
        """Add the present view after the chosen step, and ask for its title."""
        self.bring_up()
        self._store.end_gestures()
        scene = self._store.scene.but(lesson=())
        view, row = view_for(scene.view), self._next_row
        controls = [each.name for each in walk(view.controls) if each.name in _USUAL_CONTROLS]
        if view.timeline(scene):
            controls.append(PLAYBACK)
        try:
            self._player.insert(row, Step(scene, view.title, controls=tuple(controls)))
        except ValueError as refusal:
            self._player.told.emit(str(refusal))
            return
        self._follow(row)
        self._form.focus_title()

    @property
    def _next_row(self) -> int:
        return self._row + 1 if self._step else len(self._store.own.lesson)

    def _add_built_in(self) -> None:
        # Each copy needs a scene of its own, for that is how `Changes` tells steps apart.
        copies = (step.but(scene=step.scene.but()) for step in built_in_lesson())
        at = self._next_row
        self._rearrange("Add the built-in steps", lambda own: spliced(own, at, at, *copies), at)

    def _move(self, direction: int) -> None:
        first = min(self._row, self._row + direction)
        self._rearrange("Move a step", lambda own: swapped(own, first), self._row + direction)

    def _retake(self) -> None:
        row, scene = self._row, self._store.scene.but(lesson=())
        step = with_scene(self._store.own.lesson[row], scene)
        self._rearrange("Retake a step", lambda own: spliced(own, row, row + 1, step), row)
        self._show_chosen()

    def _delete(self) -> None:
        """Delete the chosen step, and choose the one after it. After the last, none is chosen."""
        self._player.leave()  # So that Undo in the window, too, brings the step back.
        row = self._row
        following = row if row + 1 < self._list.count() else -1
        self._rearrange("Delete a step", lambda own: without(own, row), following)

    def _undo(self) -> None:
        self._player.leave()
        self._store.undo()

    def _rearrange(self, text: str, change: Callable[[Scene], Scene], row: int) -> None:
        try:
            own = change(self._store.own)
        except ValueError as refusal:
            self._player.told.emit(str(refusal))
            return
        visiting = self._store.visiting
        self._player.leave()
        self._store.edit_own(own, text)
        self._follow(row)
        if visiting:
            self._show_chosen()

    def _edited(self, field: str, value: object) -> None:
        if (step := self._step) is not None:
            if self._typing != (self._row, field) or not isinstance(value, str):
                self._typing = self._row, field  # A run of keys in one field is one undo step.
            if field == "question":
                step = with_question(step, str(value))
            else:
                step = step.but(**{field: value})
            own = spliced(self._store.own, self._row, self._row + 1, step)
            self._store.edit_own(own, "Edit a step", self._typing)

    def _show_chosen(self) -> None:
        if self._step is not None and self._step is not self._player.step:
            self._player.start(built_in=False, index=self._row)

    def _follow(self, row: int | None = None) -> None:
        if not self.isVisible():
            return
        lesson, player = self._store.own.lesson, self._player
        titles = [
            f"{number}. {step.title}" + (f"  (begins “{step.chapter}”)" if step.chapter else "")
            for number, step in enumerate(lesson, 1)
        ]
        if row is None:  # While a step of this lesson is on screen, it is the chosen one.
            row = player.index if player.step and not player.built_in else self._row
        row = min(row, len(titles) - 1)
        self._status.setText(whereabouts(player))
        self._list.blockSignals(True)
        if titles != [self._list.item(index).text() for index in range(self._list.count())]:
            self._list.clear()
            self._list.addItems(titles)
        if row != self._row:
            self._list.setCurrentRow(row)
        self._list.blockSignals(False)
        step = self._step
        shown = step is not None and view_for(step.scene.view) is view_for(self._store.scene.view)
        self._form.display(step, self._page.page if shown else None)
        for button, needs in self._needs.items():
            button.setEnabled(needs())
