"""The app's own voting loop, read from its source."""

import ast
import textwrap
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from knngui.scene.scene import Scene
from knngui.ui.panels.view import Contents, View
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.page import WHOLE, Page

MONOSPACED = ["DejaVu Sans Mono", "Menlo", "Consolas", "Courier New"]
LARGEST, LEADING, COMMENT_SIZE = 34, 1.5, 1.15


@cache
def voting_loop() -> tuple[str, ...]:
    """The lines of the one `while` in plain.py. The packaged app holds that file as text too."""
    source = (files("knngui") / "model" / "knn" / "plain.py").read_text(encoding="utf-8")
    (loop,) = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.While))
    lines = source.splitlines()[loop.lineno - 1 : loop.end_lineno]
    return tuple(textwrap.dedent("\n".join(lines)).splitlines())


@dataclass(frozen=True)
class Code:
    """Lines in the largest type that fits, with those that are comments standing out."""

    lines: tuple[str, ...]

    def paint(self, context: PaintContext) -> None:
        theme, rect, painter = context.theme, context.frame.rect, context.painter
        font = theme.font(LARGEST)
        font.setFamilies(MONOSPACED)
        font.setStyleHint(QFont.StyleHint.Monospace)
        widest = max(map(QFontMetricsF(font).horizontalAdvance, self.lines))
        pitch = min(rect.height() / len(self.lines), LEADING * font.pixelSize())
        size = min(pitch / LEADING, font.pixelSize() * rect.width() / widest)
        for row, line in enumerate(self.lines):
            comment = line.lstrip().startswith("#")
            font.setBold(comment)
            font.setPixelSize(max(1, int(size * (COMMENT_SIZE if comment else 1))))
            painter.setFont(font)
            painter.setPen(QColor(theme.colours.accent if comment else theme.colours.ink))
            # A comment keeps close to the line that it explains.
            baseline = rect.top() + pitch * (row + (0.85 if comment else 0.6))
            indent = (len(line) - len(line.lstrip())) * 0.5 * size
            painter.drawText(QPointF(rect.left() + indent, baseline), line.lstrip())


def draw(scene: Scene, page: Page) -> None:
    page.card("code_card", WHOLE).add(Code(voting_loop()))
    page.headline("source", "From this program's source", "knn/plain.py")
    page.caption("The app's own voting loop, which works on many queries at once.")


CONTENTS = Contents(plots={"code_card": "Code"}, headlines={"source": "Name of the file"})
VIEW = View("slides.code", "The rule's own code", draw, CONTENTS)
