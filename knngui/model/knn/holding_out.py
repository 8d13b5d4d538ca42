"""Which rows are held out to measure an error, and which rows then answer them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.filling import columns_with_gaps
from knngui.model.knn.metric import distances
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working


class HoldOut(NamedTuple):
    """How rows are held out. With nothing given, each row is left out in turn."""

    folds: int | None = None
    validation: Task | None = None
    """Other rows, which choose k."""
    test: Task | None = None
    """Other rows, which judge the result."""


class Setup(NamedTuple):
    """All that k-NN is given. The window and every command start from one of these."""

    task: Task
    rule: Rule
    hold_out: HoldOut = HoldOut()


class LeftOut(NamedTuple):
    """Some of a task's own `rows` as queries. Each is left out alone, or with its fold."""

    rows: Sequence[int] | Ints
    folds: int | None = None


def shuffled_folds(n: int, folds: int) -> Ints:
    """The fold (n,) of each of n rows. The folds are equally large, and always the same."""
    return np.random.default_rng(0).random(n).argsort() % folds


def other_folds(task: Task, fold_of: Ints, rows: Ints) -> Iterator[tuple[Ints, Task, Ints]]:
    """Go through the folds that hold these `rows`, given each row's fold (n,).

    For each, this yields its rows among them, the task of all other folds, and that task's rows.
    """
    for fold in np.unique(fold_of[rows]):
        training = np.flatnonzero(fold_of != fold)
        yield rows[fold_of[rows] == fold], task.with_rows(training), training


def work_out(
    task: Task, rule: Rule, asked: ArrayLike | LeftOut, every_row: bool = False
) -> list[Working]:
    """The working for each of some queries (m, d) in their own units, or for rows left out.

    With `every_row`, each working also has the distances of the rows that do not vote.
    """

    def of_the_task(working: Working, query: Floats, voting: Task, places: Ints) -> Working:
        """Complete what the `voting` rows found. They stand at these `places` in the task."""
        all_distances = None
        if every_row:
            all_distances = np.full(len(task), np.nan)
            points = voting.knn(rule).points
            all_distances[places] = distances(working.query[None], points, rule.p, task.words)[0]
            if working.left_out is not None:
                all_distances[working.left_out] = np.nan
        listed = task.points if every_row else task.points[places[working.index]]
        return replace(
            working,
            index=places[working.index],
            query=voting.filled(query),
            filled=tuple(columns_with_gaps(query).tolist()),
            fills=voting.fills(listed) | voting.fills(query),
            given_task=task,
            scales=voting.scales if voting.is_scaled else None,
            all_distances=all_distances,
        )

    everyone = np.arange(len(task))
    if not isinstance(asked, LeftOut):
        workings = task.knn(rule).workings(task.queries(asked))
        pairs = zip(workings, np.asarray(asked, float), strict=True)
        return [of_the_task(working, query, task, everyone) for working, query in pairs]

    rows, found = np.asarray(asked.rows, np.intp), {}
    if asked.folds is None:  # A row that is left out alone still has its say in fills and scales.
        for row in rows.tolist():
            working = task.knn(rule).working_without(row)
            found[row] = of_the_task(working, task.points[row], task, everyone)
    else:
        for fold, others, places in other_folds(task, shuffled_folds(len(task), asked.folds), rows):
            workings = others.knn(rule).workings(others.measured(task.points[fold]))
            for row, working in zip(fold.tolist(), workings, strict=True):
                whole = of_the_task(working, task.points[row], others, places)
                found[row] = replace(whole, left_out=row)
    return [found[row] for row in rows.tolist()]
