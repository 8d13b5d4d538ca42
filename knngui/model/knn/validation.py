"""Measuring k-NN's error for every k at once: by leave-one-out, by folds or on other rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.chunks import slices
from knngui.model.interrupt import checkpoint, reporting
from knngui.model.knn.estimator import Estimator
from knngui.model.knn.holding_out import HoldOut, other_folds, shuffled_folds
from knngui.model.knn.plain import ROUNDING
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Targets
from knngui.model.knn.task import Task as Task

K_MAX = 50
"""The best k is sought from 1 to this, wherever it is shown."""
AT_THE_RULE = 0
"""The `k_max` that asks for the rule's k alone, and for no curve."""

Progress = Callable[[float], object]
"""A function that is told what share of the work is done, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Validation:
    """k-NN's answers for m rows whose targets are known. Each k defaults to the rule's."""

    task: Task
    rule: Rule
    truth: Targets  # (m,)
    over_k: Targets  # (m, K) the answers for k = 1 … K
    at_rule: Targets  # (m,) those for the rule's k, which may lie beyond K
    voters: int  # the most rows that could vote on any one of the m

    @property
    def ks(self) -> Ints:
        """The values 1 … K. They end early if there are no more training rows to vote."""
        return np.arange(1, self.over_k.shape[1] + 1)

    @cached_property
    def errors(self) -> Floats:
        """The error for each of `ks`."""
        totals = np.zeros(len(self.ks))
        for rows in slices(len(self.truth), 2**20 // max(len(self.ks), 1)):
            totals += self.task.losses(self.over_k[rows], self.truth[rows, None]).sum(axis=0)
        return totals / len(self.truth)

    @property
    def best_ks(self) -> list[int]:
        """Every k up to `K_MAX` that has the least error."""
        errors = self.errors[:K_MAX]
        least = errors <= errors.min() * (1 + ROUNDING)
        return [int(place) + 1 for place in np.flatnonzero(least)]

    @property
    def best_k(self) -> int:
        """The smallest of `best_ks`. Its error is optimistic, since these rows chose it."""
        return self.best_ks[0]

    @cached_property
    def classes(self) -> Targets:
        """The labels of the training rows and the tested ones, sorted."""
        return np.union1d(self.task.targets, self.truth)

    def answers(self, k: int | None = None) -> Targets:
        """What k-NN said of each row, (m,)."""
        if k is None or k == self.rule.k:
            return self.at_rule
        k = min(checks.whole_number("k", k), self.voters)
        if k > len(self.ks):
            raise ValueError(f"k must be at most {len(self.ks)}, or the rule's, not {k}")
        return self.over_k[:, k - 1]

    def losses(self, k: int | None = None) -> Floats:
        """The loss of each row, (m,)."""
        return self.task.losses(self.answers(k), self.truth)

    def error(self, k: int | None = None) -> float:
        """The mean loss: the share of rows wrong, or in regression the mean squared error."""
        return float(self.losses(k).mean())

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
        true = self.classes.searchsorted(self.truth)
        answered = self.classes.searchsorted(self.answers(k))
        return np.bincount(true * size + answered, minlength=size**2).reshape(size, size)


def validated(
    task: Task, rule: Rule, hold_out: HoldOut, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """The answers that choose k: on the validation rows, by folds, or else by leave-one-out.

    The test rows take no part.
    """
    if rows := hold_out.validation:
        return on_test_set(task, rule, rows.points, rows.targets, k_max, progress)
    if hold_out.folds:
        return by_folds(task, rule, hold_out.folds, k_max, progress, hold_out.seed)
    return leave_one_out(task, rule, k_max, progress)


def judged(
    task: Task, rule: Rule, hold_out: HoldOut, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """The answers that are scored: on the test rows if there are any, or else as `validated`."""
    if rows := hold_out.test:
        return on_test_set(task, rule, rows.points, rows.targets, k_max, progress)
    return validated(task, rule, hold_out, k_max, progress)


def leave_one_out(
    task: Task, rule: Rule, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """All the other rows answer each row. The scales come from all rows."""
    knn, voters = task.knn(rule), max(len(task) - 1, 1)
    k_max = _at_most(k_max, voters)
    answers = _answers(knn.leave_one_out_over_k, knn.leave_one_out, rule.k, k_max, progress)
    return Validation(task, rule, task.targets, *answers, voters)


def by_folds(
    task: Task,
    rule: Rule,
    folds: int,
    k_max: int = K_MAX,
    progress: Progress | None = None,
    seed: int = 0,
) -> Validation:
    """The other folds answer each fold, in scales of their own."""
    n, folds = len(task), checks.whole_number("folds", folds, least=2)
    if folds > n:
        raise ValueError(f"folds must be at most the number of rows, {n:,}, not {folds:,}")
    voters = n - n // folds
    k_max = _at_most(k_max, voters)
    kind = np.float64 if task.regression else task.targets.dtype
    over_k, at_rule = np.empty((n, k_max), kind), np.empty(n, kind)
    each_fold = other_folds(task, shuffled_folds(n, folds, seed), np.arange(n))
    for fold, (held_out, others, _) in enumerate(each_fold):
        checkpoint()
        queries, its_progress = others.measured(task.points[held_out]), _part(progress, fold, folds)
        found, at_rule[held_out] = _predictions(others.knn(rule), queries, k_max, its_progress)
        # Where this fold leaves fewer than k rows, all of them vote.
        over_k[held_out] = found.take(np.arange(k_max), axis=1, mode="clip")
    return Validation(task, rule, task.targets, over_k, at_rule, voters)


def on_test_set(
    task: Task,
    rule: Rule,
    points: ArrayLike,
    targets: ArrayLike,
    k_max: int = K_MAX,
    progress: Progress | None = None,
) -> Validation:
    """The task's rows answer the test `points` (m, d), which have no say in the scales."""
    knn, queries = task.knn(rule), task.queries(points, "test points")
    truth = Task(queries, np.asarray(targets)).targets
    if len(truth) == 0:
        raise ValueError("test points is empty: it needs at least one point")
    if isinstance(truth[0], str) != isinstance(task.targets[0], str):
        raise ValueError("the test and training targets must both be words, or both be numbers")
    answers = _predictions(knn, queries, _at_most(k_max, len(task)), progress)
    return Validation(task, rule, truth, *answers, len(task))


def on_training_set(
    task: Task, rule: Rule, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """The task's rows answer themselves, so each row votes on itself too."""
    knn = task.knn(rule)
    answers = _predictions(knn, knn.points, _at_most(k_max, len(task)), progress)
    return Validation(task, rule, task.targets, *answers, len(task))


def of_answers(task: Task, rule: Rule, truth: Targets, answers: Targets) -> Validation:
    """Score `answers` (m,) at the rule's k that a search shared by several tasks has found."""
    no_curve = np.empty((len(answers), 0), answers.dtype)
    return Validation(task, rule, truth, no_curve, answers, len(task))


def _at_most(k_max: int, voters: int) -> int:
    return min(checks.whole_number("k_max", k_max, least=AT_THE_RULE), voters)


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
    if k_max == AT_THE_RULE:
        with reporting(_part(progress, 0, 1)):
            answers = at_k()
        return np.empty((len(answers), 0), answers.dtype), answers
    searches = 1 if k <= k_max else 2
    with reporting(_part(progress, 0, searches)):
        answers = over_k(k_max)
    if k <= k_max:
        return answers, answers.take(k - 1, axis=1, mode="clip")
    with reporting(_part(progress, 1, searches)):
        return answers, at_k()


def _part(progress: Progress | None, index: int, parts: int) -> Progress:
    """A function that reports the progress of one of several equal parts as that of the whole."""
    return lambda share: progress and progress((index + share) / parts)
