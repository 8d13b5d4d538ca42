"""The column dialog's preview of a table's cells, with chosen columns and skipped rows marked.

A *route* holds a file's cells, the panel that they go to, and the *role* of each column: feature,
label or unused. Qt uses the word `Role` for something else: which detail of a cell it asks for,
such as the text or the colour.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont, QShowEvent
from PySide6.QtWidgets import QTableView

from knngui.files.destinations import Destination
from knngui.files.routing import Route
from knngui.files.tables.formats.rows import Rows
from knngui.files.tables.layout.cells import Cells
from knngui.table.errors import one_line
from knngui.ui.theme import Theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_ROOT = QModelIndex()
"""The invalid index, by which Qt means the whole table. A valid parent is a cell, with no rows."""
_KEPT_ROWS = 200
"""The cells of this many rows are kept, which is more than fit on a screen."""
_FITTED_COLUMNS = 60
"""Only this many columns are measured, so that a very wide table opens quickly."""
_TINT = 0.14
"""How strongly a chosen column is coloured, from 0 (not at all) to 1."""
_LONGEST_CELL = 100
"""A cell shows at most this many letters."""


class CellsView(QTableView):
    """A read-only table of a file's cells. Each row is headed by its line number in the file."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setAccessibleName("Table preview")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(theme.px(24))
        self.horizontalHeader().setResizeContentsPrecision(0)  # Measure only the rows in view.
        self.horizontalHeader().setMaximumSectionSize(theme.px(200))
        self.horizontalHeader().setStretchLastSection(True)
        # Under a style sheet (Qt's form of CSS), these parts do not take the window's colours.
        colours = theme.colours
        self.setStyleSheet(
            f"QTableCornerButton::section, QScrollBar {{ background: {colours.panel}; }}"
        )
        self._model = _Model(self, theme)
        self.setModel(self._model)

    def display(self, route: Route) -> None:
        """Show a route's cells, with the role of each column above its title."""
        table, roles = route.cells, route.roles
        model = self._model
        if route.place is Destination.PLAYGROUND:
            feature_names = ["x", "y"]
        else:
            feature_names = ["feature"] * len(roles.features)
        # If the label was guessed, the candidates are the other columns that it could be.
        model.roles = dict.fromkeys(roles.candidates, "label?")
        model.roles.update(zip(roles.features, feature_names, strict=False))
        model.roles[roles.label] = "label"
        model.chosen = {*roles.features, roles.label}
        # If the table could not be read, there is no `reading`, and no row is marked as skipped.
        model.skipped = set(route.reading.skipped) if route.reading else set()
        if model.rows is not table.rows:  # The cells are new, and not only the roles.
            model.beginResetModel()
            model.rows = table.rows
            model.titles = list(route.cells.table.titles)
            cached = lru_cache(maxsize=_KEPT_ROWS)
            model.cells = cached(partial(_cells, table))
            model.endResetModel()
            self._fit()
        model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(model.titles) - 1)
        self.viewport().update()

    def showEvent(self, event: QShowEvent) -> None:
        """Fit the columns when the table appears, since `_fit` does nothing while it is hidden."""
        self._fit()

    def _fit(self) -> None:
        """Make the first columns as wide as their cells."""
        if not self.isVisible():
            return  # In a hidden table, Qt would measure every row, and not just those in view.
        for column in range(min(self._model.columnCount(), _FITTED_COLUMNS)):
            self.resizeColumnToContents(column)


def _cells(table: Cells, row: int) -> list[str]:
    """Return a row's cells. A row that does not fit the columns is shown as it stands."""
    # `fitted` gives only empty cells for a row that does not fit. They then serve as padding.
    cells = table.fitted(table.rows[row])
    return cells if any(cells) else table.rows[row] + cells


class _Model(QAbstractTableModel):
    """The object that Qt's table asks for each cell. `CellsView.display` sets its fields."""

    def __init__(self, parent: QObject, theme: Theme) -> None:
        super().__init__(parent)
        self.rows: Rows | None = None
        self.titles: list[str] = []
        self.cells: Callable[[int], list[str]] = lambda _: []
        """The function that gives the texts of the row with an index."""
        self.roles: dict[int, str] = {}
        """The word above each column's title, by the column's index."""
        self.chosen: set[int | None] = set()
        """The indices of the columns that are in use."""
        self.skipped: set[int] = set()
        """The line numbers of the rows that are left out."""
        self._theme = theme
        self._struck = QFont()
        self._struck.setStrikeOut(True)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() or self.rows is None else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        """Give a cell's text or its look: chosen columns are tinted, skipped rows struck out."""
        colours = self._theme.colours
        if role == Role.DisplayRole:
            cell = self.cells(index.row())[index.column()]
            return one_line(cell[:_LONGEST_CELL]).strip()
        if role == Role.BackgroundRole and index.column() in self.chosen:
            return QColor(self._theme.pale(colours.accent, _TINT))
        if self._line(index.row()) not in self.skipped:
            return None
        if role == Role.ForegroundRole:
            return QColor(colours.alarm)
        return self._struck if role == Role.FontRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        """Give a row's line number, or a column's role above its title."""
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._line(section))
        return f"{self.roles.get(section, '')}\n{self.titles[section]}"

    def _line(self, row: int) -> int:
        """Return the line of the file that a row came from."""
        return int(self.rows.lines[row]) if self.rows else 0
