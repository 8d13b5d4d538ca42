"""The jobs that work out the facts that the view Columns shows for each column.

The `roles` say which column is the label, and the *kind* of each column: number, word or date. A
*gap* is a missing value. A *band* is a range of a numeric label, which takes the place of a class
in the pictures.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.data.by_class import bands, counts_by_class
from knngui.model.interrupt import checkpoint
from knngui.table.roles import Roles, columns_of
from knngui.table.table import Table
from knngui.ui.panels.data.fitting import band_names

_PICTURED = 2_000
"""The pictures show about this many rows at most."""


class Summary(NamedTuple):
    """One column's number of gaps, and the counts (bars, classes) of its small histogram."""

    gaps: int
    counts: Ints


class Summaries(NamedTuple):
    """A summary for each column, and the names of the classes or of the bands of numbers."""

    columns: list[Summary]
    classes: tuple[str, ...]


def summaries(table: Table, roles: Roles) -> Summaries:
    """Count each column's gaps, and its values by class in a fixed random sample of the rows.

    Only the label and the kinds matter here, so the other roles need not be given.
    """
    columns = columns_of(table, roles)
    label = columns[roles.label]
    labelled = np.delete(np.arange(len(table)), label.gaps)  # The rows that have a label.
    rows = np.random.default_rng(0).permutation(labelled)[:_PICTURED]
    if roles.regression:
        labels, tops = bands(label.values[rows])
        classes = band_names(tops)
    else:
        labels = label.values[rows].astype(np.intp)
        classes = label.words
    column_summaries = []
    for column in columns:
        # The job can be stopped here if its result is no longer wanted.
        checkpoint()
        values = column.values[rows].astype(np.float64)
        counts = counts_by_class(values, labels, len(classes), column.kind == "word")
        column_summaries.append(Summary(len(column.gaps), counts))
    return Summaries(column_summaries, classes)


class Remarks(NamedTuple):
    """The words about a table: why each unused column is unused, and notes on rows and values.

    The keys of `reasons` are the indices of columns.
    """

    reasons: Mapping[int, str]
    notes: list[str]


def remarks(table: Table, roles: Roles) -> Remarks:
    """Return the reasons for the unused columns, and the notes that stand under the table.

    The command line prints these same notes. Those on the choice of the label are left out, since
    the table itself shows that.
    """
    # These are imported late, so that the app starts without loading the reader of tables.
    from knngui.files.tables.notes import notes_on_roles, notes_on_rows
    from knngui.files.tables.roles.reasons import left_out

    notes = *notes_on_rows(table, roles), *notes_on_roles(table, roles, with_unused=False)
    return Remarks(left_out(table, roles), [note.text for note in notes if note.option != "label"])
