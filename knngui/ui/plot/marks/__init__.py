"""The things that a view can put on a plot. Each is a frozen value that can paint itself."""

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
