"""Draws the table of points beside a picture, and the points' numbers on the picture.

The numbers let the reader find a row's point. The table stands on a *card*, a plot with no axes.
The *probe* is the query that follows the cursor. Its *working* records how k-NN answered it, and
its *voters* are the neighbours that vote.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.working import Working
from knngui.ui.plot.marks import CardTable
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import HINTS, MAIN, Area, Page, Plot
from knngui.ui.plot.points_table import PointsTable
from knngui.ui.theme import SMALL

WIDTH, NARROW, FOLD_WIDTH = 350, 306, 36
"""The table's usual and narrow width, and that of a column of cross-validation folds, in pixels."""
FEW = 30
"""Up to this many points are all numbered. Of more, only the voters and the selected one are."""
MOST_NUMBERS = 150
"""With more points than this in view, their numbers would hide them."""
_LEAST_PICTURE_SHARE = 0.4
"""The picture keeps this share of the page's width, however wide the table is."""


def working_for_table(page: Page, working: Working | None, n: int) -> Working | None:
    """Return the probe's working if the table may show it, or else None.

    It may not be shown while a lesson hides the probe. Nor may it if it lacks a distance for each
    of the present n points, which happens just after a point is added or removed.
    """
    if working is None or not page.shows("probe") or working.all_distances is None:
        return None
    return working if len(working.all_distances) == n else None


def table_edge(page: Page, width: int = WIDTH) -> float:
    """Return the share of the page at which the picture ends and a table of this `width` begins.

    On a wide page the table gets more than `width`.
    """
    edge = min(MAIN.right, 1 - page.share_of_width(width))
    return max(_LEAST_PICTURE_SHARE, edge)


def rows_that_fit(card: Plot, size: float, least: int = 3, top: int = 0) -> int:
    """Count the rows that fit under the header of a `CardTable` of this `size` and `top`.

    `size` is the font's size, and `top` the pixels left free above the table. The count is never
    below `least`.
    """
    row_height = card.page.theme.px(size) * CardTable.LEADING
    rows_with_header = int((card.frame.height - top) / row_height)
    return max(least, rows_with_header - 1)


def draw_table(page: Page, table: PointsTable, area: Area) -> None:
    """Put a points table on a card in this `area` of the page.

    The window lays a widget over the card, which can be scrolled. A file cannot be scrolled, so
    it gets only the rows that fit.
    """
    card = page.card("table_card", area)
    card.points_table = table
    page.working = table.working
    if not page.shows(HINTS):  # Exports leave the hints out.
        card.add(_still_table(table, rows_that_fit(card, SMALL, least=2)))


def _still_table(table: PointsTable, most_rows: int) -> CardTable:
    """Make the table for an export. If not all points fit, it lists those nearest to the probe."""
    n = len(table.points)
    shown: Sequence[int] | Ints
    if n <= most_rows:
        shown = range(n)
    elif table.working:  # There is a probe, and `order` sorts the points by distance from it.
        shown = table.working.order[: most_rows - 1]
    else:
        shown = range(most_rows - 1)
    rows: list[list[Cell]] = [table.cells(index) for index in shown]
    columns = len(table.header)
    if n > most_rows:
        blanks = [""] * (columns - 1)
        rows.append(["⋮", *blanks])
    voters = [row for row, index in enumerate(shown) if table.votes(index)]
    return CardTable(table.header, rows, align="r" * columns, strong=voters)


@dataclass(frozen=True)
class Numbers:
    """A mark that writes each point's number, counted from 1, beside the point's marker.

    `xy` holds the points (n, 2), and `size` is their markers' size. If `only` is given, just the
    points with those indices get a number.
    """

    xy: Floats
    size: float = 1.0
    only: Sequence[int] | None = None
    prefix: str = ""

    def paint(self, context: PaintContext) -> None:
        """Write the numbers, larger if they are few. Points at one place share a text: "3, 7"."""
        theme = context.theme
        rect = context.frame.rect
        numbers_at = self._numbers_by_position(context)
        if not numbers_at:
            return
        few = len(numbers_at) <= FEW
        gap = theme.stroke(10 * self.size)
        context.painter.setFont(theme.font(SMALL + 2 if few else SMALL - 2, bold=few))
        context.painter.setPen(QColor(theme.colours.ink))
        metrics = context.painter.fontMetrics()
        for (x, y), numbers in numbers_at.items():
            # The text stands above and to the right of its point, but stays inside the plot.
            text = self.prefix + ", ".join(numbers)
            left = min(x + gap, rect.right() - metrics.horizontalAdvance(text) - 1)
            baseline = max(y - gap, rect.top() + metrics.ascent())
            context.painter.drawText(QPointF(left, baseline), text)

    def _numbers_by_position(self, context: PaintContext) -> dict[tuple[float, float], list[str]]:
        """Group the numbers by their position on the canvas. If they are too many, return none."""
        rect = context.frame.rect
        x, y = context.frame.to_pixels(self.xy).T
        seen = (x > rect.left()) & (x < rect.right()) & (y > rect.top()) & (y < rect.bottom())
        if self.only is not None:
            seen &= np.isin(np.arange(len(seen)), self.only)
        if np.count_nonzero(seen) > MOST_NUMBERS:
            return {}
        numbers_at: dict[tuple[float, float], list[str]] = {}
        for index in np.flatnonzero(seen).tolist():
            numbers_at.setdefault((x[index], y[index]), []).append(str(index + 1))
        return numbers_at


def numbers_for_table(
    xy: Floats, size: float, selected: int | None, working: Working | None, prefix: str = ""
) -> Numbers:
    """Make the mark that numbers the points on the picture while the table is open.

    A few points are all numbered. Of many, only the selected point and the nearest voters are.
    """
    voters = [] if working is None else working.index.tolist()
    chosen = [] if selected is None else [selected]
    return Numbers(xy, size, None if len(xy) <= FEW else chosen + voters[:FEW], prefix)
