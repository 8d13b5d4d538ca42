"""Marks that hold one value for each sample of a grid, shape (rows, columns), row 0 lowest.

Each carries its own grid, so a result that is a moment old still lies in the right place.
In a draft, colours blend from one sample to the next, under lines that are as sharp as ever.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from knngui.model.arrays import Bools, Bytes, Ints
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.lines import Segments, path_through
from knngui.ui.plot.marks.tracing import outlines
from knngui.ui.theme import Theme, translucent
from knngui.workers.drafts import draft_area
from knngui.workers.ink import boundary_ink

BOUNDARY_WIDTH = 1.6


def indexed_image(values: Ints | Bools, palette: Sequence[int]) -> QImage:
    """An image of indices into up to 256 ARGB colours; an index past the last is clear."""
    data = np.ascontiguousarray(values, dtype=np.uint8)
    rows, columns = data.shape
    image = QImage(data.data, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable([*palette, *[0] * (256 - len(palette))])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _paint_image(
    context: PaintContext, grid: Grid, values: Ints | Bools, palette: Sequence[int], step: int
) -> None:
    """Paint values that are `step` of the grid's pixels apart."""
    box = grid.box
    corners = context.frame.to_pixels([(box.left, box.top), (box.right, box.bottom)])
    if np.abs(corners).max() > 1e5:  # Left over from before a great zoom.
        return
    first, second = corners.round(2).tolist()
    context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    context.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, step > 1)
    target = QRectF(QPointF(*first), QPointF(*second))
    # A draft's last samples overhang the box, at the top and on the right.
    columns, rows = grid.columns / step, grid.rows / step
    source = QRectF(0, len(values) - rows, columns, rows)
    context.painter.drawImage(target, indexed_image(values[::-1], palette), source)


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
            palette = [shade.rgba() for shade in shades]
            _paint_image(context, self.grid, self.labels, palette, self.grid.step)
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
        _paint_image(context, self.grid, self.values, _packed(self.colours), self.grid.step)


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
        if context.vector:
            pen = context.pen(self.colour, self.width, opacity=self.opacity)
            present = np.unique(self.labels)
            for label in present[:1] if len(present) == 2 else present:
                edge = _traced(context, self.grid, self.labels == label, closed=False)
                context.painter.strokePath(edge, pen)
            return
        ink = self.ink
        if ink is None:
            width = ink_width(context.theme, context.frame.ratio, self.width)
            ink = boundary_ink(self.labels, width, self.grid.step)
        _paint_image(context, self.grid, ink, _fading(self.colour, self.opacity), step=1)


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
            _paint_image(context, self.grid, values, shades, step=1)
            return
        Areas(self.grid, self.inside, (None, self.colour), 0.16).paint(context)
        # Whole lines, cut where they leave the area: clipping paths do not survive in SVG.
        xs, ys = self.grid.xs, self.grid.ys
        for offset in range(1 - rows, columns, period):
            run = np.diff(self.inside.diagonal(offset), prepend=False, append=False)
            steps = np.flatnonzero(run).reshape(-1, 2) - (0, 1)
            ends = np.dstack([xs[steps + max(offset, 0)], ys[steps + max(-offset, 0)]])
            Segments(ends[:, 0], ends[:, 1], self.colour, 1.4, opacity=0.85).paint(context)
