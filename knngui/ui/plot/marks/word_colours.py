"""The shades in which words name marks."""

from functools import cache

from PySide6.QtGui import QColor

from knngui.scene.markup import CLASS_COLOURS
from knngui.ui.theme import Theme

LEAST_CONTRAST = 3.0
"""The ratio that WCAG asks between large type and its background."""


def word_colour(theme: Theme, name: str) -> str:
    """The shade for one of the markup's `COLOURS`: that of the marks, or a readable one like it."""
    colours = theme.colours
    if theme.printed:
        return colours.muted if name == "muted" else colours.ink
    if name in CLASS_COLOURS:
        return _readable(colours.classes[CLASS_COLOURS.index(name)], colours.paper, theme.dark)
    shade: str = getattr(colours, name)
    return shade


@cache
def _readable(shade: str, paper: str, dark: bool) -> str:
    colour = QColor(shade)
    while _contrast(colour, QColor(paper)) < LEAST_CONTRAST:
        colour = colour.lighter(105) if dark else colour.darker(105)
    return colour.name()


def _contrast(one: QColor, other: QColor) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: QColor) -> float:
    """The brightness of a colour to the eye, from 0 to 1, with sRGB's gamma taken as 2.2."""
    red, green, blue = (part**2.2 for part in (colour.redF(), colour.greenF(), colour.blueF()))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
