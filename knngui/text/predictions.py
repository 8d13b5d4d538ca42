"""The words for k-NN's answers to many rows."""

from typing import Any

from knngui.model.knn.task import Task


def answer_text(task: Task, answer: Any) -> str:
    """A class's name, or a number with all the digits that a spreadsheet shows."""
    return f"{answer + 0.0:.15g}" if task.regression else str(task.target_name(answer))


def learnt_from(training: int, held_out: int) -> str:
    """A sentence that says which rows vote, if some of the table's rows are held out."""
    if not held_out:
        return ""
    rows = f"{training:,} training row{'s' * (training > 1)}"
    others = f"{held_out:,} held-out row{'s' * (held_out > 1)}"
    return f"The answers are learnt from the {rows}, without the {others}."
