"""A table's cells as they were read, with the chosen columns and the skipped rows marked."""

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


class CellsView(QTableView):
    """Rows are headed by their lines in the file."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setAccessibleName("Table preview")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(theme.px(24))
        self.horizontalHeader().setResizeContentsPrecision(0)
        self.horizontalHeader().setMaximumSectionSize(theme.px(200))
        self.horizontalHeader().setStretchLastSection(True)
        # A style sheet keeps the window's palette from reaching these parts.
        colours = theme.colours
        self.setStyleSheet(
            f"QTableCornerButton::section, QScrollBar {{ background: {colours.panel}; }}"
        )
        self._model = _Model(self, theme)
        self.setModel(self._model)

    def display(self, route: Route) -> None:
        table, roles = route.cells, route.roles
        skipped = route.reading.skipped if route.reading else []
        model, fresh = self._model, self._model.rows is not table.rows
        names = (
            ["x", "y"]
            if route.place is Destination.PLAYGROUND
            else ["feature"] * len(roles.features)
        )
        model.roles = dict.fromkeys(roles.candidates, "label?")
        model.roles |= dict(zip(roles.features, names, strict=False)) | {roles.label: "label"}
        model.chosen, model.skipped = {*roles.features, roles.label}, set(skipped)
        if fresh:
            model.beginResetModel()
            model.rows, model.titles = table.rows, list(route.cells.table.titles)
            model.cells = lru_cache(200)(partial(_cells, table))
            model.endResetModel()
            self._fit()
        model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(model.titles) - 1)
        self.viewport().update()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        # While it is hidden, Qt would measure every row, and not just those in view.
        for column in range(min(self._model.columnCount(), 60) if self.isVisible() else 0):
            self.resizeColumnToContents(column)


def _cells(table: Cells, row: int) -> list[str]:
    """A row's cells; as they stand, if they do not fit the columns."""
    cells = table.fitted(table.rows[row])
    return cells if any(cells) else table.rows[row] + cells


class _Model(QAbstractTableModel):
    def __init__(self, parent: QObject, theme: Theme) -> None:
        super().__init__(parent)
        self.rows: Rows | None = None
        self.titles: list[str] = []
        self.cells: Callable[[int], list[str]] = lambda _: []
        self.roles: dict[int, str] = {}
        self.chosen: set[int | None] = set()
        self.skipped: set[int] = set()
        self._theme, self._struck = theme, QFont()
        self._struck.setStrikeOut(True)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() or self.rows is None else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        colours = self._theme.colours
        if role == Role.DisplayRole:
            return one_line(self.cells(index.row())[index.column()][:100]).strip()
        if role == Role.BackgroundRole and index.column() in self.chosen:
            return QColor(self._theme.pale(colours.accent, 0.14))
        if self._line(index.row()) not in self.skipped:
            return None
        if role == Role.ForegroundRole:
            return QColor(colours.alarm)
        return self._struck if role == Role.FontRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._line(section))
        return f"{self.roles.get(section, '')}\n{self.titles[section]}"

    def _line(self, row: int) -> int:
        return int(self.rows.lines[row]) if self.rows else 0
