"""The table of points with its buttons. It turns what the user does there into edits of the scene.

The *scene* holds all the app's data and settings. After each edit, the app draws from it a new
*page*, with a new table. Qt's *model* holds that table's cells, and its *view* is the grid.

A *row* is a place in the table, and a *point* is an index into the points: the two differ when the
table is sorted. The last row is empty, and typing there adds a point. A *field* is a column that
can be typed in. The *query* is the place that k-NN is asked about, and is *pinned* if it does not
follow the cursor. Its *working* holds every point's distance and vote.
"""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QPushButton

from knngui.model.arrays import Ints
from knngui.scene.base import put
from knngui.scene.scene import Scene
from knngui.scene.typed_points import TypedFields, split_into_fields
from knngui.table.errors import FileError
from knngui.ui.canvas.live_page import LivePage
from knngui.ui.canvas.points_table.model import CELL_TYPE, PointsTableModel
from knngui.ui.canvas.points_table.view import PointsTableView
from knngui.ui.controls.base import Control, ControlContext, ControlWidget, described, label
from knngui.ui.controls.copying import copy_buttons
from knngui.ui.controls.icons import set_icon
from knngui.ui.jobs.pacing import Throttle
from knngui.ui.panels.common.editable_table import EditablePointsTable
from knngui.ui.plot.page import HINTS
from knngui.ui.theme import Theme

REPAINT = 0.25
"""Seconds between repaints of the table while results are on their way, as in a drag. One repaint
of the table takes as long as several of the picture."""
IN_SIGHT = 15
"""With more points than this, a pinned query sorts the rows by distance, so that its neighbours can
be seen without scrolling."""
_FIRST_FIELD = 1
"""The column of field 0. Column 0 holds the point's number."""


class PointsTableWidget(ControlWidget):
    """The widget that lies over a plot with a points table.

    A click on the header "distance" or "#" sorts the rows by that column.
    """

    def __init__(self, live: LivePage, context: ControlContext, table: EditablePointsTable) -> None:
        super().__init__(Control("table"), context)
        self.setParent(live)
        self._live = live
        self._nearest_first: bool | None = None
        """Whether the user chose to sort by distance. None until the user clicks on a header."""
        self._updating = False
        """Whether `display` is moving the current cell, which then must not edit the scene."""
        self._order_held = False
        """Whether the rows keep their order, because the user has just clicked one."""
        self._model = PointsTableModel(table, live.theme)
        self._view = PointsTableView()
        self._view.setModel(self._model)
        self._repaint = Throttle(self._view.viewport().update, self)
        self._look: object = None
        """All that the layout depended on when it was last made."""
        self._view.typed.connect(self._typed)
        self._view.row_pressed.connect(self._row_clicked)
        self._view.key_coming.connect(live.flush)
        self._view.deleted.connect(self._delete)
        self._view.pasted.connect(self._paste)
        self._view.escaped.connect(context.focus_picture)
        self._view.selectionModel().currentChanged.connect(self._current_cell_changed)
        self._view.horizontalHeader().sectionClicked.connect(self._sort)
        self._note = label("", role="note")
        self.column.addWidget(self._view, stretch=1)
        self.column.addWidget(self._note)
        self._copiers = copy_buttons(context)
        self._close = _button("", "Close the table", self._close_table)
        clear = _button("Clear", "Remove all the points", context.actions["clear"].trigger)
        paste = _button("Paste", "Paste a table in their place", context.actions["paste"].trigger)
        self.line(clear, paste, *self._copiers, self._close)

    def display(self, table: EditablePointsTable, theme: Theme) -> None:
        """Show the table of the newest page, and follow its selected point."""
        view = self._view
        old = self._model.table
        n = len(table.points)
        column = max(_FIRST_FIELD, view.currentIndex().column())
        if not (view.hasFocus() or view.editing):
            self._order_held = False
        order = self._row_order(table)
        # A new order scrolls to the nearest points, unless the user is working in the table.
        sorted_anew = order is not None and order is not self._model.order and not view.hasFocus()
        changed = (
            self.isHidden()
            or table.selected != old.selected
            or table.header != old.header
            or n != len(old.points)
        )

        self._updating = True
        self._model.display(table, theme, order)
        # A lesson may hide hints on what to do.
        wants_hint = not table.pinned and self._live.page.shows(HINTS)
        self._note.setVisible(wants_hint)
        self._lay_out(table, theme)
        if sorted_anew:
            view.scrollToTop()
        elif changed and table.selected is not None:
            self._go_to_point(table.selected, column)
        elif changed and n == 0:
            self._go_to(0, _FIRST_FIELD)
        if changed and table.selected is None and n > 0:
            view.clearSelection()
        self._updating = False

        results_are_final = self._live.page.settled
        self._repaint.now_or_soon(0 if results_are_final else REPAINT)
        self.show()
        if changed and n == 0:
            view.setFocus()  # In an empty table, the user can start typing at once.

    def _row_order(self, table: EditablePointsTable) -> Ints | None:
        """Return the point for each row, shape (n,), or None for the points' own order."""
        n = len(table.points)
        if (self._view.editing or self._order_held) and n == len(self._model.table.points):
            return self._model.order  # A row must stay under its editor, and under the mouse.
        nearest_first = self._nearest_first
        if nearest_first is None:
            nearest_first = n > IN_SIGHT
        if nearest_first and table.working and table.pinned:
            return table.working.order
        return None

    def _lay_out(self, table: EditablePointsTable, theme: Theme) -> None:
        """Set all sizes and labels, unless nothing that they depend on has changed."""
        widest_vote = _widest_vote(table)
        look = (table.header, len(table.points), widest_vote, theme, self.size())
        if look == self._look:
            return
        self._look = look
        view = self._view
        px = theme.px
        described(view, table.name, "Type to change a cell; Delete removes the selected rows")
        self.column.setContentsMargins(px(6), px(6), px(2), px(2))
        self._note.setText(f"In the last row, type “{table.example}” and press Enter.")
        set_icon(self._close, "close", theme)
        self._close.setFixedWidth(px(30))
        has_room_for_long_label = self.width() >= px(345)
        self._copiers[0].setText("Copy working" if has_room_for_long_label else "Copy")
        view.setIconSize(QSize(px(14), px(14)))
        view.verticalHeader().setDefaultSectionSize(px(23))
        for column, width in enumerate(self._column_widths(table, theme, widest_vote)):
            view.setColumnWidth(column, int(width))
        self._fit_titles(table, theme)

    def _column_widths(
        self, table: EditablePointsTable, theme: Theme, widest_vote: str
    ) -> list[float]:
        """Return each column's width. The fields share the room that the other columns leave."""
        px = theme.px
        metrics = QFontMetrics(theme.font(CELL_TYPE))
        padding = px(11)
        widest_number = str(len(table.points) + 10)  # With room for some more points.
        number_width = metrics.horizontalAdvance(widest_number) + padding
        # The columns after the fields are as wide as their titles, except the last, the vote.
        titles_before_vote = table.header[_FIRST_FIELD + len(table.fields) : -1]
        after_fields = [*titles_before_vote, widest_vote]
        last_widths = [metrics.horizontalAdvance(text) + padding for text in after_fields]
        margins_and_scroll_bar = px(18) + 2
        room = self.width() - margins_and_scroll_bar - number_width - sum(last_widths)
        # Each coordinate gets one share of the room, and the class gets more. If room is short, the
        # class gets less, because its marker still shows the class when the name is cut.
        class_share = 1.4 if room > px(170) else 0.85
        shares = np.ones(len(table.fields))
        shares[table.axes :] = class_share  # `table.axes` is the number of coordinates.
        field_widths = room * shares / shares.sum()
        return [number_width, *field_widths, *last_widths]

    def _fit_titles(self, table: EditablePointsTable, theme: Theme) -> None:
        """Break or cut the fields' titles, so that they fit their columns."""
        header = self._view.horizontalHeader()
        header.ensurePolished()  # Qt applies the style sheet now, so the right font is measured.
        titles = {}
        for column, title in enumerate(table.fields, start=_FIRST_FIELD):
            width = self._view.columnWidth(column) - theme.px(4)
            titles[column] = _fitted_title(title, header.fontMetrics(), width)
        self._model.show_titles(titles)
        self._view.updateGeometries()  # A title of two lines makes the header higher.

    def _go_to_point(self, point: int, column: int) -> None:
        """Select a cell in a point's row, unless the user has selected in that row already."""
        row = self._model.row_of(point)
        is_current = row == self._view.currentIndex().row()
        # Going there again would drop the other rows of a selection.
        if not (is_current and self._view.selectionModel().hasSelection()):
            self._go_to(row, column)

    def _go_to(self, row: int, column: int) -> None:
        """Make one cell the current one, and select it alone."""
        self._view.selectionModel().setCurrentIndex(
            self._model.index(row, column), QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def _edit(self, change: Callable[[Scene], Scene], text: str) -> bool:
        """Change the scene as one undo step called `text`, and redraw. Return False if refused."""
        self._order_held = False
        done = self.apply(change, text)
        self._live.flush()
        return done

    def _row_clicked(self, row: int) -> None:
        """Do what a click on this row's point does in the picture.

        In the playground, the point is left out and becomes the query. That needs a second point.
        """
        table = self._model.table
        point = self._model.point_in(row)
        if point < len(table.points) and len(table.points) > 1:
            self._order_held = True
            self.apply(lambda scene: table.after_clicking(scene, point), "Select")

    def _current_cell_changed(self, current: QModelIndex) -> None:
        """Select in the scene the point to whose row the user has gone."""
        if self._updating or not current.isValid():
            return
        table = self._model.table
        point = self._model.point_in(current.row())
        selected = point if point < len(table.points) else None
        self.apply(lambda scene: put(scene, f"{table.path}.selected", selected), "Select")

    def _typed(self, row: int, column: int, text: str, onward: bool) -> None:
        """Put a cell's new text into the scene. If `onward`, go to the next cell afterwards."""
        table = self._model.table
        n = len(table.points)
        point = self._model.point_in(row)
        field = column - _FIRST_FIELD
        typed = TypedFields(point, field, [text])
        # `point == n` means the empty last row. Elsewhere, only a changed text makes an edit.
        if text.strip() and (point == n or text != table.text_to_edit(point, field)):
            # One cell may take several values, such as a whole row.
            typed = split_into_fields(text, point, field, table.axes, n)
            if not self._edit(lambda scene: table.after_typing(scene, typed), "Type a point"):
                return
        elif point == n or row < 0:
            return  # Nothing was typed, and there is no point to go on from.
        if not onward:
            return

        next_field = typed.first_field + len(typed.texts)
        if next_field < len(self._model.table.fields):
            self._go_to(self._model.row_of(typed.point), _FIRST_FIELD + next_field)
        elif typed.point == n:  # A point was added, so go to the empty row after it.
            self._go_to(n + 1, _FIRST_FIELD)
        else:
            self._go_to(self._model.row_of(typed.point) + 1, _FIRST_FIELD)

    def _delete(self) -> None:
        """Delete the point of every row that has a selected cell."""
        model = self._model
        table = model.table
        is_selected = np.zeros(model.rowCount(), dtype=bool)
        for block in self._view.selectionModel().selection().toList():
            is_selected[block.top() : block.bottom() + 1] = True
        rows = np.flatnonzero(is_selected[:-1])  # The last row has no point.
        if len(rows):
            points = rows if model.order is None else model.order[rows]
            self._edit(lambda scene: table.after_deleting(scene, points), "Delete points")
            self._go_to(min(int(rows[0]), model.rowCount() - 1), _FIRST_FIELD)

    def _paste(self) -> None:
        """Paste the clipboard's text at the current cell.

        One row counts as typed there. Several rows are added if the cell is in the last row, and
        otherwise the menu's Paste replaces all the points. That also happens in an empty table if
        the text has a header or other columns, so that the table takes the text's columns.
        """
        # Imported here, so that the app starts without loading the code that reads tables.
        from knngui.files.tables.formats.homework import lists_points

        table = self._model.table
        cell = self._view.currentIndex()
        text = QApplication.clipboard().text()
        # A line such as "Red: (0, 1), (2, 3)" lists several points, and so is not one row.
        is_one_row = len(text.strip().splitlines()) == 1 and not lists_points(text)
        in_last_row = cell.row() == len(table.points)
        in_a_field = _FIRST_FIELD <= cell.column() <= len(table.fields)
        if is_one_row and (in_a_field or in_last_row):
            column = cell.column() if in_a_field else _FIRST_FIELD
            self._typed(cell.row(), column, text, onward=True)
        elif in_last_row and (
            len(table.points) > 0 or table.pasted_rows_reader.has_just_its_columns(text)
        ):
            self._add_pasted_rows(text)
        else:
            self.context.actions["paste"].trigger()

    def _add_pasted_rows(self, text: str) -> None:
        """Add the rows of a pasted table after the present points, or say why that fails."""
        table = self._model.table
        try:
            if self._edit(lambda scene: table.after_pasting(scene, text), "Paste points"):
                # From the last row, the next paste adds rows too.
                self._go_to(self._model.rowCount() - 1, _FIRST_FIELD)
        except FileError as error:
            self.refuse(str(error))

    def _sort(self, column: int) -> None:
        """Sort by number or by distance, after a click on the header of this column."""
        table = self._model.table
        is_distance_or_vote = column >= len(table.header) - 2
        if column == 0 or is_distance_or_vote:
            self._nearest_first = is_distance_or_vote
            self._order_held = False
            self._view.clearSelection()
            self.display(table, self._model.theme)
            self._view.scrollToTop()

    def _close_table(self) -> None:
        """Turn off the scene's setting that shows the table."""
        path = f"{self._model.table.path}.table"
        self._edit(lambda scene: put(scene, path, value=False), "Table")


def _fitted_title(title: str, metrics: QFontMetrics, width: int) -> str:
    """Return a column's title on one line or two. A line that is still too wide ends in "…"."""
    words = title.split()
    lines = [title]
    if metrics.horizontalAdvance(title) > width and len(words) > 1:
        # Of all ways to break the title in two, take the one whose longer line is shortest.
        ways = [[" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words))]
        lines = min(ways, key=lambda pair: max(map(metrics.horizontalAdvance, pair)))
    return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines)


def _widest_vote(table: EditablePointsTable) -> str:
    """Return a sample of the widest vote to expect, for which the last column needs room."""
    working = table.working
    if working is None or not working.rule.power:  # With power 0, distance does not weight a vote.
        return "0.447"
    # With `shared`, points tie as the k-th nearest, and each gets a fraction of its vote.
    return "¼ × 0.447 tie" if working.shared else "0.00447"


def _button(text: str, name: str, run: Callable[[], object]) -> QPushButton:
    """Make a button that calls `run`. Its `name` is for the tooltip and for screen readers."""
    button = described(QPushButton(text), name, name)
    button.clicked.connect(lambda: run())  # The lambda keeps Qt's argument `checked` from `run`.
    return button
