"""Which rows are held out to measure an error, and which rows then answer them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Ints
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


def task_without(task: Task, row: int, folds: int | None) -> tuple[Task, Ints]:
    """The task that answers a row that is held out, and the rows that it consists of.

    A row that is left out alone still has its say in the scales, but a fold has none.
    """
    if folds is None:
        others = np.delete(np.arange(len(task)), row)
        scales = task.scales if task.is_scaled else None
        return task.with_rows(others).but(given_scales=scales), others
    _, training, rows = next(other_folds(task, shuffled_folds(len(task), folds), np.array([row])))
    return training, rows


def held_out_workings(task: Task, rule: Rule, rows: Ints, folds: int | None) -> list[Working]:
    """The working for each of some `rows` while it is held out: alone, or with its fold.

    Each working's `index` is into the whole task.
    """
    if folds is None:
        knn = task.knn(rule)
        return [knn.working_without(row) for row in rows.tolist()]
    found = {}
    for held_out, others, training in other_folds(task, shuffled_folds(len(task), folds), rows):
        workings = others.knn(rule).workings(others.measured(task.points[held_out]))
        for row, working in zip(held_out.tolist(), workings, strict=True):
            found[row] = replace(working, index=training[working.index])
    return [found[row] for row in rows.tolist()]
