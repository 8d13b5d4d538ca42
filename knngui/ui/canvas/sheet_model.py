"""A `Sheet` as Qt's model of a table. It asks only for the rows that are on screen."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from knngui.model.arrays import Ints
from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.markers import marker_icon
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.sheet import Sheet
from knngui.ui.theme import SMALL, Theme

Index = QModelIndex | QPersistentModelIndex
Role, Align, Flag = Qt.ItemDataRole, Qt.AlignmentFlag, Qt.ItemFlag
_ROOT = QModelIndex()


class SheetModel(QAbstractTableModel):
    """A row for each point, by number or in some `order`, and a last one for a new point."""

    def __init__(self, sheet: Sheet, theme: Theme) -> None:
        super().__init__()
        self.sheet, self.theme = sheet, theme
        self.order: Ints | None = None
        self._cells: dict[int, list[Cell]] = {}

    def display(self, sheet: Sheet, theme: Theme, order: Ints | None) -> None:
        """The view must repaint itself: `dataChanged` would overwrite what is being typed."""
        anew = (sheet.header, len(sheet.points)) != (self.sheet.header, len(self.sheet.points))
        if anew:
            self.beginResetModel()
        self.sheet, self.theme, self.order, self._cells = sheet, theme, order, {}
        if anew:
            self.endResetModel()

    def point_in(self, row: int) -> int:
        return int(self.order[row]) if self.order is not None and row < len(self.order) else row

    def row_of(self, point: int) -> int:
        if self.order is None or point >= len(self.order):
            return point
        return int(np.argmax(self.order == point))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.points) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.header)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if side == Qt.Orientation.Horizontal and role == Role.DisplayRole:
            return self.sheet.header[section]
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        plain = Flag.ItemIsEnabled | Flag.ItemIsSelectable
        return (
            plain | Flag.ItemIsEditable if 0 < index.column() <= len(self.sheet.fields) else plain
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        sheet, point, column = self.sheet, self.point_in(index.row()), index.column()
        if role == Role.TextAlignmentRole:
            words = sheet.axes < column <= len(sheet.fields)
            return Align.AlignVCenter | (Align.AlignLeft if words else Align.AlignRight)
        if point >= len(sheet.points):
            return "+" if role == Role.DisplayRole and column == 0 else None
        if role == Role.EditRole:
            return sheet.exact(point, column - 1)
        if role in (Role.BackgroundRole, Role.FontRole):
            return (
                self._voter_look(role) if sheet.ranking and point in sheet.ranking.votes else None
            )
        if role not in (Role.DisplayRole, Role.DecorationRole):
            return None
        if point not in self._cells:
            self._cells[point] = sheet.cells(point)
        cell = self._cells[point][column]
        if role == Role.DisplayRole:
            return cell.text if isinstance(cell, Key) else cell
        if isinstance(cell, Key):
            colour = self.theme.colours.classes.index(cell.colour)
            return marker_icon(self.theme.dark, colour, int(cell.sign))
        return None

    def _voter_look(self, role: int) -> Any:
        if role == Role.FontRole:
            return self.theme.font(SMALL, bold=True)
        return QColor(self.theme.pale(self.theme.colours.accent, 0.14))
