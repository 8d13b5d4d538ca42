"""Computes all that `knngui report` prints, as one dictionary of plain values.

The dictionary is what `--json` prints, so its keys must not change.

A `Setup` has three parts. The task is the training rows with their labels. The rule is k, the
weights and p, the exponent of the distance. The hold-out says which rows measure the error: a test
set, a validation set, or folds (parts of the training rows, each answered by the others).

`AT_THE_RULE` asks for the answers at the rule's k alone. `K_MAX` asks for them at every k up to
that number too, which is slower, but finds the best k.
"""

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
from knngui.model.knn.task import Names, Task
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
from knngui.text.working_json import p_as_json

MOST_ROWS_BESIDE_A_TEST = 20_000
"""With test rows, the errors on the training rows are measured only up to this many, for speed."""


def figures(setup: Setup, source: Source) -> dict[str, Any]:
    """Return all that a report holds. An error that was not measured is None."""
    task, rule, _ = setup
    names = task.names
    reading = source.reading  # How the table's file was read, or None for a saved scene.
    errors = _errors(setup)
    return {
        "points": len(task),
        "skipped": len(reading.skipped) if reading else 0,
        "task": "regression" if task.regression else "classification",
        "features": list(names.columns),
        "label": names.label,
        "classes": _class_counts(task),
        "k": rule.k,
        "p": p_as_json(rule.p),
        "weights": rule.weights,
        "loss": task.loss if task.regression else "0-1",
        "standardised": task.scaling == "standardised",
        "units": task.units,
        "cosine": task.cosine,
        **errors,
        **_diagnosis(setup, source, errors[scored_error(errors)]),
        "columns": _columns_taken(names) if reading else None,
        "skipped_lines": reading.skipped if reading else [],
        **_about_the_columns(setup, source),
        "notes": source.notes,
    }


def _columns_taken(names: Names) -> dict[str, str]:
    """Return the name of the label's column, and those of x and y if there are two features."""
    if len(names.columns) != 2:
        return {"label": names.label}
    x, y = names.columns
    return {"x": x, "y": y, "label": names.label}


def _class_counts(task: Task) -> dict[str, int]:
    """Return the number of rows in each class that has any. Classes of one name count as one."""
    counts: Counter[str] = Counter()
    if not task.regression:
        codes, sizes = np.unique(task.targets, return_counts=True)
        for code, count in zip(codes, sizes, strict=True):
            counts[task.names.classes[int(code)]] += int(count)
    return dict(counts)


def _about_the_columns(setup: Setup, source: Source) -> dict[str, Any]:
    """Return the other possible labels, the columns left out, and counts of missing values.

    Each column that is left out comes with the reason. Missing values are filled in before k-NN
    runs, so their counts have the key "filled".
    """
    table, roles = source.table, source.roles
    missing = np.isnan(setup.task.points).sum(axis=0)  # A count for each feature.
    if setup.hold_out.test is not None:
        missing += np.isnan(setup.hold_out.test.points).sum(axis=0)
    counts = zip(setup.task.names.columns, missing.tolist(), strict=True)
    has_other_columns = len(table.columns) > len(roles.features) + 1  # The 1 is the label.
    reasons = left_out(table, roles) if has_other_columns else {}
    return {
        "label_candidates": [table.titles[place] for place in roles.candidates],
        "left_out": {table.titles[place]: reason for place, reason in reasons.items()},
        "filled": {name: count for name, count in counts if count},
    }


def scored_error(report: dict[str, Any]) -> str:
    """Return the key of the error whose rows also give the accuracy and the other scores.

    That is the first of these errors that the report has: test, validation, folds, leave-one-out.
    """
    names = "test_error", "validation_error", "fold_error", "leave_one_out_error"
    return next(name for name in names if name in report)


def _diagnosis(setup: Setup, source: Source, error: float | None) -> dict[str, Any]:
    """Return errors to compare with k-NN's own `error`, and what may be wrong with the set-up.

    If `error` is None, nothing was measured, and all the values are empty.
    """
    task, rule, hold_out = setup
    report: dict[str, Any] = {
        # Columns that alone tell the class, and so may be the label in another form.
        "gives_label_away": [],
        # The findings in words.
        "diagnosis": "",
        # A column that varies so much more than the others that it decides the distances.
        "deciding_column": None,
        # The error if each column were divided by its standard deviation (its usual spread).
        "standardised_error": None,
        # The error of always answering the commonest class, or in regression the average.
        "baseline_error": None,
    }
    if error is None:
        return report
    # Standardising helps columns in different units. The pixels of an image all have the same unit,
    # so it is tried only if the rows are no images (`images_of` gives None).
    if not task.is_scaled and images_of(source.table, source.roles) is None:
        with progress("Standardised") as show:
            # `judged` answers the same held-out rows that gave `error`.
            answers = judged(task.but(scaling="standardised"), rule, hold_out, AT_THE_RULE, show)
        report["standardised_error"] = answers.error()
    findings = findings_of(task, hold_out)
    columns = task.names.columns
    return report | {
        "gives_label_away": [columns[place] for place in findings.giving_away],
        "deciding_column": columns[findings.deciding.place] if findings.deciding else None,
        "baseline_error": findings.baseline,
        "diagnosis": diagnosis(findings, error),
    }


def _errors(setup: Setup) -> dict[str, Any]:
    """Measure each error, the best k and the scores.

    Only the rows that choose k are tried at every k up to `K_MAX`. Those are the folds or the
    validation set if there are any, and else each training row left out in turn. The scores come
    from the test rows if there are any, and else from the rows that choose k.
    """
    task, rule, hold_out = setup
    test = hold_out.test
    validates = bool(hold_out.folds) or hold_out.validation is not None
    if (validates or test is not None) and not len(task):
        raise UsageError("The scene has no points to answer with.")

    report: dict[str, Any] = {"training_error": None, "leave_one_out_error": None}
    chooser = None  # The answers for the rows that choose k.
    # The training error and leave-one-out answer every training row, which is slow for many.
    if len(task) and (test is None or len(task) <= MOST_ROWS_BESIDE_A_TEST):
        with progress("Training error") as show:
            report["training_error"] = on_training_set(task, rule, AT_THE_RULE, show).error()
        if len(task) > 1:  # A row that is left out needs another row to vote on it.
            with progress("Leave-one-out") as show:
                chooser = leave_one_out(task, rule, AT_THE_RULE if validates else K_MAX, show)
            report["leave_one_out_error"] = chooser.error()

    if validates:
        with progress("Validation") as show:
            chooser = validated(task, rule, hold_out, K_MAX, show)
        if hold_out.validation is None:
            report |= {"fold_error": chooser.error(), "folds": hold_out.folds}
        else:
            report |= {"validation_error": chooser.error(), "validation_points": len(chooser.truth)}

    scored = chooser
    classes = task.names.classes
    if test is not None:
        with progress("Test rows") as show:
            scored = judged(task, rule, hold_out, AT_THE_RULE, show)
        classes = test.names.classes  # The test rows may have classes that no training row has.
        report |= {"test_error": scored.error(), "test_points": len(test)}

    return report | {
        "best_k": chooser.best_k if chooser else None,
        "best_k_error": chooser.error(chooser.best_k) if chooser else None,
        **_scores(scored, classes),
    }


def _scores(answers: Validation | None, classes: tuple[str, ...]) -> dict[str, Any]:
    """Return the scores for classes or for regression. Those that do not apply are None.

    The confusion matrix counts how often each true class got each answer. The standard error says
    how far the accuracy may be off by chance. A class's precision is the fraction of answers with
    that class that are right, its recall is the fraction of its rows that are found, and F1
    combines the two.

    In regression, RMSE is the root of the mean squared miss, MAE is the mean absolute miss, and R²
    is the fraction of the labels' variance that is explained.
    """
    no_scores = dict.fromkeys(
        ["confusion", "accuracy", "accuracy_standard_error", "per_class", "rmse", "mae", "r2"]
    )
    if answers is None:
        return no_scores
    if answers.task.regression:
        return no_scores | number_scores(answers)._asdict()
    answers = _with_one_class_for_each_name(answers, classes)
    scores = class_scores(answers)
    names = [classes[code] for code in answers.classes]
    confusion = zip(names, answers.confusion().tolist(), strict=True)
    per_class = zip(names, scores.precision, scores.recall, scores.f1, strict=True)
    return no_scores | {
        "confusion": {true: dict(zip(names, row, strict=True)) for true, row in confusion},
        "accuracy": scores.accuracy,
        "accuracy_standard_error": scores.standard_error,
        "per_class": {
            name: {"precision": float(precision), "recall": float(recall), "f1": float(f1)}
            for name, precision, recall, f1 in per_class
        },
    }


def _with_one_class_for_each_name(answers: Validation, classes: tuple[str, ...]) -> Validation:
    """Return the answers at the rule's k, with classes that share a name joined into one."""
    # For each class, this is the index of the first class that has the same name. The names
    # (A, B, A) give [0, 1, 0]. Indexing it with an array of labels translates them all.
    first = np.array([classes.index(name) for name in classes])
    task = answers.task.but(targets=first[answers.task.targets])
    # `truth` holds the true classes of the answered rows, and `at_rule` holds k-NN's answers.
    return replace(answers, task=task, truth=first[answers.truth], at_rule=first[answers.at_rule])
