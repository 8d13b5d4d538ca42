"""What a mark is, and what it is given to paint with.

A *mark* is one thing on a plot, such as a curve or some dots. The *canvas* is the plot's widget.
The *frame* is the rectangle of the canvas that shows the data, and the *theme* gives the colours
and sizes. *In print* means in the black-and-white theme, where dashes take the place of colours.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPen

from knngui.model.arrays import Floats
from knngui.ui.plot.frame import Frame
from knngui.ui.theme import PRINT, Theme, translucent

Dash = Literal["solid", "dash", "dot"]

FAR = 20_000.0
"""The farthest that a line may reach, in pixels. Qt is very slow to draw a longer dashed line."""

# A pattern lists the lengths of dash, space, dash, space and so on, in widths of the line.
_DASHES = {"solid": [], "dash": [3.5, 2.0], "dot": [1.0, 1.6]}
_DASHES_OF_CLASSES: tuple[list[float], ...] = (
    [],
    [2.4, 1.2],
    [1.0, 1.0],
    [4.0, 1.0, 1.0, 1.0],
    [7.0, 1.5],
    [4.0, 1.0, 1.0, 1.0, 1.0, 1.0],
    [1.0, 3.0],
    [3.0, 3.5],
    [8.0, 1.0, 2.5, 1.0],
    [1.0, 1.0, 1.0, 4.0],
)
_DASHES_IN_PRINT = {
    PRINT.best: [2.4, 1.0],
    PRINT.ink: [3.0, 1.0, 1.0, 1.0],
    PRINT.alarm: [1.0, 1.0],
    **dict(zip(PRINT.classes, _DASHES_OF_CLASSES, strict=True)),
}
"""The dashes that stand for each colour in print. A colour that is not listed stays solid."""


@dataclass(frozen=True)
class PaintContext:
    """All that a mark paints with: a painter in the canvas's pixels, the frame and the theme."""

    painter: QPainter
    frame: Frame
    theme: Theme

    @property
    def vector(self) -> bool:
        """Whether the painter writes shapes to SVG or PDF, and not pixels."""
        return self.painter.paintEngine().type() != QPaintEngine.Type.Raster

    def pen(self, colour: str, width: float, dash: Dash = "solid", opacity: float = 1.0) -> QPen:
        """Make a pen. Its `width` is in pixels, before the theme enlarges it for a big window."""
        pen = QPen(translucent(self.theme.readable(colour), opacity), self.theme.stroke(width))
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)  # Each line and dash stops exactly at its end.
        if _DASHES[dash]:
            pen.setDashPattern(_DASHES[dash])
        return pen

    def curve_pen(
        self, colour: str, width: float, dash: Dash = "solid", opacity: float = 1.0
    ) -> QPen:
        """Make a pen for a line whose colour has a meaning. In print, dashes carry that meaning."""
        pen = self.pen(colour, width, dash, opacity)
        if self.theme.printed and dash == "solid" and _DASHES_IN_PRINT.get(colour):
            pen.setDashPattern(_DASHES_IN_PRINT[colour])
        return pen

    def pixels(self, xy: ArrayLike) -> Floats:
        """Convert places (n, 2) into positions on the canvas that Qt can draw lines to.

        A position beyond `FAR` is moved straight towards the canvas's corner, until it is at `FAR`.
        """
        places = self.frame.to_pixels(xy)
        if (np.abs(places) > FAR).any():
            places = np.clip(places, -1e300, 1e300)  # Infinity could not be scaled down.
            times_too_far = np.abs(places).max(axis=1, keepdims=True) / FAR  # (n, 1)
            places /= np.maximum(times_too_far, 1.0)
        return places


class Mark(Protocol):
    """Anything that can be put on a plot."""

    def paint(self, context: PaintContext) -> None:
        """Paint the mark. The painter's state is restored afterwards, so it may be changed."""


class Spoken:
    """The base class of a mark whose words or numbers can be read aloud to a blind user."""

    def spoken(self) -> list[str]:
        """Return what the mark shows, as lines of plain words."""
        raise NotImplementedError


def paint_marks(context: PaintContext, marks: Iterable[Mark]) -> None:
    """Paint marks in order, each on a painter that the others have not changed."""
    for mark in marks:
        context.painter.save()
        try:
            context.painter.setRenderHint(QPainter.RenderHint.Antialiasing)  # Smooth edges.
            mark.paint(context)
        finally:
            context.painter.restore()
