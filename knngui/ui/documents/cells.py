"""A table's cells as they were read, with the chosen columns and the skipped rows marked."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont, QShowEvent
from PySide6.QtWidgets import QTableView

from knngui.files.errors import one_line
from knngui.files.tables.choice import Choice
from knngui.files.tables.table import Table
from knngui.ui.theme import Theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_ROOT = QModelIndex()


class Cells(QTableView):
    """Rows are headed by their lines in the file."""

    def __init__(self, table: Table, theme: Theme) -> None:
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
        self._model = _Model(self, table, theme)
        self.setModel(self._model)

    def display(self, choice: Choice, skipped: list[int]) -> None:
        self._model.roles = dict(zip(choice.columns, ("x", "y", "label"), strict=True))
        self._model.skipped = set(skipped)
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, max(choice.columns))
        self.viewport().update()

    def showEvent(self, event: QShowEvent) -> None:
        for column in range(min(self._model.columnCount(), 60)):
            self.resizeColumnToContents(column)


class _Model(QAbstractTableModel):
    def __init__(self, parent: QObject, table: Table, theme: Theme) -> None:
        super().__init__(parent)
        self.roles: dict[int, str] = {}
        self.skipped: set[int] = set()
        self._table, self._theme = table, theme
        self._struck = QFont()
        self._struck.setStrikeOut(True)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.header)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        colours = self._theme.colours
        if role == Role.DisplayRole:
            return one_line(self._table.cell(index.row(), index.column())[:100]).strip()
        if role == Role.BackgroundRole and index.column() in self.roles:
            return QColor(self._theme.pale(colours.accent, 0.14))
        if self._table.lines[index.row()] not in self.skipped:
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
            return str(self._table.lines[section])
        return f"{self.roles.get(section, '')}\n{self._table.title(section)}"
