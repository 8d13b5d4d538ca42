"""A `PointsTable` as Qt's model of a table. It asks only for the rows that are on screen."""

import html
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from knngui.model.arrays import Ints
from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.markers import marker_icon
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.points_table import PointsTable
from knngui.ui.theme import SMALL, Theme

Index = QModelIndex | QPersistentModelIndex
Role, Align, Flag = Qt.ItemDataRole, Qt.AlignmentFlag, Qt.ItemFlag
CELL_TYPE = SMALL - 1
_ROOT, _EDIT = QModelIndex(), Role.EditRole
_PLAIN = Flag.ItemIsEnabled | Flag.ItemIsSelectable
_EDITABLE = _PLAIN | Flag.ItemIsEditable


class PointsTableModel(QAbstractTableModel):
    """A row for each point, by number or in some `order`, and a last one for a new point."""

    def __init__(self, sheet: PointsTable, theme: Theme) -> None:
        super().__init__()
        self.sheet, self.theme = sheet, theme
        self.order: Ints | None = None
        self._titles: dict[int, str] = {}
        self._rows: dict[int, list[dict[int, Any]]] = {}

    def display(self, sheet: PointsTable, theme: Theme, order: Ints | None) -> None:
        """The view must repaint itself: `dataChanged` would overwrite what is being typed."""
        anew = (sheet.header, len(sheet.points)) != (self.sheet.header, len(self.sheet.points))
        if anew:
            self.beginResetModel()
        self.sheet, self.theme, self.order, self._rows = sheet, theme, order, {}
        if anew:
            self.endResetModel()

    def show_titles(self, titles: dict[int, str]) -> None:
        """Give some columns their titles as they fit, in place of the whole ones."""
        self._titles = titles
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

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
        if side != Qt.Orientation.Horizontal:
            return None
        whole = self.sheet.header[section]
        texts: dict[int, str] = {
            Role.DisplayRole: self._titles.get(section, whole),
            Role.AccessibleTextRole: whole,
            Role.ToolTipRole: f"<p>{html.escape(whole)}</p>",
        }
        return texts.get(role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if 0 < index.column() <= len(self.sheet.fields) else _PLAIN

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        if role == _EDIT and (point := self.point_in(row)) < len(self.sheet.points):
            return self.sheet.exact(point, column - 1)
        if row not in self._rows:
            self._rows[row] = self._roles(self.point_in(row))
        return self._rows[row][column].get(role)

    def _roles(self, point: int) -> list[dict[int, Any]]:
        """How each cell of a point's row looks. Qt asks seven times a cell, so it is kept."""
        sheet, theme = self.sheet, self.theme
        blank: list[Cell] = ["+", *[""] * (len(sheet.header) - 1)]
        look: dict[int, Any] = {Role.TextAlignmentRole: Align.AlignVCenter | Align.AlignRight}
        look[Role.FontRole] = theme.font(CELL_TYPE)
        if sheet.votes(point):
            look[Role.BackgroundRole] = QColor(theme.pale(theme.colours.accent, 0.22))

        def roles(cell: Cell) -> dict[int, Any]:
            if not isinstance(cell, Key):
                return look | {Role.DisplayRole: cell}
            colour = theme.colours.classes.index(cell.colour)
            return look | {
                Role.DisplayRole: cell.text,
                Role.DecorationRole: marker_icon(theme.dark, colour, int(cell.sign)),
                Role.TextAlignmentRole: Align.AlignVCenter | Align.AlignLeft,
            }

        return [*map(roles, sheet.cells(point) if point < len(sheet.points) else blank)]
