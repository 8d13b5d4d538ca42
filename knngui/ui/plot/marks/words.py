"""Marks that show words, and the functions that fit and paint text for other marks.

A *mark* is one thing on a plot, and its method `spoken` gives what is read aloud to a blind user.
The *frame* is the rectangle that shows the plot's data, and *paper* is the background's colour.

Text is painted as it is, with two changes. `unbroken` keeps a short formula such as "k = 3" on one
line. In black-and-white print, `theme.worded` replaces a class's name such as "Blue" by a letter.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from knngui.ui.plot.marks.context import PaintContext, Spoken
from knngui.ui.theme import BODY, LARGE, SMALL, translucent
from knngui.ui.theme.numbers import unbroken

_LEAST_SIZE = 11
"""The smallest type that `fitted` gives, in pixels."""
_WRAPPED_LEAST_SHARE = 0.6
_WRAPPED_LEAST_SIZE = 6
"""The limits of shrinking in `write`: a share of the font's size, and a size in pixels."""
_MIDDLE = Qt.AlignmentFlag.AlignVCenter
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
FLUSH_LEFT = _MIDDLE | Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap


def write(
    context: PaintContext, rect: QRectF, text: str, font: QFont, colour: str, flags: int
) -> None:
    """Paint text in a rectangle, on as many lines as it needs, and smaller if it does not fit.

    `flags` tell Qt how to align the lines: `CENTRED` or `FLUSH_LEFT`.
    """
    font = QFont(font)  # A copy, because its size may change.
    text = context.theme.worded(text)
    least = max(_WRAPPED_LEAST_SIZE, round(_WRAPPED_LEAST_SHARE * font.pixelSize()))
    while font.pixelSize() > least:
        needed = QFontMetricsF(font).boundingRect(rect, flags, text)
        if needed.height() <= rect.height() + 1 and needed.width() <= rect.width() + 1:
            break
        font.setPixelSize(font.pixelSize() - 1)
    context.painter.setFont(font)
    context.painter.setPen(QColor(context.theme.readable(colour)))
    context.painter.drawText(rect, flags, text)


def fitted(font: QFont, line: str, width: float) -> QFont:
    """Return a copy of the font, made smaller until the line fits `width`, but still readable."""
    line_width = max(1, QFontMetricsF(font).horizontalAdvance(line))  # An empty line would give 0.
    size = font.pixelSize() * width / line_width
    font = QFont(font)
    font.setPixelSize(int(min(max(size, _LEAST_SIZE), font.pixelSize())))
    return font


def narrowed(widths: Sequence[float], room: float) -> list[float]:
    """Cut widths so that they fit into `room` together. The widest are cut, all to one limit.

    For example, the widths 10, 50 and 80 become 10, 45 and 45 in a room of 100.
    """
    limit = math.inf
    room_left = max(room, 0.0)
    for index, width in enumerate(sorted(widths)):
        equal_share = room_left / (len(widths) - index)
        if width > equal_share:
            limit = equal_share
            break
        room_left -= width
    return [min(width, limit) for width in widths]


def elided(font: QFont, text: str, width: float) -> str:
    """Return the text as one line, with "…" in place of its middle if it is wider than `width`."""
    line = " ".join(text.split())
    allowed = width + 2  # A line that is only 2 pixels too wide stays whole.
    return QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideMiddle, allowed)


def write_line(context: PaintContext, rect: QRectF, text: str, font: QFont, colour: str) -> None:
    """Paint one line from a rectangle's left edge, shortened with "…" if it is too wide."""
    metrics = QFontMetricsF(font)
    line = elided(font, context.theme.worded(text), rect.width())
    context.painter.setFont(font)
    context.painter.setPen(QColor(context.theme.readable(colour)))
    # Letters stand on the baseline. They reach `ascent` pixels above it and `descent` below it.
    baseline = rect.center().y() + (metrics.ascent() - metrics.descent()) / 2
    context.painter.drawText(QPointF(rect.left(), baseline), line)


def paint_backing(context: PaintContext, rect: QRectF, opacity: float = 0.85) -> None:
    """Paint a patch of paper where text will stand, so that the text can be read over anything."""
    pad = context.theme.px(3)
    context.painter.setPen(Qt.PenStyle.NoPen)
    context.painter.setBrush(translucent(context.theme.colours.paper, opacity))
    context.painter.drawRoundedRect(rect.adjusted(-pad, 0, pad, 0), pad, pad)


def anchored(
    context: PaintContext,
    at: tuple[float, float],
    size: QSizeF,
    anchor: tuple[float, float],
    offset: tuple[float, float] = (0, 0),
) -> QRectF | None:
    """Return a rectangle of this `size` at the place `at`, or None if that is out of view.

    `anchor` and `offset` are as in `Text`. A rectangle that would leave the frame is moved back.
    """
    x, y = context.frame.to_pixels(at)[0]
    frame = context.frame.rect
    scale = context.theme.scale
    if not frame.adjusted(-1, -1, 1, 1).contains(x, y):  # A place on the very edge is in view.
        return None
    left = x - anchor[0] * size.width() + offset[0] * scale
    top = y - anchor[1] * size.height() + offset[1] * scale
    left = max(frame.left(), min(left, frame.right() - size.width()))
    top = max(frame.top(), min(top, frame.bottom() - size.height()))
    return QRectF(QPointF(left, top), size)


@dataclass(frozen=True)
class Text(Spoken):
    """A mark of text at the place `at`, broken into lines if too wide, and kept inside the plot.

    `anchor` is the spot of the text that lies at `at`: (0, 0) is its top left, and (1, 1) its
    bottom right. `offset` then moves the text right and down, in pixels times `theme.scale`.
    """

    at: tuple[float, float]
    text: str
    colour: str | None = None
    size: float = BODY
    bold: bool = False
    anchor: tuple[float, float] = (0.5, 0.5)
    offset: tuple[float, float] = (0, 0)
    backed: bool = False
    """Whether paper is laid under the text, so that it can be read over other marks."""

    @property
    def _flags(self) -> int:
        """How Qt aligns the lines: centred if the text is anchored at its middle."""
        return CENTRED if self.anchor[0] == 0.5 else FLUSH_LEFT

    def rect(self, context: PaintContext) -> QRectF | None:
        """Return the text's rectangle in pixels, or None if its place is out of view."""
        metrics = QFontMetricsF(context.theme.font(self.size, self.bold))
        text = unbroken(context.theme.worded(self.text))
        size = metrics.boundingRect(context.frame.rect, self._flags, text).size()
        size = (size + QSizeF(2, 0)).boundedTo(context.frame.rect.size())  # 2 spare pixels.
        return anchored(context, self.at, size, self.anchor, self.offset)

    def spoken(self) -> list[str]:
        return [self.text]

    def paint(self, context: PaintContext) -> None:
        """Paint the text, unless its place is out of view."""
        if rect := self.rect(context):
            if self.backed:
                paint_backing(context, rect)
            font = context.theme.font(self.size, self.bold)
            colour = self.colour or context.theme.colours.ink
            write(context, rect, unbroken(self.text), font, colour, self._flags)


@dataclass(frozen=True)
class Hint(Spoken):
    """A sentence in the middle of a plot that has nothing else to show."""

    text: str

    def spoken(self) -> list[str]:
        return [self.text]

    def paint(self, context: PaintContext) -> None:
        """Paint the sentence in large grey letters, on a patch of paper."""
        frame = context.frame.rect
        font = context.theme.font(LARGE)
        margin = 0.08 * frame.width()
        room = frame.adjusted(margin, 4, -margin, -4)
        text = unbroken(self.text)
        needed = QFontMetricsF(font).boundingRect(room, CENTRED, text)
        paint_backing(context, needed.intersected(room))
        write(context, room, text, font, context.theme.colours.muted, CENTRED)


@dataclass(frozen=True)
class Paragraph(Spoken):
    """A mark of grey text that fills a card (a plot with no axes), and shrinks if it must."""

    text: str

    def spoken(self) -> list[str]:
        return [self.text]

    def paint(self, context: PaintContext) -> None:
        """Paint the text from the left edge of the frame."""
        font = context.theme.font(SMALL)
        colour = context.theme.colours.muted
        write(context, context.frame.rect, unbroken(self.text), font, colour, FLUSH_LEFT)
