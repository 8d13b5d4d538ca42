"""A step's title and caption as marks: objects that paint themselves, on screen or in a PDF.

A *step* is one screen of a lesson. Its *stage* is how far it has got: it is `asking` its question,
or it shows its caption. Unless the step is `plain`, signs in its words can ask for bold type,
colours and formulas. Those signs cannot load or link anything.

Sizes here are *at scale 1*: in pixels, before the theme enlarges them for the real window.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from knngui.scene.base import Box
from knngui.scene.lesson import chapters, position_in
from knngui.scene.markup import Line, Stretch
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

TITLE_SIZE = 27
TITLE_HEIGHT = 36
SIZES = (22, 20, 18, 16, 14)
"""The sizes of type that a caption may have, from the largest down."""
USUAL_LINES = 3
"""A caption takes smaller type to stay within this many lines, unless its author typed more."""
PADDING = 7
MOST_HEIGHT = 100
"""A caption's type gets smaller until its size times the number of lines is at most this."""
MOST_PARAGRAPHS = 8
"""Typed lines beyond this many are joined to the last one with dots, to leave the picture room."""
FORMULA_SHARE = 0.3
"""The share of the caption's width that a formula beside it takes."""
FORMULA_SIZE = 23


def place_in(lesson: Sequence[Step], index: int) -> str:
    """Return a step's place in words, such as "Step 7 of 30 · Choosing k"."""
    chapter = next(chapter.title for chapter in chapters(lesson) if index in chapter.steps)
    if has_right_to_left(chapter):
        chapter = isolated(chapter)  # Hebrew or Arabic must not reorder the words beside it.
    return position_in(lesson, index) + (f"  ·  {chapter}" if chapter else "")


@dataclass(frozen=True)
class Title:
    """A mark that paints a step's title on one line, in smaller type if it is too wide."""

    text: str

    def paint(self, context: PaintContext) -> None:
        theme = context.theme
        rect = context.frame.rect
        font = fitted(theme.font(TITLE_SIZE, bold=True), self.text, rect.width())
        write_line(context, rect, self.text, font, theme.colours.ink)


class Setting(NamedTuple):
    """The layout of a caption: its size at scale 1, each paragraph's lines, and their width."""

    size: float
    paragraphs: list[list[Line]]
    width: float

    @property
    def line_count(self) -> int:
        """The number of lines in all the paragraphs together."""
        return sum(len(lines) for lines in self.paragraphs)

    def height(self, theme: Theme) -> int:
        """Return the caption's height in pixels, which has room for at least two lines."""
        return theme.px(LEADING * self.size * max(2, self.line_count) + 2 * PADDING)


def _paragraphs(words: str, plain: bool) -> list[Line]:
    """Return the lines that the author typed, without the empty ones."""
    typed = [paragraph_of(line, plain) for line in words.splitlines() if line.strip()]
    paragraphs = typed[:MOST_PARAGRAPHS]
    for further in typed[MOST_PARAGRAPHS:]:
        paragraphs[-1] += (Stretch(" · "), *further)
    return paragraphs


@lru_cache(maxsize=16)
def _setting(
    words: str, plain: bool, bold: bool, beside_formula: bool, theme: Theme, width: int
) -> Setting:
    """Return the layout in the largest type that fits, or else in the smallest type.

    The result is cached, because the same caption is painted again and again.
    """
    words_share = 1 - FORMULA_SHARE if beside_formula else 1.0
    room = width * words_share - 2 * theme.px(INDENT)
    paragraphs = _paragraphs(words, plain)
    # Each attempt is a size, and the most lines allowed at it. First try the two largest sizes
    # with no typed line broken. Then try every size with the usual number of lines.
    attempts = [(size, len(paragraphs)) for size in SIZES[:2]]
    attempts += [(size, max(len(paragraphs), USUAL_LINES)) for size in SIZES]
    for size, most_lines in attempts:
        font = theme.font(size, bold)
        broken = [broken_into_lines(paragraph, font, room) for paragraph in paragraphs]
        tried = Setting(size, broken, room)
        if tried.line_count <= most_lines and size * tried.line_count <= MOST_HEIGHT:
            break
    return tried


def setting(stage: Stage, theme: Theme, width: int) -> Setting:
    """Return the layout of a stage's words. It does not depend on the figures in them."""
    beside_formula = bool(stage.step.formula) and not stage.asking
    bold = stage.asking  # A question is written in bold.
    return _setting(stage.words, stage.step.plain, bold, beside_formula, theme, width)


def caption_height(step: Step, theme: Theme, width: int) -> int:
    """Return the height of the step's tallest stage of words, so that the picture never moves."""
    return max(setting(stage, theme, width).height(theme) for stage in stages(step))


@dataclass(frozen=True)
class StepCaption:
    """A mark that paints a stage's question, or else its caption and its formula.

    `figures` gives the text of each computed number by its id. That text replaces `{id}`, in bold.
    """

    stage: Stage
    figures: Mapping[str, str]

    def paint(self, context: PaintContext) -> None:
        theme = context.theme
        rect = context.frame.rect
        step = self.stage.step
        asking = self.stage.asking
        context.painter.fillRect(rect, QColor(theme.colours.paper))
        chosen = setting(self.stage, theme, context.frame.width)
        font = theme.font(chosen.size, bold=asking)
        line_height = LEADING * chosen.size * theme.scale
        top = (rect.height() - line_height * chosen.line_count) / 2
        # The accent colour stands for k-NN in the pictures, so questions do not use it. Only a
        # plain step, from a file of format 1 or 2, keeps the coloured question that it had.
        colour = theme.colours.accent if asking and step.plain else theme.colours.ink
        for lines in chosen.paragraphs:
            corner = QPointF(theme.px(INDENT), top)
            mark = ParagraphLines(
                lines, self.figures, font, colour, corner, chosen.width, line_height
            )
            mark.paint(context)
            top += line_height * len(lines)
        if step.formula and not asking:
            room = round(FORMULA_SHARE * rect.width()) - theme.px(INDENT)
            left = context.frame.width - room - theme.px(INDENT)
            # A frame is a rectangle with coordinates of its own. Here (0, 0) is its centre.
            box = Box(left=-1, right=1, bottom=-1, top=1)
            beside = Frame(box, left=left, top=0, width=room, height=context.frame.height)
            Formula((0, 0), step.formula, size=FORMULA_SIZE).paint(replace(context, frame=beside))
