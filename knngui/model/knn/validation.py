"""Measuring k-NN's error for every k at once: by leave-one-out, by folds or on other rows.

In leave-one-out, each row is answered from all the other rows. Folds are nearly equal parts of the
rows, and each is answered from all the other folds. Validation rows are kept apart to choose k, and
test rows to judge the result.

One search for the `k_max` nearest neighbours holds the neighbours for every smaller k too. The
`Validation` that each function returns keeps those answers, and those for the rule's k, which is
the one that the user chose. The scales are the units into which the columns are put.
"""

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
"""The `k_max` that asks for the answers at the rule's own k alone, and not for k = 1, 2, 3 …"""
_MOST_LOSSES = 2**20
"""The most losses (rows times values of k) that are held in memory at once."""

Progress = Callable[[float], object]
"""A function that is told what share of the work is done, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Validation:
    """A record of k-NN's answers for m rows whose true targets are known.

    In each method that takes a k, the default is the rule's k.
    """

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
        for rows in slices(len(self.truth), _MOST_LOSSES // max(len(self.ks), 1)):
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
        """The smallest of `best_ks`.

        Its error tends to be lower than on new rows, because k was chosen to suit these very rows.
        """
        return self.best_ks[0]

    @cached_property
    def classes(self) -> Targets:
        """The labels of the training rows and the tested ones, sorted."""
        return np.union1d(self.task.targets, self.truth)

    def answers(self, k: int | None = None) -> Targets:
        """Return k-NN's answer for each row, (m,)."""
        if k is None or k == self.rule.k:
            return self.at_rule
        k = min(checks.whole_number("k", k), self.voters)
        if k > len(self.ks):
            raise ValueError(f"k must be at most {len(self.ks)}, or the rule's, not {k}")
        return self.over_k[:, k - 1]

    def losses(self, k: int | None = None) -> Floats:
        """Return the loss (m,) of each row: the cost of its answer, such as 1 for a wrong class."""
        return self.task.losses(self.answers(k), self.truth)

    def error(self, k: int | None = None) -> float:
        """Return the mean loss: the share of wrong rows, or the mean squared or absolute error."""
        return float(self.losses(k).mean())

    def wrong(self, k: int | None = None) -> Bools:
        """Mark the rows (m,) whose answer is not their true label."""
        return np.asarray(self.answers(k) != self.truth)

    def count(self, k: int | None = None) -> int:
        """Return how many rows got a wrong answer."""
        return int(np.count_nonzero(self.wrong(k)))

    def confusion(self, k: int | None = None) -> Ints:
        """Return the confusion matrix, with a row for each true class.

        Entry [i, j] counts the rows of `classes[i]` that were answered `classes[j]`.
        """
        if self.task.regression:
            raise ValueError("regression has no classes to confuse")
        size = len(self.classes)
        true = self.classes.searchsorted(self.truth)
        answered = self.classes.searchsorted(self.answers(k))
        entries = true * size + answered  # numbered row by row
        return np.bincount(entries, minlength=size**2).reshape(size, size)


def validated(
    task: Task, rule: Rule, hold_out: HoldOut, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """Return the answers that choose k: on the validation rows, by folds, or by leave-one-out.

    The first of those that `hold_out` offers is used. The test rows take no part.
    """
    rows = hold_out.validation
    if rows:
        return on_test_set(task, rule, rows.points, rows.targets, k_max, progress)
    if hold_out.folds:
        return by_folds(task, rule, hold_out.folds, k_max, progress, hold_out.seed)
    return leave_one_out(task, rule, k_max, progress)


def judged(
    task: Task, rule: Rule, hold_out: HoldOut, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """Return the answers that are scored: on any test rows, or else those of `validated`."""
    rows = hold_out.test
    if rows:
        return on_test_set(task, rule, rows.points, rows.targets, k_max, progress)
    return validated(task, rule, hold_out, k_max, progress)


def leave_one_out(
    task: Task, rule: Rule, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """Answer each row from all the other rows. The scales come from all rows."""
    knn = task.knn(rule)
    voters = max(len(task) - 1, 1)
    k_max = _at_most(k_max, voters)
    over_k, at_rule = _answers(knn.leave_one_out_over_k, knn.leave_one_out, rule.k, k_max, progress)
    return Validation(task, rule, task.targets, over_k, at_rule, voters)


def by_folds(
    task: Task,
    rule: Rule,
    folds: int,
    k_max: int = K_MAX,
    progress: Progress | None = None,
    seed: int = 0,
) -> Validation:
    """Split the rows into nearly equal `folds`, and answer each from all the others.

    Each time, the scales come from those other folds alone.
    """
    n = len(task)
    folds = checks.whole_number("folds", folds, least=2)
    if folds > n:
        raise ValueError(f"folds must be at most the number of rows, {n:,}, not {folds:,}")
    # The most rows that can vote: all but those of the smallest fold.
    voters = n - n // folds
    k_max = _at_most(k_max, voters)
    kind = np.float64 if task.regression else task.targets.dtype
    over_k = np.empty((n, k_max), kind)
    at_rule = np.empty(n, kind)
    each_fold = other_folds(task, shuffled_folds(n, folds, seed), np.arange(n))
    for fold, (held_out, others, _) in enumerate(each_fold):
        checkpoint()
        queries = others.measured(task.points[held_out])
        fold_progress = _part(progress, fold, folds)
        fold_over_k, fold_at_rule = _predictions(others.knn(rule), queries, k_max, fold_progress)
        at_rule[held_out] = fold_at_rule
        # Where this fold leaves fewer than k rows, they all vote: "clip" repeats the last column.
        over_k[held_out] = fold_over_k.take(np.arange(k_max), axis=1, mode="clip")
    return Validation(task, rule, task.targets, over_k, at_rule, voters)


def on_test_set(
    task: Task,
    rule: Rule,
    points: ArrayLike,
    targets: ArrayLike,
    k_max: int = K_MAX,
    progress: Progress | None = None,
) -> Validation:
    """Answer the test `points` (m, d) from the task's rows, which alone give the scales."""
    knn = task.knn(rule)
    queries = task.queries(points, "test points")
    truth = Task(queries, np.asarray(targets)).targets  # A task checks that the shapes agree.
    if len(truth) == 0:
        raise ValueError("test points is empty: it needs at least one point")
    if isinstance(truth[0], str) != isinstance(task.targets[0], str):
        raise ValueError("the test and training targets must both be words, or both be numbers")
    over_k, at_rule = _predictions(knn, queries, _at_most(k_max, len(task)), progress)
    return Validation(task, rule, truth, over_k, at_rule, len(task))


def on_training_set(
    task: Task, rule: Rule, k_max: int = K_MAX, progress: Progress | None = None
) -> Validation:
    """Answer the task's own rows with none left out, so that each row votes on itself too."""
    knn = task.knn(rule)
    over_k, at_rule = _predictions(knn, knn.points, _at_most(k_max, len(task)), progress)
    return Validation(task, rule, task.targets, over_k, at_rule, len(task))


def of_answers(task: Task, rule: Rule, truth: Targets, answers: Targets) -> Validation:
    """Return the `Validation` of `answers` (m,) that were found elsewhere, at the rule's k only."""
    no_curve = np.empty((len(answers), 0), answers.dtype)
    return Validation(task, rule, truth, no_curve, answers, len(task))


def _at_most(k_max: int, voters: int) -> int:
    """Return `k_max` after a check, lowered to the number of rows that can vote."""
    return min(checks.whole_number("k_max", k_max, least=AT_THE_RULE), voters)


def _predictions(
    knn: Estimator, queries: Floats, k_max: int, progress: Progress | None
) -> tuple[Targets, Targets]:
    """Return the queries' answers for each k up to `k_max`, and those at the estimator's own k."""
    over_k = partial(knn.predict_over_k, queries)
    at_k = partial(knn.predict, queries)
    return _answers(over_k, at_k, knn.k, k_max, progress)


def _answers(
    over_k: Callable[[int], Targets],
    at_k: Callable[[], Targets],
    k: int,
    k_max: int,
    progress: Progress | None,
) -> tuple[Targets, Targets]:
    """Return the answers (m, k_max) for each k up to `k_max`, and the answers (m,) at k.

    `over_k` and `at_k` are the searches that give them. Only a k above `k_max` needs both.
    """
    if k_max == AT_THE_RULE:
        with reporting(_part(progress, index=0, parts=1)):
            answers = at_k()
        return np.empty((len(answers), 0), answers.dtype), answers
    searches = 1 if k <= k_max else 2
    with reporting(_part(progress, index=0, parts=searches)):
        answers = over_k(k_max)
    if k <= k_max:
        return answers, answers.take(k - 1, axis=1, mode="clip")
    with reporting(_part(progress, index=1, parts=searches)):
        return answers, at_k()


def _part(progress: Progress | None, index: int, parts: int) -> Progress:
    """Return a function that turns the progress of one part into the progress of the whole work.

    The work has equal `parts`. With 2 parts, half of the one with index 1 is reported as 0.75.
    """

    def report_part(share: float) -> None:
        if progress is not None:
            progress((index + share) / parts)

    return report_part
