"""The query's columns as a table, with each one's share of the distance."""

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

_BAR, _VALUE, _LETTER = 6.6, 4.2, 0.56
"""Widths, in units of the text's size."""


@dataclass(frozen=True)
class Bar(Key):
    """A cell with a bar for a share, and its text."""

    share: float = 0.0

    def width(self, font: QFont) -> float:
        return _BAR * font.pixelSize()

    def paint_in(self, context: PaintContext, rect: QRectF, font: QFont, colour: str) -> None:
        em = font.pixelSize()
        bar = QRectF(rect.left(), rect.center().y() - em / 2, rect.width() - 3.2 * em, em)
        context.painter.fillRect(bar, QColor(context.theme.colours.panel))
        words = QRectF(bar.right() + 0.2 * em, rect.top(), 3.2 * em, rect.height())
        bar.setWidth(self.share * bar.width())
        context.painter.fillRect(bar, QColor(self.colour))
        write_line(context, words, self.text, font, colour)


def draw_columns(card: Plot, found: Found, shares: Floats) -> None:
    """A line for each column, or for those with the largest shares: its values, and its shares."""
    page, task, count = card.page, found.task, shares.shape[1]
    fixed = _LETTER * min(max(map(len, task.names.columns)), 24) + _VALUE + 2 * _BAR + 2

    def voters_that_fit(size: float) -> int:
        return int((card.frame.width / page.theme.px(size) - fixed) / _VALUE)

    roomy = (s for s in (LARGE, BODY) if count <= rows_that_fit(card, s) and voters_that_fit(s) > 0)
    size = next(roomy, SMALL)
    room = rows_that_fit(card, size)
    listed = np.sort(np.argsort(-shares.sum(axis=0), kind="stable")[: room - (count > room)])
    voters = found.working.index[: max(voters_that_fit(size), 0) * page.shows(LAYER)]
    values = [found.values, *task.points[voters]]
    colours = (page.theme.colours.accent, page.theme.colours.muted)[: 2 * page.shows("shares")]

    def bars(pair: Floats) -> list[Cell]:
        return [Bar(percent(s, 0), c, share=s) for s, c in zip(pair, colours, strict=False)]

    rows: list[list[Cell]] = [
        [task.names.columns[at], *(_value(found, at, v[at]) for v in values), *bars(shares[:, at])]
        for at in listed.tolist()
    ]
    if rest := count - len(listed):
        left = np.delete(shares, listed, axis=1).sum(axis=1)
        rows.append([f"{rest:,} more", *[""] * len(values), *bars(left)])
    titles = ("to the voters", "to all rows")[: len(colours)]
    names = [task.row_title(voter) for voter in voters]
    header = "", "query", *names, *titles
    card.add(CardTable(header, rows, "l" + "r" * len(values), size=size))
    for title, each in zip(titles, shares, strict=False):
        card.add(Series(f"share of the distance {title}", np.arange(1, count + 1), each))


def _value(found: Found, feature: int, value: float) -> str:
    """A value of one feature: a number, a word or a date. A gap shows what fills it."""
    task, query = found.task, found.query
    if np.isnan(value):
        fill = task.filled(np.where(np.arange(len(found.values)) == feature, np.nan, 0))[feature]
        return f"({_value(found, feature, fill)})"
    column = columns_of(query.table, query.roles)[query.roles.features[feature]]
    return number(value, 4) if column.kind == "number" else column.written(value)
