"""The ten marker shapes, and how one is painted.

A *marker* is the shape that shows a point, such as a circle or a star. Each class has its own.
The *theme* gives the colours, and its *scale* enlarges every size in a big window. As in all of Qt,
y grows downward.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)

from knngui.model.interrupt import checkpoint
from knngui.ui.theme import Theme

RADIUS = 6.5
"""A marker's radius in pixels, at size 1 and scale 1."""
_LEAST_SIZE_WITH_OUTLINE = 0.45
"""On a marker below this size, a dark outline would hide the colour."""


def _star(radii: tuple[float, ...], corners: int, turn: float = 0.0) -> list[tuple[float, float]]:
    """Return corners that are evenly spread round a circle, starting at the top.

    Their distances from the centre take the `radii` in turn, so one radius gives a regular polygon
    and two give a star. `turn` rotates the shape by that share of a full turn.
    """
    angles = 2 * np.pi * (np.arange(corners) / corners + turn)
    reach = np.resize(radii, corners)  # This repeats the radii, until each corner has one.
    return list(zip(reach * np.sin(angles), -reach * np.cos(angles), strict=True))


def _cross(turn: float) -> list[tuple[float, float]]:
    """Return the corners of a plus sign, rotated by `turn` right angles.

    The corners are complex numbers at first, because multiplying by 1j rotates by a right angle.
    """
    # These are three corners of the upper arm. Rotating them gives those of the other three arms.
    arm = [complex(-0.42, -1.15), complex(0.42, -1.15), complex(0.42, -0.42)]
    turned = [corner * 1j ** (quarter + turn) for quarter in range(4) for corner in arm]
    return [(corner.real, corner.imag) for corner in turned]


# The shapes of markers 1 to 9, in the order of `MARKER_NAMES`. Marker 0 is the circle.
# The radii differ, so that all shapes look about equally large.
_POLYGONS = (
    _star((1.25,), corners=4, turn=1 / 8),  # Square.
    _star((1.35,), corners=3),  # Triangle.
    _star((1.3,), corners=4),  # Diamond.
    _star((1.35,), corners=3, turn=1 / 2),  # Triangle that points down.
    _cross(turn=0),  # Plus.
    _star((1.45, 0.68), corners=10),  # Star.
    _star((1.15,), corners=5),  # Pentagon.
    _cross(turn=0.5),  # Cross.
    [(-1, -1), (1, -1), (0.3, 0), (1, 1), (-1, 1), (-0.3, 0)],  # Hourglass.
)


@cache
def _unit_path(marker: int) -> QPainterPath:
    """Return the outline of a marker with a radius of about 1. Marker 0 is the circle."""
    path = QPainterPath()
    if marker == 0:
        path.addEllipse(QPointF(), 1, 1)
    else:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in _POLYGONS[marker - 1]]))
        path.closeSubpath()
    return path


class Glyph(NamedTuple):
    """A marker with its colours and its sizes in pixels, ready to be painted.

    `width` is that of the outline, and 0 means none. The marker is hollow if it has no `fill`.
    """

    marker: int
    radius: float
    fill: str | None
    outline: str
    width: float

    def paint(self, painter: QPainter, places: list[list[float]]) -> None:
        """Paint the marker at each of these positions [x, y], which are in pixels."""
        path = QTransform.fromScale(self.radius, self.radius).map(_unit_path(self.marker))
        pen = QPen(QColor(self.outline), self.width)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen if self.width else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        for x, y in places:
            checkpoint()  # An export of very many points stops here if the user has cancelled it.
            painter.drawPath(path.translated(x, y))


def glyph(theme: Theme, colour: str, marker: int, size: float = 1, hollow: bool = False) -> Glyph:
    """Choose a marker's radius, fill and outline. A `size` of 1 is the usual size.

    An outline gets thinner on a smaller marker, so that it does not fill the shape.
    """
    radius = theme.stroke(RADIUS * size)
    if hollow:
        width = theme.stroke(min(2.2, 0.6 + 1.4 * size))
        return Glyph(marker, radius, fill=None, outline=theme.readable(colour), width=width)
    if size >= _LEAST_SIZE_WITH_OUTLINE:
        width = theme.stroke(min(1.2, 1.3 * size))
        return Glyph(marker, radius, fill=colour, outline=theme.colours.ink, width=width)
    # In black-and-white print a class may be light grey, which needs a faint outline to be seen.
    if theme.printed and colour in theme.colours.classes:
        width = theme.stroke(size)
        return Glyph(marker, radius, fill=colour, outline=theme.colours.muted, width=width)
    return Glyph(marker, radius, fill=colour, outline=theme.colours.ink, width=0.0)


@cache
def marker_icon(dark: bool, colour: int, marker: int) -> QIcon:
    """Make an icon of a class's marker, for a button or a menu. `colour` is the colour's index."""
    side = 96  # The icon is drawn large, so that it is sharp at any size to which Qt shrinks it.
    theme = Theme(dark, scale=4.5)  # At this scale, the widest marker nearly fills the icon.
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)  # Smooth edges.
        glyph(theme, theme.colours.classes[colour], marker).paint(painter, [[side / 2, side / 2]])
    return QIcon(pixmap)
