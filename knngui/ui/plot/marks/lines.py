"""Marks that are lines or filled shapes.

A *mark* is one thing on a plot. Its fields are in the data's units, and it paints in the pixels of
the *canvas*, which is the plot's widget. On a sharp screen, each such pixel is `ratio` *real*
pixels wide. Widths are in pixels, before the theme enlarges them for a big window.

A line runs straight from each of its *corners* to the next. A NaN among them breaks the line there.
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
"""Past this many corners, Qt draws a line much faster piece by piece than as one path."""
# A part of a line may be replaced by one straight piece if
#     (sum of its turns) / _SLIGHT_TURN + (its length) / _SHORT_WAY <= 1.
# The line then moves by less than half a pixel.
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
    """Pack rows (n, 4) as a `kind` of shape, `QLineF` or `QRectF`, for Qt to draw in one call.

    Keep the result in a variable until it is drawn, since Qt does not copy it.
    """
    numbers_per_shape = 4
    array = pg.Qt.internals.PrimitiveArray(kind, numbers_per_shape)
    array.resize(len(rows))
    array.ndarray()[:] = rows
    return array


def _draw_segments(painter: QPainter, ends: Floats) -> None:
    """Draw separate lines, each given by a row (x1, y1, x2, y2) of `ends` (n, 4)."""
    extents = np.abs(ends[:, :2] - ends[:, 2:]).sum(axis=1)  # Each line's width plus its height.
    ends = ends[extents > 0]  # This drops the lines with no length, and those with a NaN.
    if len(ends):
        lines = _as_array_of(QLineF, ends)
        painter.drawLines(*lines.drawargs())


def _straightened(places: Floats, ratio: float) -> Floats:
    """Drop the corners (n, 2) at which a line hardly turns. The corners beside a NaN are kept."""
    dx, dy = (places[1:] - places[:-1]).T
    lengths = ratio * np.hypot(dx, dy)
    turns = np.abs(np.diff(np.arctan2(dy, dx)))
    # Each inner corner adds a share to the sum that is described above `_SLIGHT_TURN`. A corner is
    # kept whenever the running total passes a whole number. `fmin` turns a share of NaN into 2,
    # so the total always passes a whole number there.
    shares = turns / _SLIGHT_TURN + np.maximum(lengths[:-1], lengths[1:]) / _SHORT_WAY
    totals = np.floor(np.cumulative_sum(np.fmin(shares, 2), include_initial=True))
    is_needed = totals[1:] > totals[:-1]
    kept: Floats = places[np.concatenate([[True], is_needed, [True]])]  # Both ends stay too.
    return kept


def _thinned(places: Floats, ratio: float) -> Floats:
    """Return fewer corners (m, 2) for a line that looks the same as that through `places` (n, 2).

    An unbroken line that runs from left to right needs only two corners in each column of real
    pixels: its lowest and its highest there.
    """
    places = _straightened(places, ratio)
    if len(places) <= LONG:
        return places
    x, y = places.T
    runs_left_to_right = (x[1:] >= x[:-1]).all()
    if not runs_left_to_right or np.isnan(y).any():
        return places
    # Find the first and the last corner in each column of pixels, and the column's extremes.
    pixel_columns = np.floor(x * ratio)
    first = np.flatnonzero(np.diff(pixel_columns, prepend=-np.inf))
    last = np.append(first[1:], len(x)) - 1
    # `reduceat` gives one result for each part of `y`, from one index in `first` to the next.
    least, greatest = np.minimum.reduceat(y, first), np.maximum.reduceat(y, first)
    y_grows = y[first] <= y[last]
    start = np.where(y_grows, least, greatest)
    stop = np.where(y_grows, greatest, least)
    return np.column_stack([x[first], start, x[last], stop]).reshape(-1, 2)


def _stroke(context: PaintContext, places: Floats, pen: QPen) -> None:
    """Draw a line through positions (n, 2). A long solid one goes piece by piece, for speed.

    In a `vector` file (SVG or PDF), every line stays one path.
    """
    if len(places) > LONG and pen.style() == Qt.PenStyle.SolidLine and not context.vector:
        # A square cap makes each piece a little longer, so that no gap shows between two pieces.
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        context.painter.setPen(pen)
        places = _thinned(places, context.frame.ratio)
        _draw_segments(context.painter, np.hstack([places[:-1], places[1:]]))
    else:
        context.painter.strokePath(path_through(places), pen)


@dataclass(frozen=True)
class Curve:
    """A line through the points with the coordinates `x` (n,) and `y` (n,).

    The `label` is written beside the line, as near to `label_at` as it fits. `label_at` runs from
    0 at the curve's left end to 1 at its right end. If it is "end", the label stands to the right
    of the curve, so the axis must leave room there. A labelled curve is exported as CSV.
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
    """Numbers `x` (n,) and `y` (n,) that are only exported as CSV, and never painted.

    In the file, they replace the numbers of a curve with the same `label`.
    """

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
        """Return the line's two ends (2, 2), on the edges of the rectangle that shows the data."""
        # The value is converted both as an x and as a y. Only one of the two is used below.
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
        """Paint the fill, if there is one, and then the outline, if there is one."""
        corners = np.asarray(self.xy, dtype=np.float64)
        if corners.size == 0:
            return
        rings = context.pixels(corners).reshape(-1, corners.shape[-2], 2)  # (m, n, 2)
        # Join all polygons in one line: each returns to its first corner, and a NaN follows it.
        breaks = np.full_like(rings[:, :1], np.nan)
        closed_rings = np.concatenate([rings, rings[:, :1], breaks], axis=1)  # (m, n + 2, 2)
        places = closed_rings.reshape(-1, 2)[:-1]  # The last polygon needs no break after it.
        if self.fill:
            context.painter.fillPath(path_through(places), translucent(self.fill, self.opacity))
        if self.outline:
            _stroke(context, places, context.pen(self.outline, self.width, self.dash))


@dataclass(frozen=True)
class Band:
    """The area between a `low` and a `high` curve, such as the range in which results vary.

    `x` has the shape (n,). Each curve has that shape too, or is one value for all x.
    """

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    colour: str
    opacity: float = 0.18

    def paint(self, context: PaintContext) -> None:
        """Paint the area as one polygon, without the corners that are NaN or infinite."""
        x, low, high = np.broadcast_arrays(self.x, self.low, self.high)
        # The outline runs along the low curve, and back along the high one.
        ring = np.vstack([np.column_stack([x, low]), np.column_stack([x, high])[::-1]])
        known_corners = ring[np.isfinite(ring).all(axis=1)]
        Shape(known_corners, fill=self.colour, opacity=self.opacity).paint(context)


@dataclass(frozen=True)
class Bars:
    """A mark of filled rectangles. With a `label` they are exported as CSV.

    Each of the four edges is an array (n,) with a value for each bar, or one value for all.
    """

    left: ArrayLike
    right: ArrayLike
    bottom: ArrayLike
    top: ArrayLike
    colour: str
    opacity: float = 1.0
    label: str = ""

    def paint(self, context: PaintContext) -> None:
        """Paint all the bars that have an area, in one call to Qt."""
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
