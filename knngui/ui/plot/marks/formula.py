"""Typeset mathematics."""

import re
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSizeF
from PySide6.QtSvg import QSvgRenderer

from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.words import Text, anchored
from knngui.ui.theme import LARGE

_SET_AT = 100
"""The size at which formulas are typeset once, to be scaled to any other."""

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
        renderer = typeset(self.latex, self.colour or context.theme.colours.ink)
        return renderer or Text(self.at, self.latex, self.colour, self.size, anchor=self.anchor)

    def rect(self, context: PaintContext) -> QRectF | None:
        """Where the formula lies; None if its place is out of view."""
        if isinstance(shown := self._typeset(context), Text):
            return shown.rect(context)
        natural, frame = shown.viewBoxF().size(), context.frame
        zoom = min(
            1.15 * self.size * context.theme.scale / _SET_AT,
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
