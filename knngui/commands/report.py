"""`knngui report`: the figures of a scene or a table, for people or as JSON."""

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
"""The errors that stand under the last one, and are measured on the same rows."""
_CHOOSERS = ("validation_error", "fold_error", "leave_one_out_error")
"""The first of these errors that is measured chooses k."""
_WIDEST_MATRIX = 30


def run(options: Namespace) -> None:
    """Print the report."""
    setup, source = load_setup(options)
    found = figures(setup, source)
    if options.json:
        print(json.dumps(found, indent=2))
        return
    source.tell()
    n, k, d = found["points"], found["k"], setup.task.points.shape[1]
    units = found["units"] or "in their own units"
    if found["cosine"]:
        units += ", and then each row scaled to length 1 for the cosine"
    rows = [("points", f"{n:,}")]
    rows += [(f"  {name}", f"{count:,}") for name, count in found["classes"].items()]
    rows.append(("skipped", f"{found['skipped']:,}"))
    rows.append(("dimensions", f"{d:,}, {units}"))
    rows.append(("k", f"{k} (above n, so every point votes)" if k > n > 0 else str(k)))
    rows += [("p", str(found["p"])), ("weights", found["weights"])]
    measured = {key: title.format_map(found) for key, title in _ERRORS.items() if key in found}
    for key, title in measured.items():
        rows.append((title, _error(found, found[key], key)))
    last = scored_error(found)
    for key, title in _BESIDE.items():
        if found[key] is not None:
            rows.append((title, _error(found, found[key], last)))
    rows += _scores(found)
    if found["best_k"]:
        chooser = next(key for key in _CHOOSERS if key in found)
        error = _error(found, found["best_k_error"], chooser)
        rows.append(("best k", f"{found['best_k']} of 1 to {K_MAX}, by the {measured[chooser]}"))
        rows.append(("  its error", f"{error}: optimistic, since k was chosen on the same rows"))
    elif n > 1:
        rows.append(("best k", "not sought, as test rows never choose k: add --folds 5"))
    print_columns(rows, "<<")
    if found["diagnosis"]:
        print(f"\n{one_line(found['diagnosis'])}")
    if found["confusion"]:
        behind = f"behind the {measured[last]}"
        print(f"\nConfusion matrix at k = {k}, {behind}. Each row is a true class.")
        _print_confusion(found["confusion"])
        print("\nScores of each class, on the same rows.")
        _print_per_class(found["per_class"])


def _scores(found: dict[str, Any]) -> list[tuple[str, str]]:
    """The lines of scores that belong to the last error."""
    if found["accuracy"] is not None:
        accuracy = f"{found['accuracy']:.1%} ± {found['accuracy_standard_error']:.1%}"
        guessing = f"plain guessing gets {1 - found['baseline_error']:.1%}"
        return [("  accuracy", f"{accuracy} (standard error), where {guessing}")]
    titles = {"rmse": "  RMSE", "mae": "  MAE", "r2": "  R²"}
    return [(title, f"{found[key]:.6g}") for key, title in titles.items() if found[key] is not None]


def _print_per_class(per_class: dict[str, dict[str, float]]) -> None:
    rows = [["class", "precision", "recall", "F1"]]
    for name, scores in per_class.items():
        rows.append([name, *(f"{score:.4f}" for score in scores.values())])
    print_columns(rows, "<>>>", indent="  ")


def _error(found: dict[str, Any], error: float | None, kind: str) -> str:
    """An error in words. `kind` is one of `_ERRORS`, and tells on which rows it was measured."""
    n = found.get(kind.replace("_error", "_points"), found["points"])
    if error is None:
        many = f"not measured on over {MOST_ROWS_BESIDE_A_TEST:,} rows beside a test set"
        return many if n > 1 else "none: too few points"
    if found["task"] == "regression":
        return f"{error:.6g} (mean {found['loss']})"
    return f"{error:.4f} ({round(error * n):,} of {n:,})"


def _print_confusion(confusion: dict[str, dict[str, int]]) -> None:
    if len(confusion) > _WIDEST_MATRIX:
        for truth, row in confusion.items():
            answers = ", ".join(f"{answer} {count:,}" for answer, count in row.items() if count)
            print(one_line(f"  {truth}: {answers}"))
        return
    rows = [[truth, *(f"{count:,}" for count in row.values())] for truth, row in confusion.items()]
    print_columns([["answer:", *confusion], *rows], "<" + ">" * len(confusion), indent="  ")
