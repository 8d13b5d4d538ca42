"""Shows a `PickTable` so that it can be scrolled, and turns the user's picks into edits."""

import html
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelectionModel, QModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from knngui.ui.canvas.points_table.model import Index, Role
from knngui.ui.controls.base import Control, ControlContext, ControlWidget, described
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import Plot
from knngui.ui.plot.pick_table import ROW_HEIGHT, Pick, PickTable, paint_cell
from knngui.ui.theme.style import SCROLL_BAR_WIDTH

_ROOT = QModelIndex()
_OPENING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2)


class PickWidget(ControlWidget):
    """The widget that lies over a plot with a `PickTable`."""

    def __init__(self, context: ControlContext, plot: Plot, table: PickTable) -> None:
        super().__init__(Control("table"), context)
        self._model = _Model(plot, table)
        self._view = described(_View(self, self._model), table.name, table.tip)
        self.column.addWidget(self._view)
        self.setFocusProxy(self._view)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)

    def display(self, plot: Plot, table: PickTable) -> None:
        px, view = plot.page.theme.px, self._view
        self.setGeometry(plot.frame.rect.toRect())
        self._model.display(plot, table)
        view.verticalHeader().setDefaultSectionSize(px(ROW_HEIGHT))
        for column, width in enumerate(table.widths(self.width() - px(SCROLL_BAR_WIDTH) - 2)):
            view.setColumnWidth(column, width)
        view.viewport().update()
        self.show()

    def take(self, pick: Pick) -> None:
        """Make the pick's edit, or say why not."""
        self.apply(pick.edit, pick.text)
        self.context.flush()


class _Model(QAbstractTableModel):
    """Gives Qt the table's size, and each cell's words for a screen reader and a tooltip."""

    def __init__(self, plot: Plot, table: PickTable) -> None:
        super().__init__()
        self.plot, self.table = plot, table
        self._cells: dict[int, list[Cell]] = {}

    def display(self, plot: Plot, table: PickTable) -> None:
        anew = len(table) != len(self.table) or table.headings != self.table.headings
        if anew:
            self.beginResetModel()
        self.plot, self.table, self._cells = plot, table, {}
        if anew:
            self.endResetModel()

    def cell(self, index: Index) -> Cell:
        if index.row() not in self._cells:
            self._cells[index.row()] = self.table.cells(index.row())
        return self._cells[index.row()][index.column()]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.headings)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if side == Qt.Orientation.Horizontal and role == Role.DisplayRole:
            return self.table.headings[section].title
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        cell = self.cell(index)
        text = cell if isinstance(cell, str) else cell.text
        return f"<p>{html.escape(text)}</p>" if text and role == Role.ToolTipRole else text


class _Painter(QStyledItemDelegate):
    """Paints each cell as a file would have it, over the selection."""

    def __init__(self, view: QTableView, model: _Model) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, rect = self._model, QRectF(option.rect)
        theme = model.plot.page.theme
        context = PaintContext(painter, model.plot.frame, theme)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(theme.pale(theme.colours.accent, 0.12)))
        paint_cell(context, rect, model.cell(index), model.table.is_faint(index.row()))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(context.pen(theme.colours.accent, 1))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))


class _View(QTableView):
    """A click or Enter opens a cell's choices. A click on a box, or Space, ticks it."""

    def __init__(self, widget: PickWidget, model: _Model) -> None:
        super().__init__()
        self._widget, self._model = widget, model
        self.setModel(model)
        self.setItemDelegate(_Painter(self, model))
        self.setShowGrid(False)
        for corner in self.findChildren(QAbstractButton):  # Qt makes this button, with no name.
            described(corner, "Select all rows", "")
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setSectionsClickable(False)
        for header in self.verticalHeader(), self.horizontalHeader():
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setHighlightSections(False)

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.accept()  # Here Space ticks, and does not play an animation.
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._widget.context.flush()
        at = self.currentIndex()
        if at.isValid() and event.key() == Qt.Key.Key_Space:
            self._act_on(at.siblingAtColumn(0))
        elif at.isValid() and event.key() in _OPENING:
            self._act_on(at)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A plain click on a choice keeps a selection that holds its row, and acts on all of it."""
        self._widget.context.flush()
        at = self.indexAt(event.position().toPoint())
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if not (plain and at.isValid() and (at.column() == 0 or self._picks(at))):
            super().mousePressEvent(event)
            return
        if self.selectionModel().isSelected(at):
            self.selectionModel().setCurrentIndex(at, QItemSelectionModel.SelectionFlag.NoUpdate)
        else:
            self.setCurrentIndex(at)
        self._act_on(at)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _rows_with(self, at: QModelIndex) -> list[int]:
        """The selected rows, if this cell is in one of them; or else this cell's row alone."""
        rows: set[int] = set()
        for part in self.selectionModel().selection().toList():
            rows.update(range(part.top(), part.bottom() + 1))
        return sorted(rows) if at.row() in rows else [at.row()]

    def _picks(self, at: QModelIndex) -> list[Pick]:
        return self._model.table.picks(at.row(), at.column(), self._rows_with(at))

    def _act_on(self, at: QModelIndex) -> None:
        if at.column() == 0:
            self._widget.take(self._model.table.tick(at.row(), self._rows_with(at)))
        elif picks := self._picks(at):
            menu = QMenu(self)
            menu.setAccessibleName(self._model.table.headings[at.column()].title)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for pick in picks:
                action = menu.addAction(pick.text, partial(self._widget.take, pick))
                action.setCheckable(True)
                action.setChecked(pick.chosen)
                if pick.chosen:
                    menu.setActiveAction(action)
            menu.popup(self.viewport().mapToGlobal(self.visualRect(at).bottomLeft()))
