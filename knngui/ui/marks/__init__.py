"""The things that a view can put on a plot. Each is a frozen value that can paint itself."""

from knngui.ui.marks.dots import Dots
from knngui.ui.marks.easel import Mark
from knngui.ui.marks.formula import Formula
from knngui.ui.marks.lines import Band, Bars, Curve, Rule, Segments, Shape
from knngui.ui.marks.pixels import Areas, Boundary, Hatch, Wash
from knngui.ui.marks.table import Key, Table
from knngui.ui.marks.words import Hint, Text

__all__ = [
    "Areas",
    "Band",
    "Bars",
    "Boundary",
    "Curve",
    "Dots",
    "Formula",
    "Hatch",
    "Hint",
    "Key",
    "Mark",
    "Rule",
    "Segments",
    "Shape",
    "Table",
    "Text",
    "Wash",
]
