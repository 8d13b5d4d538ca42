"""The mark that shows points, from one to hundreds of thousands.

A *marker* is a shape such as a circle or a star, and a *glyph* is a marker with its size and
colours. Each point has a *kind*, which is the index of its glyph.

The painting functions take `kinds` (n,) and `places` (n, 2). Places are in Qt's pixels, each of
which is `ratio` *real* pixels wide on a sharp screen. A *pixmap* is an image that paints quickly.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from knngui.model.arrays import Floats, Ints
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.images import indexed_image, paint_cells
from knngui.ui.plot.marks.markers import Glyph, glyph

MOST_MARKERS = 4_000
"""Past this many points in view, each is a plain dot: shapes could not be told apart anyway."""


def dot_size(count: int) -> float:
    """Return a marker size at which this many points neither vanish nor hide the picture.

    Up to 80 points have size 1. More of them shrink slowly, in steps of 0.05, down to 0.25.
    """
    size = min(1.0, (80 / max(count, 1)) ** 0.25)
    return max(0.25, round(size * 20) / 20)


@dataclass(frozen=True)
class Dots:
    """Points `xy` (n, 2), in the data's units. Later points are painted over earlier ones.

    If `labels` (n,) are given, each is an index into the tuples `colour` and `marker`.
    """

    xy: ArrayLike
    colour: str | tuple[str, ...]
    marker: int | tuple[int, ...] = 0
    labels: ArrayLike | None = None
    size: float = 1.0
    hollow: bool = False
    opacity: float = 1.0

    def paint(self, context: PaintContext) -> None:
        """Paint the points that are in view, in the way that suits their number and the output."""
        colours = (self.colour,) if isinstance(self.colour, str) else self.colour
        markers = (self.marker,) * len(colours) if isinstance(self.marker, int) else self.marker
        glyphs = tuple(
            glyph(context.theme, colour, marker, self.size, self.hollow)
            for colour, marker in zip(colours, markers, strict=True)
        )
        places = context.frame.to_pixels(self.xy)
        kinds = np.zeros(len(places), np.uint8) if self.labels is None else np.asarray(self.labels)
        reach = 1.5 * glyphs[0].radius + glyphs[0].width  # No shape goes farther from its centre.
        rect = context.frame.rect.adjusted(-reach, -reach, reach, reach)
        x, y = places.T
        seen = (x > rect.left()) & (x < rect.right()) & (y > rect.top()) & (y < rect.bottom())
        # An old result is shown until the new one is ready, and may name a class that is gone.
        seen &= kinds < len(glyphs)
        if not seen.all():
            places, kinds = places[seen], kinds[seen]
        context.painter.setOpacity(self.opacity)
        if context.vector:  # The output is an SVG or PDF file.
            _paint_as_paths(context, places, kinds, glyphs)
        elif len(places) > MOST_MARKERS:
            radius = min(glyphs[0].radius, context.theme.stroke(2))  # About 2 pixels at most.
            _paint_as_image(context, places, kinds, colours, radius)
        elif len(places):
            _paint_from_pixmap(context, places, kinds, glyphs, reach)


def _paint_as_paths(
    context: PaintContext, places: Floats, kinds: Ints, glyphs: tuple[Glyph, ...]
) -> None:
    """Paint each point as a shape, for SVG and PDF.

    A run of points that follow each other and have one kind is painted in one call.
    """
    run_starts = np.flatnonzero(kinds[1:] != kinds[:-1]) + 1
    for run in np.split(np.arange(len(kinds)), run_starts):
        if len(run):
            kind = int(kinds[run[0]])
            glyphs[kind].paint(context.painter, places[run].round(2).tolist())


@lru_cache(maxsize=128)
def _pixmap_of(glyphs: tuple[Glyph, ...], cell: int, ratio: float) -> QPixmap:
    """Draw the glyphs one under another, each in a square of `cell` real pixels."""
    pixmap = QPixmap(cell, cell * len(glyphs))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)  # Smooth edges.
        painter.scale(ratio, ratio)
        for index, marker in enumerate(glyphs):
            marker.paint(painter, [[0.5 * cell / ratio, (index + 0.5) * cell / ratio]])
    return pixmap


def _paint_from_pixmap(
    context: PaintContext, places: Floats, kinds: Ints, glyphs: tuple[Glyph, ...], reach: float
) -> None:
    """Paint the points by copying ready-made images of their markers, in one call to Qt.

    `reach` is the farthest that a glyph goes from its centre.
    """
    ratio = context.frame.ratio
    # The side is even and each centre is rounded, so that a copy covers whole real pixels.
    cell = 2 * math.ceil(reach * ratio)
    on_real_pixels = np.round(places * ratio) / ratio
    paint_cells(context, _pixmap_of(glyphs, cell, ratio), kinds, on_real_pixels, pixel=1 / ratio)


def _paint_as_image(
    context: PaintContext, places: Floats, kinds: Ints, colours: tuple[str, ...], radius: float
) -> None:
    """Paint very many points as plain dots of this `radius`, in one image made with NumPy.

    Each point first sets one pixel to its kind plus 1, since 0 is clear. Those pixels then grow
    into dots.
    """
    frame = context.frame
    grid = frame.grid
    radius *= frame.ratio
    pad = math.ceil(radius)  # A border holds the points just outside, whose dots reach into view.
    padded_width = grid.columns + 2 * pad
    x = ((places[:, 0] - frame.left) * frame.ratio + pad).astype(np.intp).clip(0, padded_width - 1)
    y = ((places[:, 1] - frame.top) * frame.ratio + pad).astype(np.intp)
    centres = np.zeros((grid.rows + 2 * pad, padded_width), np.uint8)
    centres[y.clip(0, len(centres) - 1), x] = kinds + 1
    # The dots grow by laying shifted copies of `centres` under it, the smallest shifts first. That
    # takes the same time for any number of points. Each pixel gets the kind of its nearest point,
    # so no class is favoured.
    grown = centres[pad:-pad, pad:-pad].copy()
    for down, across in _offsets_within(radius):
        top, left = pad + down, pad + across
        moved = centres[top : top + grid.rows, left : left + grid.columns]
        grown += moved * (grown == 0)  # Fill only clear pixels. This is quicker than a mask.
    palette = [0, *(QColor(colour).rgba() for colour in colours)]
    context.painter.drawImage(frame.rect, indexed_image(grown, palette))


def _offsets_within(radius: float) -> list[tuple[int, int]]:
    """Return the steps (down, across) from a pixel to all others within `radius`, nearest first."""
    steps = range(-math.ceil(radius), math.ceil(radius) + 1)
    square = [(down, across) for down in steps for across in steps]
    disc = [offset for offset in square if 0 < math.hypot(*offset) <= radius]
    return sorted(disc, key=lambda offset: math.hypot(*offset))
