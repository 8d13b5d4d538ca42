"""The table in which points are typed. It changes nothing itself, but tells what was asked."""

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

Key, Hint, Modifier = Qt.Key, QAbstractItemDelegate.EndEditHint, Qt.KeyboardModifier
_DELETE, _ONWARD = (Key.Key_Delete, Key.Key_Backspace), (Key.Key_Return, Key.Key_Enter, Key.Key_Tab)


class _Cells(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        title = index.model().headerData(
            index.column(), Qt.Orientation.Horizontal, Qt.ItemDataRole.AccessibleTextRole
        )
        editor = described(QLineEdit(parent), f"Cell: {title}", "")
        editor.setProperty("row", index.row())
        editor.setProperty("column", index.column())
        return editor

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        """A new row's first cell takes all of it, so it is as wide."""
        rect, room = option.rect, editor.parentWidget()
        if room and (index.row(), index.column()) == (index.model().rowCount() - 1, 1):
            rect.setRight(room.width() - 1)
        editor.setGeometry(rect)


class PointsTableView(QTableView):
    """Typing replaces a cell, and Enter or Tab goes on to the next."""

    typed = Signal(int, int, str, bool)
    """A cell's row, column and new text, and whether to go on."""
    row_pressed = Signal(int)
    """By a plain click, and before the row is selected."""
    key_coming = Signal()
    """Before a key is acted on, so that the rows can be brought up to date."""
    deleted = Signal()
    pasted = Signal()
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._entered: tuple[int, int, str] | None = None
        self.setItemDelegate(_Cells(self))
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Not `SelectedClicked`: it edits after a delay, and then selects what was typed meanwhile.
        trigger = self.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.verticalHeader().hide()
        for header in self.verticalHeader(), self.horizontalHeader():
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setHighlightSections(False)

    @property
    def editing(self) -> bool:
        return self.state() == self.State.EditingState

    def commitData(self, editor: QWidget) -> None:
        """The text waits until its editor has closed, since a new row would close it too."""
        if isinstance(editor, QLineEdit):
            self._entered = editor.property("row"), editor.property("column"), editor.text()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, Hint.NoHint)
        entered, self._entered = self._entered, None
        if entered:
            self.typed.emit(*entered, hint in (Hint.EditNextItem, Hint.SubmitModelCache))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            command = event.modifiers() & (Modifier.ControlModifier | Modifier.MetaModifier)
            letter = event.text() and not (command or event.modifiers() & Modifier.AltModifier)
            if letter or event.matches(QKeySequence.StandardKey.Paste):
                event.accept()  # Here a digit is a digit, and does not choose a class.
                return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        plain = (event.button(), event.modifiers()) == (
            Qt.MouseButton.LeftButton,
            Modifier.NoModifier,
        )
        if plain and (row := self.rowAt(round(event.position().y()))) >= 0:
            self.row_pressed.emit(row)
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.editing:
            self.key_coming.emit()
        at = self.currentIndex()
        if self.editing:
            super().keyPressEvent(event)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit()
        elif event.key() in _DELETE:
            self.deleted.emit()
        elif event.key() == Key.Key_Escape:
            self.escaped.emit()
        elif event.key() == Key.Key_Tab and at.row() in (-1, self.model().rowCount() - 1):
            event.ignore()  # From the empty row, Tab leaves the table.
        elif event.key() in _ONWARD:
            self.typed.emit(at.row(), at.column(), "", True)
        else:
            if event.text().strip():
                self._begin_new_row(at)
            super().keyPressEvent(event)

    def _begin_new_row(self, at: Index) -> None:
        """Typing in the last row always adds a point, even from a cell that cannot be edited."""
        model = self.model()
        editable = model.flags(at) & Qt.ItemFlag.ItemIsEditable
        if at.row() == model.rowCount() - 1 and not editable:
            self.setCurrentIndex(model.index(at.row(), 1))
