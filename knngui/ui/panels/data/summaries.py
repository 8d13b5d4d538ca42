"""What the Columns view tells of each column. This runs off the window's thread."""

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
    """One column's gaps, and the counts (bars, classes) of its picture."""

    gaps: int
    counts: Ints


class Summaries(NamedTuple):
    """A summary for each column, and the names of the classes or of the bands of numbers."""

    columns: list[Summary]
    classes: tuple[str, ...]


def summaries(table: Table, roles: Roles) -> Summaries:
    """Only the label and the kinds matter here, so the other roles need not be given."""
    columns = columns_of(table, roles)
    label = columns[roles.label]
    labelled = np.delete(np.arange(len(table)), label.gaps)
    rows = np.random.default_rng(0).permutation(labelled)[:_PICTURED]
    if roles.regression:
        labels, tops = bands(label.values[rows])
        classes = band_names(tops)
    else:
        labels, classes = label.values[rows].astype(np.intp), label.words
    found = []
    for column in columns:
        checkpoint()
        values = column.values[rows].astype(np.float64)
        counts = counts_by_class(values, labels, len(classes), column.kind == "word")
        found.append(Summary(len(column.gaps), counts))
    return Summaries(found, classes)


class Remarks(NamedTuple):
    """Why columns are unused, by their places; and sentences on the rows and on odd values."""

    reasons: Mapping[int, str]
    notes: list[str]


def remarks(table: Table, roles: Roles) -> Remarks:
    """The commands print these same notes. Those on the label have their place in the table."""
    # A start need not load the reader.
    from knngui.files.tables.notes import notes_on_roles, notes_on_rows
    from knngui.files.tables.roles.reasons import left_out

    notes = *notes_on_rows(table, roles), *notes_on_roles(table, roles, with_unused=False)
    return Remarks(left_out(table, roles), [note.text for note in notes if note.option != "label"])
