"""The key, which is one entry of a legend, and a table of keys and text that is painted on a plot.

In black-and-white print, a class has *hatching* (a pattern of lines) in place of a colour, and its
key shows that in a small box, the *swatch*. An *em* is the size of the *type* (the letters).
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from knngui.text.speech import rows_in_words
from knngui.ui.plot.marks.context import Dash, PaintContext, Spoken
from knngui.ui.plot.marks.hatching import paint_hatching
from knngui.ui.plot.marks.markers import glyph
from knngui.ui.plot.marks.words import narrowed, write_line
from knngui.ui.theme import BODY, SMALL, Theme, translucent

_SWATCH = 2.0
"""The room for a swatch, in ems."""
_SIGN = 1.55
"""The room for a key's sign, in ems."""
_CELL_PADDING = 4
"""The room at each side of a table's cell, in pixels, before the theme enlarges it."""
_MOST_SHRINKING = 0.8
"""A table's type shrinks to this share of its size to fit the width. After that, text is cut."""


@dataclass(frozen=True)
class Key:
    """A small coloured sign, with the `text` that says what it means, in a legend or a table.

    `sign` is the number of a marker (a point's shape), or the name of a kind of line or patch.
    """

    text: str
    colour: str
    sign: int | Literal["line", "dash", "area", "hatch"] = 0
    hollow: bool = False
    hatched: bool = False
    """Whether a swatch of the class's hatching stands before the marker."""

    def width(self, font: QFont) -> float:
        """Return the pixels that the sign and the text need together."""
        signs = _SIGN + _SWATCH if self.hatched else _SIGN
        return signs * font.pixelSize() + QFontMetricsF(font).horizontalAdvance(self.text)

    def paint_in(self, context: PaintContext, rect: QRectF, font: QFont, colour: str) -> None:
        """Paint the sign at the left of a rectangle, and the text, in `colour`, after it."""
        em = font.pixelSize()  # Every length of a key is a multiple of the type's size.
        if self.hatched:
            self._paint_swatch(context, rect, em)
            rect = rect.adjusted(_SWATCH * em, 0, 0, 0)
        self._paint_sign(context, rect, em)
        write_line(context, rect.adjusted(_SIGN * em, 0, 0, 0), self.text, font, colour)

    def _paint_swatch(self, context: PaintContext, rect: QRectF, em: int) -> None:
        """Paint a small box with the class's hatching, at the left of a rectangle."""
        height = min(1.2 * em, rect.height() - 2)
        swatch = QRectF(rect.left(), rect.center().y() - height / 2, 1.8 * em, height)
        paint_hatching(context, self.colour, swatch)
        context.painter.setPen(context.pen(context.theme.colours.muted, width=0.8))
        context.painter.setBrush(Qt.BrushStyle.NoBrush)
        context.painter.drawRect(swatch)

    def _paint_sign(self, context: PaintContext, rect: QRectF, em: int) -> None:
        """Paint the marker, the patch or the piece of line, at the left of a rectangle."""
        painter = context.painter
        x, y = rect.left() + 0.62 * em, rect.center().y()
        patch = QRectF(x - 0.55 * em, y - 0.42 * em, 1.1 * em, 0.84 * em)
        if isinstance(self.sign, int):
            size = em / context.theme.stroke(BODY)  # The marker grows and shrinks with the text.
            glyph(context.theme, self.colour, self.sign, size, self.hollow).paint(painter, [[x, y]])
        elif self.sign == "area":
            painter.fillRect(patch, QColor(self.colour))
        elif self.sign == "hatch":  # Two slanted stripes on a pale patch.
            painter.fillRect(patch, translucent(self.colour, opacity=0.16))
            painter.setPen(context.pen(self.colour, width=1.5))
            for start in (patch.left(), patch.left() + 0.45 * em):
                end = QPointF(start + 0.65 * em, patch.top())
                painter.drawLine(QPointF(start, patch.bottom()), end)
        else:
            dash: Dash = "dot" if self.sign == "dash" else "solid"
            painter.setPen(context.curve_pen(self.colour, width=2.5, dash=dash))
            painter.drawLine(QPointF(patch.left(), y), QPointF(patch.right(), y))


Cell = str | Key


def cell_text(cell: Cell) -> str:
    """Return the words of a cell, without the sign that a key has."""
    return cell.text if isinstance(cell, Key) else cell


def _worded(theme: Theme, cell: Cell) -> Cell:
    """Return a cell as it reads in print, where a class such as "Blue" is called by a letter.

    The columns must be measured with these words, since they are the ones that are painted.
    """
    if isinstance(cell, Key):
        return replace(cell, text=theme.worded(cell.text))
    return theme.worded(cell)


def _cell_width(cell: Cell, font: QFont) -> float:
    """Return the width in pixels that a cell needs, with its sign if it has one."""
    if isinstance(cell, Key):
        return cell.width(font)
    return QFontMetricsF(font).horizontalAdvance(cell)


@dataclass(frozen=True)
class CardTable(Spoken):
    """A table on a card (a plot with no axes), in smaller type if it would not fit otherwise.

    The table fills the card's width, and starts `top` pixels below the card's top.

    `align` has an "l" (left) or an "r" (right) for each column. The rows whose indices are in
    `strong` are bold and tinted, and those in `faint` are grey.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    align: str = ""
    strong: Sequence[int] = ()
    faint: Sequence[int] = ()
    size: float = SMALL
    top: float = 0.0

    LEADING = 1.4
    """The height of a row, in ems."""

    def spoken(self) -> list[str]:
        """Return the rows as lines of words, to be read aloud to a blind user."""
        rows = [[cell_text(cell) for cell in row] for row in self.rows]
        return rows_in_words(self.header, rows)

    def paint(self, context: PaintContext) -> None:
        """Paint the header with a line under it, and then the rows."""
        theme = context.theme
        frame = context.frame.rect.adjusted(0, self.top, 0, 0)
        # The lines are the header, if there is one, and then the rows.
        lines = [self.header, *self.rows] if self.header else list(self.rows)
        if not lines:
            return
        if theme.printed:  # In black and white, the names of colours are replaced.
            lines = [[_worded(theme, cell) for cell in line] for line in lines]
        header_lines = len(lines) - len(self.rows)
        strong_lines = {row + header_lines for row in self.strong}
        size, widths, gap = self._measure(theme, frame, lines, strong_lines)
        plain, bold = theme.font(size), theme.font(size, bold=True)
        height = size * theme.scale * self.LEADING
        for index, line in enumerate(lines):
            band = QRectF(frame.left(), frame.top() + index * height, frame.width(), height)
            is_header = index < header_lines
            is_faint = is_header or (index - header_lines) in self.faint
            colour = theme.colours.muted if is_faint else theme.colours.ink
            font = plain
            if index in strong_lines:
                font = bold
                tint = theme.pale(theme.colours.accent, strength=0.14)
                context.painter.fillRect(band, QColor(tint))
            left = frame.left() + theme.px(_CELL_PADDING)
            for column, (cell, width) in enumerate(zip(line, widths, strict=True)):
                rect = QRectF(left, band.top(), width, height)
                self._paint_cell(context, rect, cell, column, font, colour)
                left += width + gap
            if is_header:
                context.painter.setPen(context.pen(theme.colours.edge, width=1))
                context.painter.drawLine(band.bottomLeft(), band.bottomRight())

    def _measure(
        self, theme: Theme, frame: QRectF, lines: Sequence[Sequence[Cell]], strong_lines: set[int]
    ) -> tuple[float, list[float], float]:
        """Fit the table into `frame`. Return the type's size, the columns' widths and their gap.

        The type first shrinks until all lines fit the height, and then a little more if they are
        too wide. If they are still too wide, the widest columns are cut.
        """
        size = min(self.size, frame.height() / (len(lines) * self.LEADING * theme.scale))
        plain, bold = theme.font(size), theme.font(size, bold=True)
        cell_widths = []
        for index, line in enumerate(lines):
            font = bold if index in strong_lines else plain
            cell_widths.append([_cell_width(cell, font) for cell in line])
        widths = [max(column) for column in zip(*cell_widths, strict=True)]
        padding = theme.px(_CELL_PADDING)
        room = frame.width() - 2 * padding * len(widths)
        shrink = max(_MOST_SHRINKING, min(1.0, room / max(sum(widths), 1)))
        if shrink < 1:
            size = int(size * theme.scale * shrink) / theme.scale  # Fonts take whole pixels.
            widths = [width * shrink for width in widths]
        widths = narrowed(widths, room)
        gap = 2 * padding + (room - sum(widths)) / max(1, len(widths) - 1)
        return size, widths, gap

    def _paint_cell(
        self, context: PaintContext, rect: QRectF, cell: Cell, column: int, font: QFont, colour: str
    ) -> None:
        """Paint a cell at the left or the right of a rectangle, as its `column` is aligned."""
        if column < len(self.align) and self.align[column] == "r":
            spare = max(0.0, rect.width() - _cell_width(cell, font))
            rect = rect.adjusted(spare, 0, 0, 0)
        if isinstance(cell, Key):
            cell.paint_in(context, rect, font, colour)
        else:
            write_line(context, rect, cell, font, colour)
