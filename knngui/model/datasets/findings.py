"""The lessons of one set-up, gathered once for the window and for the report."""

from typing import NamedTuple

from knngui.model.datasets.diagnosis import (
    Deciding,
    baseline_error,
    deciding_column,
    gives_label_away,
)
from knngui.model.knn.holding_out import HoldOut
from knngui.model.knn.task import Task


class Findings(NamedTuple):
    """What can be said of a task before k-NN has run. Columns go by their places in the task."""

    task: Task
    deciding: Deciding | None
    giving_away: tuple[int, ...]
    baseline: float
    """The error of plain guessing, on the rows that are held out."""


def findings_of(task: Task, hold_out: HoldOut) -> Findings:
    """The findings on a task that has at least one row."""
    baseline = baseline_error(task, hold_out)
    return Findings(task, deciding_column(task), gives_label_away(task), baseline)
