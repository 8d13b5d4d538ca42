"""The figures of a report, as plain values."""

import math
from typing import Any

from knngui.commands.arguments import UsageError
from knngui.commands.source import Source
from knngui.commands.terminal import progress
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.validation import (
    AT_THE_RULE,
    K_MAX,
    Validation,
    leave_one_out,
    on_test_set,
    on_training_set,
    validated,
)

MOST_ROWS_BESIDE_A_TEST = 20_000
"""With a test file, the errors on more training rows than this are not worth their time."""


def figures(setup: Setup, source: Source) -> dict[str, Any]:
    """All that a report holds. An error that was not measured is None."""
    task, rule, _ = setup
    data, reading = source.dataset, source.reading
    axes = dict(zip("xy", data.names, strict=True)) if len(data.names) == 2 else {}
    return {
        "points": len(task),
        "skipped": len(reading.skipped) if reading else 0,
        "task": "regression" if task.regression else "classification",
        "features": list(data.names),
        "label": data.label,
        "classes": data.counts,
        "k": rule.k,
        "p": _plain_p(rule.p),
        "weights": rule.weights,
        "loss": task.loss if task.regression else "0-1",
        "standardised": task.scaling == "standardised",
        "units": task.units,
        **_errors(setup),
        "columns": reading and axes | {"label": data.label},
        "skipped_lines": reading.skipped if reading else [],
        "notes": source.notes,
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
        chooser = tested if hold_out.validation is None else chooser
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
