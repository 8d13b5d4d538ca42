"""Paints the headline above a page's plots, and the caption under them.

The *page* is all that one tab of the app shows. A *figure* is a number or a short answer, and a
*readout* is a figure of the headline with its label. A *key* is one entry of the legend.

Sizes are written *at scale 1*, and `theme.px` enlarges them to suit the window. `theme.lettering`
is a further factor for text on a projector.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.words import FLUSH_LEFT, narrowed, write, write_line
from knngui.ui.plot.page import Readout
from knngui.ui.theme import HUGE, LARGE, SMALL, Theme
from knngui.ui.theme.numbers import unbroken

INDENT = 16
"""The room at the left of the words, in pixels at scale 1."""
_MOST_LEGEND_ROWS = 3
_LEGEND_SHARE = 0.45
"""The figures leave room for the legend, but never more than this share of the headline's width."""
_SHORTEST_BAR = 0.02
"""The progress bar has at least this share of the width, so that it shows from the start."""


@dataclass(frozen=True)
class Caption:
    """The words under the picture."""

    text: str

    def paint(self, context: PaintContext) -> None:
        """Paint the text. If it has its own line break, a long line shrinks and does not wrap."""
        theme = context.theme
        rect = context.frame.rect.adjusted(theme.px(INDENT), 0, -theme.px(INDENT), -theme.px(4))
        flags = FLUSH_LEFT
        if "\n" in self.text:
            flags = FLUSH_LEFT & ~Qt.TextFlag.TextWordWrap.value  # Turn wrapping off.
        write(context, rect, unbroken(self.text), theme.font(LARGE), theme.colours.ink, flags)


@dataclass(frozen=True)
class Headline:
    """The figures, the legend, and a bar for work in progress."""

    readouts: Sequence[Readout]
    keys: Sequence[Key]
    progress: float | None
    """The share of the work that is done, from 0 to 1, or None for no bar."""

    def paint(self, context: PaintContext) -> None:
        """Paint the bar along the top, the figures at the left, and the legend at the right."""
        theme = context.theme
        rect = context.frame.rect
        if self.progress is not None:
            bar = QRectF(0, 0, rect.width() * max(_SHORTEST_BAR, self.progress), theme.px(4))
            context.painter.fillRect(bar, QColor(theme.colours.accent))
        rect = rect.adjusted(theme.px(INDENT), theme.px(5), -theme.px(24), 0)
        font = theme.font(SMALL * theme.lettering)
        narrowest_legend = sum(self._column_widths(theme, font, _MOST_LEGEND_ROWS))
        legend_width = min(narrowest_legend, _LEGEND_SHARE * rect.width())
        end_of_readouts = self._paint_readouts(context, rect.adjusted(0, 0, -legend_width, 0))
        rect.setLeft(end_of_readouts)
        if self.keys:
            self._paint_legend(context, rect)

    def _paint_readouts(self, context: PaintContext, rect: QRectF) -> float:
        """Paint the figures side by side, each under its label. Return the x at which they end."""
        theme = context.theme
        # Try smaller and smaller type, until the figures fit. The gaps shrink faster than the type.
        for shrink in (1.0, 0.92, 0.84, 0.76, 0.68):
            label_font = theme.font(SMALL * theme.lettering * shrink)
            gap = theme.px(28 * shrink**3)
            # The first figure is the main one, and gets the largest type.
            sizes = [HUGE if index == 0 else 24 for index in range(len(self.readouts))]
            fonts = [theme.font(size * shrink, bold=True) for size in sizes]
            widths = self._readout_widths(label_font, fonts)
            if sum(widths) + gap * len(widths) <= rect.width():
                break
        # If even the smallest type does not fit, the widest readouts are cut.
        widths = narrowed(widths, rect.width() - gap * len(widths))
        left = rect.left()
        for readout, font, width in zip(self.readouts, fonts, widths, strict=True):
            above = QRectF(left, rect.top(), width, theme.px(18 * theme.lettering))
            write_line(context, above, readout.label, label_font, theme.colours.muted)
            below = above.adjusted(0, above.height(), 0, rect.height() - above.height())
            write_line(context, below, readout.value, font, readout.colour or theme.colours.ink)
            left += width + gap
        return left

    def _readout_widths(self, label_font: QFont, value_fonts: list[QFont]) -> list[float]:
        """Return the width of each readout: that of its label or its value, whichever is wider."""
        widths = []
        for readout, font in zip(self.readouts, value_fonts, strict=True):
            label_width = QFontMetricsF(label_font).horizontalAdvance(readout.label)
            value_width = QFontMetricsF(font).horizontalAdvance(readout.value)
            widths.append(max(label_width, value_width))
        return widths

    def _column_widths(self, theme: Theme, font: QFont, rows: int) -> list[float]:
        """Return the width of each column of the legend, if a column holds `rows` keys."""
        gap = theme.px(14)
        widths = [key.width(font) + gap for key in self.keys]
        return [max(widths[start : start + rows]) for start in range(0, len(widths), rows)]

    def _paint_legend(self, context: PaintContext, rect: QRectF) -> None:
        """Paint the keys at the right of a rectangle, on as few rows as they fit on.

        If three rows are not enough, the type gets smaller, and then the longest names are cut.
        """
        theme = context.theme
        for rows, shrink in ((1, 1.0), (2, 1.0), (3, 1.0), (3, 0.9), (3, 0.8)):
            font = theme.font(SMALL * theme.lettering * shrink)
            widths = self._column_widths(theme, font, rows)
            if sum(widths) <= rect.width():
                break
        widths = narrowed(widths, rect.width())
        bottom = rect.bottom()
        if rows < _MOST_LEGEND_ROWS:
            bottom -= theme.px(4)
        height = min(theme.px(22 * theme.lettering), (bottom - rect.top()) / rows)
        for index, key in enumerate(self.keys):
            column, row = divmod(index, rows)
            # Each width ends in a gap, so the last column may pass the right edge by a little.
            left = rect.right() + theme.px(12) - sum(widths[column:])
            top = bottom - (rows - row) * height
            cell = QRectF(left, top, widths[column] - theme.px(8), height)
            key.paint_in(context, cell, font, theme.colours.ink)
