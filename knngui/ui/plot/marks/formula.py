"""Typeset mathematics."""

import re
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.words import Text, anchored
from knngui.ui.theme import LARGE, LIGHT

_SET_AT = 100
"""The size at which formulas are typeset once, to be scaled to any other."""
_ZOOM = 1.15 / _SET_AT
"""The mathematical font has small letters, so it is set a little larger than the words by it."""
_TALLEST_INLINE, _INLINE_MARGIN = 1.45, 0.06
"""The most height of a formula among words, and the room at its sides, in units of their size."""

# A lesson file may hold formulas: macros could expand without end, and the rest carry markup.
_REFUSED = re.compile(r"\\(?:[egx]?def|let|(?:re)?new\w*|Declare\w*|href|url|style|class)\b")


@lru_cache(maxsize=256)
def typeset(latex: str, colour: str) -> QSvgRenderer | None:
    """LaTeX mathematics as outlines, or None if it cannot be typeset."""
    import ziamath  # Slow to import, so not before a formula is on screen.

    if _REFUSED.search(latex):
        return None
    ziamath.config.svg2 = False
    try:
        svg = ziamath.Latex(latex, size=_SET_AT, color=colour).svg()
    except Exception:  # Its parser has no error type of its own.
        return None
    renderer = QSvgRenderer(QByteArray(svg.encode()))
    return renderer if renderer.isValid() and not renderer.viewBoxF().isEmpty() else None


def natural_size(latex: str, size: float) -> QSizeF | None:
    """The room that a formula takes in type of `size` pixels; None if it cannot be typeset."""
    renderer = typeset(latex, LIGHT.ink)
    return renderer.viewBoxF().size() * _ZOOM * size if renderer else None


@dataclass(frozen=True)
class InlineFormula:
    """LaTeX on the baseline of words. Each `size` is that of their type, in pixels."""

    latex: str

    def _typeset(self, colour: str = LIGHT.ink) -> QSvgRenderer | None:
        return typeset(rf"\textstyle {self.latex}", colour)

    @property
    def can_be_typeset(self) -> bool:
        return self._typeset() is not None

    def _rect(self, size: float) -> QRectF:
        """Where the formula lies, if its middle is at x = 0 and its baseline at y = 0."""
        renderer = self._typeset()
        if renderer is None:
            return QRectF()
        box = renderer.viewBoxF()
        zoom = size * min(_ZOOM, _TALLEST_INLINE / box.height())
        width, height = zoom * box.width(), zoom * box.height()
        return QRectF(-width / 2, zoom * box.top(), width, height)

    def width(self, size: float) -> float:
        return self._rect(size).width() + 2 * _INLINE_MARGIN * size

    def paint(self, painter: QPainter, middle: float, size: float, colour: str) -> None:
        """Paint it around x = `middle`, on a baseline at y = 0."""
        if renderer := self._typeset(colour):
            renderer.render(painter, self._rect(size).translated(middle, 0))


@dataclass(frozen=True)
class Formula:
    """LaTeX at a place, anchored as `Text` is, and made smaller if the plot is too small for it.

    Typesetting takes milliseconds, so keep numbers that change in `Text` beside it.
    """

    at: tuple[float, float]
    latex: str
    colour: str | None = None
    size: float = LARGE
    anchor: tuple[float, float] = (0.5, 0.5)

    def _typeset(self, context: PaintContext) -> QSvgRenderer | Text:
        theme = context.theme
        colour = theme.readable(self.colour or theme.colours.ink)
        renderer = typeset(theme.worded(self.latex), colour)
        return renderer or Text(self.at, self.latex, self.colour, self.size, anchor=self.anchor)

    def rect(self, context: PaintContext) -> QRectF | None:
        """Where the formula lies; None if its place is out of view."""
        if isinstance(shown := self._typeset(context), Text):
            return shown.rect(context)
        natural, frame = shown.viewBoxF().size(), context.frame
        zoom = min(
            _ZOOM * self.size * context.theme.scale,
            frame.width / natural.width(),
            frame.height / natural.height(),
        )
        size = QSizeF(natural.width() * zoom, natural.height() * zoom)
        return anchored(context, self.at, size, self.anchor)

    def paint(self, context: PaintContext) -> None:
        if isinstance(shown := self._typeset(context), Text):
            shown.paint(context)
        elif rect := self.rect(context):
            shown.render(context.painter, rect)
