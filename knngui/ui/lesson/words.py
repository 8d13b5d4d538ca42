"""A step's title and caption as marks. They are plain text, which can load and link nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QTextLine

from knngui.scene.base import Box
from knngui.scene.lesson import chapters
from knngui.scene.scene import Step
from knngui.ui.canvas.headline import INDENT
from knngui.ui.lesson.paragraphs import broken_into_lines, has_right_to_left, isolated, laid_out
from knngui.ui.lesson.stage import Stage, stages
from knngui.ui.panels.unknown_names import FIGURE
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks import Formula
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.words import fitted, write_line
from knngui.ui.theme import Theme
from knngui.ui.theme.numbers import unbroken

TITLE_SIZE, TITLE_HEIGHT = 27, 36
SIZES, USUAL_LINES, LEADING, PADDING = (22, 20, 18, 16, 14), 3, 1.28, 7
"""A caption takes a size down to keep its own lines whole, and more to stay within the usual."""
MOST_HEIGHT = 100
"""A caption of many lines takes a size down until its size times its lines is at most this."""
MOST_PARAGRAPHS = 8
"""Any further lines of a caption follow on the last, parted by dots, to leave the picture room."""
FORMULA_SHARE = 0.3


def filled_in(text: str, figures: Mapping[str, str]) -> str:
    """`text` with each `{name}` replaced by that figure; other braces stay as they are."""
    return FIGURE.sub(lambda match: figures.get(match[1], match[0]), text)


def place_in(lesson: Sequence[Step], index: int) -> str:
    """Such as "Step 7 of 30  ·  Choosing k"."""
    chapter = next(each.title for each in chapters(lesson) if index in each.steps)
    if has_right_to_left(chapter):
        chapter = isolated(chapter)
    return f"Step {index + 1} of {len(lesson)}" + (f"  ·  {chapter}" if chapter else "")


@dataclass(frozen=True)
class Title:
    """One line of large type."""

    text: str

    def paint(self, context: PaintContext) -> None:
        theme, rect = context.theme, context.frame.rect
        font = fitted(theme.font(TITLE_SIZE, bold=True), self.text, rect.width())
        write_line(context, rect, self.text, font, theme.colours.ink)


class Setting(NamedTuple):
    """How a caption is set: its size at scale 1, each paragraph's lines, and their width."""

    size: float
    paragraphs: list[list[str]]
    width: float

    @property
    def line_count(self) -> int:
        return sum(len(lines) for lines in self.paragraphs)

    def height(self, theme: Theme) -> int:
        return theme.px(LEADING * self.size * max(2, self.line_count) + 2 * PADDING)


def _paragraphs(words: str) -> list[str]:
    """The lines that the author typed, without the empty ones."""
    typed = [line for line in unbroken(words).splitlines() if line.strip()]
    if len(typed) <= MOST_PARAGRAPHS:
        return typed
    last = MOST_PARAGRAPHS - 1
    return [*typed[:last], " · ".join(typed[last:])]


@lru_cache(maxsize=16)
def _setting(words: str, bold: bool, beside_formula: bool, theme: Theme, width: int) -> Setting:
    room = width * (1 - FORMULA_SHARE * beside_formula) - 2 * theme.px(INDENT)
    paragraphs = _paragraphs(words)
    own, usual = len(paragraphs), max(len(paragraphs), USUAL_LINES)
    for size, most in (*product(SIZES[:2], [own]), *product(SIZES, [usual])):
        font = theme.font(size, bold)
        tried = Setting(size, [broken_into_lines(each, font, room) for each in paragraphs], room)
        if tried.line_count <= most and size * tried.line_count <= MOST_HEIGHT:
            break
    return tried


def setting(stage: Stage, theme: Theme, width: int) -> Setting:
    """The lines of a stage's words, which depend on none of its figures."""
    beside_formula = bool(stage.step.formula) and not stage.asking
    return _setting(stage.words, stage.asking, beside_formula, theme, width)


def caption_height(step: Step, theme: Theme, width: int) -> int:
    """Room for the question and for the answer, so that the picture stays still between them."""
    return max(setting(stage, theme, width).height(theme) for stage in stages(step))


@dataclass(frozen=True)
class StepCaption:
    """The question, or else the text with its figures in bold and the formula beside it."""

    stage: Stage
    figures: Mapping[str, str]

    def paint(self, context: PaintContext) -> None:
        theme, rect, (step, asking) = context.theme, context.frame.rect, self.stage
        context.painter.fillRect(rect, QColor(theme.colours.paper))
        chosen = setting(self.stage, theme, context.frame.width)
        font, pitch = theme.font(chosen.size, asking), LEADING * chosen.size * theme.scale
        baseline = (rect.height() - pitch * chosen.line_count) / 2 + 0.77 * pitch
        context.painter.setPen(QColor(theme.colours.accent if asking else theme.colours.ink))
        for lines in chosen.paragraphs:
            layout = laid_out(lines, self.figures, font, chosen.width, context.painter.device())
            for row in range(layout.lineCount()):
                _paint_line(context, layout.lineAt(row), baseline, chosen.width)
                baseline += pitch
        if step.formula and not asking:
            room = round(FORMULA_SHARE * rect.width()) - theme.px(INDENT)
            left = context.frame.width - room - theme.px(INDENT)
            beside = Frame(Box(-1, 1, -1, 1), left, 0, room, context.frame.height)
            Formula((0, 0), step.formula, size=23).paint(replace(context, frame=beside))


def _paint_line(context: PaintContext, line: QTextLine, baseline: float, width: float) -> None:
    painter = context.painter
    painter.save()
    painter.translate(context.theme.px(INDENT), baseline)
    if line.width() > width:  # Long figures narrow their own line.
        painter.scale(width / line.width(), 1)
    line.draw(painter, QPointF(0, -line.ascent()))
    painter.restore()
