"""Reads a table, and asks for its columns where they are in doubt."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from knngui.files.errors import NotForPlayground
from knngui.files.tables.choice import Choice
from knngui.files.tables.pairs import read_pairs
from knngui.files.tables.plane import is_obvious
from knngui.files.tables.reading import Reading
from knngui.files.tables.table import Table, pasted_table, read_table
from knngui.model.interrupt import Interrupted
from knngui.ui.documents.attempt import Attempt, attempt
from knngui.ui.documents.columns import ALL_COLUMNS, ColumnDialog
from knngui.ui.documents.waiting import waiting, waiting_for_file
from knngui.ui.theme import Theme


class Imports:
    """`take` is given each table that is read.

    It takes two columns for the playground, or with `whole` as many as the user ticks. A table
    that the playground cannot take goes to the imports that are `otherwise` given. While
    `pairs` are wanted, two columns of numbers are taken as those.
    """

    def __init__(
        self,
        window: QWidget,
        theme: Callable[[], Theme],
        take: Callable[[Reading], None],
        whole: bool = False,
        otherwise: "Imports | None" = None,
        pairs: Callable[[], bool] = lambda: False,
    ) -> None:
        self._window, self._theme, self._take, self._whole = window, theme, take, whole
        self._otherwise, self._pairs = otherwise, pairs

    def open(self, path: Path) -> None:
        first = waiting_for_file(self._window, path, lambda: attempt(read_table(path), self._whole))
        self._offer(first)

    def paste(self, text: str) -> None:
        def read() -> Attempt:
            return attempt(pasted_table(text), self._whole)

        self._offer(waiting(self._window, "the pasted text", len(text), read))

    def choose_again(self, reading: Reading) -> None:
        table = reading.table
        self._ask(Attempt(table, reading.choice, reading, None, self._whole, table.options))

    def take_over(self, table: Table, label: int | None, asking: bool = True) -> None:
        """Go on with a table that was read for the playground, and any chosen `label`."""

        def read() -> Attempt:
            if label is None:
                return attempt(table, self._whole)
            choice = Choice((), label)
            return Attempt(table, choice, None, None, self._whole, table.options).with_label(label)

        with suppress(Interrupted):
            self._decide(waiting(self._window, table.name, table.size, read), asking)

    def _offer(self, first: Attempt) -> None:
        if self._pairs() and (pairs := read_pairs(first.table)):
            self._take(pairs)
        else:
            self._decide(first)

    def _decide(self, first: Attempt, asking: bool = True) -> None:
        """Take a table whose columns are obvious, and ask about any other."""
        if first.reading and (not asking or is_obvious(first.reading)):
            self._take(first.reading)
        elif self._otherwise and isinstance(first.error, NotForPlayground):
            self._otherwise.take_over(first.table, None)
        elif first.error and len(first.table.header) < 2:
            raise first.error
        else:
            self._ask(first)  # There the user can see any fault, and mend it.

    def _ask(self, first: Attempt) -> None:
        dialog = ColumnDialog(self._window, first, self._theme(), self._otherwise is not None)
        answer, last = dialog.exec(), dialog.attempt
        dialog.deleteLater()
        if answer == ALL_COLUMNS and self._otherwise:
            self._otherwise.take_over(last.table, last.choice.label, asking=False)
        elif answer and last.reading:
            self._take(last.reading)
