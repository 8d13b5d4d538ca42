"""Marks that hold one value for each sample of a grid, shape (rows, columns), row 0 lowest.

Each carries its own grid, so a result that is a moment old still lies in the right place.
In a draft, colours blend from one sample to the next, under lines that are as sharp as ever.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform

from knngui.model.arrays import Bools, Bytes, Ints
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.lines import Segments, path_through
from knngui.ui.plot.marks.tracing import outlines
from knngui.ui.theme import Theme, translucent
from knngui.workers.drafts import draft_area
from knngui.workers.ink import boundary_ink

BOUNDARY_WIDTH = 1.6
_BAND = 96
"""Ink is painted in bands of so many rows."""


def indexed_image(values: Ints | Bools, palette: Sequence[int]) -> QImage:
    """An image of indices into up to 256 ARGB colours; an index past the last is clear."""
    data = np.ascontiguousarray(values, dtype=np.uint8)
    rows, columns = data.shape
    image = QImage(data.data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([*palette, *[0] * (256 - len(palette))])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _paint_samples(
    context: PaintContext, grid: Grid, values: Ints | Bools, palette: Sequence[int]
) -> None:
    """Paint a colour for each of the grid's samples."""
    image, step = indexed_image(values[::-1], palette), grid.step
    if step > 2:
        # Qt blends slowly. Blending at every second pixel takes half the time, and looks the same.
        image, step = _blended(image, step / 2), 2
    # A draft's last samples overhang the box, at the top and on the right.
    top = len(values) * grid.step - grid.rows
    source = QRectF(0, top / step, grid.columns / step, grid.rows / step)
    _paint_image(context, grid, image, source, QRectF(0, 0, grid.columns, grid.rows))


def _blended(image: QImage, factor: float) -> QImage:
    """An image that is `factor` times as large, with colours that blend from pixel to pixel."""
    size = image.size().toSizeF() * factor
    larger = QImage(math.ceil(size.width()), math.ceil(size.height()), image.format())
    larger.fill(0)
    with QPainter(larger) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(QPointF(), size), image)
    return larger


def _paint_ink(context: PaintContext, grid: Grid, ink: Bytes, palette: Sequence[int]) -> None:
    """Paint a value for each pixel, where 0 is clear. Most are, so blank margins are skipped."""
    from_top = ink[: grid.rows, : grid.columns][::-1]
    for top in range(0, grid.rows, _BAND):
        band = from_top[top : top + _BAND]
        inked = np.flatnonzero(band.max(axis=0))
        if len(inked):
            image = indexed_image(band[:, inked[0] : inked[-1] + 1], palette)
            source = QRectF(image.rect())
            _paint_image(context, grid, image, source, source.translated(int(inked[0]), top))


def _paint_image(
    context: PaintContext, grid: Grid, image: QImage, source: QRectF, pixels: QRectF
) -> None:
    """Paint the `source` part of an image over some of a grid's `pixels`, counted from the top."""
    box = grid.box
    corners = context.frame.to_pixels([(box.left, box.top), (box.right, box.bottom)])
    if np.abs(corners).max() > 1e5:  # Left over from before a great zoom.
        return
    (left, top), (right, bottom) = corners.round(2).tolist()
    across, down = (right - left) / grid.columns, (bottom - top) / grid.rows
    target = QTransform(across, 0, 0, down, left, top).mapRect(pixels)
    context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    context.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    context.painter.drawImage(target, image, source)


def _traced(context: PaintContext, grid: Grid, inside: Bools, closed: bool) -> QPainterPath:
    box = grid.box
    pixel = ((box.right - box.left) / grid.columns, (box.top - box.bottom) / grid.rows)
    places = outlines(inside, closed) * pixel + (box.left, box.bottom)
    return path_through(context.pixels(places).round(2))


@dataclass(frozen=True)
class Areas:
    """Flat areas: `labels` index `colours`, where None is clear. Polygons in vector files."""

    grid: Grid
    labels: Ints | Bools
    colours: tuple[str | None, ...]
    opacity: float = 1.0

    def paint(self, context: PaintContext) -> None:
        shades = [translucent(c, self.opacity) if c else QColor(0, 0, 0, 0) for c in self.colours]
        if not context.vector:
            _paint_samples(context, self.grid, self.labels, [shade.rgba() for shade in shades])
            return
        for label, shade in enumerate(shades):
            if shade.alpha() and (inside := self.labels == label).any():
                context.painter.fillPath(_traced(context, self.grid, inside, closed=True), shade)


@dataclass(frozen=True)
class Shading:
    """A continuous field: `values` index up to 256 `colours`, "#rrggbb" or "#aarrggbb"."""

    grid: Grid
    values: Ints
    colours: tuple[str, ...]

    def paint(self, context: PaintContext) -> None:
        _paint_samples(context, self.grid, self.values, _packed(self.colours))


@lru_cache(maxsize=64)
def _packed(colours: tuple[str, ...]) -> list[int]:
    return [QColor(colour).rgba() for colour in colours]


@lru_cache(maxsize=64)
def _fading(colour: str, opacity: float) -> list[int]:
    rgb = QColor(colour).rgb() & 0xFFFFFF
    return [round(alpha * opacity) << 24 | rgb for alpha in range(256)]


def ink_width(theme: Theme, ratio: float, width: float = BOUNDARY_WIDTH) -> float:
    """The width in real pixels to give `boundary_ink`, for a line `width` wide at scale 1."""
    return round(theme.stroke(width) * ratio, 1)


@dataclass(frozen=True)
class Boundary:
    """The lines between unlike `labels`. Pass `ink` from `boundary_ink` to spare the GUI thread."""

    grid: Grid
    labels: Ints
    colour: str
    ink: Bytes | None = None
    width: float = BOUNDARY_WIDTH
    opacity: float = 1.0

    def paint(self, context: PaintContext) -> None:
        theme = context.theme
        is_dashed = theme.printed and self.colour == theme.colours.best
        if context.vector or is_dashed:
            pens = [context.pen(self.colour, self.width, opacity=self.opacity)]
            if is_dashed:
                # An edge is traced from both of its sides. Paper covers the first side's dashes.
                paper = context.pen(theme.colours.paper, self.width)
                pens = [paper, context.curve_pen(self.colour, self.width)]
            present = np.unique(self.labels)
            for label in present[:1] if len(present) == 2 else present:
                edge = _traced(context, self.grid, self.labels == label, closed=False)
                for pen in pens:
                    context.painter.strokePath(edge, pen)
            return
        ink = self.ink
        if ink is None:
            width = ink_width(context.theme, context.frame.ratio, self.width)
            ink = boundary_ink(self.labels, width, self.grid.step)
        _paint_ink(context, self.grid, ink, _fading(self.colour, self.opacity))


@dataclass(frozen=True)
class Hatch:
    """Stripes over the pixels that are `inside`, so that the mark does not rest on colour."""

    grid: Grid
    inside: Bools
    colour: str

    @cached_property
    def _pixels_inside(self) -> Bools:
        grid = self.grid
        if grid.step == 1:
            return self.inside
        return draft_area(self.inside, grid.step)[: grid.rows, : grid.columns]

    def paint(self, context: PaintContext) -> None:
        inside = self._pixels_inside
        rows, columns = inside.shape
        period = max(3, round(context.theme.stroke(7) * columns / context.frame.width))
        stripes = np.arange(rows + columns) % period < period / 3.5
        slanted = np.lib.stride_tricks.sliding_window_view(stripes, columns)[:rows][::-1]
        if not context.vector:
            shades = [0, *(translucent(self.colour, part).rgba() for part in (0.16, 0.87))]
            values = np.add(inside, inside & slanted, dtype=np.uint8)
            _paint_ink(context, self.grid, values, shades)
            return
        Areas(self.grid, self.inside, (None, self.colour), 0.16).paint(context)
        # Whole lines, cut where they leave the area: clipping paths do not survive in SVG.
        xs, ys = self.grid.xs, self.grid.ys
        for offset in range(1 - rows, columns, period):
            run = np.diff(self.inside.diagonal(offset), prepend=False, append=False)
            steps = np.flatnonzero(run).reshape(-1, 2) - (0, 1)
            ends = np.dstack([xs[steps + max(offset, 0)], ys[steps + max(-offset, 0)]])
            Segments(ends[:, 0], ends[:, 1], self.colour, 1.4, opacity=0.85).paint(context)
