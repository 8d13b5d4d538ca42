"""The two marks that head and foot every page."""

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


@dataclass(frozen=True)
class Caption:
    """The words under the picture. Given as two lines, they shrink rather than wrap."""

    text: str

    def paint(self, context: PaintContext) -> None:
        theme = context.theme
        rect = context.frame.rect.adjusted(theme.px(INDENT), 0, -theme.px(INDENT), -theme.px(4))
        flags = FLUSH_LEFT & ~Qt.TextFlag.TextWordWrap.value if "\n" in self.text else FLUSH_LEFT
        write(context, rect, unbroken(self.text), theme.font(LARGE), theme.colours.ink, flags)


@dataclass(frozen=True)
class Headline:
    """The figures, the legend, and a bar for work in progress."""

    readouts: Sequence[Readout]
    keys: Sequence[Key]
    progress: float | None

    def paint(self, context: PaintContext) -> None:
        theme, rect = context.theme, context.frame.rect
        if self.progress is not None:
            bar = QRectF(0, 0, rect.width() * max(0.02, self.progress), theme.px(4))
            context.painter.fillRect(bar, QColor(theme.colours.accent))
        rect = rect.adjusted(theme.px(INDENT), theme.px(5), -theme.px(24), 0)
        font = theme.font(SMALL * theme.lettering)
        legend = min(sum(self._column_widths(theme, font, 3)), 0.45 * rect.width())
        rect.setLeft(self._paint_readouts(context, rect.adjusted(0, 0, -legend, 0)))
        if self.keys:
            self._paint_legend(context, rect)

    def _paint_readouts(self, context: PaintContext, rect: QRectF) -> float:
        theme, left = context.theme, rect.left()
        for shrink in (1.0, 0.92, 0.84, 0.76, 0.68):
            small, gap = theme.font(SMALL * theme.lettering * shrink), theme.px(28 * shrink**3)
            sizes = [HUGE if index == 0 else 24 for index in range(len(self.readouts))]
            fonts = [theme.font(size * shrink, bold=True) for size in sizes]
            widths = [
                max(
                    QFontMetricsF(small).horizontalAdvance(readout.label),
                    QFontMetricsF(font).horizontalAdvance(readout.value),
                )
                for readout, font in zip(self.readouts, fonts, strict=True)
            ]
            if sum(widths) + gap * len(widths) <= rect.width():
                break
        widths = narrowed(widths, rect.width() - gap * len(widths))
        for (label, value, colour), font, width in zip(self.readouts, fonts, widths, strict=True):
            above = QRectF(left, rect.top(), width, theme.px(18 * theme.lettering))
            write_line(context, above, label, small, theme.colours.muted)
            below = above.adjusted(0, above.height(), 0, rect.height() - above.height())
            write_line(context, below, value, font, colour or theme.colours.ink)
            left += width + gap
        return left

    def _column_widths(self, theme: Theme, font: QFont, rows: int) -> list[float]:
        widths = [key.width(font) + theme.px(14) for key in self.keys]
        return [max(widths[start : start + rows]) for start in range(0, len(widths), rows)]

    def _paint_legend(self, context: PaintContext, rect: QRectF) -> None:
        """On as few rows as may be, then in smaller type, and then with the longest names cut."""
        theme = context.theme
        for rows, shrink in ((1, 1.0), (2, 1.0), (3, 1.0), (3, 0.9), (3, 0.8)):
            font = theme.font(SMALL * theme.lettering * shrink)
            if sum(widths := self._column_widths(theme, font, rows)) <= rect.width():
                break
        widths = narrowed(widths, rect.width())
        bottom = rect.bottom() - (rows < 3) * theme.px(4)
        height = min(theme.px(22 * theme.lettering), (bottom - rect.top()) / rows)
        for index, key in enumerate(self.keys):
            column, row = divmod(index, rows)
            left = rect.right() + theme.px(12) - sum(widths[column:])
            top = bottom - (rows - row) * height
            cell = QRectF(left, top, widths[column] - theme.px(8), height)
            key.paint_in(context, cell, font, theme.colours.ink)
