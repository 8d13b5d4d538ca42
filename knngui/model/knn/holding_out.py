"""Which rows are held out to measure an error, and which rows then answer them."""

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
    """How rows are held out. With nothing given, each row is left out in turn."""

    folds: int | None = None
    seed: int = 0
    """The seed from which the rows are dealt into folds."""
    validation: Task | None = None
    """Other rows, which choose k."""
    test: Task | None = None
    """Other rows, which judge the result. They never choose k."""

    @property
    def without_test(self) -> "HoldOut":
        """The same way of holding out, with only the rows that may choose k."""
        return self._replace(test=None)


class Setup(NamedTuple):
    """All that k-NN is given. The window and every command start from one of these."""

    task: Task
    rule: Rule
    hold_out: HoldOut = HoldOut()


class LeftOut(NamedTuple):
    """Some of a task's own `rows` as queries. Each is left out alone, or with its fold."""

    rows: Sequence[int] | Ints
    folds: int | None = None
    seed: int = 0


def shuffled_folds(n: int, folds: int, seed: int = 0) -> Ints:
    """The fold (n,) of each of n rows. The folds are equally large, and one seed repeats them."""
    return np.random.default_rng(seed).random(n).argsort() % folds


def share_of_each_class(classes: Ints, share: float, lots: Floats) -> Bools:
    """Which rows (n,) are held out: a `share` of each class, those that drew the lowest `lots`.

    Each class's count is rounded down or up, so that the total is the share of n, and at least 1.
    Every class keeps a row to train on.
    """
    _, class_of, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    exact = share * sizes
    counts = np.minimum(exact.astype(np.intp), sizes - 1)
    missing = max(round(share * len(classes)), 1) - counts.sum()
    most_owed_first = np.argsort(counts - exact, kind="stable")
    can_give = most_owed_first[(counts < sizes - 1)[most_owed_first]]
    counts[can_give[:missing]] += 1

    held_out = np.zeros(len(classes), bool)
    for place, count in enumerate(counts):
        rows = np.flatnonzero(class_of == place)
        held_out[rows[lots[rows].argsort()[:count]]] = True
    return held_out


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
        fold_of = shuffled_folds(len(task), asked.folds, asked.seed)
        for fold, others, places in other_folds(task, fold_of, rows):
            workings = others.knn(rule).workings(others.measured(task.points[fold]))
            for row, working in zip(fold.tolist(), workings, strict=True):
                whole = of_the_task(working, task.points[row], others, places)
                found[row] = replace(whole, left_out=row)
    return [found[row] for row in rows.tolist()]
