"""Places each curve's label so that it fits, hides little, and clearly belongs to that curve.

For each label, several places beside its line are tried. Each place gets a cost for the *marks*
(lines, dots and texts) that it would hide, and the cheapest wins. In these tests a line is replaced
by its *trace*: a row of evenly spaced positions (n, 2) along it.

Positions are in pixels, with y downward. The *frame* is the rectangle that shows the plot's data.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontMetricsF

from knngui.model.arrays import Floats
from knngui.ui.plot.marks.context import Mark, PaintContext
from knngui.ui.plot.marks.dots import Dots
from knngui.ui.plot.marks.formula import Formula
from knngui.ui.plot.marks.lines import Curve, InfiniteLine
from knngui.ui.plot.marks.words import FLUSH_LEFT, Text, fitted, paint_backing, write
from knngui.ui.theme import SMALL

Line = Curve | InfiniteLine
Placed = tuple[Line, QRectF, QFont]
"""A line, with the rectangle and the font of its label."""
Traced = tuple[Line, Floats]
"""A line with its trace."""

_SHARES = np.linspace(0, 1, 11)
"""The places along a line at which its label is tried, from 0 at the start to 1 at the end."""
_FIFTHS = np.linspace(0.1, 0.9, 5)
"""The middle of each fifth of a label, as a share of its width."""
_TRACE_STEP = 5
"""The pixels from one position of a trace to the next."""
_MOST_TRACE_STEPS = 2000
"""The limit on a trace's steps. On a very long line, the steps get longer instead."""

_ON_A_LINE = 3
"""The cost of hiding one position of a trace."""
_NEARER_ANOTHER = 8
"""The cost of each fifth of a label that is about as near to another line as to its own."""
_ON_WORDS = 1000
"""The cost of covering a text, a lone dot or another label."""


@dataclass(frozen=True)
class CurveLabels:
    """A mark that paints the labels of all the lines among `marks`."""

    marks: Sequence[Mark]

    def paint(self, context: PaintContext) -> None:
        """Paint each label in its line's colour, on a patch of the background's colour."""
        for line, rect, font in self.placed(context):
            paint_backing(context, rect, opacity=0.75)
            write(context, rect, line.label, font, line.colour, FLUSH_LEFT)

    def placed(self, context: PaintContext) -> list[Placed]:
        """Choose a rectangle and a font for the label of each line that is in view."""
        lines = [mark for mark in self.marks if isinstance(mark, Line)]
        if not any(line.label for line in lines):
            return []
        traces = [(line, _trace(line.pixels(context), context.frame.rect)) for line in lines]
        traces = [(line, trace) for line, trace in traces if len(trace)]
        labelled = [(line, trace) for line, trace in traces if line.label]
        font = context.theme.font(SMALL * context.theme.lettering, bold=True)

        # The labels at the ends have fixed places, so they go first.
        ends = [(line, trace[-1]) for line, trace in labelled if line.label_at == "end"]
        placed = list(_at_ends(context, ends, font)) if ends else []

        texts = [mark.rect(context) for mark in self.marks if isinstance(mark, Text | Formula)]
        obstacles = [rect for rect in texts if rect]
        obstacles += _markers(context, self.marks)
        for line, trace in labelled:
            if line.label_at != "end":
                # The labels so far count as a little wider, which leaves a gap beside each.
                other_labels = [rect.adjusted(-6, 0, 6, 0) for _, rect, _ in placed]
                size = _size(line.label, font, _room(context))
                corners = _beside(context, trace, line.label_at, size)
                best = _cheapest(corners, size, line, traces, obstacles + other_labels)
                placed.append((line, QRectF(QPointF(*best), size), font))
        return placed


def _markers(context: PaintContext, marks: Sequence[Mark]) -> Iterator[QRectF]:
    """Yield a square round each lone dot, such as the one that shows the present k on a curve."""
    reach = context.theme.px(11)  # Half of the square's side.
    for mark in marks:
        if isinstance(mark, Dots) and np.size(mark.xy) == 2:  # One x and one y.
            x, y = context.pixels(mark.xy)[0]
            yield QRectF(x - reach, y - reach, 2 * reach, 2 * reach)


def _room(context: PaintContext) -> QRectF:
    """Return the rectangle that labels must stay in: the frame without a thin margin."""
    return context.frame.rect.adjusted(4, 1, -4, -1)


def _size(label: str, font: QFont, room: QRectF) -> QSizeF:
    """Return the size of a label, broken into lines if it is wider than `room`."""
    size = QFontMetricsF(font).boundingRect(room, FLUSH_LEFT, label).size()
    return (size + QSizeF(1, 0)).boundedTo(room.size())  # With one spare pixel of width.


def _trace(corners: Floats, frame: QRectF) -> Floats:
    """Return evenly spaced positions (n, 2) along the part of a line that is in the frame."""
    corners = corners[np.isfinite(corners).all(axis=1)]
    if len(corners) == 0:
        return corners
    dx, dy = np.diff(corners, axis=0).T
    length_so_far = np.append(0, np.cumsum(np.hypot(dx, dy)))
    length = length_so_far[-1]
    steps = int(min(length / _TRACE_STEP, _MOST_TRACE_STEPS))
    along = np.linspace(0, length, steps + 2)  # Even the shortest line gets both its ends.
    # `interp` finds the x, and then the y, at each of these distances along the line.
    places = np.column_stack([np.interp(along, length_so_far, column) for column in corners.T])
    half_size = np.add(frame.size().toTuple(), 2) / 2  # With a pixel to spare at each side.
    inside = abs(places - frame.center().toTuple()) <= half_size
    seen: Floats = places[inside.all(axis=1)]
    return seen


def _at_ends(
    context: PaintContext, ends: Sequence[tuple[Line, Floats]], font: QFont
) -> Iterator[Placed]:
    """Place labels to the right of their lines' `ends`, each of which is a line and an (x, y).

    The labels keep the order of the ends, and are moved apart only as far as they must be.
    """
    room = _room(context)
    gap = context.theme.px(11)
    ends = sorted(ends, key=lambda line_and_end: line_and_end[1][1])  # By y, from the top down.
    for line, end in ends:  # All these labels share one font, which must fit each of them.
        font = fitted(font, line.label, room.right() - end[0] - gap)
    height = min(QFontMetricsF(font).height(), room.height() / len(ends))
    # Each label wants its middle level with its line's end. From each wanted top, subtract the
    # heights of the labels above it. No labels overlap if these values never fall along the array.
    heights_above = height * np.arange(len(ends))
    wanted = np.array([end[1] for _, end in ends]) - height / 2 - heights_above
    # A running maximum never falls, and moves labels only down. A running minimum from the far end
    # never falls either, and moves labels only up. Their mean shares the movement fairly.
    pushed_down = np.maximum.accumulate(wanted)
    pushed_up = np.minimum.accumulate(wanted[::-1])[::-1]
    tops = (pushed_down + pushed_up) / 2
    tops = tops.clip(room.top(), room.bottom() - height * len(ends)) + heights_above
    for (line, end), top in zip(ends, tops, strict=True):
        width = _size(line.label, font, room).width()
        left = min(end[0] + gap, room.right() - width)
        yield line, QRectF(left, top, width, height), font


def _beside(context: PaintContext, trace: Floats, wanted: float, size: QSizeF) -> Floats:
    """Return the top left corners (n, 2) to try for a label, the nearest to `wanted` first.

    `wanted` is a share of the way along the line, from 0 to 1. At each of the `_SHARES`, there are
    up to six corners: one above the line, one below it, and four round a point of it.
    """
    x, y = trace.T
    width, height = size.width(), size.height()
    room = _room(context)
    gap = context.theme.px(4)
    shares = _SHARES[abs(_SHARES - wanted).argsort(kind="stable")]

    # Above and below, the label must not touch the line anywhere along the label's width.
    left = x.min() + shares * (np.ptp(x) - width)  # `ptp` is the greatest x minus the least.
    # `passes` (shares, positions) tells which positions of the trace lie along the label's width.
    passes = abs(x - left[:, None] - width / 2) <= width / 2 + gap
    top = np.where(passes, y, np.inf).min(axis=1)
    bottom = np.where(passes, y, -np.inf).max(axis=1)
    # Where the line is steep, a label above or below all of it would be too far from most of it.
    steep = bottom - top > 2 * height
    corners = [(left, top - gap - height), (left, bottom + gap)]

    indices = (shares * (len(trace) - 1)).round().astype(int)
    point_x, point_y = trace[indices].T
    for label_top in (point_y - height, point_y):
        corners.append((point_x + 2 * gap, label_top))
        corners.append((point_x - 2 * gap - width, label_top))

    by_share = np.transpose(corners, (2, 0, 1))  # The shape is (shares, 6, 2).
    # The corners above and below are dropped where the line is steep. The other four always stay.
    usable = np.column_stack([~steep, ~steep, np.ones((len(shares), 4), bool)])
    first_allowed = room.left(), room.top()
    last_allowed = room.right() - width, room.bottom() - height
    places: Floats = by_share[usable].clip(first_allowed, last_allowed)
    return places


def _cheapest(
    corners: Floats, size: QSizeF, line: Line, traces: list[Traced], taken: list[QRectF]
) -> Floats:
    """Return the first of the corners (n, 2) at which the label of `line` costs least.

    `taken` are the rectangles that the label should not cover. A *rival* is another labelled line,
    to which a reader might think that this label belongs.
    """
    costs = _costs_of_covering(corners, size, np.vstack([trace for _, trace in traces]), taken)
    best = int(costs.argmin())
    rival_traces = [trace for other, trace in traces if other.label and other is not line]
    if rival_traces:
        own_trace = next(trace for other, trace in traces if other is line)
        rivals = np.vstack(rival_traces)
        # Nearness to a rival is slow to find, so that cost is added only to the cheapest corner.
        # Costs only rise, so a corner that is still the cheapest after this is the true winner.
        fully_costed = set()
        while best not in fully_costed:
            left, top = corners[best]
            xs = left + size.width() * _FIFTHS
            y = top + size.height() / 2
            # A rival counts as nearer even if it is up to 2 pixels farther than the own line.
            nearer = _distances(xs, y, rivals) < _distances(xs, y, own_trace) + 2
            costs[best] += _NEARER_ANOTHER * nearer.sum()
            fully_costed.add(best)
            best = int(costs.argmin())
    corner: Floats = corners[best]
    return corner


def _costs_of_covering(
    corners: Floats, size: QSizeF, places: Floats, taken: list[QRectF]
) -> Floats:
    """Return the cost (n,) of what a label would hide at each of the top left `corners` (n, 2).

    The label could hide `places` (m, 2) on lines, and the rectangles that are `taken`.
    """
    left, top = corners.T[:, :, None]  # Both are (n, 1), to be compared with every place.
    right, bottom = left + size.width(), top + size.height()
    x, y = np.ascontiguousarray(places.T)  # NumPy is faster on values that lie side by side.
    # `on_line` is (n, m). A place within 2 pixels of the label counts as hidden.
    on_line = (x > left - 2) & (x < right + 2) & (y > top - 2) & (y < bottom + 2)
    # These are the left, top, right and bottom edges of all the taken rectangles.
    x1, y1, x2, y2 = np.reshape([rect.getCoords() for rect in taken], (-1, 4)).T
    on_words = (x2 > left) & (x1 < right) & (y2 > top) & (y1 < bottom)
    costs: Floats = _ON_A_LINE * on_line.sum(axis=1) + _ON_WORDS * on_words.sum(axis=1)
    return costs


def _distances(xs: Floats, y: float, trace: Floats) -> Floats:
    """Return the distance (m,) from a line's trace to each of the spots at `xs` (m,) and one `y`.

    Only every second position of the trace is used, for speed.
    """
    trace_x, trace_y = trace[::2].T
    squares = (trace_x - xs[:, None]) ** 2 + (trace_y - y) ** 2  # (m, positions)
    distances: Floats = np.sqrt(squares.min(axis=1))
    return distances
