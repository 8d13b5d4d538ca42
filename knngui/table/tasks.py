"""Turns a table and its roles into what k-NN is given: a task with one column for each feature."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.holding_out import share_of_each_class
from knngui.model.knn.scaling import Scaling
from knngui.model.knn.task import Names, Task
from knngui.table.cells import tidy
from knngui.table.column import Column, Numbers
from knngui.table.roles import Roles, columns_of
from knngui.table.splits import is_test_row
from knngui.table.table import Table
from knngui.table.words import read_words


class RowSets(NamedTuple):
    """Each of a table's rows is in one of these sets, by its place."""

    training: Ints
    test: Ints
    """The rows that a share or a split column holds out. In a test table, all with a label."""
    unlabelled: Ints
    """The rows that have features but no label. They can be answered."""
    skipped: Ints
    """The rows that have no feature at all, or that have a gap where gaps are skipped."""

    @property
    def scored(self) -> Ints:
        """The training rows and the test rows together, in their order."""
        return np.sort(np.concatenate([self.training, self.test]))


@lru_cache(maxsize=4)
def rows_of(table: Table, roles: Roles, test: Table | None = None) -> RowSets:
    """What becomes of each row of a table, or of its `test` table. This is quick."""
    columns = columns_in(table, roles, test)
    n = len(columns[0])
    gaps = np.zeros(n, np.intp)
    for at in roles.features:
        gaps[columns[at].gaps] += 1
    usable = gaps == 0 if roles.skip_gaps else gaps < len(roles.features)
    labelled = np.ones(n, bool)
    labelled[columns[roles.label].gaps] = False
    held_out = np.full(n, test is not None)
    scored = usable & labelled
    if test is None and roles.share is not None:
        classes = np.zeros(n, np.intp) if roles.regression else columns[roles.label].values
        # Skipped rows draw a lot too, so that other features leave the split nearly as it is.
        lots = np.random.default_rng(roles.share.seed).random(n)
        held_out[scored] = share_of_each_class(classes[scored], roles.share.size, lots[scored])
    elif test is None and roles.split is not None:
        held_out = is_test_row(columns[roles.split])
    sets = scored & ~held_out, scored & held_out, usable & ~labelled, ~usable
    return RowSets(*map(np.flatnonzero, sets))


def task_of(table: Table, roles: Roles, scaling: Scaling = "none", cosine: bool = False) -> Task:
    """The task on a table's training rows. The first call takes a while for a large table."""
    return _training_task(table, roles).but(scaling=scaling, cosine=cosine)


@lru_cache(maxsize=1)
def _training_task(table: Table, roles: Roles) -> Task:
    return task_on(table, roles, rows_of(table, roles).training)


@lru_cache(maxsize=1)
def held_out_task(table: Table, roles: Roles, test: Table | None = None) -> Task:
    """The test set: the labelled rows of a `test` table, or else those that are held out."""
    return task_on(table, roles, rows_of(table, roles, test).test, test)


def task_on(table: Table, roles: Roles, rows: Ints, test: Table | None = None) -> Task:
    """The task on some rows of a table, or of its `test` table.

    Words have the training table's codes, and new words come after those. A row with no label
    has the target −1, or in regression NaN.
    """
    known, columns = columns_of(table, roles), columns_in(table, roles, test)
    read = [coded(columns[at], known[at]) for at in roles.features]
    labels, classes = coded(columns[roles.label], known[roles.label])
    targets = labels[rows].astype(np.float64)
    names = Names(
        columns=tuple(known[at].title for at in roles.features),
        label=known[roles.label].title,
        classes=classes,
        row="row",
        words=tuple(words for _, words in read),
        id="" if roles.id is None else known[roles.id].name,
    )
    return Task(
        _side_by_side([values for values, _ in read], rows),
        targets if roles.regression else np.nan_to_num(targets, nan=-1).astype(np.intp),
        roles.regression,
        names=names,
        lines=(table if test is None else test).lines[rows],
        ids=None if roles.id is None else _texts(columns[roles.id], rows),
        words=tuple(place for place, at in enumerate(roles.features) if known[at].kind == "word"),
    )


def points_of(table: Table, roles: Roles, places: Sequence[int], rows: Ints) -> Floats:
    """The values (len(rows), len(places)) of some rows in any columns, features or not."""
    columns = columns_of(table, roles)
    return _side_by_side([columns[at].values for at in places], rows)


def coded(column: Column, known: Column) -> tuple[Numbers, tuple[str, ...]]:
    """A column's values and its words, where words take their codes from a `known` column."""
    if column is known or known.kind != "word":
        return column.values, column.words
    found = read_words(column.spellings, column.notation, known.words)
    return found.values, found.names


def columns_in(table: Table, roles: Roles, test: Table | None) -> Sequence[Column]:
    """The columns of a table, or of its test table, each as the kind that the roles ask for."""
    known = columns_of(table, roles)
    if test is None:
        return known
    return [own.as_kind(other.kind) for own, other in zip(test.columns, known, strict=True)]


def _side_by_side(columns: Sequence[Numbers], rows: Ints) -> Floats:
    stacked = np.stack(columns)
    if not np.array_equal(rows, np.arange(stacked.shape[1])):
        stacked = stacked.take(rows, axis=1)
    points = stacked.T.astype(np.float64, order="C")
    points.flags.writeable = False
    return points


def _texts(column: Column, rows: Ints) -> Numbers:
    cells = column.spellings
    texts = ["" if column.notation.is_gap(text) else tidy(text) for text in cells.different]
    return np.array(texts, object)[cells.places[rows]]
