"""The table of points with its buttons: turns what is typed there into edits of the scene."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QPushButton

from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.table.errors import FileError
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.canvas.points_table.model import CELL_TYPE, PointsTableModel
from knngui.ui.canvas.points_table.view import PointsTableView
from knngui.ui.controls.base import Control, ControlContext, ControlWidget, described, label
from knngui.ui.controls.copying import copy_buttons
from knngui.ui.controls.icons import set_icon
from knngui.ui.jobs.pacing import Throttle
from knngui.ui.plot.page import HINTS
from knngui.ui.plot.points_table import PointsTable
from knngui.ui.theme import Theme

REPAINT = 0.25
"""Seconds between repaints in a gesture. One costs as much as several frames of the picture."""
IN_SIGHT = 15
"""With more points than this, a query puts the nearest first, where they can be seen."""


class PointsTableWidget(ControlWidget):
    """A click on the header "distance" or "#" sorts the rows by it."""

    def __init__(self, live: LivePage, context: ControlContext, sheet: PointsTable) -> None:
        super().__init__(Control("table"), context)
        self.setParent(live)
        self._live = live
        self._nearest_first: bool | None = None
        self._following = self._order_held = False
        self._model, self._view = PointsTableModel(sheet, live.theme), PointsTableView()
        self._view.setModel(self._model)
        self._repaint = Throttle(self._view.viewport().update, self)
        self._look: object = None
        self._view.typed.connect(self._typed)
        self._view.row_pressed.connect(self._pressed)
        self._view.key_coming.connect(live.flush)
        self._view.deleted.connect(self._delete)
        self._view.pasted.connect(self._paste)
        self._view.escaped.connect(context.focus_picture)
        self._view.selectionModel().currentChanged.connect(self._moved)
        self._view.horizontalHeader().sectionClicked.connect(self._sort)
        self._note = label("", "note")
        self.column.addWidget(self._view, 1)
        self.column.addWidget(self._note)
        self._copiers = copy_buttons(context)
        self._close = _button("", "Close the table", self._shut)
        clear = _button("Clear", "Remove all the points", context.actions["clear"].trigger)
        paste = _button("Paste", "Paste a table in their place", context.actions["paste"].trigger)
        self.line(clear, paste, *self._copiers, self._close)

    def display(self, sheet: PointsTable, theme: Theme) -> None:
        model, view, n = self._model, self._view, len(sheet.points)
        before, column = model.sheet, max(1, view.currentIndex().column())
        wanted = n > IN_SIGHT if self._nearest_first is None else self._nearest_first
        order = sheet.working.order if sheet.working and sheet.pinned and wanted else None
        self._order_held &= view.hasFocus() or view.editing
        if (view.editing or self._order_held) and n == len(before.points):
            order = model.order  # A row must stay under its editor, and under the mouse.
        sorted_anew = order is not None and order is not model.order and not view.hasFocus()
        was = before.selected, before.header, len(before.points)
        moved = self.isHidden() or (sheet.selected, sheet.header, n) != was
        self._following = True
        model.display(sheet, theme, order)
        vote = _widest_vote(sheet)
        self._note.setVisible(not sheet.pinned and self._live.page.shows(HINTS))
        if (look := (sheet.header, n, vote, theme, self.size())) != self._look:
            self._look = look
            self._lay_out(sheet, theme, vote)
        if sorted_anew:
            view.scrollToTop()
        elif moved and sheet.selected is not None:
            row = model.row_of(sheet.selected)
            chosen_here = row == view.currentIndex().row() and view.selectionModel().hasSelection()
            if not chosen_here:  # Going there again would drop the other rows of a selection.
                self._go_to(row, column)
        elif moved and n == 0:
            self._go_to(0, 1)
        if moved and sheet.selected is None and n:
            view.clearSelection()
        self._following = False
        self._repaint.now_or_soon(0 if self._live.page.settled else REPAINT)
        self.show()
        if moved and n == 0:
            view.setFocus()

    def _lay_out(self, sheet: PointsTable, theme: Theme, vote: str) -> None:
        view, px = self._view, theme.px
        described(view, sheet.name, "Type to change a cell; Delete removes the selected rows")
        self.column.setContentsMargins(px(6), px(6), px(2), px(2))
        self._note.setText(f"In the last row, type “{sheet.example}” and press Enter.")
        set_icon(self._close, "close", theme)
        self._close.setFixedWidth(px(30))
        self._copiers[0].setText("Copy working" if self.width() >= px(345) else "Copy")
        view.setIconSize(QSize(px(14), px(14)))
        view.verticalHeader().setDefaultSectionSize(px(23))
        metrics = QFontMetrics(theme.font(CELL_TYPE))
        samples = str(len(sheet.points) + 10), *sheet.header[1 + len(sheet.fields) : -1], vote
        first, *last = (metrics.horizontalAdvance(text) + px(11) for text in samples)
        room = self.width() - px(8 + 10) - 2 - first - sum(last)
        name = 1.4 if room > px(170) else 0.85  # A cut name still has its marker beside it.
        shares = np.array([1 if field < sheet.axes else name for field in range(len(sheet.fields))])
        for column, width in enumerate([first, *(room * shares / shares.sum()), *last]):
            view.setColumnWidth(column, int(width))
        header = view.horizontalHeader()
        header.ensurePolished()
        titles = {
            column: _fitted_title(title, header.fontMetrics(), view.columnWidth(column) - px(4))
            for column, title in enumerate(sheet.fields, start=1)
        }
        self._model.show_titles(titles)
        view.updateGeometries()  # A title of two lines makes the header higher.

    def _go_to(self, row: int, column: int) -> None:
        self._view.selectionModel().setCurrentIndex(
            self._model.index(row, column), QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def _edit(self, change: Callable[[Scene], Scene], text: str) -> bool:
        self._order_held = False
        done = self.apply(change, text)
        self._live.flush()
        return done

    def _pressed(self, row: int) -> None:
        sheet, point = self._model.sheet, self._model.point_in(row)
        if point < len(sheet.points) and len(sheet.points) > 1:
            self._order_held = True
            self.apply(lambda scene: sheet.clicked(scene, point), "Select")

    def _moved(self, current: QModelIndex) -> None:
        sheet, point = self._model.sheet, self._model.point_in(current.row())
        if not self._following and current.isValid():
            selected = point if point < len(sheet.points) else None
            self.apply(lambda scene: put(scene, f"{sheet.path}.selected", selected), "Select")

    def _typed(self, row: int, column: int, text: str, onward: bool) -> None:
        sheet, n = self._model.sheet, len(self._model.sheet.points)
        point, field, texts = self._model.point_in(row), column - 1, [text]
        if text.strip() and (point == n or text != sheet.exact(point, field)):
            point, field, texts = sheet.understood(point, field, text)
            if not self._edit(lambda s: sheet.written(s, point, field, texts), "Type a point"):
                return
        elif point == n or row < 0:
            return
        if onward and field + len(texts) < len(self._model.sheet.fields):
            self._go_to(self._model.row_of(point), 1 + field + len(texts))
        elif onward:
            self._go_to(n + 1 if point == n else self._model.row_of(point) + 1, 1)

    def _delete(self) -> None:
        sheet, model = self._model.sheet, self._model
        chosen = np.zeros(model.rowCount(), bool)
        for part in self._view.selectionModel().selection().toList():
            chosen[part.top() : part.bottom() + 1] = True
        rows = np.flatnonzero(chosen[:-1])
        if len(rows):
            points = rows if model.order is None else model.order[rows]
            self._edit(lambda scene: sheet.without(scene, points), "Delete points")
            self._go_to(min(int(rows[0]), model.rowCount() - 1), 1)

    def _paste(self) -> None:
        """One row goes into the cell. A table is added at the last row, and else replaces all.

        An empty table takes its columns from the pasted one, if that has other columns or names.
        """
        from knngui.files.tables.formats.homework import (
            lists_points,  # A start need not load the reader.
        )

        sheet, at = self._model.sheet, self._view.currentIndex()
        text, last = QApplication.clipboard().text(), at.row() == len(sheet.points)
        one_row = len(text.strip().splitlines()) == 1 and not lists_points(text)
        in_a_field = 0 < at.column() <= len(sheet.fields)
        if one_row and (in_a_field or last):
            self._typed(at.row(), at.column() if in_a_field else 1, text, True)
        elif last and (len(sheet.points) or sheet.joined.has_just_its_columns(text)):
            try:
                if self._edit(lambda scene: sheet.appended(scene, text), "Paste points"):
                    self._go_to(self._model.rowCount() - 1, 1)  # The next paste adds rows too.
            except FileError as error:
                self.refuse(str(error))
        else:
            self.context.actions["paste"].trigger()

    def _sort(self, column: int) -> None:
        sheet = self._model.sheet
        if column == 0 or column >= len(sheet.header) - 2:
            self._nearest_first, self._order_held = column > 0, False
            self._view.clearSelection()
            self.display(sheet, self._model.theme)
            self._view.scrollToTop()

    def _shut(self) -> None:
        self._edit(lambda scene: put(scene, f"{self._model.sheet.path}.table", False), "Table")


def _fitted_title(title: str, metrics: QFontMetrics, width: int) -> str:
    """A column's title on one line or two. A line that is still too wide ends in …."""
    words, lines = title.split(), [title]
    if metrics.horizontalAdvance(title) > width and len(words) > 1:
        breaks = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
        lines = min(breaks, key=lambda pair: max(map(metrics.horizontalAdvance, pair)))
    return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines)


def _widest_vote(sheet: PointsTable) -> str:
    """What the last column must have room for."""
    working = sheet.working
    if working is None or not working.rule.power:
        return "0.447"
    return "¼ × 0.447 tie" if working.shared else "0.00447"


def _button(text: str, name: str, run: Callable[[], object]) -> QPushButton:
    button = described(QPushButton(text), name, name)
    button.clicked.connect(lambda: run())
    return button
