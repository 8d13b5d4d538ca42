"""The scores of a validation as cells of text, for a table on screen and for the clipboard.

A *validation* tests k-NN on rows whose labels it was not given. For comparison, `baseline_error` is
the error of *plain guessing*, which always answers the commonest class, or the mean in regression.
"""

from collections.abc import Sequence

import numpy as np

from knngui.model.knn.scores import ClassScores, NumberScores
from knngui.text.aligned import aligned

Cells = list[list[str]]
"""The rows of a table. The first row is its header."""


def accuracy_cells(scores: ClassScores, baseline_error: float) -> Cells:
    """Return a table of the accuracy, its standard error, and the accuracy of plain guessing.

    The accuracy is the fraction of answers that are right. Its standard error says how far it may
    be off by chance.
    """
    return [
        ["score", "value"],
        ["Accuracy", f"{scores.accuracy:.3f}"],
        ["Standard error of the accuracy", f"{scores.standard_error:.3f}"],
        ["Accuracy of plain guessing", f"{1 - baseline_error:.3f}"],
    ]


def class_cells(scores: ClassScores, label: str, names: Sequence[str]) -> Cells:
    """Return a table with a row for each class. `label` names the column that holds the classes.

    Precision is the fraction of the rows given this class that truly have it. Recall is the
    fraction of the class's rows that were found. F1 combines the two, and is high only if both are.
    """
    cells = [[label or "class", "precision", "recall", "F1", "rows"]]
    for index, target in enumerate(scores.classes):
        shares = [f"{score[index]:.3f}" for score in (scores.precision, scores.recall, scores.f1)]
        cells.append([names[target], *shares, f"{scores.rows[index]:,}"])
    return cells


def number_cells(scores: NumberScores, baseline_error: float) -> Cells:
    """Return a table of RMSE, MAE and R². `baseline_error` is a mean squared error.

    These score a regression. RMSE and MAE are two kinds of average distance between an answer and
    the true value. R² is 1 for perfect answers, 0 for answers as good as the mean, and negative for
    worse ones.
    """
    return [
        ["score", "value"],
        ["RMSE, the root mean squared error", _in_full(scores.rmse)],
        ["MAE, the mean absolute error", _in_full(scores.mae)],
        ["R², the share of variance explained", r2_text(scores)],
        ["RMSE of plain guessing", _in_full(np.sqrt(baseline_error))],
    ]


def r2_text(scores: NumberScores) -> str:
    """Return R² to three decimals, or "undefined" where the true values do not vary."""
    if scores.r2 is None:
        return "undefined"
    # R² has no lower limit, and decimals would only make a huge negative value longer.
    return f"{scores.r2:.3f}" if scores.r2 > -1000 else _in_full(scores.r2)


def scores_text(heading: str, tables: Sequence[Cells]) -> str:
    """Return the tables as plain text in columns, under a heading."""
    paragraphs = [heading]
    for cells in tables:
        sides = "<" + ">" * (len(cells[0]) - 1)
        paragraphs.append("\n".join(aligned(cells, sides)))
    return "\n\n".join(paragraphs) + "\n"


def _in_full(value: float) -> str:
    """Return a number to five digits, but with every whole digit if it is large, like a price.

    For example, 0.123456 gives "0.12346", and 1234567.8 gives "1,234,568". From 1e15 on, a float's
    last digits mean nothing, so an exponent is used again.
    """
    return f"{value:,.0f}" if 1e4 <= abs(value) < 1e15 else f"{value:.5g}"
