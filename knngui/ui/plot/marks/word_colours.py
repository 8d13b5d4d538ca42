"""Chooses the exact colour (the *shade*) of coloured words in a lesson's text.

The text can give words a named colour, so that they match the curve or the points that they name.
The *theme* holds the shade for each name. Its `paper` is the background, and its `ink` is for text.
"""

from functools import cache

from PySide6.QtGui import QColor

from knngui.scene.markup import CLASS_COLOURS
from knngui.ui.theme import Theme

LEAST_CONTRAST = 3.0
"""The least contrast of large text with its background, by WCAG, the web's accessibility rules."""


def word_colour(theme: Theme, name: str) -> str:
    """Return the shade for a colour's `name`, which is one of `COLOURS` in `scene/markup.py`.

    The shade is the one that plots use for that colour, or a similar one that is easier to read.
    """
    colours = theme.colours
    if theme.printed:  # In black and white, words can only be grey ("muted") or black.
        return colours.muted if name == "muted" else colours.ink
    if name in CLASS_COLOURS:
        return _readable(colours.classes[CLASS_COLOURS.index(name)], colours.paper, theme.dark)
    shade: str = getattr(colours, name)
    return shade


@cache
def _readable(shade: str, paper: str, dark: bool) -> str:
    """Darken a shade, or lighten it in a `dark` theme, 5% at a time until it can be read."""
    colour = QColor(shade)
    while _contrast(colour, QColor(paper)) < LEAST_CONTRAST:
        colour = colour.lighter(105) if dark else colour.darker(105)
    return colour.name()


def _contrast(one: QColor, other: QColor) -> float:
    """Return the contrast ratio of two colours, from 1 to 21, by the formula of WCAG."""
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: QColor) -> float:
    """Return how bright a colour looks, from 0 to 1.

    A screen's light grows about as the stored value to the power 2.2. The three weights say how
    strongly the eye responds to red, green and blue light.
    """
    red, green, blue = (part**2.2 for part in (colour.redF(), colour.greenF(), colour.blueF()))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
