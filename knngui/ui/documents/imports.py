"""Reads a table, and asks for its columns where they are in doubt."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from knngui.files.errors import FileError
from knngui.files.tables.choice import Choice, choose, is_obvious
from knngui.files.tables.reading import Reading, read_points
from knngui.files.tables.table import Table, pasted_table, read_table
from knngui.ui.documents.columns import ColumnDialog
from knngui.ui.theme import Theme


class Imports:
    """`take` is given each table that is read, with its file if it has one."""

    def __init__(
        self,
        window: QWidget,
        theme: Callable[[], Theme],
        take: Callable[[Reading, Path | None], None],
    ) -> None:
        self._window, self._theme, self._take = window, theme, take

    def open(self, path: Path) -> None:
        self._offer(read_table(path), path)

    def paste(self, text: str) -> None:
        self._offer(pasted_table(text), None)

    def choose_again(self, reading: Reading, path: Path | None) -> None:
        self._ask(reading.table, reading.choice, path)

    def _offer(self, table: Table, path: Path | None) -> None:
        """Take a table whose columns are obvious, and ask about any other."""
        choice = Choice(0, 1, len(table.header) - 1)  # For the dialog, if nothing can be suggested.
        try:
            choice = choose(table)
            reading = read_points(table, choice) if is_obvious(table, choice) else None
        except FileError:
            if len(table.header) < 3:
                raise
            reading = None  # In the dialog, the user can see the cause and mend it.
        if reading:
            self._take(reading, path)
        else:
            self._ask(table, choice, path)

    def _ask(self, table: Table, choice: Choice, path: Path | None) -> None:
        dialog = ColumnDialog(self._window, table, choice, self._theme())
        if dialog.exec() and dialog.reading:
            self._take(dialog.reading, path)
        dialog.deleteLater()
