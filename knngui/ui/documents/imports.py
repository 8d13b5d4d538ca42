"""Reads a table, and asks for its columns where they are in doubt."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from knngui.files.errors import explaining
from knngui.files.tables.plane import is_obvious
from knngui.files.tables.reading import Reading
from knngui.files.tables.table import Table, pasted_table, read_table
from knngui.model.interrupt import Interrupted
from knngui.ui.documents.attempt import Attempt, attempt
from knngui.ui.documents.columns import ColumnDialog
from knngui.ui.documents.waiting import waiting
from knngui.ui.theme import Theme


class Imports:
    """`take` is given each table that is read, with its file if it has one.

    It takes two columns for the playground, or with `whole` as many as the user ticks.
    """

    def __init__(
        self,
        window: QWidget,
        theme: Callable[[], Theme],
        take: Callable[[Reading, Path | None], None],
        whole: bool = False,
    ) -> None:
        self._window, self._theme, self._take, self._whole = window, theme, take, whole

    def open(self, path: Path) -> None:
        with explaining("open", path):
            size = path.stat().st_size
        self._offer(path.name, size, lambda: read_table(path))

    def paste(self, text: str) -> None:
        self._offer("the pasted text", len(text), lambda: pasted_table(text))

    def choose_again(self, reading: Reading, path: Path | None) -> None:
        table = reading.table
        self._ask(Attempt(table, reading.choice, reading, None, self._whole, table.options), path)

    def _offer(self, name: str, size: int, read: Callable[[], Table]) -> None:
        """Take a table whose columns are obvious, and ask about any other."""
        with suppress(Interrupted):
            first = waiting(self._window, name, size, lambda: attempt(read(), self._whole))
            if first.reading and is_obvious(first.reading):
                self._take(first.reading, first.table.path)
            elif first.error and len(first.table.header) < 2:
                raise first.error
            else:
                self._ask(first, first.table.path)  # There the user can see any fault, and mend it.

    def _ask(self, first: Attempt, path: Path | None) -> None:
        dialog = ColumnDialog(self._window, first, self._theme())
        if dialog.exec() and dialog.reading:
            self._take(dialog.reading, path)
        dialog.deleteLater()
