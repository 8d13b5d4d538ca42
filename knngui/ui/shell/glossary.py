"""The glossary in the Help menu: a list of terms, which the user can search by typing.

A click on a term opens the *step* of the built-in lesson that explains it. A step is one screen of
a lesson, and the *player* is the object that shows steps.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from knngui.scene.glossary import Term, step_showing, terms_matching
from knngui.scene.lesson import number_of
from knngui.ui.controls.base import described, label
from knngui.ui.controls.keys import key_name
from knngui.ui.lesson.player import Player, built_in_lesson
from knngui.ui.theme import Theme

Key = Qt.Key
_NAME, _MEANING, _STEP = range(3)
"""The columns of the table."""
_MOVES: dict[int, int] = {Key.Key_Down: 1, Key.Key_Up: -1, Key.Key_PageDown: 8, Key.Key_PageUp: -8}
"""How many rows each key moves by while the user is typing."""


class Glossary(QDialog):
    """The dialog of terms. It closes when a term is opened, so that the step can be seen."""

    def __init__(self, window: QWidget, player: Player, theme: Theme) -> None:
        super().__init__(window)
        self._player = player
        self._theme = theme
        self._terms: list[Term] = []
        self.setWindowTitle("Glossary")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        field = QLineEdit(placeholderText="Type to find a term")
        field.textChanged.connect(self._show_matches)
        self._table = _empty_table()
        self._table.cellClicked.connect(self._open)
        self._note = label("", "note")
        column = QVBoxLayout(self)
        column.addWidget(described(field, "Find a term", "Show only the terms with these words"))
        column.addWidget(
            described(self._table, "Terms", "Click a term to open its step"), stretch=1
        )
        column.addWidget(self._note)
        self.resize(window.size() * 0.85)
        self._show_matches("")

    def _show_matches(self, typed: str) -> None:
        """Fill the table with the terms that match what was typed."""
        lesson = built_in_lesson()
        self._terms = terms_matching(typed)
        self._table.setRowCount(len(self._terms))
        for row, term in enumerate(self._terms):
            name = QTableWidgetItem(term.name)
            name.setFont(self._theme.font(size=14, bold=True))
            number = number_of(lesson, step_showing(term, lesson))
            self._table.setItem(row, _NAME, name)
            self._table.setItem(row, _MEANING, QTableWidgetItem(term.meaning))
            self._table.setItem(row, _STEP, QTableWidgetItem(f"Step {number}"))
        self._table.setCurrentCell(0, _NAME)
        if self._terms:
            self._note.setText(
                f"Click a term, or choose one with the arrows and press {key_name('Return')}, "
                "to open the step of the built-in lesson that shows it."
            )
        else:
            self._note.setText("No term has these words.")

    def _open(self, row: int) -> None:
        """Close the dialog, and go to the built-in step that shows the term in this row."""
        index = step_showing(self._terms[row], built_in_lesson())
        self.accept()
        self._player.start(built_in=True, index=index)
        if self._player.asking:  # The step opens with a question, but its answer names the term.
            self._player.forward()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let the arrows and Enter work on the table while the user types in the field."""
        key = event.key()
        row = self._table.currentRow()
        if self._terms and key in (Key.Key_Return, Key.Key_Enter):
            self._open(row)
        elif self._terms and key in _MOVES:
            last = len(self._terms) - 1
            new_row = min(max(row + _MOVES[key], 0), last)
            self._table.setCurrentCell(new_row, _NAME)
        else:
            super().keyPressEvent(event)


def _empty_table() -> QTableWidget:
    """Return a read-only table in which a click selects a whole row, and long meanings wrap."""
    table = QTableWidget(0, 3)  # The table has no rows yet, and three columns.
    table.setShowGrid(False)
    table.setTabKeyNavigation(False)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
    table.setStyleSheet("QTableView::item { padding: 6px }")
    for header in (table.horizontalHeader(), table.verticalHeader()):
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.hide()
    table.horizontalHeader().setSectionResizeMode(_MEANING, QHeaderView.ResizeMode.Stretch)
    return table
