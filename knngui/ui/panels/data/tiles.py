"""Draw rows of a table as tiles: small square images, each with a line or two under it.

Each column of such a row is one pixel. *Paper* is the colour of an empty pixel, and *ink* that of a
full one. A *level* is an index into the greys between them. A *card* is a plot that is measured in
pixels, and a `Key` is a line that shows a class's marker with its name.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from knngui.model.arrays import Floats, Ints
from knngui.model.data.images import Images
from knngui.scene.base import Box
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Key, Shading
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.table import CardTable, Cell
from knngui.ui.plot.marks.words import write_line
from knngui.ui.theme import SMALL, Theme

_SHADES = 64
"""How many greys lie from paper to ink. The level after the last marks an unused pixel."""


@lru_cache(maxsize=8)
def _palette(theme: Theme) -> tuple[str, ...]:
    """Return the colour of each level: the greys from paper to ink, then that of unused pixels."""
    greys = (theme.pale(theme.colours.ink, step / (_SHADES - 1)) for step in range(_SHADES))
    return (*greys, theme.pale(theme.colours.accent, 0.22))


def shades(images: Images, values: Floats, kept: Ints | None = None) -> Ints:
    """Return a row's pixels as the levels (side, side) that a `Tile` takes.

    If `kept` is given, the pixels at all other indices are marked as unused.
    """
    levels = (np.nan_to_num(images.darkness(values)) * (_SHADES - 1)).round().astype(np.uint8)
    if kept is None:
        return levels
    shown = np.full_like(levels, _SHADES)
    shown.flat[kept] = levels.flat[kept]
    return shown


def whole_image(images: Images, features: Floats, kept: Ints) -> Floats:
    """Return all pixels (side²,), to draw a row of which k-NN uses only the pixels `kept`."""
    pixels = np.full(images.side**2, images.paper)
    pixels[kept] = features
    return pixels


@dataclass(frozen=True)
class Tile:
    """A square image on a card, with a frame, and `lines` centred under it."""

    left: float
    top: float
    side: float
    shades: Ints
    outline: str
    lines: Sequence[Cell] = ()
    size: float = SMALL

    def paint(self, context: PaintContext) -> None:
        """Paint the pixels, the frame around them, and the lines under it."""
        theme = context.theme
        pixels_across = len(self.shades)
        box = Box(self.left, self.left + self.side, self.top + self.side, self.top)
        # A viewer of SVG or PDF (`vector`) would blur an image of only 8 × 8, so it is enlarged.
        enlargement = math.ceil(2 * self.side / pixels_across) if context.vector else 1
        # The rows are reversed, because an image starts at its top, and a `Grid` at its bottom.
        values = self.shades[::-1].repeat(enlargement, axis=0).repeat(enlargement, axis=1)
        Shading(Grid(box, *values.shape), values, _palette(theme)).paint(context)
        square = QRectF(self.left, self.top, self.side, self.side)
        square.translate(context.frame.rect.topLeft())
        context.painter.setPen(context.pen(self.outline, 3 if self.side > theme.px(60) else 2))
        context.painter.drawRect(square)
        context.painter.setRenderHint(context.painter.RenderHint.Antialiasing)
        self._write_lines(context, square)

    def _write_lines(self, context: PaintContext, square: QRectF) -> None:
        """Write the lines under the image's `square`, each centred and cut to about its width."""
        theme = context.theme
        height = line_height(theme, self.size)
        top = square.bottom() + theme.px(2)
        for index, line in enumerate(self.lines):
            font = theme.font(self.size, bold=isinstance(line, Key))
            metrics = QFontMetricsF(font)
            room = self.side + theme.px(6)
            wanted = line.width(font) if isinstance(line, Key) else metrics.horizontalAdvance(line)
            width = min(wanted, room)
            rect = QRectF(square.center().x() - width / 2, top + index * height, width, height)
            if isinstance(line, Key):
                line.paint_in(context, rect, font, theme.colours.ink)
            else:
                write_line(context, rect, line, font, theme.colours.ink)


def outline_of(theme: Theme, name: Cell) -> str:
    """Return the colour of a tile's frame: that of its class, or grey for a number."""
    return name.colour if isinstance(name, Key) else theme.colours.edge


def line_height(theme: Theme, size: float) -> float:
    """Return the height in pixels of a line of text under a tile, a bit less than in a table."""
    return theme.px(size) * (CardTable.LEADING - 0.15)
