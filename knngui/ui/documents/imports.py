"""Brings a table's points into the playground, as one step that can be undone."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from knngui.files.errors import FileError
from knngui.files.tables.choice import Choice, choose, is_obvious
from knngui.files.tables.reading import Reading, read_points
from knngui.files.tables.table import Table, pasted_table, read_table
from knngui.ui.documents.columns import ColumnDialog

if TYPE_CHECKING:
    from knngui.ui.shell.window import MainWindow


class Imports:
    """Keeps the last table, for another choice of columns. `named` hears of each table file."""

    def __init__(self, window: "MainWindow", named: Callable[[Path], None]) -> None:
        self._window, self._named = window, named
        self._last: tuple[Reading, Path | None] | None = None

    def has_table(self) -> bool:
        return self._last is not None

    def open(self, path: Path) -> None:
        self._offer(read_table(path), path)

    def paste(self, text: str) -> None:
        self._offer(pasted_table(text), None)

    def choose_again(self) -> None:
        if self._last:
            reading, path = self._last
            self._ask(reading.table, reading.choice, path)

    def take(self, reading: Reading, path: Path | None) -> None:
        """Put a table's points in place of the playground's. The rest of the scene stays."""
        store = self._window.store
        safe = not store.dirty
        scene = store.own.but(view="playground", playground=reading.into(store.own.playground))
        store.leave()
        store.edit_own(scene, "Open a table")
        if path:
            self._named(path)
            # With nothing unsaved before it, a table on disk holds all that there is to lose.
            store.mark_saved(scene if safe else None)
        self.note(reading, path)

    def note(self, reading: Reading, path: Path | None) -> None:
        """Remember which table is on show, and tell the user what was taken from it."""
        self._last = reading, path
        self._window.menus.refresh()
        self._window.notify(" ".join(reading.remarks()))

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
            self.take(reading, path)
        else:
            self._ask(table, choice, path)

    def _ask(self, table: Table, choice: Choice, path: Path | None) -> None:
        dialog = ColumnDialog(self._window, table, choice, self._window.page_widget.theme)
        if dialog.exec() and dialog.reading:
            self.take(dialog.reading, path)
        dialog.deleteLater()
