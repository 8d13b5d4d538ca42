"""Estimating k-NN's error for every k at once: by leave-one-out, by folds or on a test set."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knngui.model import checks
from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.interrupt import checkpoint, reporting
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.estimator import Estimator
from knngui.model.knn.plain import ROUNDING
from knngui.model.knn.regressor import KNNRegressor
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaler, Scaling, scaler

K_MAX = 50

Targets = NDArray[Any]
"""Labels as they were given, or in regression values."""
Progress = Callable[[float], object]
"""Is told what share of the work is done, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Task:
    """To predict `targets` (n,) from `points` (n, d), whose columns are scaled first."""

    points: Floats
    targets: Targets
    regression: bool = False
    scaling: Scaling = "none"

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", np.asarray(self.points))
        object.__setattr__(self, "targets", np.asarray(self.targets))
        if self.points.ndim != 2 or self.targets.shape != self.points.shape[:1]:
            shapes = f"{self.points.shape} and {self.targets.shape}"
            raise ValueError(f"points and targets must have shapes (n, d) and (n,), not {shapes}")

    def fit(
        self, rule: Rule, rows: Ints | None = None, scales: Scaler | None = None
    ) -> tuple[Estimator, Scaler]:
        """k-NN on these rows, and the scales that queries must pass through: by default, those of
        these rows alone."""
        chosen = slice(None) if rows is None else rows
        points = self.points[chosen]
        scales = scales or scaler(points, self.scaling)
        if self.scaling != "none":
            points = scales.scaled(points)
        kind = KNNRegressor if self.regression else KNNClassifier
        return kind.of(points, self.targets[chosen], rule), scales

    def losses(self, answers: Targets, truth: Targets) -> Floats:
        """The squared loss of each answer in regression, and otherwise its 0-1 loss."""
        return np.asarray((answers - truth) ** 2 if self.regression else answers != truth, float)


@dataclass(frozen=True, eq=False)
class Validation:
    """The answers for m rows that did not vote on themselves. k defaults to the rule's."""

    task: Task
    rule: Rule
    truth: Targets  # (m,)
    over_k: Targets  # (m, K) the answers for k = 1 … K
    at_rule: Targets  # (m,) those for the rule's k, which may lie beyond K
    folds: Ints | None  # (m,) each row's fold; None for a test set
    scales: Scaler | None = None  # those that served every row; None if each fold had its own

    @property
    def ks(self) -> Ints:
        """1 … K. They end early if there are no more training rows to vote."""
        return np.arange(1, self.over_k.shape[1] + 1)

    @cached_property
    def errors(self) -> Floats:
        """For each of `ks`, the share of rows wrong, or the mean squared error."""
        return np.array([self.error(k) for k in self.ks.tolist()])

    @property
    def best_k(self) -> int:
        """The smallest k of least error. That error is optimistic: these rows chose the k."""
        return int(np.argmax(self.errors <= self.errors.min() * (1 + ROUNDING))) + 1

    @cached_property
    def classes(self) -> Targets:
        """The labels of the training rows and the tested ones, sorted."""
        return np.union1d(self.task.targets, self.truth)

    def answers(self, k: int | None = None) -> Targets:
        """What k-NN said of each row, (m,)."""
        if k is None or k == self.rule.k:
            return self.at_rule
        n = len(self.task.points)
        voters = n if self.folds is None else n - int(np.bincount(self.folds).min())
        if (k := min(checks.whole_number("k", k), voters)) > len(self.ks):
            raise ValueError(f"k must be at most {len(self.ks)}, or the rule's, not {k}")
        return self.over_k[:, k - 1]

    def error(self, k: int | None = None) -> float:
        """The share of rows wrong, or the mean squared error."""
        return float(self.task.losses(self.answers(k), self.truth).mean())

    def wrong(self, k: int | None = None) -> Bools:
        """Which rows got another label than their own, (m,)."""
        return np.asarray(self.answers(k) != self.truth)

    def count(self, k: int | None = None) -> int:
        """How many rows are wrong."""
        return int(np.count_nonzero(self.wrong(k)))

    def confusion(self, k: int | None = None) -> Ints:
        """Entry [i, j] counts the rows of `classes[i]` that were answered `classes[j]`."""
        if self.task.regression:
            raise ValueError("regression has no classes to confuse")
        size = len(self.classes)
        true, answered = (self.classes.searchsorted(y) for y in (self.truth, self.answers(k)))
        return np.bincount(true * size + answered, minlength=size**2).reshape(size, size)

    def training_rows(self, row: int) -> Ints:
        """The task's rows among which this row's neighbours were sought."""
        if self.folds is None:
            return np.arange(len(self.task.points))
        return np.flatnonzero(self.folds != self.folds[row])

    def fitted_for(self, row: int) -> tuple[Estimator, Scaler, Ints]:
        """The k-NN and the scales that answered this row, and the task's rows that it holds."""
        rows = self.training_rows(row)
        return *self.task.fit(self.rule, rows, self.scales), rows


def leave_one_out(
    task: Task, rule: Rule, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """All the other rows answer each row. The scales come from all rows."""
    knn, scales = task.fit(rule)
    k_max = min(checks.whole_number("k_max", k_max), max(len(task.points) - 1, 1))
    answers = _answers(knn.leave_one_out_over_k, knn.leave_one_out, rule.k, k_max, progress)
    return Validation(task, rule, task.targets, *answers, np.arange(len(task.points)), scales)


def shuffled_folds(n: int, folds: int) -> Ints:
    """The fold of each of n rows, as `by_folds` deals them."""
    return np.random.default_rng(0).random(n).argsort() % folds


def by_folds(
    task: Task, rule: Rule, folds: int, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """The rows are shuffled into equal folds, always alike. The other folds answer each fold."""
    n, folds = len(task.points), checks.whole_number("folds", folds, least=2)
    if folds > n:
        raise ValueError(f"folds must be at most the number of rows, {n:,}, not {folds:,}")
    fold_of = shuffled_folds(n, folds)
    k_max = min(checks.whole_number("k_max", k_max), n - n // folds)
    kind = np.float64 if task.regression else task.targets.dtype
    over_k, at_rule = np.empty((n, k_max), kind), np.empty(n, kind)
    for fold in range(folds):
        checkpoint()
        held_out = fold_of == fold
        knn, scales = task.fit(rule, np.flatnonzero(~held_out))
        queries = scales.scaled(task.points[held_out])
        found, at_rule[held_out] = _predictions(knn, queries, k_max, _part(progress, fold, folds))
        # Where this fold leaves fewer than k rows, all of them vote.
        over_k[held_out] = found.take(np.arange(k_max), axis=1, mode="clip")
    return Validation(task, rule, task.targets, over_k, at_rule, fold_of)


def on_test_set(
    task: Task,
    rule: Rule,
    points: ArrayLike,
    targets: ArrayLike,
    k_max: int = K_MAX,
    progress: Progress | None = None,
) -> Validation:
    """The task's rows answer the test `points` (m, d), which have no say in the scales."""
    knn, scales = task.fit(rule)
    queries = scales.scaled(checks.point_array("test points", points, task.points.shape[1]))
    truth = Task(queries, np.asarray(targets)).targets
    if isinstance(truth[0], str) != isinstance(task.targets[0], str):
        raise ValueError("the test and training targets must both be words, or both be numbers")
    k_max = min(checks.whole_number("k_max", k_max), len(task.points))
    return Validation(task, rule, truth, *_predictions(knn, queries, k_max, progress), None, scales)


def training_error(task: Task, rule: Rule) -> float:
    """The mean loss on the training rows, each of which votes on itself."""
    knn, _ = task.fit(rule)
    return float(task.losses(knn.predict(knn.points), task.targets).mean())


def _predictions(
    knn: Estimator, queries: Floats, k_max: int, progress: Progress | None
) -> tuple[Targets, Targets]:
    over_k, at_k = partial(knn.predict_over_k, queries), partial(knn.predict, queries)
    return _answers(over_k, at_k, knn.k, k_max, progress)


def _answers(
    over_k: Callable[[int], Targets],
    at_k: Callable[[], Targets],
    k: int,
    k_max: int,
    progress: Progress | None,
) -> tuple[Targets, Targets]:
    """The answers up to `k_max`, and at k. Only a k beyond those takes a second search."""
    with reporting(_part(progress, 0, 1 + (k > k_max))):
        answers = over_k(k_max)
    if k <= k_max:
        return answers, answers.take(k - 1, axis=1, mode="clip")
    with reporting(_part(progress, 1, 2)):
        return answers, at_k()


def _part(progress: Progress | None, index: int, parts: int) -> Progress:
    """Reports the progress of one of several equal parts as that of the whole."""
    return lambda share: progress and progress((index + share) / parts)
