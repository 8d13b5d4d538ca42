"""Text and hints. All of it is painted as plain text, so nothing in it is markup."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from knngui.ui.marks.easel import Easel
from knngui.ui.theme import BODY, LARGE, translucent

_MIDDLE = Qt.AlignmentFlag.AlignVCenter
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
FLUSH_LEFT = _MIDDLE | Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap


def write(easel: Easel, rect: QRectF, text: str, font: QFont, colour: str, flags: int) -> None:
    """Paint wrapped text in a rectangle, made smaller until it fits."""
    font = QFont(font)
    least = max(6, round(0.6 * font.pixelSize()))
    while font.pixelSize() > least:
        needed = QFontMetricsF(font).boundingRect(rect, flags, text)
        if needed.height() <= rect.height() + 1 and needed.width() <= rect.width() + 1:
            break
        font.setPixelSize(font.pixelSize() - 1)
    easel.painter.setFont(font)
    easel.painter.setPen(QColor(colour))
    easel.painter.drawText(rect, flags, text)


def write_line(easel: Easel, rect: QRectF, text: str, font: QFont, colour: str) -> None:
    """Paint one line from a rectangle's left edge, with … for its middle if it is too long."""
    metrics = QFontMetricsF(font)
    line = metrics.elidedText(
        " ".join(text.split()), Qt.TextElideMode.ElideMiddle, rect.width() + 2
    )
    easel.painter.setFont(font)
    easel.painter.setPen(QColor(colour))
    baseline = rect.center().y() + (metrics.ascent() - metrics.descent()) / 2
    easel.painter.drawText(QPointF(rect.left(), baseline), line)


def back(easel: Easel, rect: QRectF, opacity: float = 0.85) -> None:
    """Lay paper under text, so that it can be read over anything."""
    pad = easel.theme.px(3)
    easel.painter.setPen(Qt.PenStyle.NoPen)
    easel.painter.setBrush(translucent(easel.theme.colours.paper, opacity))
    easel.painter.drawRoundedRect(rect.adjusted(-pad, 0, pad, 0), pad, pad)


def anchored(
    easel: Easel,
    at: tuple[float, float],
    size: QSizeF,
    anchor: tuple[float, float],
    offset: tuple[float, float] = (0, 0),
) -> QRectF | None:
    """A rectangle hung on a place and nudged into the frame; None if the place is out of view."""
    x, y = easel.frame.to_pixels(at)[0]
    frame, scale = easel.frame.rect, easel.theme.scale
    if not frame.adjusted(-1, -1, 1, 1).contains(x, y):
        return None
    left = x - anchor[0] * size.width() + offset[0] * scale
    top = y - anchor[1] * size.height() + offset[1] * scale
    left = max(frame.left(), min(left, frame.right() - size.width()))
    top = max(frame.top(), min(top, frame.bottom() - size.height()))
    return QRectF(QPointF(left, top), size)


@dataclass(frozen=True)
class Text:
    """Text at a place, wrapped to the plot's width and kept inside it.

    `anchor` is the spot of the text that lies there: (0, 0) its top left, (1, 1) its bottom right.
    `offset` is in pixels at scale 1, y downward.
    """

    at: tuple[float, float]
    text: str
    colour: str | None = None
    size: float = BODY
    bold: bool = False
    anchor: tuple[float, float] = (0.5, 0.5)
    offset: tuple[float, float] = (0, 0)
    backed: bool = False

    @property
    def _flags(self) -> int:
        return CENTRED if self.anchor[0] == 0.5 else FLUSH_LEFT

    def rect(self, easel: Easel) -> QRectF | None:
        """Where the text lies; None if its place is out of view."""
        metrics = QFontMetricsF(easel.theme.font(self.size, self.bold))
        size = metrics.boundingRect(easel.frame.rect, self._flags, self.text).size()
        size = (size + QSizeF(2, 0)).boundedTo(easel.frame.rect.size())
        return anchored(easel, self.at, size, self.anchor, self.offset)

    def paint(self, easel: Easel) -> None:
        if rect := self.rect(easel):
            if self.backed:
                back(easel, rect)
            font, colour = easel.theme.font(self.size, self.bold), self.colour
            write(easel, rect, self.text, font, colour or easel.theme.colours.ink, self._flags)


@dataclass(frozen=True)
class Hint:
    """A sentence in the middle of a plot that has nothing else to show."""

    text: str

    def paint(self, easel: Easel) -> None:
        frame, font = easel.frame.rect, easel.theme.font(LARGE)
        room = frame.adjusted(0.08 * frame.width(), 4, -0.08 * frame.width(), -4)
        back(easel, QFontMetricsF(font).boundingRect(room, CENTRED, self.text) & room)
        write(easel, room, self.text, font, easel.theme.colours.muted, CENTRED)
