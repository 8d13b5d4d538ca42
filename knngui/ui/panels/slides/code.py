"""A lesson's picture of the code that classifies one new point.

The student sees that the whole rule is a few lines. They are read from the app's own source, and
run on the playground's points, so the slide cannot differ from the real code.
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
LARGEST = 32
"""The largest size of type."""
LEADING = 2.2
"""The distance from one line to the next, as a multiple of the size of type."""


@cache
def source_lines() -> tuple[str, ...]:
    """Return the lines of `classify` that follow its docstring.

    The packaged app holds plain.py as text too, so this works there as well.
    """
    source = (files("knngui") / "model" / "knn" / "plain.py").read_text(encoding="utf-8")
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
        return [line.strip() for line in self.lines]

    def paint(self, context: PaintContext) -> None:
        theme = context.theme
        rect = context.frame.rect
        painter = context.painter
        font = theme.font(LARGEST)
        font.setFamilies(MONOSPACED)
        font.setStyleHint(QFont.StyleHint.Monospace)
        widest = max(map(QFontMetricsF(font).horizontalAdvance, self.lines))
        pitch = min(rect.height() / len(self.lines), LEADING * font.pixelSize())
        size = min(pitch / LEADING, font.pixelSize() * rect.width() / widest)
        painter.setPen(QColor(theme.colours.ink))
        for row, line in enumerate(self.lines):
            comment = line.lstrip().startswith("#")
            font.setBold(comment)
            font.setPixelSize(max(1, int(size)))
            painter.setFont(font)
            # A comment keeps close to the line that it explains.
            baseline = rect.top() + pitch * (row + (0.85 if comment else 0.6))
            indent = (len(line) - len(line.lstrip())) * 0.5 * size
            painter.drawText(QPointF(rect.left() + indent, baseline), line.lstrip())


def draw(scene: Scene, page: Page) -> None:
    """Show the code, and publish its answer for the new point."""
    playground = scene.playground
    answer = "nothing"
    points = playground.points
    if len(points):
        x = np.array(playground.probe or NEW_POINT)
        label = classify(x, points.xy, points.labels, playground.rule.k)
        answer = playground.classes[label].name
    page.publish("answer", answer)
    page.card("code_card", WHOLE).add(Code(source_lines()))
    page.caption("The rule for one new point x, from this program's file knn/plain.py.")


CONTENTS = Contents(plots={"code_card": "Code"}, published={"answer": "The code's answer"})
VIEW = View("slides.code", "The rule's own code", draw, CONTENTS)
