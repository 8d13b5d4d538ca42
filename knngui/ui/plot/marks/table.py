"""Keys, which show what a sign means, and tables of keys and text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from knngui.ui.plot.marks.context import Dash, PaintContext
from knngui.ui.plot.marks.hatching import paint_hatching
from knngui.ui.plot.marks.markers import glyph
from knngui.ui.plot.marks.words import narrowed, write_line
from knngui.ui.theme import BODY, SMALL, Theme, translucent

_SWATCH = 2.0
"""The room for a sample of hatching, in units of the type's size."""


@dataclass(frozen=True)
class Key:
    """A sample and its meaning, in a legend or a table. `sign` is a marker's number or a kind."""

    text: str
    colour: str
    sign: int | Literal["line", "dash", "area", "hatch"] = 0
    hollow: bool = False
    hatched: bool = False
    """Whether a sample of its class's hatching stands before the marker."""

    def width(self, font: QFont) -> float:
        signs = 1.55 + _SWATCH * self.hatched
        return signs * font.pixelSize() + QFontMetricsF(font).horizontalAdvance(self.text)

    def paint_in(self, context: PaintContext, rect: QRectF, font: QFont, colour: str) -> None:
        em, painter = font.pixelSize(), context.painter
        if self.hatched:
            height = min(1.2 * em, rect.height() - 2)
            swatch = QRectF(rect.left(), rect.center().y() - height / 2, 1.8 * em, height)
            paint_hatching(context, self.colour, swatch)
            painter.setPen(context.pen(context.theme.colours.muted, 0.8))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(swatch)
            rect = rect.adjusted(_SWATCH * em, 0, 0, 0)
        x, y = rect.left() + 0.62 * em, rect.center().y()
        patch = QRectF(x - 0.55 * em, y - 0.42 * em, 1.1 * em, 0.84 * em)
        if isinstance(self.sign, int):
            size = em / context.theme.stroke(BODY)
            glyph(context.theme, self.colour, self.sign, size, self.hollow).paint(painter, [[x, y]])
        elif self.sign == "area":
            painter.fillRect(patch, QColor(self.colour))
        elif self.sign == "hatch":
            painter.fillRect(patch, translucent(self.colour, 0.16))
            painter.setPen(context.pen(self.colour, 1.5))
            for start in (patch.left(), patch.left() + 0.45 * em):
                end = QPointF(start + 0.65 * em, patch.top())
                painter.drawLine(QPointF(start, patch.bottom()), end)
        else:
            dash: Dash = "dot" if self.sign == "dash" else "solid"
            painter.setPen(context.curve_pen(self.colour, 2.5, dash))
            painter.drawLine(QPointF(patch.left(), y), QPointF(patch.right(), y))
        write_line(context, rect.adjusted(1.55 * em, 0, 0, 0), self.text, font, colour)


Cell = str | Key


def _worded(theme: Theme, cell: Cell) -> Cell:
    """A cell with the words that will be painted, so that it is measured rightly."""
    if isinstance(cell, Key):
        return replace(cell, text=theme.worded(cell.text))
    return theme.worded(cell)


def _cell_width(cell: Cell, font: QFont) -> float:
    if isinstance(cell, Key):
        return cell.width(font)
    return QFontMetricsF(font).horizontalAdvance(cell)


@dataclass(frozen=True)
class CardTable:
    """Rows of cells that fill a card's width from `top` pixels down, in smaller type if need be.

    `align` has an "l" or "r" for each column. Rows in `strong` stand out, and in `faint` recede.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    align: str = ""
    strong: Sequence[int] = ()
    faint: Sequence[int] = ()
    size: float = SMALL
    top: float = 0.0

    LEADING = 1.4
    """A row's height over the text size."""

    def paint(self, context: PaintContext) -> None:
        theme, frame = context.theme, context.frame.rect.adjusted(0, self.top, 0, 0)
        lines = [self.header, *self.rows] if self.header else list(self.rows)
        if not lines:
            return
        if theme.printed:
            lines = [[_worded(theme, cell) for cell in line] for line in lines]
        first = len(lines) - len(self.rows)
        size = min(self.size, frame.height() / (len(lines) * self.LEADING * theme.scale))
        heavy = {row + first for row in self.strong}
        pair = theme.font(size), theme.font(size, bold=True)
        natural = [
            [_cell_width(cell, pair[row in heavy]) for cell in line]
            for row, line in enumerate(lines)
        ]
        widths = [max(column) for column in zip(*natural, strict=True)]
        pad = theme.px(4)
        room = frame.width() - 2 * pad * len(widths)
        shrink = max(0.8, min(1.0, room / max(sum(widths), 1)))
        if shrink < 1:
            size = int(size * theme.scale * shrink) / theme.scale
            pair = theme.font(size), theme.font(size, bold=True)
            widths = [width * shrink for width in widths]
        widths = narrowed(widths, room)
        gap = 2 * pad + (room - sum(widths)) / max(1, len(widths) - 1)
        height = size * theme.scale * self.LEADING
        for row, line in enumerate(lines):
            band = QRectF(frame.left(), frame.top() + row * height, frame.width(), height)
            if row in heavy:
                context.painter.fillRect(band, QColor(theme.pale(theme.colours.accent, 0.14)))
            quiet = row < first or row - first in self.faint
            colour, font = theme.colours.muted if quiet else theme.colours.ink, pair[row in heavy]
            left = frame.left() + pad
            for column, (cell, width) in enumerate(zip(line, widths, strict=True)):
                right = self.align[column : column + 1] == "r"
                slack = max(0.0, width - _cell_width(cell, font)) if right else 0.0
                rect = QRectF(left + slack, band.top(), width - slack, height)
                if isinstance(cell, Key):
                    cell.paint_in(context, rect, font, colour)
                else:
                    write_line(context, rect, cell, font, colour)
                left += width + gap
            if row < first:
                context.painter.setPen(context.pen(theme.colours.edge, 1))
                context.painter.drawLine(band.bottomLeft(), band.bottomRight())
