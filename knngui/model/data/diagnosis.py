"""Signs of a poor set-up: a column that decides or gives the label away, and a guess's error."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.chunks import slices
from knngui.model.data.shares import table_shares
from knngui.model.knn.holding_out import HoldOut, other_folds, shuffled_folds
from knngui.model.knn.task import Targets, Task

DECIDING_SHARE = 0.8
"""A column with more than this share of the variance decides the distance."""
FEW_ROWS = 30
"""In a table of up to this many rows, a column may keep the classes apart by chance."""
_FIRST_LOOK = 500
"""About this many rows are enough to show that the classes overlap in most columns."""


class Deciding(NamedTuple):
    """The `place` of the column that decides the distance, and its `share` of the variance."""

    place: int
    share: float


def deciding_column(task: Task) -> Deciding | None:
    """The column with most of the variance, if there is one among two or more unscaled columns."""
    if task.is_scaled or task.points.shape[1] < 2:
        return None
    shares = table_shares(task, p=2)
    place = int(shares.argmax())
    return Deciding(place, float(shares[place])) if shares[place] > DECIDING_SHARE else None


def gives_label_away(task: Task) -> tuple[int, ...]:
    """The places of the columns of numbers in which no two classes' ranges overlap.

    Gaps are no part of a range, and each class must have a value in the column.
    """
    if task.regression or len(task) <= FEW_ROWS or len(np.unique(task.targets)) < 2:
        return ()
    sample = slice(None, None, 1 + len(task) // _FIRST_LOOK)
    may_be_apart = ~_overlap(*_ranges(task.points[sample], task.targets[sample]))
    suspects = np.setdiff1d(np.flatnonzero(may_be_apart), task.words)
    found: list[int] = []
    for part in slices(len(suspects), 2**22 // len(task)):
        lows, highs = _ranges(task.points[:, suspects[part]], task.targets)
        apart = ~_overlap(lows, highs) & ~np.isnan(lows).any(axis=0)
        found += suspects[part][apart].tolist()
    return tuple(found)


def baseline_error(task: Task, hold_out: HoldOut) -> float:
    """The error of always answering the training rows' commonest class, or their average.

    It is measured on the test rows, or else the validation rows, or else by folds, or else on all
    rows. A row that is left out alone keeps its say, as it does in the scales. Otherwise, with
    classes of equal size, the commonest would always be another class than its own.
    """
    if rows := hold_out.test or hold_out.validation:
        return float(task.losses(task.guess, rows.targets).mean())
    if not hold_out.folds:
        return float(task.losses(task.guess, task.targets).mean())
    n = len(task)
    no_columns = task.but(points=task.points[:, :0], words=())  # so that no fold copies the table
    each_fold = other_folds(
        no_columns, shuffled_folds(n, hold_out.folds, hold_out.seed), np.arange(n)
    )
    losses = [task.losses(others.guess, task.targets[fold]) for fold, others, _ in each_fold]
    return float(np.concatenate(losses).mean())


def _ranges(points: Floats, labels: Targets) -> tuple[Floats, Floats]:
    """Each class's least and greatest value in each column, as (classes, d), or NaN for none."""
    order = np.argsort(labels)
    starts = np.unique(labels[order], return_index=True)[1]
    by_class = points[order]
    return np.fmin.reduceat(by_class, starts), np.fmax.reduceat(by_class, starts)


def _overlap(lows: Floats, highs: Floats) -> Bools:
    """In which columns (d,) some range begins before the last one has ended, or just as it ends."""
    return np.asarray((np.sort(lows, axis=0)[1:] <= np.sort(highs, axis=0)[:-1]).any(axis=0))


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
