"""Checks of a table that are worth making before k-NN's error is believed.

One column may decide the distance alone, because its values spread most widely (it has most of the
variance). A column may give the label away: it alone tells every row's class, often because it is a
copy of the label. And k-NN should beat the baseline, which is the error of always giving one
answer. A column's place is its index, from 0.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.chunks import slices
from knngui.model.data.shares import table_shares
from knngui.model.knn.holding_out import HoldOut
from knngui.model.knn.task import Targets, Task

DECIDING_SHARE = 0.8
"""A column with more than this share of the variance decides the distance."""
FEW_ROWS = 30
"""In a table of up to this many rows, a column may keep the classes apart by chance."""
_FIRST_LOOK = 500
"""About this many rows are enough to show that the classes overlap in most columns."""
_MOST_VALUES = 2**22
"""The most values of the table that are copied at once."""


class Deciding(NamedTuple):
    """The `place` of the column that decides the distance, and its `share` of the variance."""

    place: int
    share: float


def deciding_column(task: Task) -> Deciding | None:
    """Return the column with most of the variance among two or more unscaled ones, or None."""
    if task.is_scaled or task.points.shape[1] < 2:
        return None
    shares = table_shares(task, p=2)
    place = int(shares.argmax())
    return Deciding(place, float(shares[place])) if shares[place] > DECIDING_SHARE else None


def gives_label_away(task: Task) -> tuple[int, ...]:
    """Return the places of the columns of numbers in which no two classes' ranges overlap.

    Missing values are no part of a range, and each class must have a value in the column.
    """
    if task.regression or len(task) <= FEW_ROWS or len(np.unique(task.targets)) < 2:
        return ()
    # Classes that overlap in a sample also overlap in the table, so most columns need no more.
    sample = slice(None, None, 1 + len(task) // _FIRST_LOOK)
    may_be_apart = ~_overlap(*_ranges(task.points[sample], task.targets[sample]))
    suspects = np.setdiff1d(np.flatnonzero(may_be_apart), task.words)  # Words have no ranges.
    places: list[int] = []
    for part in slices(len(suspects), _MOST_VALUES // len(task)):
        lows, highs = _ranges(task.points[:, suspects[part]], task.targets)
        apart = ~_overlap(lows, highs) & ~np.isnan(lows).any(axis=0)
        places += suspects[part][apart].tolist()
    return tuple(places)


def baseline_error(task: Task, hold_out: HoldOut) -> float:
    """Return the error of always answering the training rows' commonest class, or their average.

    That answer is `task.guess`. It is scored on the test rows, or else on the validation rows.
    With folds or leave-one-out, it is scored on all the rows, and is not made again for each part.
    Among equally large classes, the commonest class of the other rows would be the rarest one in
    the part that is left out. Guessing would then seem much worse than chance.
    """
    rows = hold_out.test or hold_out.validation or task
    return float(task.losses(task.guess, rows.targets).mean())


def _ranges(points: Floats, labels: Targets) -> tuple[Floats, Floats]:
    """Return each class's least and greatest value in each column: (classes, d), NaN for none."""
    order = np.argsort(labels)
    starts = np.unique(labels[order], return_index=True)[1]
    by_class = points[order]
    # `reduceat` works on each class's block of rows, and `fmin` and `fmax` skip NaN.
    return np.fmin.reduceat(by_class, starts), np.fmax.reduceat(by_class, starts)


def _overlap(lows: Floats, highs: Floats) -> Bools:
    """Mark the columns (d,) in which two classes' ranges overlap or touch."""
    # If the ranges are apart, then from left to right each one ends before the next one starts.
    next_starts = np.sort(lows, axis=0)[1:]
    ends = np.sort(highs, axis=0)[:-1]
    return np.asarray((next_starts <= ends).any(axis=0))


class Findings(NamedTuple):
    """The results of all these checks on one task. Columns are given by their places in it."""

    task: Task
    deciding: Deciding | None
    giving_away: tuple[int, ...]
    baseline: float
    """The error of plain guessing, on the rows that are held out."""


def findings_of(task: Task, hold_out: HoldOut) -> Findings:
    """Run all the checks on a task, which must have at least one row."""
    baseline = baseline_error(task, hold_out)
    return Findings(task, deciding_column(task), gives_label_away(task), baseline)
