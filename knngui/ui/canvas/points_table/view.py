"""The grid of cells in which points are typed.

The grid changes nothing itself. It sends a signal for each thing that the user asks for, and
`widget.py` makes the edit.

The last row is empty, and typing there adds a point. A *field* is a column that can be typed in.
In Qt's words, the *model* holds the cells, an *editor* is the text box that opens over a cell, and
a *delegate* is the object that makes editors.
"""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from knngui.ui.canvas.points_table.model import Index
from knngui.ui.controls.base import described

Key = Qt.Key
EndEditHint = QAbstractItemDelegate.EndEditHint
Modifier = Qt.KeyboardModifier

_DELETE_KEYS = (Key.Key_Delete, Key.Key_Backspace)
_NEXT_CELL_KEYS = (Key.Key_Return, Key.Key_Enter, Key.Key_Tab)
_FIRST_FIELD = 1
"""The first column that can be typed in. Column 0 holds the point's number."""


class _CellEditors(QStyledItemDelegate):
    """The delegate that opens an editor over a cell."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        """Make an editor that knows its cell, and has a name for screen readers."""
        title = index.model().headerData(
            index.column(), Qt.Orientation.Horizontal, Qt.ItemDataRole.AccessibleTextRole
        )
        editor = described(QLineEdit(parent), f"Cell: {title}", tip="")
        editor.setProperty("row", index.row())
        editor.setProperty("column", index.column())
        return editor

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        """Fit the editor to its cell. For a new point, it is wide enough for the whole row."""
        rect = option.rect
        viewport = editor.parentWidget()
        in_last_row = index.row() == index.model().rowCount() - 1
        if viewport and in_last_row and index.column() == _FIRST_FIELD:
            rect.setRight(viewport.width() - 1)
        editor.setGeometry(rect)


class PointsTableView(QTableView):
    """A table in which typing replaces a cell, and Enter or Tab goes on to the next cell."""

    typed = Signal(int, int, str, bool)
    """Sent with a cell's row, column and new text, and whether to go on to the next cell."""
    row_pressed = Signal(int)
    """Sent on a plain click, before the row is selected."""
    key_coming = Signal()
    """Sent before a key is acted on, so that the rows can be brought up to date."""
    deleted = Signal()
    pasted = Signal()
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._entered: tuple[int, int, str] | None = None
        """The row, the column and the text of the editor that is about to close."""
        self.setItemDelegate(_CellEditors(self))
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A click on a selected cell (`SelectedClicked`) is left out. Qt would open the editor after
        # a delay and select what was typed meanwhile, so that the next key would replace it.
        trigger = self.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.verticalHeader().hide()
        for header in self.verticalHeader(), self.horizontalHeader():
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setHighlightSections(False)

    @property
    def editing(self) -> bool:
        """Whether a cell's editor is open."""
        return self.state() == self.State.EditingState

    def commitData(self, editor: QWidget) -> None:
        """Keep the typed text, which `closeEditor` sends. Qt calls this when typing has ended.

        Sending the text now could add a row, and a new row would close the editor too early.
        """
        if isinstance(editor, QLineEdit):
            self._entered = editor.property("row"), editor.property("column"), editor.text()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Close the editor, and then send the text that `commitData` kept."""
        # `hint` says how typing ended. Qt does not get it, since `widget.py` picks the next cell.
        super().closeEditor(editor, EndEditHint.NoHint)
        entered = self._entered
        self._entered = None
        if entered:
            row, column, text = entered
            by_tab_or_enter = hint in (EndEditHint.EditNextItem, EndEditHint.SubmitModelCache)
            self.typed.emit(row, column, text, by_tab_or_enter)

    def event(self, event: QEvent) -> bool:
        """Keep typed characters and Paste for the table, so that no shortcut takes them.

        Qt sends `ShortcutOverride` before it runs a shortcut. Accepting that event claims the key.
        """
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            commands = Modifier.ControlModifier | Modifier.MetaModifier | Modifier.AltModifier
            is_a_character = bool(event.text()) and not event.modifiers() & commands
            if is_a_character or event.matches(QKeySequence.StandardKey.Paste):
                event.accept()  # Otherwise a digit, for example, would choose a class.
                return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Send `row_pressed` for a left click with no key held, and then select as usual."""
        if event.button() == Qt.MouseButton.LeftButton and event.modifiers() == Modifier.NoModifier:
            row = self.rowAt(round(event.position().y()))
            if row >= 0:
                self.row_pressed.emit(row)
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Turn Paste, Delete, Esc, Enter and Tab into signals, unless a cell is being edited."""
        if not self.editing:
            self.key_coming.emit()
        cell = self.currentIndex()
        if self.editing:
            super().keyPressEvent(event)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit()
        elif event.key() in _DELETE_KEYS:
            self.deleted.emit()
        elif event.key() == Key.Key_Escape:
            self.escaped.emit()
        elif event.key() == Key.Key_Tab and cell.row() in (-1, self.model().rowCount() - 1):
            event.ignore()  # From the empty row, or with no current row (-1), Tab leaves the table.
        elif event.key() in _NEXT_CELL_KEYS:
            go_to_next_cell = True
            self.typed.emit(cell.row(), cell.column(), "", go_to_next_cell)
        else:
            if event.text().strip():
                self._begin_new_row(cell)
            super().keyPressEvent(event)

    def _begin_new_row(self, cell: Index) -> None:
        """Go to the first field, if the user types in a cell of the last row that is not a field.

        In this way, typing in the last row always adds a point.
        """
        model = self.model()
        editable = model.flags(cell) & Qt.ItemFlag.ItemIsEditable
        if cell.row() == model.rowCount() - 1 and not editable:
            self.setCurrentIndex(model.index(cell.row(), _FIRST_FIELD))
