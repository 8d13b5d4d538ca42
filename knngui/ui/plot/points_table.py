"""What the cells of a points table show: each point's coordinates, its distance and its vote.

The *query* is the place that k-NN is asked about, and a *working* is the record of how it answered:
see `model/knn/working.py`. A *fold* is one of the groups into which the points are split, so that
each group can be tested with the others as training points.

What typing in the table does is in `ui/panels/common/editable_table.py`.
"""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.knn.working import Working, WorkingRow
from knngui.scene.points import Points
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.row_figures import distance_text, vote_text
from knngui.ui.theme.numbers import number, typed


@dataclass(frozen=True)
class PointsTable:
    """A table with one row for each point.

    The columns are the point's number, its `fields`, perhaps its fold, its distance and its vote.
    """

    name: ClassVar[str]
    """The name that a screen reader (a program that reads the window aloud) gives the table."""

    points: Points
    fields: tuple[str, ...]
    """The titles of the columns that can be typed in: the coordinates, and then perhaps a class."""
    axes: int
    """How many of the fields are coordinates."""
    selected: int | None
    """The index of the selected point, if there is one."""
    working: Working | None
    """The query's working, with the distance of every point."""
    pinned: bool
    """Whether the query stays where it is when the cursor moves."""
    _: KW_ONLY  # The fields below must be given by name, so a subclass can add required ones.
    folds: Ints | None = None
    """Each point's fold (n,), counted from 0, or None if the error is not estimated by folds."""

    @property
    def header(self) -> tuple[str, ...]:
        """The titles of all the columns."""
        if self.folds is None:
            return "#", *self.fields, "distance", "vote"
        return "#", *self.fields, "fold", "distance", "vote"

    def cells(self, index: int) -> list[Cell]:
        """Return the row of one point. With no query, its distance and its vote are blank."""
        cells: list[Cell] = [str(index + 1), *self.field_cells(index)]
        if self.folds is not None:
            cells.append(str(self.folds[index] + 1))
        if not self.working:
            return [*cells, "", ""]
        row = self.working.row(index)
        vote = vote_text(self.working, row)
        if 0 < row.share < 1:  # The point ties with others for the last of the k places.
            vote += " tie"
        return [*cells, self._distance_cell(row, self.working.rule.p), vote]

    def field_cells(self, index: int) -> list[Cell]:
        """Return the cells of one point that can be typed in, rounded for showing."""
        coordinates = self.points.xy[index, : self.axes].tolist()
        return [_coordinate_text(value) for value in coordinates]

    def text_to_edit(self, index: int, field: int) -> str:
        """Return one field of a point with all its digits, as the cell's editor shows it."""
        return typed(self.points.xy[index, field], digits=15)

    def votes(self, index: int) -> bool:
        """Tell whether a point is one of the k neighbours, or shares a place among them."""
        if self.working is None:
            return False
        voters = self.working.index
        return index in voters

    def _distance_cell(self, row: WorkingRow, p: float) -> str:
        """Write a row's distance with the column's decimals, unless it is too small for them.

        `p` is the exponent of the distance formula, such as 2 for the usual distance.
        """
        if np.isnan(row.distance):  # The point may not vote on this query.
            return "left out"
        decimals = self._distance_decimals
        if decimals is None or 0 < row.distance < 10**-decimals:
            return distance_text(row.distance, p, digits=4)
        return f"{row.distance:.{decimals}f}"

    @cached_property
    def _distance_decimals(self) -> int | None:
        """The number of decimals that all distances share, or None if no one number suits them.

        None is for tiny or huge distances, and for p = 0, where a distance is a whole number. It is
        also for a working that knows only the voters' distances, and has no `all_distances`.
        """
        working = self.working
        if working is None or working.all_distances is None or working.rule.p == 0:
            return None
        farthest = np.nanmax(working.all_distances)
        if not 1e-2 <= farthest < 1e7:  # Outside this range, fixed decimals would be too long.
            return None
        # Use three decimals, but give the farthest distance from four to six digits in all.
        power = int(np.floor(np.log10(farthest)))
        for_four_digits = 3 - power
        for_six_digits = 5 - power
        return max(for_four_digits, min(3, for_six_digits), 0)


def _coordinate_text(value: float) -> str:
    """Write a coordinate for a narrow column. One that was typed with few digits keeps them all."""
    if round(value, 3) == value:  # It has at most three decimals.
        return number(value, digits=6)
    if abs(value) >= 1:
        return number(value, digits=3)
    if abs(value) >= 0.1:
        return number(value, digits=2)
    return number(value, digits=1)
