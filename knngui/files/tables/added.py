"""Reads rows that are pasted under a table of points. They take that table's columns.

An *axis* is a column of coordinates, such as x. A column's *place* is its index, from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knngui.files.tables.layout.cells import pasted_cells
from knngui.files.tables.names import SURE_LABEL, label_strength
from knngui.files.tables.notes import listed
from knngui.files.tables.roles.reasons import is_named_id
from knngui.model.arrays import Floats, Ints
from knngui.table.cells import bare, folded
from knngui.table.checks import check_roles
from knngui.table.column import Column
from knngui.table.errors import FileError, about
from knngui.table.roles import Roles
from knngui.table.table import Table, number_column
from knngui.table.tasks import rows_of, task_of


@dataclass(frozen=True)
class Added:
    """Points that were pasted: their coordinates (n, axes), and each one's index (n,) in `classes`.

    `classes` is empty if the rows name none.
    """

    coordinates: Floats
    labels: Ints
    classes: tuple[str, ...]


@dataclass(frozen=True)
class Joined:
    """A description of the table that pasted rows will join, which can read those rows.

    `axes` are its axes' titles, `labelled` says whether a class follows them, and `example` is one
    of its rows as it might be typed. It is also a `Guide`: the table reader calls `heads` and
    `is_one_column` for hints on how to read the pasted text.
    """

    axes: Sequence[str]
    labelled: bool
    example: str
    encoding: str = ""

    @property
    def _width(self) -> int:
        """The number of the table's columns: its axes, and any class."""
        return len(self.axes) + 1 if self.labelled else len(self.axes)

    def heads(self, row: list[str]) -> bool | None:
        """Tell the table reader whether a row is the header: False for data, or None for unknown.

        A row that starts with coordinates is data, even 0, 1, 2, which could pass for a header.
        """
        # `bare` gives the value of a number with no unit, and None for any other text.
        starts_with_numbers = all(bare(cell) is not None for cell in row[: len(self.axes)])
        return False if starts_with_numbers else None

    def is_one_column(self, lines: list[str], separator: str) -> bool:
        """Return False, because in pasted points a separator always stands between cells."""
        return False

    def has_just_its_columns(self, text: str) -> bool:
        """Tell whether a text is whole rows with no header. Only such rows join an empty table."""
        try:
            cells = pasted_cells(text, self)
        except FileError:
            return False
        if any(cells.header) or cells.width != self._width:
            return False
        return all(column.kind == "number" for column in cells.table.columns[: len(self.axes)])

    def read(self, text: str) -> Added:
        """Read all the rows of a text. If any of them does not fit, raise a `FileError`."""
        cells = pasted_cells(text, self)
        table = cells.table
        axes, label = self._places(table)
        # A `Task` needs a label, so these rows get an extra column of zeros. It is read as numbers
        # to predict, so that the result has no class names.
        if label is None:
            roles = Roles(axes, len(table.columns), regression=True, skip_gaps=True)
            zeros = number_column("", np.zeros(len(table)))
            table = Table(table.name, [*table.columns, zeros], table.lines)
        else:
            roles = Roles(axes, label, skip_gaps=True)

        # Refuse rows with a missing value, and lines that the reader took for titles (`asides`).
        unusable = np.delete(table.lines, rows_of(table, roles).training)
        self._refuse_lines(cells.layout.asides + unusable.tolist())
        with about(table.name):
            check_roles(table, roles)
        task = task_of(table, roles)
        return Added(task.points, task.targets.astype(np.intp), task.names.classes)

    def _places(self, table: Table) -> tuple[tuple[int, ...], int | None]:
        """Find which pasted columns are the axes, and which is any class.

        The axes come in order, unless a header such as "y,x" swaps them.
        """
        columns = [column for column in table.columns if column.given]  # Those with any value.
        if len(columns) > self._width:  # An extra column may only name or number the rows.
            columns = [column for column in columns if not is_named_id(table, column.place)]
        label = None
        if self.labelled and len(columns) == len(self.axes) + 1:
            label = _class_among(columns, self.axes).place
            columns = [column for column in columns if column.place != label]
        if len(columns) != len(self.axes) or not all(column.kind == "number" for column in columns):
            raise FileError(f"Every pasted row must be like {self.example}.")
        names = [folded(column.name) for column in columns]
        # The header has the axes' names in reverse order, so swap the columns back.
        if names[::-1] in (["x", "y"], [folded(axis) for axis in self.axes]):
            columns.reverse()
        return tuple(column.place for column in columns), label

    def _refuse_lines(self, lines: list[int]) -> None:
        """Raise an error that names the lines which do not fit, if there are any."""
        if lines:
            raise FileError(
                f"Every pasted row must be like {self.example}. See {listed(sorted(lines))}."
            )


def _class_among(columns: list[Column], axes: Sequence[str]) -> Column:
    """Return the column of classes: the last, unless another holds words or is called "class".

    If just one column is not named after an axis, that column is taken.
    """
    titles = {folded(axis) for axis in axes}
    others = [column for column in columns if folded(column.name) not in titles]
    if len(others) == 1:
        return others[0]
    for column in reversed(columns):
        if column.kind != "number" or label_strength(column.name) >= SURE_LABEL:
            return column
    return columns[-1]
