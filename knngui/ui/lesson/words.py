"""A step's title and caption as marks. Their markup can load and link nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from knngui.scene.base import Box
from knngui.scene.lesson import chapters, position_in
from knngui.scene.markup import Line, Stretch, runs_in, text_of
from knngui.scene.scene import Step
from knngui.ui.canvas.headline import INDENT
from knngui.ui.lesson.stage import Stage, stages
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks import Formula
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.paragraphs import (
    LEADING,
    ParagraphLines,
    broken_into_lines,
    has_right_to_left,
    isolated,
    paragraph_of,
)
from knngui.ui.plot.marks.words import fitted, write_line
from knngui.ui.theme import Theme

TITLE_SIZE, TITLE_HEIGHT = 27, 36
SIZES, USUAL_LINES, PADDING = (22, 20, 18, 16, 14), 3, 7
"""A caption takes a size down to keep its own lines whole, and more to stay within the usual."""
MOST_HEIGHT = 100
"""A caption of many lines takes a size down until its size times its lines is at most this."""
MOST_PARAGRAPHS = 8
"""Any further lines of a caption follow on the last, parted by dots, to leave the picture room."""
FORMULA_SHARE = 0.3


def filled_in(text: str, figures: Mapping[str, str], plain: bool = False) -> str:
    """`text` without its markup, and with each `{name}` replaced by that figure."""
    return text_of(runs_in(text, plain), figures)


def place_in(lesson: Sequence[Step], index: int) -> str:
    """Such as "Step 7 of 30  ·  Choosing k"."""
    chapter = next(each.title for each in chapters(lesson) if index in each.steps)
    if has_right_to_left(chapter):
        chapter = isolated(chapter)
    return position_in(lesson, index) + (f"  ·  {chapter}" if chapter else "")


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
    paragraphs: list[list[Line]]
    width: float

    @property
    def line_count(self) -> int:
        return sum(len(lines) for lines in self.paragraphs)

    def height(self, theme: Theme) -> int:
        return theme.px(LEADING * self.size * max(2, self.line_count) + 2 * PADDING)


def _paragraphs(words: str, plain: bool) -> list[Line]:
    """The lines that the author typed, without the empty ones."""
    typed = [paragraph_of(line, plain) for line in words.splitlines() if line.strip()]
    paragraphs = typed[:MOST_PARAGRAPHS]
    for further in typed[MOST_PARAGRAPHS:]:
        paragraphs[-1] += (Stretch(" · "), *further)
    return paragraphs


@lru_cache(maxsize=16)
def _setting(
    words: str, plain: bool, bold: bool, beside_formula: bool, theme: Theme, width: int
) -> Setting:
    room = width * (1 - FORMULA_SHARE * beside_formula) - 2 * theme.px(INDENT)
    paragraphs = _paragraphs(words, plain)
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
    return _setting(stage.words, stage.step.plain, stage.asking, beside_formula, theme, width)


def caption_height(step: Step, theme: Theme, width: int) -> int:
    """Room for the question and for the answer, so that the picture stays still between them."""
    return max(setting(stage, theme, width).height(theme) for stage in stages(step))


@dataclass(frozen=True)
class StepCaption:
    """The question, or else the text with its figures in bold and the formula beside it."""

    stage: Stage
    figures: Mapping[str, str]

    def paint(self, context: PaintContext) -> None:
        theme, rect = context.theme, context.frame.rect
        step, asking = self.stage.step, self.stage.asking
        context.painter.fillRect(rect, QColor(theme.colours.paper))
        chosen = setting(self.stage, theme, context.frame.width)
        font, pitch = theme.font(chosen.size, asking), LEADING * chosen.size * theme.scale
        top = (rect.height() - pitch * chosen.line_count) / 2
        # Purple is for k-NN's marks, but a question from a file of format 1 or 2 keeps its look.
        colour = theme.colours.accent if asking and step.plain else theme.colours.ink
        for lines in chosen.paragraphs:
            corner = QPointF(theme.px(INDENT), top)
            ParagraphLines(lines, self.figures, font, colour, corner, chosen.width, pitch).paint(
                context
            )
            top += pitch * len(lines)
        if step.formula and not asking:
            room = round(FORMULA_SHARE * rect.width()) - theme.px(INDENT)
            left = context.frame.width - room - theme.px(INDENT)
            beside = Frame(Box(-1, 1, -1, 1), left, 0, room, context.frame.height)
            Formula((0, 0), step.formula, size=23).paint(replace(context, frame=beside))
