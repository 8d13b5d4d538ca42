"""Chooses the shade for coloured words, which match the colour of the marks that they name."""

from functools import cache

from PySide6.QtGui import QColor

from knngui.scene.markup import CLASS_COLOURS
from knngui.ui.theme import Theme

LEAST_CONTRAST = 3.0
"""The ratio that WCAG, the web's accessibility standard, asks for large type."""


def word_colour(theme: Theme, name: str) -> str:
    """Return the shade for a colour's `name`, which is one of the markup's `COLOURS`.

    It is the shade of the marks of that colour, or a similar one that is easier to read.
    """
    colours = theme.colours
    if theme.printed:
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
    """Return a colour's brightness to the eye, from 0 to 1, with sRGB's gamma taken as 2.2."""
    red, green, blue = (part**2.2 for part in (colour.redF(), colour.greenF(), colour.blueF()))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
