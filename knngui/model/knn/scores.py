"""The scores that a report gives: accuracy, precision, recall and F1, or RMSE, MAE and R².

They are computed from a `Validation`, which holds k-NN's answers for rows whose true targets are
known. A share is a fraction from 0 to 1.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.task import Targets
from knngui.model.knn.validation import Validation


class ClassScores(NamedTuple):
    """The scores of a classification. Each array has one entry for each of `classes`.

    A share of no rows at all counts as 0, as in scikit-learn. So a class that was never the answer
    has a precision of 0.
    """

    accuracy: float
    """The share of all rows that were answered rightly."""
    standard_error: float
    """How much the accuracy varies between samples of this many independent rows."""
    classes: Targets
    rows: Ints
    """How many rows truly have the class."""
    precision: Floats
    """Of the rows that were given the class, the share that truly have it."""
    recall: Floats
    """Of the rows that truly have the class, the share that were given it."""
    f1: Floats
    """2 · precision · recall / (precision + recall), which is high only if both are high."""
    error: Floats
    """Of the rows that truly have the class, the share that were given another."""


class NumberScores(NamedTuple):
    """The scores of a regression, which say how well a number was predicted."""

    rmse: float
    """The root of the mean squared error, in the number's own unit."""
    mae: float
    """The mean absolute error."""
    r2: float | None
    """1 if every answer is exact, and 0 if the answers are no better than the mean of the true
    values. None if the true values do not vary."""


def class_scores(validation: Validation, k: int | None = None) -> ClassScores:
    """Return the scores of a classification at k, which defaults to the rule's."""
    # Entry [i, j] counts the rows of the true class i that were given the class j.
    confusion = validation.confusion(k)
    right = confusion.diagonal()
    rows = confusion.sum(axis=1)
    answered = confusion.sum(axis=0)
    accuracy = float(right.sum() / rows.sum())
    return ClassScores(
        accuracy=accuracy,
        standard_error=float(np.sqrt(accuracy * (1 - accuracy) / rows.sum())),
        classes=validation.classes,
        rows=rows,
        precision=_shares(right, answered),
        recall=_shares(right, rows),
        f1=_shares(2 * right, rows + answered),
        error=_shares(rows - right, rows),
    )


def number_scores(validation: Validation, k: int | None = None) -> NumberScores:
    """Return the scores of a regression at k, which defaults to the rule's."""
    truth = validation.truth
    squared_error = validation.error(k)
    # Rounding can give equal values a variance just above 0, so their range is checked too.
    varies = np.ptp(truth) > 0 and truth.var() > 0
    return NumberScores(
        rmse=float(np.sqrt(squared_error)),
        mae=float(np.abs(validation.answers(k) - truth).mean()),
        r2=float(1 - squared_error / truth.var()) if varies else None,
    )


def _shares(parts: Ints, wholes: Ints) -> Floats:
    """Return each part divided by its whole. A whole of 0 has a part of 0, and gives 0."""
    return parts / np.maximum(wholes, 1)
