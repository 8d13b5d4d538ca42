"""Rows as small images, each with a line or two under it."""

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


@lru_cache(maxsize=8)
def _palette(theme: Theme) -> tuple[str, ...]:
    """From paper to ink; and last, a pixel that is not used."""
    greys = (theme.pale(theme.colours.ink, step / (_SHADES - 1)) for step in range(_SHADES))
    return (*greys, theme.pale(theme.colours.accent, 0.22))


def shades(images: Images, values: Floats, kept: Ints | None = None) -> Ints:
    """A row as a `Tile` takes it, with only the pixels at the places `kept`."""
    levels = (np.nan_to_num(images.darkness(values)) * (_SHADES - 1)).round().astype(np.uint8)
    if kept is None:
        return levels
    shown = np.full_like(levels, _SHADES)
    shown.flat[kept] = levels.flat[kept]
    return shown


def whole_image(images: Images, features: Floats, kept: Ints) -> Floats:
    """A row (side²,) with these features at the places `kept`, and paper elsewhere."""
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
        theme, count = context.theme, len(self.shades)
        box = Box(self.left, self.left + self.side, self.top + self.side, self.top)
        # A viewer of SVG or PDF would blur an image of only 8 × 8.
        times = math.ceil(2 * self.side / count) if context.vector else 1
        values = self.shades[::-1].repeat(times, axis=0).repeat(times, axis=1)
        Shading(Grid(box, *values.shape), values, _palette(theme)).paint(context)
        square = QRectF(self.left, self.top, self.side, self.side)
        square.translate(context.frame.rect.topLeft())
        context.painter.setPen(context.pen(self.outline, 3 if self.side > theme.px(60) else 2))
        context.painter.drawRect(square)
        context.painter.setRenderHint(context.painter.RenderHint.Antialiasing)
        height, top = line_height(theme, self.size), square.bottom() + theme.px(2)
        for index, line in enumerate(self.lines):
            font = theme.font(self.size, bold=isinstance(line, Key))
            metrics, room = QFontMetricsF(font), self.side + theme.px(6)
            wanted = line.width(font) if isinstance(line, Key) else metrics.horizontalAdvance(line)
            width = min(wanted, room)
            rect = QRectF(square.center().x() - width / 2, top + index * height, width, height)
            if isinstance(line, Key):
                line.paint_in(context, rect, font, theme.colours.ink)
            else:
                write_line(context, rect, line, font, theme.colours.ink)


def line_height(theme: Theme, size: float) -> float:
    return theme.px(size) * (CardTable.LEADING - 0.15)
