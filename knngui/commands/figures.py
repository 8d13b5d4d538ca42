"""The figures of a report, as plain values."""

import math
from collections import Counter
from typing import Any

import numpy as np

from knngui.commands.arguments import UsageError
from knngui.commands.source import Source
from knngui.commands.terminal import progress
from knngui.files.tables.roles.reasons import left_out
from knngui.model.datasets.findings import findings_of
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.task import Task
from knngui.model.knn.validation import (
    AT_THE_RULE,
    K_MAX,
    Validation,
    leave_one_out,
    on_test_set,
    on_training_set,
    validated,
)
from knngui.table.images import images_of
from knngui.text.diagnosis import diagnosis

MOST_ROWS_BESIDE_A_TEST = 20_000
"""With a test file, the errors on more training rows than this are not worth their time."""


def figures(setup: Setup, source: Source) -> dict[str, Any]:
    """All that a report holds. An error that was not measured is None."""
    task, rule, _ = setup
    names, reading = task.names, source.reading
    axes = dict(zip("xy", names.columns, strict=True)) if len(names.columns) == 2 else {}
    errors = _errors(setup)
    return {
        "points": len(task),
        "skipped": len(reading.skipped) if reading else 0,
        "task": "regression" if task.regression else "classification",
        "features": list(names.columns),
        "label": names.label,
        "classes": _class_counts(task),
        "k": rule.k,
        "p": _plain_p(rule.p),
        "weights": rule.weights,
        "loss": task.loss if task.regression else "0-1",
        "standardised": task.scaling == "standardised",
        "units": task.units,
        **errors,
        **_diagnosis(setup, source, errors[scored_error(errors)]),
        "columns": reading and axes | {"label": names.label},
        "skipped_lines": reading.skipped if reading else [],
        **_about_the_columns(setup, source),
        "notes": source.notes,
    }


def _class_counts(task: Task) -> dict[str, int]:
    """How many rows each class has, for those that have any. Classes of one name count as one."""
    counts: Counter[str] = Counter()
    if not task.regression:
        for code, count in zip(*np.unique(task.targets, return_counts=True), strict=True):
            counts[task.names.classes[int(code)]] += int(count)
    return dict(counts)


def _about_the_columns(setup: Setup, source: Source) -> dict[str, Any]:
    """The other possible labels, the columns that are left out, and the gaps that are filled."""
    table, roles = source.table, source.roles
    tasks = [task for task in (setup.task, setup.hold_out.test) if task is not None]
    gaps = np.sum([np.isnan(task.points).sum(axis=0) for task in tasks], axis=0).tolist()
    counts = zip(setup.task.names.columns, gaps, strict=True)
    unused = left_out(table, roles) if len(roles.features) + 1 < len(table.columns) else {}
    return {
        "label_candidates": [table.titles[at] for at in roles.candidates],
        "left_out": {table.titles[at]: reason for at, reason in unused.items()},
        "filled": {name: count for name, count in counts if count},
    }


def scored_error(found: dict[str, Any]) -> str:
    """The name of the error that the confusion matrix and the other scores belong to."""
    names = "test_error", "validation_error", "fold_error", "leave_one_out_error"
    return next(name for name in names if name in found)


def _diagnosis(setup: Setup, source: Source, error: float | None) -> dict[str, Any]:
    """The errors to set beside k-NN's own `error`, and what may be wrong with the set-up."""
    task, rule, hold_out = setup
    found: dict[str, Any] = {"gives_label_away": [], "diagnosis": ""}
    found |= dict.fromkeys(["deciding_column", "standardised_error", "baseline_error"])
    if error is None:
        return found
    scored = hold_out if hold_out.test is None else HoldOut(test=hold_out.test)
    if not task.is_scaled and images_of(source.table, source.roles) is None:
        with progress("Standardised") as show:
            answers = validated(task.but(scaling="standardised"), rule, scored, AT_THE_RULE, show)
        found["standardised_error"] = answers.error()
    findings, columns = findings_of(task, scored), task.names.columns
    return found | {
        "gives_label_away": [columns[place] for place in findings.giving_away],
        "deciding_column": columns[findings.deciding.place] if findings.deciding else None,
        "baseline_error": findings.baseline,
        "diagnosis": diagnosis(findings, error),
    }


def _plain_p(p: float) -> float | str:
    """The metric's p as JSON can hold it, and as a whole number where it is one."""
    if p == math.inf:
        return "inf"
    return int(p) if p.is_integer() and p < 1e9 else p


def _errors(setup: Setup) -> dict[str, Any]:
    """Each error, the best k and the confusion matrix."""
    task, rule, hold_out = setup
    found: dict[str, Any] = {"training_error": None, "leave_one_out_error": None}
    chooser = tested = None
    if hold_out != HoldOut() and not len(task):
        raise UsageError("The scene has no points to answer with.")
    if len(task) and (hold_out.test is None or len(task) <= MOST_ROWS_BESIDE_A_TEST):
        with progress("Training error") as show:
            found["training_error"] = on_training_set(task, rule, AT_THE_RULE, show).error()
        if len(task) > 1:
            with progress("Leave-one-out") as show:
                k_max = K_MAX if hold_out == HoldOut() else AT_THE_RULE
                chooser = leave_one_out(task, rule, k_max, show)
            found["leave_one_out_error"] = chooser.error()
    if hold_out.folds or hold_out.validation is not None:
        with progress("Validation") as show:
            chooser = validated(task, rule, hold_out, K_MAX, show)
        if hold_out.validation is None:
            found |= {"fold_error": chooser.error(), "folds": hold_out.folds}
        else:
            found |= {"validation_error": chooser.error(), "validation_points": len(chooser.truth)}
    if (test := hold_out.test) is not None:
        with progress("Test file") as show:
            tested = on_test_set(task, rule, test.points, test.targets, K_MAX, show)
        found |= {"test_error": tested.error(), "test_points": len(test)}
        chooser = chooser if hold_out.folds or hold_out.validation is not None else tested
    scored = tested or chooser
    classes = (task if test is None else test).names.classes
    return found | {
        "best_k": chooser and chooser.best_k,
        "best_k_error": chooser and chooser.error(chooser.best_k),
        "confusion": _confusion(scored, classes) if scored and not task.regression else None,
    }


def _confusion(answers: Validation, classes: tuple[str, ...]) -> dict[str, dict[str, int]]:
    """For each true class, how often each class was answered. Classes of one name count as one."""
    names = [classes[code] for code in answers.classes]
    counts = {true: dict.fromkeys(names, 0) for true in names}
    for true, row in zip(names, answers.confusion().tolist(), strict=True):
        for answer, count in zip(names, row, strict=True):
            counts[true][answer] += count
    return counts
