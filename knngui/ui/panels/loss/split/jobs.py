"""What the split view computes."""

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
    """The set-up at k = 1. One search answers every k, so a change of k need not ask again."""
    return setup._replace(rule=setup.rule.but(k=1))


@lru_cache(maxsize=2)
def scores_of(setup: Setup) -> Scores:
    """Cached, so that the buttons that choose k find the curves that are on screen."""
    return scored(setup, MAX_LOSS_K)


@lru_cache(maxsize=4)
def true_risk(components: Components, task: Task, rule: Rule) -> float:
    """Cached, for a change of test size leaves it as it is."""
    return mixture_of(components).risk(task.classifier(rule))


class Repeats(NamedTuple):
    """The mistakes on each of the test sets so far, (sets, points), and the true risk if known."""

    sample: Task
    rule: Rule
    shares: Shares
    components: Components | None
    wrong: Bools
    risk: float | None

    def sets(self, repeat: int) -> tuple[Task, Task]:
        """The training set and the test set behind one row of `wrong`."""
        if self.components is None:
            sets = sets_of(split_setup(self.sample, self.rule, self.shares, repeat))
            return sets["training"], sets["test"]
        mixture, size = mixture_of(self.components), self.wrong.shape[1]
        fresh = Task(*fresh_test_set(mixture, size, self.shares.seed, repeat))
        return split_setup(self.sample, self.rule, self.shares).task, fresh


def repeats_of(
    sample: Task, rule: Rule, shares: Shares, components: Components | None, size: int
) -> Iterator[Repeats]:
    """Fresh test sets of `size` points if P is known, or else other splits of the sample."""
    if components is None:
        risk, tests = None, resplit_tests(sample, rule, shares, MAX_REPEATS)
    else:
        training = split_setup(sample, rule, shares).task
        risk = true_risk(components, training, rule)
        tests = fresh_tests(mixture_of(components), training, rule, size, shares.seed, MAX_REPEATS)
    return (Repeats(sample, rule, shares, components, wrong, risk) for wrong in tests)
