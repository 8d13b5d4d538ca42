"""The marks: the things that can be put on a plot, such as curves, dots and text.

Each mark is a value that never changes, with a method `paint` that draws it.
"""

from knngui.ui.plot.marks.context import Mark
from knngui.ui.plot.marks.dots import Dots
from knngui.ui.plot.marks.formula import Formula
from knngui.ui.plot.marks.lines import Band, Bars, Curve, InfiniteLine, Segments, Series, Shape
from knngui.ui.plot.marks.pixels import Areas, Boundary, Hatch, Shading
from knngui.ui.plot.marks.table import CardTable, Key
from knngui.ui.plot.marks.words import Hint, Text

__all__ = [
    "Areas",
    "Band",
    "Bars",
    "Boundary",
    "CardTable",
    "Curve",
    "Dots",
    "Formula",
    "Hatch",
    "Hint",
    "InfiniteLine",
    "Key",
    "Mark",
    "Segments",
    "Series",
    "Shading",
    "Shape",
    "Text",
]
