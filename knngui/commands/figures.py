"""The figures of a report, as plain values."""

import math
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from knngui.commands.arguments import UsageError
from knngui.commands.source import Source
from knngui.commands.terminal import progress
from knngui.files.tables.roles.reasons import left_out
from knngui.model.data.diagnosis import findings_of
from knngui.model.knn.holding_out import Setup
from knngui.model.knn.scores import class_scores, number_scores
from knngui.model.knn.task import Task
from knngui.model.knn.validation import (
    AT_THE_RULE,
    K_MAX,
    Validation,
    judged,
    leave_one_out,
    on_training_set,
    validated,
)
from knngui.table.images import images_of
from knngui.text.diagnosis import diagnosis

MOST_ROWS_BESIDE_A_TEST = 20_000
"""Beside test rows, the errors on more training rows than this are not worth their time."""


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
        "cosine": task.cosine,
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
    if not task.is_scaled and images_of(source.table, source.roles) is None:
        with progress("Standardised") as show:
            answers = judged(task.but(scaling="standardised"), rule, hold_out, AT_THE_RULE, show)
        found["standardised_error"] = answers.error()
    findings, columns = findings_of(task, hold_out), task.names.columns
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
    """Each error, the best k and the scores. Only the rows that choose k are tried at every k."""
    task, rule, hold_out = setup
    found: dict[str, Any] = {"training_error": None, "leave_one_out_error": None}
    validates = bool(hold_out.folds) or hold_out.validation is not None
    test, chooser = hold_out.test, None
    if (validates or test is not None) and not len(task):
        raise UsageError("The scene has no points to answer with.")
    if len(task) and (test is None or len(task) <= MOST_ROWS_BESIDE_A_TEST):
        with progress("Training error") as show:
            found["training_error"] = on_training_set(task, rule, AT_THE_RULE, show).error()
        if len(task) > 1:
            with progress("Leave-one-out") as show:
                chooser = leave_one_out(task, rule, AT_THE_RULE if validates else K_MAX, show)
            found["leave_one_out_error"] = chooser.error()
    if validates:
        with progress("Validation") as show:
            chooser = validated(task, rule, hold_out, K_MAX, show)
        if hold_out.validation is None:
            found |= {"fold_error": chooser.error(), "folds": hold_out.folds}
        else:
            found |= {"validation_error": chooser.error(), "validation_points": len(chooser.truth)}
    scored, classes = chooser, task.names.classes
    if test is not None:
        with progress("Test rows") as show:
            scored, classes = judged(task, rule, hold_out, AT_THE_RULE, show), test.names.classes
        found |= {"test_error": scored.error(), "test_points": len(test)}
    return found | {
        "best_k": chooser and chooser.best_k,
        "best_k_error": chooser and chooser.error(chooser.best_k),
        **_scores(scored, classes),
    }


def _scores(answers: Validation | None, classes: tuple[str, ...]) -> dict[str, Any]:
    """The scores of classes, or those of a number. The others are None."""
    found = dict.fromkeys(
        ["confusion", "accuracy", "accuracy_standard_error", "per_class", "rmse", "mae", "r2"]
    )
    if answers is None:
        return found
    if answers.task.regression:
        return found | number_scores(answers)._asdict()
    answers = _with_one_class_for_each_name(answers, classes)
    scores, names = class_scores(answers), [classes[code] for code in answers.classes]
    confusion = zip(names, answers.confusion().tolist(), strict=True)
    per_class = zip(names, scores.precision, scores.recall, scores.f1, strict=True)
    return found | {
        "confusion": {true: dict(zip(names, row, strict=True)) for true, row in confusion},
        "accuracy": scores.accuracy,
        "accuracy_standard_error": scores.standard_error,
        "per_class": {
            name: {"precision": float(precision), "recall": float(recall), "f1": float(f1)}
            for name, precision, recall, f1 in per_class
        },
    }


def _with_one_class_for_each_name(answers: Validation, classes: tuple[str, ...]) -> Validation:
    """The same answers at the rule's k, where classes that share a name count as the first."""
    first = np.array([classes.index(name) for name in classes])
    task = answers.task.but(targets=first[answers.task.targets])
    return replace(answers, task=task, truth=first[answers.truth], at_rule=first[answers.at_rule])
