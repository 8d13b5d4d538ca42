"""Sets each curve's label where it is whole, clear of all else, and plainly that curve's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontMetricsF

from knngui.model.arrays import Bools, Floats
from knngui.ui.plot.marks.context import Mark, PaintContext
from knngui.ui.plot.marks.formula import Formula
from knngui.ui.plot.marks.lines import Curve, InfiniteLine
from knngui.ui.plot.marks.words import FLUSH_LEFT, Text, fitted, paint_backing, write
from knngui.ui.theme import SMALL

Line = Curve | InfiniteLine
Placed = tuple[Line, QRectF, QFont]

_SHARES = np.linspace(0, 1, 11).tolist()
"""How far along a line its label is tried."""
_ON_A_LINE, _NEARER_ANOTHER, _ON_WORDS = 3, 8, 1000
"""What a place costs: for each 5 pixels of line, each fifth of the label, and each text."""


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
        font = context.theme.font(SMALL, bold=True)
        ends = [
            (line, trace[-1]) for line, trace in traces if line.label and line.label_at == "end"
        ]
        placed = list(_at_ends(context, ends, font)) if ends else []
        words = [mark.rect(context) for mark in self.marks if isinstance(mark, Text | Formula)]
        for line, trace in traces:
            if line.label and line.label_at != "end":
                taken = [*filter(None, words), *(r.adjusted(-6, 0, 6, 0) for _, r, _ in placed)]
                size = _size(line.label, font, _room(context))
                places = _beside(trace, line.label_at, size, context.theme.px(4))
                inside = (_kept_inside(rect, _room(context)) for rect in places)
                placed.append((line, _cheapest(inside, line, traces, taken), font))
        return placed


def _room(context: PaintContext) -> QRectF:
    return context.frame.rect.adjusted(4, 1, -4, -1)


def _size(label: str, font: QFont, room: QRectF) -> QSizeF:
    size = QFontMetricsF(font).boundingRect(room, FLUSH_LEFT, label).size()
    return (size + QSizeF(1, 0)).boundedTo(room.size())


def _kept_inside(rect: QRectF, room: QRectF) -> QRectF:
    rect.moveLeft(max(room.left(), min(rect.left(), room.right() - rect.width())))
    rect.moveTop(max(room.top(), min(rect.top(), room.bottom() - rect.height())))
    return rect


def _trace(corners: Floats, frame: QRectF) -> Floats:
    """Evenly spaced places along the part of a line that is in view."""
    corners = corners[np.isfinite(corners).all(axis=1)]
    if len(corners) == 0:
        return corners
    run = np.append(0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T)))
    along = np.linspace(0, run[-1], int(min(run[-1] / 5, 2000)) + 2)
    places = np.column_stack([np.interp(along, run, column) for column in corners.T])
    return places[_within(places, frame.adjusted(-1, -1, 1, 1))]


def _within(places: Floats, rect: QRectF) -> Bools:
    x, y = places.T
    across, up = (x > rect.left()) & (x < rect.right()), (y > rect.top()) & (y < rect.bottom())
    inside: Bools = across & up
    return inside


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
        yield line, _kept_inside(QRectF(x + gap, top, width, height), room), font


def _beside(trace: Floats, wanted: float, size: QSizeF, gap: float) -> Iterator[QRectF]:
    """Rectangles beside a line, the most wanted first."""
    (x, y), width, height = trace.T, size.width(), size.height()
    for share in sorted(_SHARES, key=lambda share: abs(share - wanted)):
        left = x.min() + share * (np.ptp(x) - width)
        under = y[(x >= left - gap) & (x <= left + width + gap)]
        if len(under) and np.ptp(under) < 2 * height:
            yield QRectF(QPointF(left, under.min() - gap - height), size)
            yield QRectF(QPointF(left, under.max() + gap), size)
        across, up = trace[round(share * (len(trace) - 1))]
        for top in (up - height, up):
            yield QRectF(QPointF(across + 2 * gap, top), size)
            yield QRectF(QPointF(across - 2 * gap - width, top), size)


def _cheapest(
    places: Iterator[QRectF], line: Line, traces: list[tuple[Line, Floats]], taken: list[QRectF]
) -> QRectF:
    everything = np.vstack([trace for _, trace in traces])
    own = next(trace for each, trace in traces if each is line)
    others = [trace for each, trace in traces if each.label and each is not line]
    best, least = QRectF(), np.inf
    for rect in places:
        cost = _ON_WORDS * sum(map(rect.intersects, taken))
        cost += _ON_A_LINE * int(_within(everything, rect.adjusted(-2, -2, 2, 2)).sum())
        if others and cost < least:
            nearer = _distances(rect, np.vstack(others)) < _distances(rect, own) + 2
            cost += _NEARER_ANOTHER * int(nearer.sum())
        if cost < least:
            best, least = rect, cost
        if cost == 0:
            break
    return best


def _distances(rect: QRectF, trace: Floats) -> Floats:
    """To a line, from five places along the middle of a label."""
    x = rect.left() + rect.width() * np.array([[0.1], [0.3], [0.5], [0.7], [0.9]])
    squares = (trace[:, 0] - x) ** 2 + (trace[:, 1] - rect.center().y()) ** 2
    distances: Floats = np.sqrt(squares.min(axis=1))
    return distances
