"""`knngui report`: prints the errors and scores of a scene or a table, for people or as JSON.

`report` is always the dictionary that `figures` returns. A row is a title and its value.

The training error is measured on the rows that vote. Leave-one-out answers each row by all the
others, and folds answer each part of the rows by the other parts. Validation and test rows are
separate sets that never vote.
"""

import json
from argparse import Namespace
from typing import Any

from knngui.commands.figures import MOST_ROWS_BESIDE_A_TEST, figures, scored_error
from knngui.commands.source import load_setup
from knngui.commands.terminal import print_columns
from knngui.model.knn.validation import K_MAX
from knngui.table.errors import one_line

_ERRORS = {
    "training_error": "training error",
    "leave_one_out_error": "leave-one-out error",
    "fold_error": "error by {folds} folds",
    "validation_error": "validation error",
    "test_error": "test error",
}
_BESIDE = {"standardised_error": "  if standardised", "baseline_error": "  plain guessing"}
"""The errors that are printed under the last of `_ERRORS`, and are measured on the same rows."""
_CHOOSERS = ("validation_error", "fold_error", "leave_one_out_error")
"""The first of these errors that is measured chooses k."""
_WIDEST_MATRIX = 30
"""With more classes than this, the confusion matrix is printed as a list."""


def run(options: Namespace) -> None:
    """Print the report."""
    setup, source = load_setup(options)
    report = figures(setup, source)
    if options.json:
        print(json.dumps(report, indent=2))
        return
    source.tell()  # Print the notes on how the files were read.
    rows = [
        *_setup_rows(report, d=setup.task.points.shape[1]),
        *_error_rows(report),
        *_score_rows(report),
        *_best_k_rows(report),
    ]
    print_columns(rows, "<<")  # "<" aligns a column to the left, and ">" to the right.
    if report["diagnosis"]:
        print(f"\n{one_line(report['diagnosis'])}")
    if report["confusion"]:
        behind = f"behind the {_error_title(report, scored_error(report))}"
        print(f"\nConfusion matrix at k = {report['k']}, {behind}. Each row is a true class.")
        _print_confusion(report["confusion"])
        print("\nScores of each class, on the same rows.")
        _print_per_class(report["per_class"])


def _setup_rows(report: dict[str, Any], d: int) -> list[tuple[str, str]]:
    """Return the rows that describe the data, which have d features, and k-NN's settings."""
    n, k = report["points"], report["k"]
    units = report["units"] or "in their own units"
    if report["cosine"]:
        units += ", and then each row scaled to length 1 for the cosine"
    class_rows = [(f"  {name}", f"{count:,}") for name, count in report["classes"].items()]
    return [
        ("points", f"{n:,}"),
        *class_rows,
        ("skipped", f"{report['skipped']:,}"),
        ("dimensions", f"{d:,}, {units}"),
        ("k", f"{k} (above n, so every point votes)" if 0 < n < k else str(k)),
        ("p", str(report["p"])),
        ("weights", report["weights"]),
    ]


def _error_title(report: dict[str, Any], key: str) -> str:
    """Return the title of one of `_ERRORS`, with the number of folds filled in."""
    return _ERRORS[key].format_map(report)


def _error_rows(report: dict[str, Any]) -> list[tuple[str, str]]:
    """Return a row for each error in the report, and then for the errors to compare with."""
    rows = []
    for key in _ERRORS:
        if key in report:
            rows.append((_error_title(report, key), _error_text(report, report[key], key)))
    for key, title in _BESIDE.items():
        if report[key] is not None:
            rows.append((title, _error_text(report, report[key], scored_error(report))))
    return rows


def _best_k_rows(report: dict[str, Any]) -> list[tuple[str, str]]:
    """Return the rows with the best k and its error, or the reason why there is no best k.

    With fewer than two points there is nothing to say, and the list is empty.
    """
    if report["best_k"]:
        chooser = next(key for key in _CHOOSERS if key in report)
        title = _error_title(report, chooser)
        error = _error_text(report, report["best_k_error"], chooser)
        return [
            ("best k", f"{report['best_k']} of 1 to {K_MAX}, by the {title}"),
            ("  its error", f"{error}: optimistic, since k was chosen on the same rows"),
        ]
    if report["points"] > 1:  # Leave-one-out was skipped, because the table is large.
        return [("best k", "not sought, as test rows never choose k: add --folds 5")]
    return []


def _score_rows(report: dict[str, Any]) -> list[tuple[str, str]]:
    """Return the row with the accuracy, or in regression the rows with RMSE, MAE and R².

    The standard error says how far the accuracy may be off by chance. RMSE is the root of the mean
    squared miss, MAE is the mean absolute miss, and R² is the fraction of the labels' variance that
    is explained.
    """
    if report["accuracy"] is not None:
        accuracy = f"{report['accuracy']:.1%} ± {report['accuracy_standard_error']:.1%}"
        guessing = f"plain guessing gets {1 - report['baseline_error']:.1%}"
        return [("  accuracy", f"{accuracy} (standard error), where {guessing}")]
    titles = {"rmse": "  RMSE", "mae": "  MAE", "r2": "  R²"}
    measured = [key for key in titles if report[key] is not None]
    return [(titles[key], f"{report[key]:.6g}") for key in measured]


def _print_per_class(per_class: dict[str, dict[str, float]]) -> None:
    """Print a table with the precision, recall and F1 of each class.

    Precision is the fraction of the answers with that class that are right. Recall is the fraction
    of the class's rows that get the right answer. F1 combines the two.
    """
    rows = [["class", "precision", "recall", "F1"]]
    for name, scores in per_class.items():
        rows.append([name, *(f"{score:.4f}" for score in scores.values())])
    print_columns(rows, "<>>>", indent="  ")


def _error_text(report: dict[str, Any], error: float | None, kind: str) -> str:
    """Return an error in words. `kind` is a key of `_ERRORS`, and tells on which rows it is.

    For classes it reads like "0.0500 (3 of 60)". If `error` is None, the words say why it was not
    measured.
    """
    # The test and validation sets have their own counts. The other errors are on all the points.
    n = report.get(kind.replace("_error", "_points"), report["points"])
    if error is None:
        many = f"not measured on over {MOST_ROWS_BESIDE_A_TEST:,} rows beside a test set"
        return many if n > 1 else "none: too few points"
    if report["task"] == "regression":
        return f"{error:.6g} (mean {report['loss']})"
    return f"{error:.4f} ({round(error * n):,} of {n:,})"


def _print_confusion(confusion: dict[str, dict[str, int]]) -> None:
    """Print how often each true class got each answer: as a table, or as a list if that is wide."""
    if len(confusion) > _WIDEST_MATRIX:
        for truth, row in confusion.items():
            answers = ", ".join(f"{answer} {count:,}" for answer, count in row.items() if count)
            print(one_line(f"  {truth}: {answers}"))
        return
    rows = [["answer:", *confusion]]
    for truth, row in confusion.items():
        counts = [f"{count:,}" for count in row.values()]
        rows.append([truth, *counts])
    print_columns(rows, "<" + ">" * len(confusion), indent="  ")
