"""A step's title and caption as marks. They are plain text, which can load and link nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFontMetricsF

from knngui.scene.base import Box
from knngui.scene.lesson import chapters
from knngui.scene.scene import Step
from knngui.ui.canvas.headline import INDENT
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
FORMULA_SHARE = 0.3
_ANY_FIGURE = "00000"
"""What a figure counts as when lines are broken, so that no change of it moves a word down."""


def filled_in(text: str, figures: Mapping[str, str]) -> str:
    """`text` with each `{name}` replaced by that figure; other braces stay as they are."""
    return FIGURE.sub(lambda match: figures.get(match[1], match[0]), text)


def place_in(lesson: Sequence[Step], index: int) -> str:
    """Such as "Step 7 of 30  ·  Choosing k"."""
    chapter = next(each.title for each in chapters(lesson) if index in each.steps)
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
    """How a caption is set: its size at scale 1, its lines, and the pixels that they may take."""

    size: float
    lines: list[str]
    width: float

    def height(self, theme: Theme) -> int:
        return theme.px(LEADING * self.size * max(2, len(self.lines)) + 2 * PADDING)


@lru_cache(maxsize=16)
def _setting(words: str, bold: bool, beside_formula: bool, theme: Theme, width: int) -> Setting:
    room = width * (1 - FORMULA_SHARE * beside_formula) - 2 * theme.px(INDENT)
    paragraphs = unbroken(words).split("\n", USUAL_LINES - 1)
    for size, most in (*product(SIZES[:2], [len(paragraphs)]), *product(SIZES, [USUAL_LINES])):
        metrics = QFontMetricsF(theme.font(size, bold))
        lines = [line for each in paragraphs for line in _broken(each, metrics, room)]
        if len(lines) <= most:
            break
    return Setting(size, lines, room)


def _broken(paragraph: str, metrics: QFontMetricsF, width: float) -> list[str]:
    lines: list[str] = []
    for word in paragraph.replace("\n", " ").split(" "):
        longer = " ".join([*lines[-1:], word])
        if lines and metrics.horizontalAdvance(FIGURE.sub(_ANY_FIGURE, longer)) <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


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
        size, lines, width = setting(self.stage, theme, context.frame.width)
        pitch = LEADING * size * theme.scale
        top = (rect.height() - pitch * len(lines)) / 2
        for row, line in enumerate(lines):
            start = QPointF(theme.px(INDENT), top + pitch * (row + 0.77))
            self._paint_line(context, start, line, size, width)
        if step.formula and not asking:
            room = round(FORMULA_SHARE * rect.width()) - theme.px(INDENT)
            left = context.frame.width - room - theme.px(INDENT)
            beside = Frame(Box(-1, 1, -1, 1), left, 0, room, context.frame.height)
            Formula((0, 0), step.formula, size=23).paint(replace(context, frame=beside))

    def _paint_line(
        self, context: PaintContext, start: QPointF, line: str, size: float, width: float
    ) -> None:
        painter, theme, asking = context.painter, context.theme, self.stage.asking
        runs = [
            (self.figures.get(part, f"{{{part}}}"), theme.font(size, bold=True))
            if place % 2
            else (part, theme.font(size, bold=asking))
            for place, part in enumerate(FIGURE.split(line))
        ]
        advances = [QFontMetricsF(font).horizontalAdvance(text) for text, font in runs]
        painter.save()
        painter.translate(start)
        if sum(advances) > width:  # Long figures narrow their own line.
            painter.scale(width / sum(advances), 1)
        painter.setPen(QColor(theme.colours.accent if asking else theme.colours.ink))
        for (text, font), advance in zip(runs, advances, strict=True):
            painter.setFont(font)
            painter.drawText(QPointF(), text)
            painter.translate(advance, 0)
        painter.restore()
