"""The cells of the view Columns that are more than text: a box, a choice and a small picture.

They extend `Key`, which is a cell with a `text` and a `colour`. The table calls each cell's
`paint_in`, in which `em` is the size of the text in pixels.
"""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from knngui.model.arrays import Ints
from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.words import write_line


@dataclass(frozen=True)
class TickBox(Key):
    """A box that is ticked or not. Its text is only for a screen reader."""

    ticked: bool = False

    def paint_in(self, context: PaintContext, rect: QRectF, font: QFont, colour: str) -> None:
        """Paint a rounded square at the left of `rect`, filled and with a tick if `ticked`."""
        em = font.pixelSize()
        painter = context.painter
        colours = context.theme.colours
        box = QRectF(rect.left(), rect.center().y() - em / 2, em, em)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(context.pen(self.colour if self.ticked else colours.muted, 1.5))
        painter.setBrush(QColor(self.colour) if self.ticked else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box, em / 5, em / 5)
        if self.ticked:
            # The three points of the tick, as fractions of the box from its top left.
            corners = (0.2, 0.52), (0.42, 0.74), (0.8, 0.28)
            painter.setPen(context.pen(colours.paper, 2))
            painter.drawPolyline([box.topLeft() + QPointF(x * em, y * em) for x, y in corners])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


@dataclass(frozen=True)
class Chosen(Key):
    """A cell with a word that can be changed, and an arrow that says so. A `strong` one is bold."""

    strong: bool = False
    arrow: bool = True

    def paint_in(self, context: PaintContext, rect: QRectF, font: QFont, colour: str) -> None:
        """Paint the word, after a small arrow that points down if `arrow` is set."""
        em = font.pixelSize()
        painter = context.painter
        font = QFont(font)
        font.setBold(self.strong)
        indent = em if self.arrow else 0
        words = rect.adjusted(indent, 0, 0, 0)
        write_line(context, words, self.text, font, self.colour if self.strong else colour)
        if self.arrow:
            x = rect.left() + 0.3 * em
            y = rect.center().y() + 0.2 * em
            arm = 0.28 * em
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(context.pen(context.theme.colours.muted, 1.3))
            painter.drawPolyline(
                [QPointF(x - arm, y - arm), QPointF(x, y), QPointF(x + arm, y - arm)]
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


@dataclass(frozen=True, kw_only=True)
class ByClass(Key):
    """A cell with a small histogram of `counts` (bars, classes), the classes stacked by colour."""

    counts: Ints
    colours: tuple[str, ...]

    def paint_in(self, context: PaintContext, rect: QRectF, font: QFont, colour: str) -> None:
        """Paint each bar as a stack of rectangles, one for each class that has rows in it."""
        if not self.counts.any():
            return
        gap = context.theme.px(3)
        room = rect.adjusted(0, gap, 0, -gap)
        # With fewer than 5 bars, each is as wide as if there were 5.
        bar_width = room.width() / max(len(self.counts), 5)
        # A bar with any rows at all is high enough to be seen.
        totals = self.counts.sum(axis=1, keepdims=True)
        bar_heights = np.maximum(room.height() * totals / totals.max(), gap / 2)
        # Shape (bars, classes): each bar's height is split among its classes.
        heights = bar_heights * self.counts / np.maximum(totals, 1)
        tops = room.bottom() - heights.cumsum(axis=1)
        for bar, label in np.argwhere(self.counts).tolist():
            part = QRectF(
                room.left() + bar * bar_width, tops[bar, label], bar_width - 1, heights[bar, label]
            )
            context.painter.fillRect(part, QColor(self.colours[label]))
