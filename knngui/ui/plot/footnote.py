"""The legend and the notes under a plot that is exported alone.

A *key* is one entry of a legend.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.words import FLUSH_LEFT, write
from knngui.ui.theme import BODY, Theme
from knngui.ui.theme.numbers import unbroken

# Sizes in pixels, before `theme.px` enlarges them for a big picture.
_INDENT = 16
_KEY_HEIGHT = 26
_KEY_GAP = 22
_PADDING = 10


@dataclass(frozen=True)
class Footnote:
    """Rows of legend `keys`, with `text` under them.

    Both continue on a new line when one is full, so a narrow picture loses nothing. `unbroken`
    keeps a short formula, such as "k = 3", on one line.
    """

    keys: Sequence[Key]
    text: str

    def height(self, theme: Theme, width: float) -> int:
        """Return the height that the footnote needs in a picture of this width, in pixels."""
        height = self._legend_height(theme, width)
        if self.text:
            room = QRectF(0, 0, width - 2 * theme.px(_INDENT), 0)
            metrics = QFontMetricsF(theme.font(BODY))
            height += metrics.boundingRect(room, FLUSH_LEFT, unbroken(self.text)).height()
        return math.ceil(height) + theme.px(_PADDING)

    def paint(self, context: PaintContext) -> None:
        """Paint the keys, and then the text in the room that is left below them."""
        theme = context.theme
        rect = context.frame.rect
        font = theme.font(BODY)
        ink = theme.colours.ink
        indent = theme.px(_INDENT)
        for key, cell in zip(self.keys, self._cells(theme, rect.width()), strict=True):
            key.paint_in(context, cell, font, ink)
        below = rect.adjusted(indent, self._legend_height(theme, rect.width()), -indent, 0)
        write(context, below, unbroken(self.text), font, ink, FLUSH_LEFT)

    def _legend_height(self, theme: Theme, width: float) -> float:
        """Return the height of all the rows of keys."""
        return max((cell.bottom() for cell in self._cells(theme, width)), default=0.0)

    def _cells(self, theme: Theme, width: float) -> list[QRectF]:
        """Return the rectangle of each key. A key that does not fit in a row starts the next."""
        indent = theme.px(_INDENT)
        height = theme.px(_KEY_HEIGHT)
        font = theme.font(BODY)
        cells: list[QRectF] = []
        left, top = float(indent), 0.0
        for key in self.keys:
            length = min(key.width(font) + theme.px(_KEY_GAP), width - 2 * indent)
            if left + length > width - indent:
                left, top = indent, top + height
            cells.append(QRectF(left, top, length, height))
            left += length
        return cells
