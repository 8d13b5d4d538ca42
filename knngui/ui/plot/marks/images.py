"""Paints arrays of colour numbers as images over a grid. Row 0 of an array is the lowest.

- A *grid* says which box of the data a picture covers. A *sample* is one value of the picture.
- A *draft* is a quick picture, with one sample for `grid.step` × `grid.step` pixels.
- A *palette* lists the colour for each number. A colour is an *ARGB* integer, whose four bytes are
  its alpha (0 is clear, 255 is opaque), red, green and blue.
- A *tile* is a small square of a picture. A *pixmap* is Qt's kind of image for quick painting.
- Qt measures in *logical* pixels. On a sharp screen, each holds several *real* pixels.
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
"""The most tiles that are put in one image, one under another."""
BLENDED_BLOCK = 2
"""The side of a block of one colour, in logical pixels, after a draft's colours have been blended.
Qt blends slowly, and smaller blocks would look the same."""
TOO_FAR = 1e5
"""The distance in pixels beyond which a picture is not painted. A picture with a corner so far
away is an old one, from before the user zoomed far in."""


def indexed_image(values: Ints | Bools, palette: Sequence[int], opaque: bool = False) -> QImage:
    """Make an image in which `values` (rows, columns) pick from a palette of up to 256 colours.

    Here row 0 is at the top. A value past the last colour is clear. Qt paints an image faster if
    it is known to be `opaque`.
    """
    data = np.ascontiguousarray(values, dtype=np.uint8)
    rows, columns = data.shape
    bytes_per_row = columns
    image = QImage(data.data, columns, rows, bytes_per_row, QImage.Format.Format_Indexed8)
    clear_colours = [0] * (256 - len(palette))
    image.setColorTable([*palette, *clear_colours])
    if opaque:
        return image.convertToFormat(QImage.Format.Format_RGB32)
    # "Premultiplied" stores each colour already multiplied by its alpha, which is quick to paint.
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def paint_samples(
    context: PaintContext, grid: Grid, values: Ints | Bools, palette: Sequence[int]
) -> None:
    """Paint the grid's samples. `values` (rows, columns) picks a colour of the palette for each."""
    target = rect_of(context, grid)
    if target is None:
        return
    # Alpha is a colour's highest byte, so the least number is the most transparent colour.
    opaque = qAlpha(min(palette)) == 255 and bool(values.max() < len(palette))
    image = indexed_image(values[::-1], palette, opaque)  # Qt wants the top row first.
    block = min(grid.step, round(BLENDED_BLOCK * context.frame.ratio))
    if block < grid.step:  # Without blending, this draft would show as large squares.
        image = _blended(image, grid.step / block)
    source = QRectF(0, 0, grid.columns / block, grid.rows / block)
    _turn_smoothing_off(context.painter)
    context.painter.drawImage(target, image, source)


def _turn_smoothing_off(painter: QPainter) -> None:
    """Make the painter copy an image's pixels as they are, without softening edges or blending."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)


def _blended(image: QImage, factor: float) -> QImage:
    """Enlarge an image by a `factor`, with colours that blend from pixel to pixel."""
    size = image.size().toSizeF() * factor
    larger = QImage(math.ceil(size.width()), math.ceil(size.height()), image.format())
    larger.fill(0)  # A new image holds whatever was in memory, so it must be cleared.
    with QPainter(larger) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(QPointF(), size), image)
    return larger


class PictureTiles(NamedTuple):
    """The t squares of a picture that are not blank.

    A picture of a thin line is nearly all blank, so painting only these tiles is much faster.

    `lefts` (t,) and `tops` (t,) count pixels from the picture's top left corner, and the `values`
    (t, TILE, TILE) have their top row first.
    """

    lefts: Ints
    tops: Ints
    values: Bytes


def tiles_of(values: Bytes | Bools) -> PictureTiles:
    """Cut a picture (rows, columns) of pixels into tiles, and keep those that are not all 0."""
    height, width = values.shape
    down, across = math.ceil(height / TILE), math.ceil(width / TILE)
    padded = np.zeros((down * TILE, across * TILE), np.uint8)
    padded[:height, :width] = values[::-1]
    # Find the tiles in use in two steps: look down each row of tiles, and then across each tile.
    used_columns = padded.reshape(down, TILE, -1).max(axis=1)
    rows, columns = np.nonzero(used_columns.reshape(down, across, TILE).any(axis=2))
    used = padded.reshape(down, TILE, across, TILE)[rows, :, columns]  # (t, TILE, TILE)
    return PictureTiles(columns * TILE, rows * TILE, used)


def paint_tiles(
    context: PaintContext, grid: Grid, tiles: PictureTiles, palette: Sequence[int]
) -> None:
    """Paint tiles whose values pick from a palette, in which the first colour is clear."""
    target = rect_of(context, grid)
    if target is None or len(tiles.values) == 0:
        return
    # The width and the height of one pixel of the picture, in logical pixels.
    pixel = np.array([target.width() / grid.columns, target.height() / grid.rows])
    centres = np.column_stack([tiles.lefts, tiles.tops]) + TILE / 2
    places = centres * pixel + (target.left(), target.top())
    # Qt limits the height of an image, so very many tiles are shared among several images.
    for start in range(0, len(places), MOST_CELLS):
        some = slice(start, start + MOST_CELLS)
        column_of_tiles = indexed_image(tiles.values[some].reshape(-1, TILE), palette)
        cells = np.arange(len(places[some]))
        paint_cells(context, QPixmap.fromImage(column_of_tiles), cells, places[some], pixel)


def paint_cells(
    context: PaintContext, pixmap: QPixmap, cells: Ints, places: Floats, pixel: ArrayLike
) -> None:
    """Paint copies of the squares in a pixmap, all in one call to Qt.

    The pixmap is a column of squares, numbered from the top. `cells` (n,) says which square to
    paint at each of the `places` (n, 2), which are centres. `pixel` is the width and the height of
    one pixel of the pixmap, in logical pixels, or one number for both.
    """
    side = pixmap.width()
    # Qt describes each copy by a "fragment" of ten numbers. pyqtgraph lets NumPy fill them in.
    numbers_per_fragment = 10
    fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, numbers_per_fragment)
    fragments.resize(len(places))
    fields = fragments.ndarray()  # (n, 10)
    fields[:, 0:2] = places
    fields[:, 2] = 0  # The cell's left edge,
    fields[:, 3] = cells * float(side)  # its top edge,
    fields[:, 4:6] = side  # and its size in the pixmap.
    fields[:, 6:8] = pixel  # The factors by which the copy is scaled.
    fields[:, 8:10] = (0, 1)  # The copy has no rotation, and full opacity.
    _turn_smoothing_off(context.painter)
    first, count = fragments.drawargs()
    context.painter.drawPixmapFragments(first, count, pixmap)


def rect_of(context: PaintContext, grid: Grid) -> QRectF | None:
    """Return a grid's rectangle in logical pixels, or None if it is too far away to paint."""
    box = grid.box
    corners = context.frame.to_pixels([(box.left, box.top), (box.right, box.bottom)])
    if np.abs(corners).max() > TOO_FAR:
        return None
    top_left, bottom_right = corners.round(2).tolist()
    return QRectF(QPointF(*top_left), QPointF(*bottom_right))
