"""The errors that follow a drag. A worker sends back only these, and not every row's answers."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.scores import ClassScores, class_scores
from knngui.model.knn.validation import AT_THE_RULE, on_training_set, validated


class ErrorsAtK(NamedTuple):
    """The `training` error, the points (n,) that are `wrong` when held out, and the `scores`."""

    training: float
    wrong: Bools
    scores: ClassScores


class Curves(NamedTuple):
    """The training error and the held-out error for k = 1, 2, …, and the best values of k."""

    training: Floats
    held_out: Floats
    best_ks: list[int]


def errors_at_k(setup: Setup) -> ErrorsAtK:
    """Both errors at the rule's k."""
    training = on_training_set(setup.task, setup.rule, AT_THE_RULE)
    held_out = validated(*setup, AT_THE_RULE)
    return ErrorsAtK(training.error(), held_out.wrong(), class_scores(held_out))


def curves_up_to_k(setup: Setup) -> Curves:
    """Both errors for every k up to the rule's."""
    task, rule, hold_out = setup
    k_max, rule = rule.k, rule.but(k=1)
    held_out = validated(task, rule, hold_out, k_max)
    training, errors = on_training_set(task, rule, k_max).errors, held_out.errors
    if not hold_out.folds:
        # At k = n there are only n − 1 other points, and all of them vote.
        errors = errors.take(np.arange(len(training)), mode="clip")
    return Curves(training, errors, held_out.best_ks)
