"""A table with its roles, checked, and with notes for the user on what they give."""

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
    """What the `cells` of a file give. Only a test file has a `training` table."""

    cells: Cells
    table: Table
    roles: Roles
    notes: tuple[ReadingNote, ...]
    """What the user might not expect, beginning with the skipped rows."""
    training: Table | None = None

    @property
    def rows(self) -> RowSets:
        """What becomes of each of the file's rows."""
        if self.training:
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
        lines: list[int] = self.table.lines[
            np.union1d(self.rows.skipped, self.rows.unlabelled)
        ].tolist()
        return lines

    def remarks(self) -> list[str]:
        """A sentence that names the columns, and then the notes."""
        return [columns_taken(self.table, self.roles), *(note.text for note in self.notes)]


def read(cells: Cells, roles: Roles, with_unused: bool = True) -> Reading:
    """The reading of a file's columns in these roles. If they make no task, an error says why.

    The notes name the columns that are left out, unless most are left out anyway, as in a plane.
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
