"""One try at reading a table, which the column dialog shows and lets the user mend."""

from typing import NamedTuple

from knngui.files.errors import FileError
from knngui.files.tables.choice import Choice, choose
from knngui.files.tables.options import Options
from knngui.files.tables.plane import choose_plane, read_plane
from knngui.files.tables.reading import Reading, read_dataset
from knngui.files.tables.table import Table


class Attempt(NamedTuple):
    """It has either a `reading` or an `error`."""

    table: Table
    choice: Choice
    reading: Reading | None
    error: FileError | None
    whole: bool
    """Whether it takes any number of features, or else the playground's two."""
    options: Options
    """As they were asked for. The table's are others, if it could not be read with these."""

    def with_choice(self, choice: Choice) -> "Attempt":
        if self.options != self.table.options:
            return self._replace(choice=choice)
        return attempt(self.table, self.whole, choice)

    def with_label(self, label: int) -> "Attempt":
        """With the features that are suggested for another label."""
        try:
            choice = (choose if self.whole else choose_plane)(self.table, label=str(label + 1))
        except FileError:
            choice = Choice(self.choice.features, label)  # Reading it will say what is wrong.
        return self.with_choice(choice)

    def with_options(self, options: Options) -> "Attempt":
        try:
            table = self.table.with_options(options)
        except FileError as error:
            return self._replace(reading=None, error=error, options=options)
        same = table.sheet == self.table.sheet and len(table.header) == len(self.table.header)
        return attempt(table, self.whole, self.choice if same else None)


def attempt(table: Table, whole: bool = False, choice: Choice | None = None) -> Attempt:
    """A reading of the chosen columns, or else of those that are suggested."""
    last = len(table.header) - 1
    shown = choice or Choice((0, 1)[: max(last, 1)], last)  # If nothing can be suggested.
    try:
        shown = choice or (choose(table) if whole else choose_plane(table))
        reading = (read_dataset if whole else read_plane)(table, shown)
    except FileError as error:
        return Attempt(table, shown, None, error, whole, table.options)
    return Attempt(table, shown, reading, None, whole, table.options)
