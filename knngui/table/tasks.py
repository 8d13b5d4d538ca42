"""Turns a table and the roles of its columns into a `Task`: the points and targets for k-NN.

The *roles* say, by *place* (index), which columns are the features, the label and the id. They also
say which rows are *held out* of training, to test k-NN on: either a random *share* such as 20%, or
those that a *split* column marks. A `test` table is a second file with the same columns.

A *gap* is a missing value. A word's *code* is its index among its column's words.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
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
    """A table's rows, sorted into four sets by their use. Each set holds indices of rows."""

    training: Ints
    test: Ints
    """The rows that a share or a split column holds out. In a test table, all with a label."""
    unlabelled: Ints
    """The rows that have features but no label. k-NN can predict their labels."""
    skipped: Ints
    """The rows that have no feature at all, or that have a gap where gaps are skipped."""

    @property
    def scored(self) -> Ints:
        """The training rows and the test rows together, in their order."""
        return np.sort(np.concatenate([self.training, self.test]))


@lru_cache(maxsize=4)
def rows_of(table: Table, roles: Roles, test: Table | None = None) -> RowSets:
    """Sort the rows of a table, or of its `test` table, by their use. This is quick."""
    columns = columns_in(table, roles, test)
    n = len(columns[0])
    gaps_in_row = np.zeros(n, np.intp)
    for place in roles.features:
        gaps_in_row[columns[place].gaps] += 1
    # If gaps are filled and not skipped, a row is usable as long as one feature has a value.
    most_gaps = 0 if roles.skip_gaps else len(roles.features) - 1
    usable = gaps_in_row <= most_gaps
    labelled = np.ones(n, bool)
    labelled[columns[roles.label].gaps] = False
    scored = usable & labelled
    # Every row of a test table is a test row.
    held_out = _held_out(columns, roles, scored) if test is None else np.ones(n, bool)
    return RowSets(
        training=np.flatnonzero(scored & ~held_out),
        test=np.flatnonzero(scored & held_out),
        unlabelled=np.flatnonzero(usable & ~labelled),
        skipped=np.flatnonzero(~usable),
    )


def _held_out(columns: Sequence[Column], roles: Roles, scored: Bools) -> Bools:
    """Tell for each row (n,) whether a random share, or a split column, makes it a test row.

    A share is picked among the `scored` rows (n,), which are those that have features and a label.
    With neither a share nor a split column, no row is a test row.
    """
    n = len(scored)
    held_out = np.zeros(n, bool)
    if roles.share is not None:
        # The same fraction is taken from each class. In regression, all rows count as one class.
        classes = np.zeros(n, np.intp) if roles.regression else columns[roles.label].values
        # Each row gets a random number, and these numbers decide which rows are picked. Skipped
        # rows get one too. So if the user chooses other features, and other rows are skipped, every
        # row keeps its number, and the test set stays nearly the same.
        randoms = np.random.default_rng(roles.share.seed).random(n)
        held_out[scored] = share_of_each_class(classes[scored], roles.share.size, randoms[scored])
    elif roles.split is not None:
        held_out = is_test_row(columns[roles.split])
    return held_out


def task_of(table: Table, roles: Roles, scaling: Scaling = "none", cosine: bool = False) -> Task:
    """Return the task on a table's training rows. The first call is slow for a large table.

    `scaling` says how the features are brought to similar ranges. With `cosine`, rows are compared
    by their directions and not by their positions.
    """
    return _training_task(table, roles).but(scaling=scaling, cosine=cosine)


@lru_cache(maxsize=1)
def _training_task(table: Table, roles: Roles) -> Task:
    """Return the task with no scaling. It is cached, so a change of scaling copies no rows."""
    return task_on(table, roles, rows_of(table, roles).training)


@lru_cache(maxsize=1)
def held_out_task(table: Table, roles: Roles, test: Table | None = None) -> Task:
    """Return the test set: the labelled rows of a `test` table, or else the rows held out."""
    return task_on(table, roles, rows_of(table, roles, test).test, test)


def task_on(table: Table, roles: Roles, rows: Ints, test: Table | None = None) -> Task:
    """Return the task on some rows of a table, or of its `test` table.

    Words have the training table's codes, and new words come after those. A row with no label
    has the target −1, or in regression NaN.
    """
    training_columns = columns_of(table, roles)
    columns = columns_in(table, roles, test)
    features = [training_columns[place] for place in roles.features]
    feature_values = []
    feature_words = []
    for place in roles.features:
        values, words = coded(columns[place], training_columns[place])
        feature_values.append(values)
        feature_words.append(words)
    labels, classes = coded(columns[roles.label], training_columns[roles.label])
    targets = labels[rows].astype(np.float64)
    names = Names(
        columns=tuple(feature.title for feature in features),
        label=training_columns[roles.label].title,
        classes=classes,
        row="row",
        words=tuple(feature_words),
        id="" if roles.id is None else training_columns[roles.id].name,
    )
    source = table if test is None else test
    return Task(
        _side_by_side(feature_values, rows),
        targets if roles.regression else np.nan_to_num(targets, nan=-1).astype(np.intp),
        roles.regression,
        names=names,
        lines=source.lines[rows],
        ids=None if roles.id is None else _texts(columns[roles.id], rows),
        words=tuple(index for index, feature in enumerate(features) if feature.kind == "word"),
    )


def points_of(table: Table, roles: Roles, places: Sequence[int], rows: Ints) -> Floats:
    """Return the values (len(rows), len(places)) of some rows in any columns, features or not."""
    columns = columns_of(table, roles)
    return _side_by_side([columns[place].values for place in places], rows)


def coded(column: Column, known: Column) -> tuple[Numbers, tuple[str, ...]]:
    """Return a column's values (n,) and its words, using the codes of the `known` column.

    `known` is the same column in the training table. If it has the words (red, blue), then the
    cells blue, green give the values [1, 2] and the words (red, blue, green). A column of numbers
    or dates gives its own values, and no words.
    """
    if column is known or known.kind != "word":
        return column.values, column.words
    # `spellings` are the cells' texts, and `notation` says which texts mean missing or are equal.
    vocabulary = read_words(column.spellings, column.notation, known.words)
    return vocabulary.values, vocabulary.names


def columns_in(table: Table, roles: Roles, test: Table | None) -> Sequence[Column]:
    """Return the columns of any `test` table, or else of `table`.

    Each is read as the kind (number, word or date) that the roles ask for.
    """
    training_columns = columns_of(table, roles)
    if test is None:
        return training_columns
    return [
        column.as_kind(training.kind)
        for column, training in zip(test.columns, training_columns, strict=True)
    ]


def _side_by_side(columns: Sequence[Numbers], rows: Ints) -> Floats:
    """Put some rows of the columns into one read-only array of shape (rows, columns)."""
    stacked = np.stack(columns)
    # `stacked` is (columns, n). If all the rows are wanted in order, no copy is needed.
    if not np.array_equal(rows, np.arange(stacked.shape[1])):
        stacked = stacked.take(rows, axis=1)
    points = stacked.T.astype(np.float64, order="C")
    points.flags.writeable = False
    return points


def _texts(column: Column, rows: Ints) -> Numbers:
    """Return the texts of some rows of a column, as an array (len(rows),) of Python strings.

    A gap is the empty text. The type `Numbers` stands here for any NumPy array.
    """
    # `different` lists each text once, and `places` has each row's index in that list.
    cells = column.spellings
    texts = ["" if column.notation.is_gap(text) else tidy(text) for text in cells.different]
    return np.array(texts, object)[cells.places[rows]]
