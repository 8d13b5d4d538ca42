"""Draw the query's columns as a table, with each column's share of the distance.

A column's *share* is the fraction of the distance that comes from it. So the table shows which
columns decide who the neighbours (the *voters*) are. It stands on a *card*: a plot that is measured
in pixels.
"""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont

from knngui.model.arrays import Floats
from knngui.table.roles import columns_of
from knngui.ui.panels.common.table import rows_that_fit
from knngui.ui.panels.data.nearest import LAYER
from knngui.ui.panels.data.query import Found
from knngui.ui.plot.marks import CardTable, Key, Series
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.marks.words import write_line
from knngui.ui.plot.page import Plot
from knngui.ui.theme import BODY, LARGE, SMALL
from knngui.ui.theme.numbers import number, percent

# These are the widths of a bar's cell, a value's cell and one letter, in units of the text's size.
_BAR = 6.6
_VALUE = 4.2
_LETTER = 0.56
_LONGEST_NAME = 24
"""A column's name gets room for at most this many letters."""


@dataclass(frozen=True)
class Bar(Key):
    """A table's cell that shows a `share` from 0 to 1 as a bar, with its text on the right."""

    share: float = 0.0

    def width(self, font: QFont) -> float:
        """Return the cell's width in pixels, which does not depend on its text."""
        return _BAR * font.pixelSize()

    def paint_in(self, context: PaintContext, rect: QRectF, font: QFont, colour: str) -> None:
        """Paint a pale full bar, the share's part of it in colour, and then the text."""
        em = font.pixelSize()  # Lengths are multiples of the text's size.
        # 3.2 em at the right are kept for the text.
        bar = QRectF(rect.left(), rect.center().y() - em / 2, rect.width() - 3.2 * em, em)
        context.painter.fillRect(bar, QColor(context.theme.colours.panel))
        words = QRectF(bar.right() + 0.2 * em, rect.top(), 3.2 * em, rect.height())
        bar.setWidth(self.share * bar.width())
        context.painter.fillRect(bar, QColor(self.colour))
        write_line(context, words, self.text, font, colour)


def draw_columns(card: Plot, found: Found, shares: Floats) -> None:
    """Draw a line for each feature: its value in the query and in the voters, and its shares.

    `shares` (2, d) are those of the distances to the voters, and to all rows. If not all features
    fit, those with the largest shares are listed, and a last line sums up the rest.
    """
    page = card.page
    task = found.task
    count = shares.shape[1]
    name_length = min(max(map(len, task.names.columns)), _LONGEST_NAME)
    width_without_voters = _LETTER * name_length + _VALUE + 2 * _BAR + 2

    def voters_that_fit(size: float) -> int:
        """Return how many voters get a column of their own, at this size of text."""
        return int((card.frame.width / page.theme.px(size) - width_without_voters) / _VALUE)

    size: float = SMALL
    for larger in (LARGE, BODY):
        if count <= rows_that_fit(card, larger) and voters_that_fit(larger) > 0:
            size = larger
            break
    room = rows_that_fit(card, size)
    if count > room:
        room -= 1  # The last line sums up the rest.
    largest_first = np.argsort(-shares.sum(axis=0), kind="stable")
    listed = np.sort(largest_first[:room])
    shows_voters = page.shows(LAYER)  # A lesson can hide them.
    voter_count = max(voters_that_fit(size), 0) if shows_voters else 0
    voters = found.working.index[:voter_count]  # Their rows, nearest first.
    points = [found.values, *task.points[voters]]
    colours: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    if page.shows("shares"):
        colours = page.theme.colours.accent, page.theme.colours.muted
        titles = "to the voters", "to all rows"

    def bars(pair: Floats) -> list[Cell]:
        """Return the cells for a feature's two shares, or none if the shares are hidden."""
        return [
            Bar(percent(share, 0), colour, share=share)
            for share, colour in zip(pair, colours, strict=False)
        ]

    rows: list[list[Cell]] = []
    for feature in listed.tolist():
        values = [_value(found, feature, point[feature]) for point in points]
        rows.append([task.names.columns[feature], *values, *bars(shares[:, feature])])
    if unlisted := count - len(listed):
        unlisted_shares = np.delete(shares, listed, axis=1).sum(axis=1)
        empty_cells = [""] * len(points)
        rows.append([f"{unlisted:,} more", *empty_cells, *bars(unlisted_shares)])
    names = [task.row_title(voter) for voter in voters]
    header = "", "query", *names, *titles
    card.add(CardTable(header, rows, "l" + "r" * len(points), size=size))
    for title, by_feature in zip(titles, shares, strict=False):
        card.add(Series(f"share of the distance {title}", np.arange(1, count + 1), by_feature))


def _value(found: Found, feature: int, value: float) -> str:
    """Return one feature's value as text: a number, a word or a date.

    For a missing value, the text is the value that fills it, in brackets.
    """
    task = found.task
    query = found.query
    if np.isnan(value):
        # Make a row in which only this feature is missing, and let the task fill it in.
        row_with_gap = np.where(np.arange(len(found.values)) == feature, np.nan, 0)
        fill = task.filled(row_with_gap)[feature]
        return f"({_value(found, feature, fill)})"
    column = columns_of(query.table, query.roles)[query.roles.features[feature]]
    return number(value, 4) if column.kind == "number" else column.written(value)
