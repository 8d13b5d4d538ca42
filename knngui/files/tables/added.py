"""Reads rows that are pasted under a table of points. They take that table's columns."""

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
    """Pasted points: their coordinates (n, axes), and each one's place (n,) in `classes`.

    `classes` is empty if the rows name none.
    """

    coordinates: Floats
    labels: Ints
    classes: tuple[str, ...]


@dataclass(frozen=True)
class Joined:
    """The table that the rows join: its axes' titles, and whether a class follows them.

    `example` is one of its rows, as it might be typed.
    """

    axes: Sequence[str]
    labelled: bool
    example: str
    encoding: str = ""

    def heads(self, row: list[str]) -> bool | None:
        """As a `Guide`: a row that starts with coordinates is data, even if it reads 0, 1, 2."""
        starts_with_numbers = all(bare(cell) is not None for cell in row[: len(self.axes)])
        return False if starts_with_numbers else None

    def is_one_column(self, lines: list[str], separator: str) -> bool:
        """As a `Guide`: a separator always sets off cells."""
        return False

    def has_just_its_columns(self, text: str) -> bool:
        """Whether a text is whole rows of this table, with no header that names other columns."""
        try:
            cells = pasted_cells(text, self)
        except FileError:
            return False
        if any(cells.header) or cells.width != len(self.axes) + self.labelled:
            return False
        return all(column.kind == "number" for column in cells.table.columns[: len(self.axes)])

    def read(self, text: str) -> Added:
        """All the rows of a text. If any of them does not fit, a `FileError` says so."""
        cells = pasted_cells(text, self)
        table = cells.table
        axes, label = self._places(table)
        roles = Roles(
            axes, len(table.columns) if label is None else label, label is None, skip_gaps=True
        )
        if label is None:  # Every task has a label, so these rows get one that says nothing.
            zeros = number_column("", np.zeros(len(table)))
            table = Table(table.name, [*table.columns, zeros], table.lines)
        unusable = np.delete(table.lines, rows_of(table, roles).training)
        self._refuse_lines(cells.layout.asides + unusable.tolist())
        with about(table.name):
            check_roles(table, roles)
        task = task_of(table, roles)
        return Added(task.points, task.targets.astype(np.intp), task.names.classes)

    def _places(self, table: Table) -> tuple[tuple[int, ...], int | None]:
        """The pasted columns of the axes and of any class: in order, unless a header says else."""
        columns = [column for column in table.columns if column.given]
        if len(columns) > len(self.axes) + self.labelled:
            columns = [column for column in columns if not is_named_id(table, column.place)]
        label = None
        if self.labelled and len(columns) == len(self.axes) + 1:
            label = _class_among(columns, self.axes).place
            columns = [column for column in columns if column.place != label]
        if len(columns) != len(self.axes) or not all(column.kind == "number" for column in columns):
            raise FileError(f"Every pasted row must be like {self.example}.")
        names = [folded(column.name) for column in columns]
        if names[::-1] in (["x", "y"], [folded(axis) for axis in self.axes]):
            columns.reverse()
        return tuple(column.place for column in columns), label

    def _refuse_lines(self, lines: list[int]) -> None:
        if lines:
            raise FileError(
                f"Every pasted row must be like {self.example}. See {listed(sorted(lines))}."
            )


def _class_among(columns: list[Column], axes: Sequence[str]) -> Column:
    """The last column, unless another holds words or its name says that it is the class."""
    titles = {folded(axis) for axis in axes}
    others = [column for column in columns if folded(column.name) not in titles]
    if len(others) == 1:
        return others[0]
    for column in reversed(columns):
        if column.kind != "number" or label_strength(column.name) >= SURE_LABEL:
            return column
    return columns[-1]
