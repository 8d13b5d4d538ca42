"""Marks that are lines or filled shapes.

Widths are in pixels at scale 1, before the theme enlarges them. A NaN among a line's corners breaks
the line there.
"""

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
# A stretch of a line may be replaced by a straight one if its turns, as a share of the first
# limit, and its length, as a share of the second, add up to 1 at most. It then moves by less
# than half a pixel.
_SLIGHT_TURN = 0.08  # In radians.
_SHORT_WAY = 48.0  # In real pixels.
_FARTHEST_LINE = 1e6
_FARTHEST_BAR = 1e5
"""Positions that are more pixels away than these limits are cut to them before painting."""


def path_through(places: Floats) -> QPainterPath:
    """Make a Qt path through positions (n, 2) on the canvas, with a break at each NaN."""
    path: QPainterPath = pg.arrayToQPath(places[:, 0], places[:, 1], connect="finite")
    return path


def _as_array_of(kind: type, rows: Floats) -> pg.Qt.internals.PrimitiveArray:
    """Pack rows (n, 4) as lines or rectangles, for Qt to draw in one call.

    Keep the result in a variable until it is drawn, since Qt does not copy it.
    """
    array = pg.Qt.internals.PrimitiveArray(kind, 4)
    array.resize(len(rows))
    array.ndarray()[:] = rows
    return array


def _draw_segments(painter: QPainter, ends: Floats) -> None:
    """Draw separate lines, each given by a row (x1, y1, x2, y2) of `ends` (n, 4)."""
    ends = ends[np.abs(ends[:, :2] - ends[:, 2:]).sum(axis=1) > 0]  # Neither NaN nor empty.
    if len(ends):
        lines = _as_array_of(QLineF, ends)
        painter.drawLines(*lines.drawargs())


def _straightened(places: Floats, ratio: float) -> Floats:
    """Drop the corners (n, 2) at which a line hardly turns. The corners beside a NaN are kept."""
    dx, dy = (places[1:] - places[:-1]).T
    lengths = ratio * np.hypot(dx, dy)
    turns = np.abs(np.diff(np.arctan2(dy, dx)))
    # Each corner uses up a share of what one straight line may leave out. A corner is kept
    # whenever the running total passes a whole number. `fmin` turns NaN into 2, which always does.
    shares = turns / _SLIGHT_TURN + np.maximum(lengths[:-1], lengths[1:]) / _SHORT_WAY
    totals = np.floor(np.cumulative_sum(np.fmin(shares, 2), include_initial=True))
    kept: Floats = places[np.concatenate([[True], totals[1:] > totals[:-1], [True]])]
    return kept


def _thinned(places: Floats, ratio: float) -> Floats:
    """Return a line that looks the same, but has fewer corners.

    A rough line from left to right needs only two corners in each column of real pixels.
    """
    places = _straightened(places, ratio)
    x, y = places.T
    if len(places) <= LONG or not (x[1:] >= x[:-1]).all() or np.isnan(y).any():
        return places
    # Find the first and the last corner in each column of pixels, and the column's extremes.
    first = np.flatnonzero(np.diff(np.floor(x * ratio), prepend=-np.inf))
    last = np.append(first[1:], len(x)) - 1
    least, greatest = np.minimum.reduceat(y, first), np.maximum.reduceat(y, first)
    y_grows = y[first] <= y[last]
    start = np.where(y_grows, least, greatest)
    stop = np.where(y_grows, greatest, least)
    return np.column_stack([x[first], start, x[last], stop]).reshape(-1, 2)


def _stroke(context: PaintContext, places: Floats, pen: QPen) -> None:
    """Draw a line through positions (n, 2). On screen, a long solid one goes piece by piece."""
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
        """Return the curve's corners (n, 2) on the canvas."""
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
        """Paint nothing, since a series is only exported."""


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
        """Return the line's two ends (2, 2), on the edges of the plot's frame."""
        position = context.frame.to_pixels((self.value, self.value))[0]
        x, y = position.clip(-_FARTHEST_LINE, _FARTHEST_LINE)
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
        # Join all polygons in one line: each returns to its first corner, and a NaN follows it.
        breaks = np.full_like(rings[:, :1], np.nan)
        places = np.concatenate([rings, rings[:, :1], breaks], axis=1).reshape(-1, 2)[:-1]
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
        # The outline runs along the low curve, and back along the high one.
        ring = np.vstack([np.column_stack([x, low]), np.column_stack([x, high])[::-1]])
        known_corners = ring[np.isfinite(ring).all(axis=1)]
        Shape(known_corners, fill=self.colour, opacity=self.opacity).paint(context)


@dataclass(frozen=True)
class Bars:
    """A mark of filled rectangles. With a `label` they are exported as CSV.

    Each of the four edges is an array with a value for each bar, or one value for all.
    """

    left: ArrayLike
    right: ArrayLike
    bottom: ArrayLike
    top: ArrayLike
    colour: str
    opacity: float = 1.0
    label: str = ""

    def paint(self, context: PaintContext) -> None:
        left, right, bottom, top = np.broadcast_arrays(self.left, self.right, self.bottom, self.top)
        limits = -_FARTHEST_BAR, _FARTHEST_BAR
        corners = context.frame.to_pixels(np.column_stack([left, top])).clip(*limits)
        opposite = context.frame.to_pixels(np.column_stack([right, bottom])).clip(*limits)
        # Each row is a left, a top, a width and a height.
        rows = np.hstack([np.minimum(corners, opposite), np.abs(opposite - corners)])
        rows = rows[rows[:, 2] * rows[:, 3] > 0]
        context.painter.setPen(Qt.PenStyle.NoPen)
        context.painter.setBrush(translucent(self.colour, self.opacity))
        if len(rows):
            rectangles = _as_array_of(QRectF, rows)
            context.painter.drawRects(*rectangles.drawargs())
