"""Paints arrays of colour numbers as images over a grid. Row 0 of an array is the lowest.

A *palette* lists the colour for each number. A *tile* is a small square of a picture. A *draft* is
a quick picture, with one sample for several pixels.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPixmap, qAlpha

from knngui.model.arrays import Bools, Bytes, Floats, Ints
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks.context import PaintContext

TILE = 16
"""The side of a tile, in real pixels."""
MOST_CELLS = 2_000
"""So many tiles fit in one image."""
BLENDED_BLOCK = 2
"""A draft's colours are blended down to blocks of so many logical pixels. Qt blends slowly, and
finer blocks would look the same."""
TOO_FAR = 1e5
"""A picture whose corner lies so many pixels away is left over from before a great zoom."""


def indexed_image(values: Ints | Bools, palette: Sequence[int], opaque: bool = False) -> QImage:
    """Make an image whose `values` pick from up to 256 ARGB colours.

    A value past the last colour is clear. Qt paints an image sooner if it is known to be `opaque`.
    """
    data = np.ascontiguousarray(values, dtype=np.uint8)
    rows, columns = data.shape
    image = QImage(data.data, columns, rows, columns, QImage.Format.Format_Indexed8)
    clear_colours = [0] * (256 - len(palette))
    image.setColorTable([*palette, *clear_colours])
    if opaque:
        return image.convertToFormat(QImage.Format.Format_RGB32)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def paint_samples(
    context: PaintContext, grid: Grid, values: Ints | Bools, palette: Sequence[int]
) -> None:
    """Paint one colour of the palette for each of the grid's samples."""
    target = rect_of(context, grid)
    if target is None:
        return
    # Alpha is a colour's highest byte, so the least number is the clearest colour.
    opaque = qAlpha(min(palette)) == 255 and bool(values.max() < len(palette))
    image = indexed_image(values[::-1], palette, opaque)
    block = min(grid.step, round(BLENDED_BLOCK * context.frame.ratio))
    if block < grid.step:
        image = _blended(image, grid.step / block)
    source = QRectF(0, 0, grid.columns / block, grid.rows / block)
    context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    context.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    context.painter.drawImage(target, image, source)


def _blended(image: QImage, factor: float) -> QImage:
    """Enlarge an image by a `factor`, with colours that blend from pixel to pixel."""
    size = image.size().toSizeF() * factor
    larger = QImage(math.ceil(size.width()), math.ceil(size.height()), image.format())
    larger.fill(0)
    with QPainter(larger) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(QPointF(), size), image)
    return larger


class PictureTiles(NamedTuple):
    """The t squares of a picture that are not blank.

    A line touches few of a picture's pixels, so it is painted much sooner by its tiles.
    `lefts` (t,) and `tops` (t,) count pixels from the picture's top left corner, and the `values`
    (t, TILE, TILE) have their top row first.
    """

    lefts: Ints
    tops: Ints
    values: Bytes


def tiles_of(values: Bytes | Bools) -> PictureTiles:
    """Cut a picture with a value for each pixel into tiles, and keep those that are not all 0."""
    height, width = values.shape
    down, across = math.ceil(height / TILE), math.ceil(width / TILE)
    padded = np.zeros((down * TILE, across * TILE), np.uint8)
    padded[:height, :width] = values[::-1]
    used_columns = padded.reshape(down, TILE, -1).max(axis=1)
    rows, columns = np.nonzero(used_columns.reshape(down, across, TILE).any(axis=2))
    used = padded.reshape(down, TILE, across, TILE)[rows, :, columns]
    return PictureTiles(columns * TILE, rows * TILE, used)


def paint_tiles(
    context: PaintContext, grid: Grid, tiles: PictureTiles, palette: Sequence[int]
) -> None:
    """Paint tiles whose values pick from a palette, in which the first colour is clear."""
    target = rect_of(context, grid)
    if target is None or len(tiles.values) == 0:
        return
    pixel = np.array([target.width() / grid.columns, target.height() / grid.rows])
    centres = np.column_stack([tiles.lefts, tiles.tops]) + TILE / 2
    places = centres * pixel + (target.left(), target.top())
    # Qt's images have a greatest height, so a picture full of lines takes several.
    for start in range(0, len(places), MOST_CELLS):
        some = slice(start, start + MOST_CELLS)
        column_of_tiles = indexed_image(tiles.values[some].reshape(-1, TILE), palette)
        cells = np.arange(len(places[some]))
        paint_cells(context, QPixmap.fromImage(column_of_tiles), cells, places[some], pixel)


def paint_cells(
    context: PaintContext, pixmap: QPixmap, cells: Ints, places: Floats, pixel: ArrayLike
) -> None:
    """Paint some `cells` (n,) of a pixmap, which is a column of squares, in one call to Qt.

    Each cell is centred on its place (n, 2). One `pixel` of the pixmap takes that many logical
    pixels across and down.
    """
    side = pixmap.width()
    fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(places))
    fields = fragments.ndarray()
    fields[:, 0:2] = places
    fields[:, 2] = 0  # The cell's left edge,
    fields[:, 3] = cells * float(side)  # its top edge,
    fields[:, 4:6] = side  # and its size in the pixmap.
    fields[:, 6:8] = pixel
    fields[:, 8:10] = (0, 1)  # It is not rotated, and not faded.
    context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    context.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    first, count = fragments.drawargs()
    context.painter.drawPixmapFragments(first, count, pixmap)


def rect_of(context: PaintContext, grid: Grid) -> QRectF | None:
    """Find where a grid's box lies on the canvas, or None if that is too far away to paint."""
    box = grid.box
    corners = context.frame.to_pixels([(box.left, box.top), (box.right, box.bottom)])
    if np.abs(corners).max() > TOO_FAR:
        return None
    top_left, bottom_right = corners.round(2).tolist()
    return QRectF(QPointF(*top_left), QPointF(*bottom_right))
