"""Which rows are held out to measure an error, and which rows then answer them.

A `Task` is a table of training rows. A row that is held out is asked as a query, and does not vote.
Folds are nearly equal parts of the rows, which are held out in turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.knn.filling import columns_with_gaps
from knngui.model.knn.metric import distances
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working


class HoldOut(NamedTuple):
    """A way of holding out rows. With nothing given, each row is left out in turn."""

    folds: int | None = None
    seed: int = 0
    """The seed from which the rows are dealt into folds."""
    validation: Task | None = None
    """Other rows, which choose k."""
    test: Task | None = None
    """Other rows, which judge the result. They never choose k."""

    @property
    def without_test(self) -> "HoldOut":
        """A copy without the test rows, which has only the rows that may choose k."""
        return self._replace(test=None)


class Setup(NamedTuple):
    """Everything that k-NN is given. The window and every command start from one of these."""

    task: Task
    rule: Rule
    hold_out: HoldOut = HoldOut()


class LeftOut(NamedTuple):
    """A request to ask some of a task's own `rows`. Each is left out alone, or with its fold."""

    rows: Sequence[int] | Ints
    folds: int | None = None
    seed: int = 0


def shuffled_folds(n: int, folds: int, seed: int = 0) -> Ints:
    """Return a random fold (n,) for each of n rows. The folds differ in size by at most one row."""
    # Sorting random numbers shuffles 0 … n − 1. The remainders then deal the rows into folds.
    return np.random.default_rng(seed).random(n).argsort() % folds


def share_of_each_class(classes: Ints, share: float, lots: Floats) -> Bools:
    """Mark the rows (n,) that are held out: the same fraction, `share`, of each class.

    `lots` has a random number for each row, like a lottery ticket, and the rows with the lowest
    numbers are taken. Each class's count is rounded down or up, so that the total is `share` times
    n, and at least 1. Every class keeps a row to train on.
    """
    _, class_of, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    # Round each count down. Then add a row to the classes that lost most, until the total is right.
    exact = share * sizes
    counts = np.minimum(exact.astype(np.intp), sizes - 1)
    missing = max(round(share * len(classes)), 1) - counts.sum()
    most_owed_first = np.argsort(counts - exact, kind="stable")
    has_spare_row = counts < sizes - 1
    can_give = most_owed_first[has_spare_row[most_owed_first]]
    counts[can_give[:missing]] += 1

    held_out = np.zeros(len(classes), bool)
    for class_index, count in enumerate(counts):
        rows = np.flatnonzero(class_of == class_index)
        lowest = lots[rows].argsort()[:count]
        held_out[rows[lowest]] = True
    return held_out


def other_folds(task: Task, fold_of: Ints, rows: Ints) -> Iterator[tuple[Ints, Task, Ints]]:
    """Go through the folds that hold any of these `rows`, given each row's fold (n,).

    For each fold this yields three things: those of the `rows` that lie in it, the task made of all
    the other folds, and the indices of that task's rows in the whole task.
    """
    for fold in np.unique(fold_of[rows]):
        training = np.flatnonzero(fold_of != fold)
        yield rows[fold_of[rows] == fold], task.with_rows(training), training


def work_out(
    task: Task, rule: Rule, asked: ArrayLike | LeftOut, every_row: bool = False
) -> list[Working]:
    """Return the working for each of some queries (m, d), or for rows that are left out.

    A working is the record of how one answer came about. Queries are given in their own units,
    before any scaling. With `every_row`, a working also has the distances of rows that do not vote.
    """
    all_rows = np.arange(len(task))
    if not isinstance(asked, LeftOut):
        workings = task.knn(rule).workings(task.queries(asked))
        return [
            _completed(working, query, task, task, all_rows, every_row)
            for working, query in zip(workings, np.asarray(asked, float), strict=True)
        ]

    rows = np.asarray(asked.rows, np.intp)
    by_row = {}
    if asked.folds is None:
        # A row that is left out alone still helps to scale the columns and to fill missing values.
        for row in rows.tolist():
            working = task.knn(rule).working_without(row)
            by_row[row] = _completed(working, task.points[row], task, task, all_rows, every_row)
    else:
        fold_of = shuffled_folds(len(task), asked.folds, asked.seed)
        for held_out, others, places in other_folds(task, fold_of, rows):
            # `measured` fills and scales the held-out rows by the other folds alone.
            workings = others.knn(rule).workings(others.measured(task.points[held_out]))
            for row, working in zip(held_out.tolist(), workings, strict=True):
                complete = _completed(working, task.points[row], task, others, places, every_row)
                by_row[row] = replace(complete, left_out=row)
    return [by_row[row] for row in rows.tolist()]


def _completed(
    working: Working, query: Floats, task: Task, voting: Task, places: Ints, every_row: bool
) -> Working:
    """Add to a working what only the task knows: its rows, its scales and what it filled in.

    The working comes from k-NN on `voting`, whose rows have the indices `places` in the whole
    `task`. `query` is in its own units, and may have missing values.
    """
    rule = working.rule
    all_distances = None
    if every_row:
        all_distances = np.full(len(task), np.nan)
        points = voting.knn(rule).points
        all_distances[places] = distances(working.query[None], points, rule.p, task.words)[0]
        if working.left_out is not None:
            all_distances[working.left_out] = np.nan
    voter_rows = places[working.index]
    shown_points = task.points if every_row else task.points[voter_rows]
    # For each column in which a shown point or the query lacks a value, the value that is put in.
    fill_by_column = voting.fills(shown_points) | voting.fills(query)
    missing_in_query = tuple(columns_with_gaps(query).tolist())
    return replace(
        working,
        index=voter_rows,
        query=voting.filled(query),
        filled=missing_in_query,
        fills=fill_by_column,
        given_task=task,
        scales=voting.scales if voting.is_scaled else None,
        all_distances=all_distances,
    )
