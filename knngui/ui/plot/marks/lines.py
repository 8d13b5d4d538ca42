"""Lines and filled shapes. Widths are in pixels at scale 1; NaN breaks a line."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from knngui.model.arrays import Floats
from knngui.ui.plot.marks.context import Dash, PaintContext
from knngui.ui.theme import translucent

LONG = 400
"""Past this many corners, Qt strokes a line much faster piece by piece than as one path."""
_SLIGHT_TURN, _SHORT_WAY = 0.08, 48.0
"""Radians and real pixels. A stretch that shares these out is within half a pixel of its chord."""


def path_through(places: Floats) -> QPainterPath:
    """A path through pixels (n, 2), with a gap at each NaN."""
    path: QPainterPath = pg.arrayToQPath(places[:, 0], places[:, 1], connect="finite")
    return path


def _as_array_of(kind: type, rows: Floats) -> pg.Qt.internals.PrimitiveArray:
    """Rows (n, 4) as lines or rectangles that Qt draws in one call. Keep it until it is drawn."""
    array = pg.Qt.internals.PrimitiveArray(kind, 4)
    array.resize(len(rows))
    array.ndarray()[:] = rows
    return array


def _draw_segments(painter: QPainter, ends: Floats) -> None:
    ends = ends[np.abs(ends[:, :2] - ends[:, 2:]).sum(axis=1) > 0]  # Neither NaN nor empty.
    if len(ends):
        lines = _as_array_of(QLineF, ends)
        painter.drawLines(*lines.drawargs())


def _straightened(places: Floats, ratio: float) -> Floats:
    """The line without the corners at which it hardly turns. Gaps keep their ends."""
    dx, dy = (places[1:] - places[:-1]).T
    lengths, turns = ratio * np.hypot(dx, dy), np.abs(np.diff(np.arctan2(dy, dx)))
    # Each corner uses up a part of what one chord may leave out. The one that passes 1 is kept.
    parts = turns / _SLIGHT_TURN + np.maximum(lengths[:-1], lengths[1:]) / _SHORT_WAY
    used = np.floor(np.cumulative_sum(np.fmin(parts, 2), include_initial=True))
    kept: Floats = places[np.concatenate([[True], used[1:] > used[:-1], [True]])]
    return kept


def _thinned(places: Floats, ratio: float) -> Floats:
    """A line that looks the same, with fewer corners.

    A rough line from left to right needs only two corners in each column of real pixels.
    """
    places = _straightened(places, ratio)
    x, y = places.T
    if len(places) <= LONG or not (x[1:] >= x[:-1]).all() or np.isnan(y).any():
        return places
    first = np.flatnonzero(np.diff(np.floor(x * ratio), prepend=-np.inf))
    last = np.append(first[1:], len(x)) - 1
    ends = np.minimum.reduceat(y, first), np.maximum.reduceat(y, first)
    start, stop = np.where(y[first] <= y[last], ends, ends[::-1])
    return np.column_stack([x[first], start, x[last], stop]).reshape(-1, 2)


def _stroke(context: PaintContext, places: Floats, pen: QPen) -> None:
    if len(places) > LONG and pen.style() == Qt.PenStyle.SolidLine and not context.vector:
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        context.painter.setPen(pen)
        places = _thinned(places, context.frame.ratio)
        _draw_segments(context.painter, np.hstack([places[:-1], places[1:]]))
    else:
        context.painter.strokePath(path_through(places), pen)


@dataclass(frozen=True)
class Curve:
    """A line through (x, y). Its `label` is set beside it, as near as fits to `label_at`.

    `label_at` runs from 0, the curve's left end, to 1. Labels at the "end" stand to the right of
    their curves, in order, so leave room there. A labelled curve is exported as CSV.
    """

    x: ArrayLike
    y: ArrayLike
    colour: str
    width: float = 2.5
    dash: Dash = "solid"
    label: str = ""
    label_at: float | Literal["end"] = 1.0

    def pixels(self, context: PaintContext) -> Floats:
        return context.pixels(np.column_stack([self.x, self.y]))

    def paint(self, context: PaintContext) -> None:
        pen = context.curve_pen(self.colour, self.width, self.dash)
        _stroke(context, self.pixels(context), pen)


@dataclass(frozen=True)
class Series:
    """Numbers for the CSV file alone. They replace those of a curve with the same `label`."""

    label: str
    x: ArrayLike
    y: ArrayLike

    def paint(self, context: PaintContext) -> None:
        pass


@dataclass(frozen=True)
class InfiniteLine:
    """A line right across the plot, at one value of `axis`. It is labelled as a curve is."""

    axis: Literal["x", "y"]
    value: float
    colour: str
    width: float = 2.0
    dash: Dash = "dash"
    label: str = ""
    label_at: float = 1.0

    def pixels(self, context: PaintContext) -> Floats:
        x, y = context.frame.to_pixels((self.value, self.value))[0].clip(-1e6, 1e6)
        rect = context.frame.rect
        if self.axis == "x":
            return np.array([(x, rect.bottom()), (x, rect.top())])
        return np.array([(rect.left(), y), (rect.right(), y)])

    def paint(self, context: PaintContext) -> None:
        pen = context.curve_pen(self.colour, self.width, self.dash)
        _stroke(context, self.pixels(context), pen)


@dataclass(frozen=True)
class Segments:
    """Separate lines, from `starts` (n, 2), or from one place, to `ends` (n, 2)."""

    starts: ArrayLike
    ends: ArrayLike
    colour: str
    width: float = 1.5
    dash: Dash = "solid"
    opacity: float = 1.0

    def paint(self, context: PaintContext) -> None:
        context.painter.setPen(context.pen(self.colour, self.width, self.dash, self.opacity))
        pairs = np.broadcast_arrays(context.pixels(self.starts), context.pixels(self.ends))
        _draw_segments(context.painter, np.hstack(pairs))


@dataclass(frozen=True)
class Shape:
    """A polygon with corners `xy` (n, 2), or several at once (m, n, 2). `opacity` is the fill's."""

    xy: ArrayLike
    fill: str | None = None
    outline: str | None = None
    opacity: float = 1.0
    width: float = 2.0
    dash: Dash = "solid"

    def paint(self, context: PaintContext) -> None:
        corners = np.asarray(self.xy, dtype=np.float64)
        if corners.size == 0:
            return
        rings = context.pixels(corners).reshape(-1, corners.shape[-2], 2)
        gaps = np.full_like(rings[:, :1], np.nan)
        places = np.concatenate([rings, rings[:, :1], gaps], axis=1).reshape(-1, 2)[:-1]
        if self.fill:
            context.painter.fillPath(path_through(places), translucent(self.fill, self.opacity))
        if self.outline:
            _stroke(context, places, context.pen(self.outline, self.width, self.dash))


@dataclass(frozen=True)
class Band:
    """The area between two curves, such as a mean's spread."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    colour: str
    opacity: float = 0.18

    def paint(self, context: PaintContext) -> None:
        x, low, high = np.broadcast_arrays(self.x, self.low, self.high)
        ring = np.vstack([np.column_stack([x, low]), np.column_stack([x, high])[::-1]])
        Shape(ring[np.isfinite(ring).all(axis=1)], self.colour, None, self.opacity).paint(context)


@dataclass(frozen=True)
class Bars:
    """Rectangles; the four edges broadcast. With a `label` they are exported as CSV."""

    left: ArrayLike
    right: ArrayLike
    bottom: ArrayLike
    top: ArrayLike
    colour: str
    opacity: float = 1.0
    label: str = ""

    def paint(self, context: PaintContext) -> None:
        left, right, bottom, top = np.broadcast_arrays(self.left, self.right, self.bottom, self.top)
        first = context.frame.to_pixels(np.column_stack([left, top])).clip(-1e5, 1e5)
        second = context.frame.to_pixels(np.column_stack([right, bottom])).clip(-1e5, 1e5)
        sizes = np.hstack([np.minimum(first, second), np.abs(second - first)])
        context.painter.setPen(Qt.PenStyle.NoPen)
        context.painter.setBrush(translucent(self.colour, self.opacity))
        sizes = sizes[sizes[:, 2] * sizes[:, 3] > 0]
        if len(sizes):
            rectangles = _as_array_of(QRectF, sizes)
            context.painter.drawRects(*rectangles.drawargs())
