"""Computes the errors that are shown while a point is dragged.

A worker process sends back only these, and not every row's answers. A `Setup` holds the rows, the
rule (k, p and the weights), and the way of holding out.

For the *training* error, each row also votes on itself. For the *held-out* error, rows are left out
of the training and then tested: one at a time, or one *fold* (a group of rows) at a time.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.scores import ClassScores, class_scores
from knngui.model.knn.validation import AT_THE_RULE, on_training_set, validated


class ErrorsAtK(NamedTuple):
    """The results at one k: the `training` error, and how the held-out rows did.

    `wrong` (n,) marks those of the n points that got a wrong answer, and `scores` sums them up.
    """

    training: float
    wrong: Bools
    scores: ClassScores


class Curves(NamedTuple):
    """The training error and the held-out error for k = 1, 2, …, and the best values of k."""

    training: Floats
    held_out: Floats
    best_ks: list[int]


def errors_at_k(setup: Setup) -> ErrorsAtK:
    """Compute the training error and the held-out results at the rule's k."""
    # `AT_THE_RULE` asks for the answers at the rule's k only, and not for every k.
    training = on_training_set(setup.task, setup.rule, AT_THE_RULE)
    held_out = validated(setup.task, setup.rule, setup.hold_out, AT_THE_RULE)
    return ErrorsAtK(
        training=training.error(), wrong=held_out.wrong(), scores=class_scores(held_out)
    )


def curves_up_to_k(setup: Setup) -> Curves:
    """Compute the training error and the held-out error for every k up to the rule's."""
    task, rule, hold_out = setup
    k_max = rule.k
    # Only the curves are wanted. A rule's k beyond their end would cost a second search.
    rule = rule.but(k=1)
    held_out = validated(task, rule, hold_out, k_max)
    training = on_training_set(task, rule, k_max).errors
    errors = held_out.errors
    if not hold_out.folds:
        # With one row left out, only n − 1 others can vote, so this curve ends before k = n. "clip"
        # repeats its last value, to make it as long as the training curve.
        errors = errors.take(np.arange(len(training)), mode="clip")
    return Curves(training=training, held_out=errors, best_ks=held_out.best_ks)
