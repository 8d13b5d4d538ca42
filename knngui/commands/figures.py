"""The figures of a report, as plain values."""

import math
from dataclasses import replace
from typing import Any

from knngui.commands.arguments import UsageError
from knngui.commands.problem import Problem
from knngui.commands.terminal import progress
from knngui.model.knn import validation
from knngui.model.knn.validation import Validation

MOST_ROWS_BESIDE_A_TEST = 20_000
"""With a test file, the errors on more training rows than this are not worth their time."""


def figures(problem: Problem, folds: int | None = None) -> dict[str, Any]:
    """All that a report holds. An error that was not measured is None."""
    data, rule, reading = problem.dataset, problem.rule, problem.reading
    axes = dict(zip("xy", data.names, strict=True)) if len(data.names) == 2 else {}
    p = rule.p
    return {
        "points": len(data),
        "skipped": len(reading.skipped) if reading else 0,
        "task": "regression" if data.regression else "classification",
        "features": list(data.names),
        "label": data.label,
        "classes": data.counts,
        "k": rule.k,
        "p": "inf" if p == math.inf else int(p) if p == int(p) and p < 1e9 else p,
        "weights": rule.weights,
        "standardised": problem.standardise,
        "units": problem.units,
        **_errors(problem, folds or problem.folds),
        "columns": reading and axes | {"label": data.label},
        "skipped_lines": reading.skipped if reading else [],
        "notes": problem.notes,
    }


def _errors(problem: Problem, folds: int | None) -> dict[str, Any]:
    """Each error, and from the last of them the best k and the confusion matrix."""
    task, rule, n = problem.task, problem.rule, len(problem.dataset)
    classes, asked = problem.dataset.classes, _asked(problem, folds)
    found: dict[str, Any] = {"training_error": None, "leave_one_out_error": None}
    ways: dict[str, Validation] = {}
    if n and (problem.held_out is None or n <= MOST_ROWS_BESIDE_A_TEST):
        with progress("Training error"):
            found["training_error"] = validation.training_error(task, rule)
        if n > 1:
            with progress("Leave-one-out") as show:
                k_max = rule.k if asked else validation.K_MAX
                ways["leave_one_out"] = validation.leave_one_out(task, rule, k_max, show)
    ways |= asked
    found |= {f"{way}_error": each.error() for way, each in ways.items()}
    if problem.held_out:
        found["test_points"], classes = len(problem.held_out), problem.held_out.classes
    elif folds:
        found["folds"] = folds
    last = [*ways.values()][-1] if ways else None
    return found | {
        "best_k": last and last.best_k,
        "best_k_error": last and last.error(last.best_k),
        "confusion": _confusion(last, classes) if last and not task.regression else None,
    }


def _asked(problem: Problem, folds: int | None) -> dict[str, Validation]:
    """The answers by folds or on the test file, if the user asked for either."""
    task, rule, n = problem.task, problem.rule, len(problem.dataset)
    if folds:
        if folds > n:
            raise UsageError(f"There are {n:,} points, too few for {folds:,} folds.")
        if problem.scale:
            task = replace(task, scaling=problem.scene_scaling)
        with progress("Folds") as show:
            return {"fold": validation.by_folds(task, rule, folds, progress=show)}
    if (test := problem.held_out) is None:
        return {}
    if not n:
        raise UsageError("The scene has no points to answer with.")
    with progress("Test file") as show:
        points = problem.measured(test.features)
        return {"test": validation.on_test_set(task, rule, points, test.target, progress=show)}


def _confusion(answers: Validation, classes: tuple[str, ...]) -> dict[str, dict[str, int]]:
    names = [classes[code] for code in answers.classes]
    rows = (dict(zip(names, row, strict=True)) for row in answers.confusion().tolist())
    return dict(zip(names, rows, strict=True))
