"""Chooses the rows that k-NN is asked to answer, for the window and for `knngui predict` alike.

To *answer* a row is to predict its label. The *roles* say which columns are the features, the label
and the id (a row's name). A `Task` holds rows as the arrays that k-NN works on.
"""

from typing import Literal, NamedTuple

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.knn.task import Task
from knngui.table.roles import Roles
from knngui.table.table import Table
from knngui.table.tasks import rows_of, task_on

Origin = Literal["file", "typed", "unlabelled", "test"]
"""Where rows come from: a second file, a typed query, rows with no label, or the test set."""


class ToAnswer(NamedTuple):
    """The rows for which k-NN is to give answers, and where they come from."""

    rows: Task
    origin: Origin


def rows_to_answer(
    table: Table, roles: Roles, file: Table | None, test: Task | None
) -> ToAnswer | None:
    """Choose the rows to answer, or return None if there are none.

    The first choice is every row of a `file`. The second is the table's rows that have no label,
    and the third is the `test` rows.
    """
    if file is not None:
        return ToAnswer(asked_rows(table, roles, np.arange(len(file)), file), "file")
    unlabelled = rows_of(table, roles).unlabelled
    if len(unlabelled):
        return ToAnswer(asked_rows(table, roles, unlabelled), "unlabelled")
    return None if test is None else ToAnswer(test, "test")


def asked_rows(table: Table, roles: Roles, rows: Ints, file: Table | None = None) -> Task:
    """Return the task on some rows of a table, or of a `file`, with their ids as written.

    An id that looks like a missing value, such as NA, is kept.
    """
    task = task_on(table, roles, rows, file)
    if task.ids is None or roles.id is None:  # The table has no id column.
        return task
    column = (file or table).columns[roles.id]
    # The task has an empty id where the cell looked missing.
    ids = [text or column.text(row) for text, row in zip(task.ids, rows.tolist(), strict=True)]
    return task.but(ids=np.array(ids, object))
