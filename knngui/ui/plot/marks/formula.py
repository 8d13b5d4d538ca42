"""Typesets LaTeX mathematics, either as a mark of its own or inside a line of words.

To *typeset* is to turn text such as "x^2" into a drawing. The library ziamath makes that drawing as
SVG, and a `QSvgRenderer` paints it. The renderer's *view box* is the rectangle round the drawing.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from knngui.text.speech import latex_in_words
from knngui.ui.plot.marks.context import PaintContext, Spoken
from knngui.ui.plot.marks.words import Text, anchored
from knngui.ui.theme import LARGE, LIGHT

_SET_AT = 100
"""The size at which formulas are typeset once, to be scaled to any other."""
_ZOOM = 1.15 / _SET_AT
"""The factor that scales a typeset formula to suit words of size 1. The mathematical font has small
letters, so a formula is made 15% larger than the words beside it."""
_TALLEST_INLINE = 1.45
"""The greatest height of a formula among words, as a multiple of the words' size."""
_INLINE_MARGIN = 0.06
"""The room at each side of a formula among words, in the same unit."""

# These LaTeX commands are refused, because a formula may come from anybody's lesson file. Those up
# to "Declare" define new commands, which could call themselves without end. The other four would
# put the author's own links or styles into the drawing.
_REFUSED = re.compile(r"\\(?:[egx]?def|let|(?:re)?new\w*|Declare\w*|href|url|style|class)\b")


@lru_cache(maxsize=256)
def typeset(latex: str, colour: str) -> QSvgRenderer | None:
    """Typeset LaTeX as a drawing that Qt can paint at any size. Return None if that fails."""
    import ziamath  # Slow to import, so not before a formula is on screen.

    if _REFUSED.search(latex):
        return None
    ziamath.config.svg2 = False  # Write the older kind of SVG, which more programs can read.
    try:
        svg = ziamath.Latex(latex, size=_SET_AT, color=colour).svg()
    except Exception:  # ziamath has no one type of error for bad LaTeX.
        return None
    renderer = QSvgRenderer(QByteArray(svg.encode()))
    return renderer if renderer.isValid() and not renderer.viewBoxF().isEmpty() else None


@lru_cache(maxsize=256)
def spoken_formula(latex: str) -> str:
    """Return a formula in words. One that is not allowed is returned as it was typed."""
    return latex if _REFUSED.search(latex) else latex_in_words(latex)


def natural_size(latex: str, size: float) -> QSizeF | None:
    """Return the room that a formula takes in type of `size` pixels, or None if it is invalid."""
    renderer = typeset(latex, LIGHT.ink)  # Any colour gives the same size.
    return renderer.viewBoxF().size() * _ZOOM * size if renderer else None


@dataclass(frozen=True)
class InlineFormula:
    """A formula that stands inside a line of words. A `size` is that of the words, in pixels."""

    latex: str

    def _typeset(self, colour: str = LIGHT.ink) -> QSvgRenderer | None:
        """Typeset the formula in LaTeX's text style, whose small fractions fit into a line."""
        return typeset(rf"\textstyle {self.latex}", colour)

    @property
    def can_be_typeset(self) -> bool:
        """Whether the LaTeX is valid and allowed."""
        return self._typeset() is not None

    def _rect(self, size: float) -> QRectF:
        """Return where the formula lies, if its middle is at x = 0 and letters stand on y = 0."""
        renderer = self._typeset()
        if renderer is None:
            return QRectF()
        box = renderer.viewBoxF()
        zoom = size * min(_ZOOM, _TALLEST_INLINE / box.height())
        width, height = zoom * box.width(), zoom * box.height()
        return QRectF(-width / 2, zoom * box.top(), width, height)

    def width(self, size: float) -> float:
        """Return the width that the formula needs in its line, with its margins."""
        return self._rect(size).width() + 2 * _INLINE_MARGIN * size

    def paint(self, painter: QPainter, middle: float, size: float, colour: str) -> None:
        """Paint the formula around x = `middle`, with its letters standing on y = 0."""
        if renderer := self._typeset(colour):
            renderer.render(painter, self._rect(size).translated(middle, 0))


@dataclass(frozen=True)
class Formula(Spoken):
    """A mark that shows LaTeX at the place `at`, made smaller if it would not fit the plot.

    `anchor` is the spot of the formula that lies at `at`: (0, 0) is its top left, and (1, 1) its
    bottom right.

    Typesetting takes milliseconds, so keep numbers that change in `Text` beside it.
    """

    at: tuple[float, float]
    latex: str
    colour: str | None = None
    size: float = LARGE
    anchor: tuple[float, float] = (0.5, 0.5)

    def _typeset(self, context: PaintContext) -> QSvgRenderer | Text:
        """Typeset the formula. If that fails, return a `Text` mark that shows its LaTeX."""
        theme = context.theme
        colour = theme.readable(self.colour or theme.colours.ink)
        # In black-and-white print, `worded` calls a class such as "Blue" by a letter.
        renderer = typeset(theme.worded(self.latex), colour)
        return renderer or Text(self.at, self.latex, self.colour, self.size, anchor=self.anchor)

    def rect(self, context: PaintContext) -> QRectF | None:
        """Return the formula's rectangle in pixels, or None if its place is out of view."""
        shown = self._typeset(context)
        if isinstance(shown, Text):
            return shown.rect(context)
        natural = shown.viewBoxF().size()
        frame = context.frame
        zoom = min(
            _ZOOM * self.size * context.theme.scale,
            frame.width / natural.width(),
            frame.height / natural.height(),
        )
        size = QSizeF(natural.width() * zoom, natural.height() * zoom)
        return anchored(context, self.at, size, self.anchor)

    def spoken(self) -> list[str]:
        """Return the formula in words, to be read aloud."""
        return [spoken_formula(self.latex)]

    def paint(self, context: PaintContext) -> None:
        """Paint the formula, or its LaTeX as plain text if it cannot be typeset."""
        shown = self._typeset(context)
        if isinstance(shown, Text):
            shown.paint(context)
        elif rect := self.rect(context):
            shown.render(context.painter, rect)
