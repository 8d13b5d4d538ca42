"""The table of points beside a picture, and the numbers that tie the two together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from knngui.model.arrays import Floats
from knngui.model.knn.working import Working
from knngui.ui.plot.marks import CardTable
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.page import HINTS, MAIN, Area, Page, Plot
from knngui.ui.plot.points_table import PointsTable
from knngui.ui.theme import SMALL

WIDTH, NARROW, FOLD_WIDTH = 350, 306, 36
"""The table's usual and narrow width, and what a column of folds adds, in pixels at scale 1."""
FEW = 30
"""An open table numbers all of so few points, and else the voters and the selected one."""
MOST_NUMBERS = 150
"""With more points than this in view, their numbers would hide them."""


def working_for_table(page: Page, working: Working | None, n: int) -> Working | None:
    """The probe's working, if it is uncovered and has the distances of the present n points."""
    if working is None or not page.shows("probe") or working.all_distances is None:
        return None
    return working if len(working.all_distances) == n else None


def table_edge(page: Page, width: int = WIDTH) -> float:
    """Where the picture ends and a table of at least this `width` begins."""
    return max(0.4, min(MAIN.right, 1 - page.share_of_width(width)))


def rows_that_fit(card: Plot, size: float, least: int = 3, top: int = 0) -> int:
    """How many rows fit under the header of a `CardTable` of this `size` and `top`."""
    row = card.page.theme.px(size) * CardTable.LEADING
    return max(least, int((card.frame.height - top) / row) - 1)


def draw_table(page: Page, sheet: PointsTable, area: Area) -> None:
    """The window lets it be scrolled. A file gets the rows that fit: if not all, the nearest."""
    card = page.card("table_card", area)
    card.sheet, page.working = sheet, sheet.working
    if page.shows(HINTS):
        return
    n, working = len(sheet.points), sheet.working
    room = rows_that_fit(card, SMALL, least=2)
    shown = range(n) if n <= room else working.order[: room - 1] if working else range(room - 1)
    rows: list[list[Cell]] = [sheet.cells(index) for index in shown]
    if n > room:
        rows.append(["⋮", *[""] * (len(sheet.header) - 1)])
    voters = [row for row, index in enumerate(shown) if sheet.votes(index)]
    card.add(CardTable(sheet.header, rows, "r" * len(sheet.header), voters))


@dataclass(frozen=True)
class Numbers:
    """The numbers of points (n, 2), or `only` of some, beside markers of this `size`."""

    xy: Floats
    size: float = 1.0
    only: Sequence[int] | None = None
    prefix: str = ""

    def paint(self, context: PaintContext) -> None:
        theme, rect, (x, y) = context.theme, context.frame.rect, context.frame.to_pixels(self.xy).T
        seen = (x > rect.left()) & (x < rect.right()) & (y > rect.top()) & (y < rect.bottom())
        if self.only is not None:
            seen &= np.isin(np.arange(len(seen)), self.only)
        if np.count_nonzero(seen) > MOST_NUMBERS:
            return
        at_place: dict[tuple[float, float], list[str]] = {}
        for index in np.flatnonzero(seen).tolist():
            at_place.setdefault((x[index], y[index]), []).append(str(index + 1))
        few, gap = len(at_place) <= FEW, theme.stroke(10 * self.size)
        context.painter.setFont(theme.font(SMALL + 2 if few else SMALL - 2, bold=few))
        context.painter.setPen(QColor(theme.colours.ink))
        metrics = context.painter.fontMetrics()
        for (left, top), numbers in at_place.items():
            text = self.prefix + ", ".join(numbers)
            last = rect.right() - metrics.horizontalAdvance(text) - 1
            start = QPointF(min(left + gap, last), max(top - gap, rect.top() + metrics.ascent()))
            context.painter.drawText(start, text)


def numbers_for_table(
    xy: Floats, size: float, selected: int | None, working: Working | None, prefix: str = ""
) -> Numbers:
    """The numbers that an open table needs on the picture."""
    voters = [] if working is None else working.index.tolist()
    chosen = [] if selected is None else [selected]
    return Numbers(xy, size, None if len(xy) <= FEW else chosen + voters[:FEW], prefix)
