"""Shows a table of choices so that it can be scrolled, and turns the user's picks into edits.

A *pick* is one choice that a cell offers: see `ui/plot/pick_table.py`. An *edit* is a change to the
app's data and settings. After each edit the app draws a new *page* of plots, with a new table.

Qt builds a table from three objects. The *model* says what is in the cells, the *delegate* paints
one cell, and the *view* is the widget that scrolls and takes input. An *index* names one cell.
"""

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
"""The index of no cell, which stands for the whole table."""
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2)


class PickWidget(ControlWidget):
    """The widget that lies over a plot with a `PickTable`."""

    def __init__(self, context: ControlContext, plot: Plot, table: PickTable) -> None:
        super().__init__(Control("table"), context)
        self._model = _Model(plot, table)
        self._view = described(_View(self, self._model), table.name, table.tip)
        self.column.addWidget(self._view)
        self.setFocusProxy(self._view)  # The keyboard's focus goes on to the grid of cells.
        # Mouse events that the table does not use must not reach the plot under it.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)

    def display(self, plot: Plot, table: PickTable) -> None:
        """Show the table of the newest page, in the rectangle inside the plot's margins."""
        px = plot.page.theme.px
        view = self._view
        self.setGeometry(plot.frame.rect.toRect())
        self._model.display(plot, table)
        view.verticalHeader().setDefaultSectionSize(px(ROW_HEIGHT))
        room = self.width() - px(SCROLL_BAR_WIDTH) - 2  # The border takes a pixel at each side.
        for column, width in enumerate(table.widths(room)):
            view.setColumnWidth(column, width)
        view.viewport().update()
        self.show()

    def take(self, pick: Pick) -> None:
        """Make the pick's edit and redraw at once. If the edit is refused, tell the user why."""
        self.apply(pick.edit, pick.text)
        self.context.flush()


class _Model(QAbstractTableModel):
    """Qt's model of the table: its size, and each cell's words for screen readers and tooltips."""

    def __init__(self, plot: Plot, table: PickTable) -> None:
        super().__init__()
        self.plot = plot
        self.table = table
        self._cells: dict[int, list[Cell]] = {}

    def display(self, plot: Plot, table: PickTable) -> None:
        """Switch to a new table. The selection stays, unless the rows or columns have changed."""
        shape_changed = len(table) != len(self.table) or table.headings != self.table.headings
        if shape_changed:
            self.beginResetModel()
        self.plot = plot
        self.table = table
        self._cells = {}
        if shape_changed:
            self.endResetModel()

    def cell(self, index: Index) -> Cell:
        """Return what a cell shows. Its row is made once, and kept until the table changes."""
        if index.row() not in self._cells:
            self._cells[index.row()] = self.table.cells(index.row())
        return self._cells[index.row()][index.column()]

    def rowCount(self, parent: Index = _ROOT) -> int:
        """Return the number of rows. Qt also asks for the rows inside a cell, which has none."""
        return 0 if parent.isValid() else len(self.table)

    def columnCount(self, parent: Index = _ROOT) -> int:
        """Return the number of columns, or 0 if Qt asks for those inside a cell."""
        return 0 if parent.isValid() else len(self.table.headings)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        """Return the title of the column with the number `section`. Rows have no titles."""
        if side == Qt.Orientation.Horizontal and role == Role.DisplayRole:
            return self.table.headings[section].title
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """Return a cell's text or its tooltip, whichever Qt asks for by `role`."""
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        cell = self.cell(index)
        text = cell if isinstance(cell, str) else cell.text
        if text and role == Role.ToolTipRole:  # Qt reads a tooltip as HTML.
            return f"<p>{html.escape(text)}</p>"
        return text


class _Painter(QStyledItemDelegate):
    """The delegate that paints each cell as it looks in an export, with the selection added."""

    def __init__(self, view: QTableView, model: _Model) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Paint one cell, tinted if it is selected, and with a border if it has the focus."""
        model = self._model
        rect = QRectF(option.rect)
        theme = model.plot.page.theme
        context = PaintContext(painter, model.plot.frame, theme)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(theme.pale(theme.colours.accent, strength=0.12)))
        paint_cell(context, rect, model.cell(index), model.table.is_faint(index.row()))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(context.pen(theme.colours.accent, width=1))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))


class _View(QTableView):
    """The grid of cells. A click or Enter opens a cell's choices, and Space ticks a row's box."""

    def __init__(self, widget: PickWidget, model: _Model) -> None:
        super().__init__()
        self._widget = widget
        self._model = model
        self.setModel(model)
        self.setItemDelegate(_Painter(self, model))
        self.setShowGrid(False)
        # Qt puts a button in the table's corner, but gives it no name for screen readers.
        for corner in self.findChildren(QAbstractButton):
            described(corner, "Select all rows", tip="")
        self.setTabKeyNavigation(False)  # Tab leaves the table, and does not go to the next cell.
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
        """Keep the Space key for the table, before the window's shortcut takes it.

        Qt sends `ShortcutOverride` before it runs a shortcut. Accepting that event claims the key.
        """
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.accept()  # Here Space ticks, and does not play an animation.
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Tick the row's box for Space, and act on the current cell for Enter or F2."""
        self._widget.context.flush()  # Redraw first, so that the key acts on the newest table.
        index = self.currentIndex()
        if index.isValid() and event.key() == Qt.Key.Key_Space:
            self._act_on(index.siblingAtColumn(0))
        elif index.isValid() and event.key() in _OPENING_KEYS:
            self._act_on(index)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Tick a box or open a cell's choices, for a left click with no key held.

        If the clicked row is selected, the selection stays, so that the click acts on all of it.
        """
        self._widget.context.flush()
        index = self.indexAt(event.position().toPoint())
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        # Column 0 holds the boxes to tick.
        acts = plain and index.isValid() and (index.column() == 0 or bool(self._picks(index)))
        if not acts:
            super().mousePressEvent(event)
            return
        if self.selectionModel().isSelected(index):
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        else:
            self.setCurrentIndex(index)
        self._act_on(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Count a double click as a second click, so that a box can be ticked quickly."""
        self.mousePressEvent(event)

    def _rows_with(self, index: QModelIndex) -> list[int]:
        """Return the selected rows if this cell is in one of them, or else the cell's row alone."""
        rows: set[int] = set()
        for part in self.selectionModel().selection().toList():
            rows.update(range(part.top(), part.bottom() + 1))
        return sorted(rows) if index.row() in rows else [index.row()]

    def _picks(self, index: QModelIndex) -> list[Pick]:
        """Return the choices that a cell offers."""
        return self._model.table.picks(index.row(), index.column(), self._rows_with(index))

    def _act_on(self, index: QModelIndex) -> None:
        """Tick the box if the cell is in the first column, or else open a menu of its choices."""
        if index.column() == 0:
            self._widget.take(self._model.table.tick(index.row(), self._rows_with(index)))
        elif picks := self._picks(index):
            menu = QMenu(self)
            menu.setAccessibleName(self._model.table.headings[index.column()].title)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for pick in picks:
                action = menu.addAction(pick.text, partial(self._widget.take, pick))
                action.setCheckable(True)
                action.setChecked(pick.chosen)
                if pick.chosen:
                    menu.setActiveAction(action)
            menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
