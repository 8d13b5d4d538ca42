"""The query, whether drawn, typed or picked, and k-NN's working for it."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.datasets.dataset import Dataset
from knngui.model.datasets.images import Images
from knngui.model.datasets.shares import column_shares
from knngui.model.knn.holding_out import LeftOut, work_out
from knngui.model.knn.plain import distance
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.working import SMALL_TABLE, Working
from knngui.scene.real_data import DataSettings, Strokes, ticked_columns
from knngui.ui.panels.data.fitting import images_shown

_SHARED = 2_000
"""The columns' shares are those of the distances to this many rows at most."""


class Query(NamedTuple):
    """It has `strokes`, or `typed` values, or else a `row`."""

    images: Images | None
    strokes: Strokes = ()
    typed: tuple[float, ...] = ()
    row: int | None = None
    shift: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, settings: DataSettings) -> "Query":
        images, (n, d) = images_shown(settings), settings.dataset.features.shape
        query = cls(images, shift=settings.shift if images else (0, 0))
        if images and settings.strokes:
            return query._replace(strokes=settings.strokes)
        if len(settings.typed) == d:
            return query._replace(typed=settings.typed)
        return query._replace(row=min(settings.row, n - 1))

    def unshifted(self, dataset: Dataset) -> Floats:
        """Its value in each of the table's dimensions."""
        if self.images and self.strokes:
            return self.images.inked(self.strokes)
        return np.array(self.typed) if self.row is None else dataset.features[self.row]

    def shifted(self, values: Floats) -> Floats:
        return self.images.shifted(values, *self.shift) if self.images else values


class Found(NamedTuple):
    """A query, with its `values` in all of the table's dimensions, and its neighbours."""

    task: Task
    whole: Dataset
    """The table with all its columns, and then with the ticked ones."""
    ticked: Dataset
    kept: Bools
    """Which of the whole table's dimensions are ticked."""
    query: Query
    values: Floats
    working: Working
    moved: float | None
    """How far a shifted image is from where it was."""
    shares: Floats | None
    """Each ticked column's share of the distances to the voters, and to all rows: (2, columns)."""


def find(task: Task, whole: Dataset, unticked: tuple[int, ...], rule: Rule, query: Query) -> Found:
    """A row does not vote on itself. Once shifted it is another image, and its original may."""
    knn, before = task.knn(rule), query.unshifted(whole)
    ticked, kept = ticked_columns(whole, unticked), ~np.isin(whole.column_of, unticked)
    values = query.shifted(before)
    point, moved = task.measured(values[kept]), None
    if any(query.shift):
        with np.errstate(over="ignore"):
            moved = float(distance(np.abs(point - task.measured(before[kept])), rule.p))
    asked: Floats | LeftOut = values[None, kept]
    if query.row is not None and moved is None and len(task) > 1:
        asked = LeftOut([query.row])
    (working,) = work_out(task, rule, asked, every_row=len(task) <= SMALL_TABLE)
    if query.images:
        return Found(task, whole, ticked, kept, query, values, working, moved, None)
    others = knn.points[working.index[:_SHARED]], knn.points[:: 1 + len(knn.points) // _SHARED]
    column_of = ticked.column_of
    shares = [column_shares(np.abs(rows - point), rule.p, column_of) for rows in others]
    return Found(task, whole, ticked, kept, query, values, working, moved, np.array(shares))
