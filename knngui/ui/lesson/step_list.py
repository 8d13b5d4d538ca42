"""The lesson editor's list of steps, in which several can be chosen, dragged and deleted."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QListWidget

_DROP_LINE_WIDTH = 3


class StepList(QListWidget):
    """A list of the titles of a lesson's steps.

    The list only asks for changes. The editor makes them in the lesson, and shows the result.
    """

    delete_wanted = Signal()
    move_wanted = Signal(int)
    """Gives the row in front of which the chosen steps were dropped."""

    def __init__(self) -> None:
        super().__init__()
        self._pressed_at: QPoint | None = None
        """Where the left button went down on a row, for as long as it is held."""
        self._drop_row: int | None = None
        """During a drag, the row in front of which the steps would land."""
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragEnabled(True)  # With this, a press on a chosen row keeps the others chosen.

    @property
    def rows(self) -> list[int]:
        """The selected rows, in order. A row that only has the keyboard's focus does not count."""
        return sorted(index.row() for index in self.selectedIndexes())

    def display(self, titles: Sequence[str], rows: Sequence[int]) -> None:
        """Show these titles, and choose those of `rows` that exist."""
        rows = [row for row in rows if row < len(titles)]
        with QSignalBlocker(self):  # No signals are sent, since the user did not make this change.
            while self.count() > len(titles):
                self.takeItem(self.count() - 1)
            self.addItems(titles[self.count() :])
            for row, title in enumerate(titles):
                self.item(row).setText(title)
            if rows != self.rows:
                current = rows[0] if rows else -1  # To Qt, -1 means no row.
                self.setCurrentRow(current, QItemSelectionModel.SelectionFlag.Clear)
                for row in rows:
                    self.item(row).setSelected(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ask to delete the chosen steps at Delete or Backspace. Qt handles all other keys."""
        if event.key() not in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            super().keyPressEvent(event)
        elif self.rows and not event.isAutoRepeat():  # A key held too long would empty the lesson.
            self.delete_wanted.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Remember where a row was pressed, because a drag may begin there."""
        super().mousePressEvent(event)
        position = event.position().toPoint()
        grabbed = event.button() == Qt.MouseButton.LeftButton and self.indexAt(position).isValid()
        self._pressed_at = position if grabbed else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Follow a drag, and scroll so that the rows on both sides of the drop can be seen."""
        if self._pressed_at is None or not self.rows:
            return
        position = event.position().toPoint()
        # A drag begins only after a few pixels, so that a shaky click moves nothing.
        distance = (position - self._pressed_at).manhattanLength()  # |dx| + |dy|
        if self._drop_row is not None or distance >= QApplication.startDragDistance():
            self._drop_row = self._drop_row_at(position.y())
            row_above = max(self._drop_row - 1, 0)
            row_below = min(self._drop_row, self.count() - 1)
            for row in (row_above, row_below):
                self.scrollToItem(self.item(row))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """End a drag by asking for the move. Without a drag, this is an ordinary click."""
        drop_row = self._drop_row
        self._drop_row = None
        self._pressed_at = None
        if drop_row is None:
            super().mouseReleaseEvent(event)
        else:
            self.viewport().update()
            self.move_wanted.emit(drop_row)

    def _drop_row_at(self, y: int) -> int:
        """Return the row in front of which a drop at height `y` lands.

        That is the number of rows whose middle lies above `y`.
        """
        middles = [self.visualItemRect(self.item(row)).center().y() for row in range(self.count())]
        return len([middle for middle in middles if middle < y])

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the list and, during a drag, a line where the steps would land."""
        super().paintEvent(event)
        if self._drop_row is None or not self.count():
            return
        if self._drop_row < self.count():
            y = self.visualItemRect(self.item(self._drop_row)).top()
        else:
            y = self.visualItemRect(self.item(self.count() - 1)).bottom()
        with QPainter(self.viewport()) as painter:
            painter.setPen(QPen(self.palette().text(), _DROP_LINE_WIDTH))
            painter.drawLine(0, y, self.viewport().width(), y)
