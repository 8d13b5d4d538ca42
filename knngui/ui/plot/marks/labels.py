"""Sets each curve's label beside it, clear of the other curves, labels and text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from knngui.model.arrays import Floats
from knngui.ui.plot.marks.context import Mark, PaintContext
from knngui.ui.plot.marks.lines import Curve, InfiniteLine
from knngui.ui.plot.marks.words import Text, paint_backing, write_line
from knngui.ui.theme import SMALL

_STATIONS = np.linspace(0, 1, 11)


@dataclass(frozen=True)
class CurveLabels:
    """The labels of the curves and rules among `marks`."""

    marks: Sequence[Mark]

    def paint(self, context: PaintContext) -> None:
        _label_curves(context, self.marks)


def _label_curves(context: PaintContext, marks: Sequence[Mark]) -> None:
    lines = [mark for mark in marks if isinstance(mark, Curve | InfiniteLine)]
    if not any(line.label for line in lines):
        return
    frame, font = context.frame.rect.adjusted(4, 1, -4, -1), context.theme.font(SMALL, bold=True)
    metrics = QFontMetricsF(font)
    traces = [_trace(line.pixels(context), context.frame.rect) for line in lines]
    everything = np.vstack(traces)
    taken = [rect for mark in marks if isinstance(mark, Text) and (rect := mark.rect(context))]

    def cost(rect: QRectF) -> float:
        x, y = everything.T
        hit = (x > rect.left()) & (x < rect.right()) & (y > rect.top()) & (y < rect.bottom())
        return int(hit.sum()) + 1000 * sum(rect.intersects(other) for other in taken)

    for line, trace in zip(lines, traces, strict=True):
        if not line.label or len(trace) == 0:
            continue
        width = min(metrics.horizontalAdvance(line.label), frame.width())
        best, least = QRectF(), np.inf
        for rect in _places(line, trace, width, metrics.height(), context.theme.px(4)):
            rect.moveLeft(max(frame.left(), min(rect.left(), frame.right() - width)))
            rect.moveTop(max(frame.top(), min(rect.top(), frame.bottom() - rect.height())))
            if (price := cost(rect)) < least:
                best, least = rect, price
                if price == 0:
                    break
        taken.append(best.adjusted(-6, 0, 6, 0))
        paint_backing(context, best, 0.75)
        write_line(context, best, line.label, font, line.colour)


def _trace(corners: Floats, frame: QRectF) -> Floats:
    """Evenly spaced places along the part of a line that is in view."""
    corners = corners[np.isfinite(corners).all(axis=1)]
    if len(corners) == 0:
        return corners
    run = np.append(0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T)))
    along = np.linspace(0, run[-1], int(min(run[-1] / 5, 2000)) + 2)
    x, y = (np.interp(along, run, column) for column in corners.T)
    seen = (abs(x - frame.center().x()) <= frame.width() / 2 + 1) & (
        abs(y - frame.center().y()) <= frame.height() / 2 + 1
    )
    return np.column_stack([x[seen], y[seen]])


def _places(
    line: Curve | InfiniteLine, trace: Floats, width: float, height: float, gap: float
) -> Iterator[QRectF]:
    """Rectangles beside a line, the most wanted first."""
    x, y = trace.T
    for station in sorted(_STATIONS, key=lambda station: abs(station - line.label_at)):
        if isinstance(line, InfiniteLine) and line.axis == "x":
            top = y.max() - height - station * (np.ptp(y) - height)
            yield QRectF(x[0] + 2 * gap, top, width, height)
            yield QRectF(x[0] - 2 * gap - width, top, width, height)
            continue
        left = x.min() + station * (np.ptp(x) - width)
        under = y[(x >= left - gap) & (x <= left + width + gap)]
        if len(under):
            yield QRectF(left, under.min() - gap - height, width, height)
            yield QRectF(left, under.max() + gap, width, height)
