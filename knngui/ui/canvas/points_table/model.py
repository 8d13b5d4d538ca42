"""Gives Qt the cells of a points table. Only the rows that are on screen are ever made.

In Qt, a *model* says what is in the cells, and a *view* is the widget that shows them. An `Index`
names one cell. Qt asks for a cell one *role* at a time: its text, its font, its icon, and so on.
A *field* is a column that can be typed in: a coordinate or the class.
"""

import html
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from knngui.model.arrays import Ints
from knngui.ui.panels.common.editable_table import EditablePointsTable
from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.markers import marker_icon
from knngui.ui.plot.marks.table import Cell
from knngui.ui.theme import SMALL, Theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
Align = Qt.AlignmentFlag
Flag = Qt.ItemFlag
CellLook = dict[int, Any]
"""A cell's value for each role."""

CELL_TYPE = SMALL - 1
"""The size of the text in the cells."""
_ROOT = QModelIndex()
"""The index of no cell, which stands for the whole table."""
_EDIT = Role.EditRole
_PLAIN = Flag.ItemIsEnabled | Flag.ItemIsSelectable
_EDITABLE = _PLAIN | Flag.ItemIsEditable


class PointsTableModel(QAbstractTableModel):
    """Qt's model of a points table: a row for each point, and a last row for a new point."""

    def __init__(self, table: EditablePointsTable, theme: Theme) -> None:
        super().__init__()
        self.table = table
        self.theme = theme
        self.order: Ints | None = None
        """The index of the point in each row, shape (n,), or None if the rows are not sorted."""
        self._titles: dict[int, str] = {}
        self._rows: dict[int, list[CellLook]] = {}
        """The rows that were made so far. Qt asks seven times for each cell, so they are kept."""

    def display(self, table: EditablePointsTable, theme: Theme, order: Ints | None) -> None:
        """Switch to a new table, with its rows in this `order`.

        The caller must repaint the view. Qt's usual signal for that, `dataChanged`, is not sent,
        because it would overwrite what the user is typing in a cell.
        """
        old = self.table
        shape_changed = table.header != old.header or len(table.points) != len(old.points)
        if shape_changed:
            self.beginResetModel()
        self.table = table
        self.theme = theme
        self.order = order
        self._rows = {}
        if shape_changed:
            self.endResetModel()

    def show_titles(self, titles: dict[int, str]) -> None:
        """Show shortened `titles`, by column, in place of the whole ones."""
        self._titles = titles
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def point_in(self, row: int) -> int:
        """Return the index of the point in a row. The last row gives the index of a new point."""
        if self.order is None or row >= len(self.order):
            return row
        return int(self.order[row])

    def row_of(self, point: int) -> int:
        """Return the row that shows the point with this index."""
        if self.order is None or point >= len(self.order):
            return point
        return int(np.argmax(self.order == point))  # `argmax` finds the first True.

    def rowCount(self, parent: Index = _ROOT) -> int:
        """Return the number of rows. Qt also asks for the rows inside a cell, which has none."""
        return 0 if parent.isValid() else len(self.table.points) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        """Return the number of columns, or 0 if Qt asks for those inside a cell."""
        return 0 if parent.isValid() else len(self.table.header)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        """Return a column's title. Tooltips and screen readers get it whole, even if it is cut."""
        if side != Qt.Orientation.Horizontal:
            return None
        whole = self.table.header[section]
        texts: dict[int, str] = {
            Role.DisplayRole: self._titles.get(section, whole),
            Role.AccessibleTextRole: whole,
            Role.ToolTipRole: f"<p>{html.escape(whole)}</p>",
        }
        return texts.get(role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Tell Qt that only the fields can be edited. They come after the point's number."""
        return _EDITABLE if 0 < index.column() <= len(self.table.fields) else _PLAIN

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """Return one role of a cell. An editor gets the value with all its digits."""
        row, column = index.row(), index.column()
        if role == _EDIT:
            point = self.point_in(row)
            if point < len(self.table.points):
                return self.table.text_to_edit(point, field=column - 1)
        if row not in self._rows:
            self._rows[row] = self._row_looks(self.point_in(row))
        return self._rows[row][column].get(role)

    def _row_looks(self, point: int) -> list[CellLook]:
        """Return how each cell of a point's row looks. The k nearest neighbours are tinted."""
        theme = self.theme
        shared: CellLook = {
            Role.TextAlignmentRole: Align.AlignVCenter | Align.AlignRight,
            Role.FontRole: theme.font(CELL_TYPE),
        }
        is_neighbour = self.table.votes(point)
        if is_neighbour:
            shared[Role.BackgroundRole] = QColor(theme.pale(theme.colours.accent, strength=0.22))
        if point < len(self.table.points):
            cells = self.table.cells(point)
        else:
            blanks = [""] * (len(self.table.header) - 1)
            cells = ["+", *blanks]
        return [shared | self._cell_look(cell) for cell in cells]

    def _cell_look(self, cell: Cell) -> CellLook:
        """Return the roles of one cell: its text and, for a class, its marker at the left."""
        if not isinstance(cell, Key):  # A `Key` is a class's name with its colour and its marker.
            return {Role.DisplayRole: cell}
        colour = self.theme.colours.classes.index(cell.colour)
        marker = int(cell.sign)
        return {
            Role.DisplayRole: cell.text,
            Role.DecorationRole: marker_icon(self.theme.dark, colour, marker),
            Role.TextAlignmentRole: Align.AlignVCenter | Align.AlignLeft,
        }
