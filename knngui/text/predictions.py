"""Writes the texts that go with k-NN's answers (its predictions) for many rows."""

from typing import Any

from knngui.model.knn.task import Task


def answer_text(task: Task, answer: Any) -> str:
    """Return a class's name, or in regression a number with the 15 digits of a spreadsheet."""
    if task.regression:
        return f"{answer + 0.0:.15g}"  # The sum turns −0 into 0.
    return str(task.target_name(answer))


def learnt_from(training: int, held_out: int) -> str:
    """Return a sentence on how many rows vote and how many are held out, or "" if none are.

    Held-out rows are kept apart as a test set, so they are never used as neighbours.
    """
    if not held_out:
        return ""
    rows = _count_of_rows(training, "training")
    others = _count_of_rows(held_out, "held-out")
    return f"The answers are learnt from the {rows}, without the {others}."


def _count_of_rows(count: int, kind: str) -> str:
    """Return words such as "1 training row" or "1,200 training rows"."""
    noun = "rows" if count > 1 else "row"
    return f"{count:,} {kind} {noun}"
