"""A lesson's picture of the code that classifies one new point.

The student sees that the whole rule is a few lines. They are read from the app's own source, and
run on the points of the Playground tab, so the slide cannot differ from the real code.
"""

import ast
import textwrap
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from knngui.model.knn.plain import classify
from knngui.scene.scene import Scene
from knngui.ui.panels.slides.vote import NEW_POINT
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks.context import PaintContext, Spoken
from knngui.ui.plot.page import WHOLE, Page

MONOSPACED = ["DejaVu Sans Mono", "Menlo", "Consolas", "Courier New"]
"""Fonts in which all letters are equally wide. Qt takes the first that the computer has."""
LARGEST = 32
"""The largest size of type."""
LEADING = 2.2
"""The distance from one line to the next, as a multiple of the size of type."""
_CODE_BASELINE = 0.6
_COMMENT_BASELINE = 0.85
"""How far down its row a line's letters stand. A comment is lower, near the code it explains."""
_SPACE_WIDTH = 0.5
"""The width of one space of indentation, as a multiple of the size of type."""


@cache
def source_lines() -> tuple[str, ...]:
    """Return the lines of `classify` that follow its docstring.

    The packaged app holds plain.py as text too, so this works there as well.
    """
    source = (files("knngui") / "model" / "knn" / "plain.py").read_text(encoding="utf-8")
    # `ast` reads Python source into a tree, whose nodes know their line numbers.
    functions = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    (function,) = (node for node in functions if node.name == classify.__name__)
    docstring = function.body[0]
    lines = source.splitlines()[docstring.end_lineno : function.end_lineno]
    return tuple(textwrap.dedent("\n".join(lines)).splitlines())


@dataclass(frozen=True)
class Code(Spoken):
    """A mark that shows lines of code in the largest type that fits, with comments in bold."""

    lines: tuple[str, ...]

    def spoken(self) -> list[str]:
        """Return the lines without their indentation, for a screen reader."""
        return [line.strip() for line in self.lines]

    def paint(self, context: PaintContext) -> None:
        """Paint the lines, in type small enough for both the height and the width."""
        theme = context.theme
        rect = context.frame.rect
        painter = context.painter
        font = theme.font(LARGEST)
        font.setFamilies(MONOSPACED)
        font.setStyleHint(QFont.StyleHint.Monospace)
        metrics = QFontMetricsF(font)
        widest = max(metrics.horizontalAdvance(line) for line in self.lines)  # In pixels.
        row_height = min(rect.height() / len(self.lines), LEADING * font.pixelSize())
        size_for_height = row_height / LEADING
        size_for_width = font.pixelSize() * rect.width() / widest
        size = min(size_for_height, size_for_width)
        painter.setPen(QColor(theme.colours.ink))
        for row, line in enumerate(self.lines):
            comment = line.lstrip().startswith("#")
            font.setBold(comment)
            font.setPixelSize(max(1, int(size)))
            painter.setFont(font)
            within_row = _COMMENT_BASELINE if comment else _CODE_BASELINE
            baseline = rect.top() + row_height * (row + within_row)
            spaces = len(line) - len(line.lstrip())
            indent = spaces * _SPACE_WIDTH * size
            painter.drawText(QPointF(rect.left() + indent, baseline), line.lstrip())


def draw(scene: Scene, page: Page) -> None:
    """Show the code, and publish its answer, so that a lesson's caption can quote it."""
    playground = scene.playground
    answer = "nothing"
    points = playground.points
    if len(points):
        # The probe is the new point, if the user has placed one.
        x = np.array(playground.probe or NEW_POINT)  # (2,)
        label = classify(x, points.xy, points.labels, playground.rule.k)
        answer = playground.classes[label].name
    page.publish("answer", answer)
    page.card("code_card", WHOLE).add(Code(source_lines()))
    page.caption("The rule for one new point x, from this program's file knn/plain.py.")


CONTENTS = Contents(plots={"code_card": "Code"}, published={"answer": "The code's answer"})
VIEW = View("slides.code", "The rule's own code", draw, CONTENTS)
