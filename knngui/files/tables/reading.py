"""Checks a table with its roles, and collects notes for the user on how it was read.

The *roles* say which columns are the features and the label. `Cells` are the file's texts, and a
`Task` holds the rows as the arrays that k-NN works on.
"""

from dataclasses import dataclass

import numpy as np

from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.notes import (
    ReadingNote,
    columns_taken,
    notes_on_file,
    notes_on_roles,
    notes_on_rows,
)
from knngui.model.knn.task import Task
from knngui.table.checks import check_roles
from knngui.table.errors import about
from knngui.table.roles import Roles
from knngui.table.table import Table
from knngui.table.tasks import RowSets, held_out_task, rows_of, task_of


@dataclass(frozen=True)
class Reading:
    """The result of reading a file: its table, the roles of its columns, and notes for the user.

    Only a test file has a `training` table.
    """

    cells: Cells
    table: Table
    roles: Roles
    notes: tuple[ReadingNote, ...]
    """What the user might not expect, beginning with the skipped rows."""
    training: Table | None = None

    @property
    def rows(self) -> RowSets:
        """The file's rows, sorted into training, test, unlabelled and skipped rows."""
        if self.training:  # Then this is a test file, which is read by the training columns.
            return rows_of(self.training, self.roles, self.table)
        return rows_of(self.table, self.roles)

    @property
    def task(self) -> Task:
        """The training rows, or the labelled rows of a test file."""
        if self.training:
            return held_out_task(self.training, self.roles, self.table)
        return task_of(self.table, self.roles)

    @property
    def skipped(self) -> list[int]:
        """The lines of the rows that are neither for training nor for testing."""
        unused = np.union1d(self.rows.skipped, self.rows.unlabelled)
        lines: list[int] = self.table.lines[unused].tolist()
        return lines

    def remarks(self) -> list[str]:
        """Return a sentence that names the columns, and then the texts of the notes."""
        return [columns_taken(self.table, self.roles), *(note.text for note in self.notes)]


def read(cells: Cells, roles: Roles, with_unused: bool = True) -> Reading:
    """Read a file's columns in these roles. If k-NN cannot work on them, an error says why.

    If `with_unused` is True, a note names the columns that were left out. A view that draws points
    on a plane passes False, because it always leaves out all but two features.
    """
    table = cells.table
    with about(table.name):
        check_roles(table, roles)
    notes = (
        *notes_on_rows(table, roles),
        *notes_on_file(cells),
        *notes_on_roles(table, roles, with_unused),
    )
    return Reading(cells, table, roles, notes)
