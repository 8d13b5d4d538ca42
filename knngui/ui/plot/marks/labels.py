"""Sets each curve's label where it is whole, clear of all else, and plainly that curve's."""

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

_SHARES = np.linspace(0, 1, 11)
"""How far along a line its label is tried."""
_ON_A_LINE, _NEARER_ANOTHER, _ON_WORDS = 3, 8, 1000
"""What a place costs: for each 5 pixels of line, each fifth of the label, and each text."""
_FIFTHS = np.linspace(0.1, 0.9, 5)


@dataclass(frozen=True)
class CurveLabels:
    """The labels of the lines among `marks`."""

    marks: Sequence[Mark]

    def paint(self, context: PaintContext) -> None:
        for line, rect, font in self.placed(context):
            paint_backing(context, rect, 0.75)
            write(context, rect, line.label, font, line.colour, FLUSH_LEFT)

    def placed(self, context: PaintContext) -> list[Placed]:
        lines = [mark for mark in self.marks if isinstance(mark, Line)]
        if not any(line.label for line in lines):
            return []
        traces = [(line, _trace(line.pixels(context), context.frame.rect)) for line in lines]
        traces = [(line, trace) for line, trace in traces if len(trace)]
        font = context.theme.font(SMALL * context.theme.lettering, bold=True)
        ends = [
            (line, trace[-1]) for line, trace in traces if line.label and line.label_at == "end"
        ]
        placed = list(_at_ends(context, ends, font)) if ends else []
        words = [mark.rect(context) for mark in self.marks if isinstance(mark, Text | Formula)]
        words += _markers(context, self.marks)
        for line, trace in traces:
            if line.label and line.label_at != "end":
                taken = [*filter(None, words), *(r.adjusted(-6, 0, 6, 0) for _, r, _ in placed)]
                size = _size(line.label, font, _room(context))
                corners = _beside(context, trace, line.label_at, size)
                best = _cheapest(corners, size, line, traces, taken)
                placed.append((line, QRectF(QPointF(*best), size), font))
        return placed


def _markers(context: PaintContext, marks: Sequence[Mark]) -> Iterator[QRectF]:
    """The room of each lone dot, such as marks the present place on a curve."""
    reach = context.theme.px(11)
    for mark in marks:
        if isinstance(mark, Dots) and np.size(mark.xy) == 2:
            x, y = context.pixels(mark.xy)[0]
            yield QRectF(x - reach, y - reach, 2 * reach, 2 * reach)


def _room(context: PaintContext) -> QRectF:
    return context.frame.rect.adjusted(4, 1, -4, -1)


def _size(label: str, font: QFont, room: QRectF) -> QSizeF:
    size = QFontMetricsF(font).boundingRect(room, FLUSH_LEFT, label).size()
    return (size + QSizeF(1, 0)).boundedTo(room.size())


def _trace(corners: Floats, frame: QRectF) -> Floats:
    """Evenly spaced places along the part of a line that is in view."""
    corners = corners[np.isfinite(corners).all(axis=1)]
    if len(corners) == 0:
        return corners
    run = np.append(0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T)))
    along = np.linspace(0, run[-1], int(min(run[-1] / 5, 2000)) + 2)
    places = np.column_stack([np.interp(along, run, column) for column in corners.T])
    inside = abs(places - frame.center().toTuple()) <= np.add(frame.size().toTuple(), 2) / 2
    seen: Floats = places[inside.all(axis=1)]
    return seen


def _at_ends(
    context: PaintContext, ends: Sequence[tuple[Line, Floats]], font: QFont
) -> Iterator[Placed]:
    """To the right of the ends and in their order, moved apart as little as may be."""
    room, gap = _room(context), context.theme.px(11)
    ends = sorted(ends, key=lambda end: end[1][1])
    for line, (x, _) in ends:
        font = fitted(font, line.label, room.right() - x - gap)
    height = min(QFontMetricsF(font).height(), room.height() / len(ends))
    steps = height * np.arange(len(ends))
    wanted = np.array([y for _, (_, y) in ends]) - height / 2 - steps
    # Pushing only down and pushing only up both keep the order, so their mean does too.
    tops = (np.maximum.accumulate(wanted) + np.minimum.accumulate(wanted[::-1])[::-1]) / 2
    tops = tops.clip(room.top(), room.bottom() - height * len(ends)) + steps
    for (line, (x, _)), top in zip(ends, tops, strict=True):
        width = _size(line.label, font, room).width()
        yield line, QRectF(min(x + gap, room.right() - width), top, width, height), font


def _beside(context: PaintContext, trace: Floats, wanted: float, size: QSizeF) -> Floats:
    """Top left corners (n, 2) for a label beside a line, the most wanted first."""
    (x, y), width, height = trace.T, size.width(), size.height()
    room, gap = _room(context), context.theme.px(4)
    shares = _SHARES[abs(_SHARES - wanted).argsort(kind="stable")]
    left = x.min() + shares * (np.ptp(x) - width)
    under = abs(x - left[:, None] - width / 2) <= width / 2 + gap
    top, bottom = np.where(under, y, np.inf).min(axis=1), np.where(under, y, -np.inf).max(axis=1)
    steep = bottom - top > 2 * height  # There, clear of the line would be far from it.
    across, up = trace[(shares * (len(trace) - 1)).round().astype(int)].T
    sides = across + 2 * gap, across - 2 * gap - width
    corners = [(left, top - gap - height), (left, bottom + gap)]
    corners += [(side, level) for level in (up - height, up) for side in sides]
    usable = np.column_stack([~steep, ~steep, np.ones((len(shares), 4), bool)])
    last = room.right() - width, room.bottom() - height
    places: Floats = np.transpose(corners, (2, 0, 1))[usable].clip((room.left(), room.top()), last)
    return places


def _cheapest(
    corners: Floats,
    size: QSizeF,
    line: Line,
    traces: list[tuple[Line, Floats]],
    taken: list[QRectF],
) -> Floats:
    """The first of the corners (n, 2) at which the label of `line` costs least."""
    costs = _costs_of_covering(corners, size, np.vstack([trace for _, trace in traces]), taken)
    best = int(costs.argmin())
    if others := [trace for each, trace in traces if each.label and each is not line]:
        own, rivals = next(trace for each, trace in traces if each is line), np.vstack(others)
        # Nearness to another line is slow to find, so it is added only to the corner in the lead.
        complete = set()
        while best not in complete:
            left, top = corners[best]
            spots = left + size.width() * _FIFTHS, top + size.height() / 2
            nearer = _distances(*spots, rivals) < _distances(*spots, own) + 2
            costs[best] += _NEARER_ANOTHER * nearer.sum()
            complete.add(best)
            best = int(costs.argmin())
    corner: Floats = corners[best]
    return corner


def _costs_of_covering(
    corners: Floats, size: QSizeF, places: Floats, taken: list[QRectF]
) -> Floats:
    """What a label at each corner costs for hiding `places` on lines, and rectangles of words."""
    left, top = corners.T[:, :, None]
    right, bottom = left + size.width(), top + size.height()
    x, y = np.ascontiguousarray(places.T)
    on_line = (x > left - 2) & (x < right + 2) & (y > top - 2) & (y < bottom + 2)
    x1, y1, x2, y2 = np.reshape([rect.getCoords() for rect in taken], (-1, 4)).T
    on_words = (x2 > left) & (x1 < right) & (y2 > top) & (y1 < bottom)
    costs: Floats = _ON_A_LINE * on_line.sum(axis=1) + _ON_WORDS * on_words.sum(axis=1)
    return costs


def _distances(xs: Floats, y: float, trace: Floats) -> Floats:
    """How far each of some spots in a row is from a line."""
    across, up = trace[::2].T
    distances: Floats = np.sqrt(((across - xs[:, None]) ** 2 + (up - y) ** 2).min(axis=1))
    return distances
