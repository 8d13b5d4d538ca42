"""The jobs that the view Split the data runs in the background.

A `Setup` holds the training, validation and test sets, with the *rule* (k, the distance and the
weights). `shares` holds the fraction of the points that each set gets, and the seed of the shuffle.

P is the distribution from which the points are drawn. It is given by its `components`, which are
None if P is unknown. The *true risk* is the fraction of wrong answers over all of P.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from knngui.model.arrays import Bools
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.loss.splits import (
    Scores,
    Shares,
    fresh_test_set,
    fresh_tests,
    resplit_tests,
    scored,
    sets_of,
    split_setup,
)
from knngui.scene.loss import MAX_LOSS_K, MAX_REPEATS
from knngui.scene.mixtures import Components, mixture_of


def for_any_k(setup: Setup) -> Setup:
    """Return the set-up at k = 1. One search answers every k, so a change of k costs nothing."""
    return setup._replace(rule=setup.rule.but(k=1))


@lru_cache(maxsize=2)
def scores_of(setup: Setup) -> Scores:
    """Return each set's losses at every k.

    This is cached, so that the buttons that choose k reuse the curves that are on screen.
    """
    return scored(setup, MAX_LOSS_K)


@lru_cache(maxsize=4)
def true_risk(components: Components, task: Task, rule: Rule) -> float:
    """Return k-NN's mean loss over all of P.

    This is cached, since a change of the test's size does not change it.
    """
    return mixture_of(components).risk(task.classifier(rule))


class Repeats(NamedTuple):
    """The results of the repeated tests so far.

    `wrong` (sets, points) marks the mistakes on each test set. `risk` is None if P is unknown.
    """

    sample: Task
    rule: Rule
    shares: Shares
    components: Components | None
    wrong: Bools
    risk: float | None

    def sets(self, repeat: int) -> tuple[Task, Task]:
        """Return the training set and the test set behind one row of `wrong`.

        They are not stored, but made again from the seed, which gives the same points.
        """
        if self.components is None:
            sets = sets_of(split_setup(self.sample, self.rule, self.shares, repeat))
            return sets["training"], sets["test"]
        mixture = mixture_of(self.components)
        size = self.wrong.shape[1]
        fresh = Task(*fresh_test_set(mixture, size, self.shares.seed, repeat))
        return split_setup(self.sample, self.rule, self.shares).task, fresh


def repeats_of(
    sample: Task, rule: Rule, shares: Shares, components: Components | None, size: int
) -> Iterator[Repeats]:
    """Test again and again, and yield the results so far.

    If P is known, each test set has `size` fresh points. Otherwise the sample is split anew.
    """
    if components is None:
        risk = None
        tests = resplit_tests(sample, rule, shares, MAX_REPEATS)
    else:
        training = split_setup(sample, rule, shares).task
        risk = true_risk(components, training, rule)
        tests = fresh_tests(mixture_of(components), training, rule, size, shares.seed, MAX_REPEATS)
    return (Repeats(sample, rule, shares, components, wrong, risk) for wrong in tests)
