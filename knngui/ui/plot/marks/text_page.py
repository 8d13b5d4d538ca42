"""The blocks of a text step, in the largest type at which they fit their card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF

from knngui.scene.base import Box
from knngui.scene.blocks import Block, blocks_in
from knngui.scene.markup import Line, Stretch
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks.context import Mark, PaintContext, paint_marks
from knngui.ui.plot.marks.formula import Formula, natural_size
from knngui.ui.plot.marks.paragraphs import (
    LEADING,
    ParagraphLines,
    broken_into_lines,
    natural_width,
    paragraph_of,
    starts_at_the_right,
)
from knngui.ui.plot.marks.words import narrowed
from knngui.ui.theme import Theme

SIZES = (40, 37, 34, 32, 30, 28, 26, 24, 22, 20, 18, 16, 14, 12)
LEAST_FOR_WHOLE_LINES = 28
"""Type shrinks to this size to keep each typed line whole. Smaller type only serves to fit."""
HEADING, TITLE, FORMULA = 1.45, 2.0, 1.3
"""The sizes of a heading, a title and a large formula, as multiples of the words' size."""
GAPS = (1.3, 1.1, 0.9, 0.7, 0.5)
"""The room between blocks, in the same unit. The widest that fits is taken."""
BULLET, COLUMN_GAP, AROUND_FORMULA = 1.4, 1.0, 0.5


@dataclass(frozen=True)
class TextPage:
    """The Markdown of a text step, which fills a card."""

    text: str
    heading_size: float = HEADING

    def paint(self, context: PaintContext) -> None:
        rect = context.frame.rect
        column = _fitted(self, context.theme, rect.width(), rect.height())
        zoom = rect.height() / max(rect.height(), column.height)
        context.painter.translate(rect.left(), rect.center().y() - zoom * column.height / 2)
        context.painter.scale(zoom, zoom)
        paint_marks(context, column.marks)


class _Sizes(NamedTuple):
    """The size of the words at scale 1; and that of headings and gaps, as multiples of it."""

    words: float
    heading: float
    gap: float


@lru_cache(maxsize=8)
def _fitted(page: TextPage, theme: Theme, width: float, height: float) -> "_Column":
    blocks = blocks_in(page.text)
    whole_lines = [(size, False) for size in SIZES if size >= LEAST_FOR_WHOLE_LINES]
    wrapped_lines = [(size, True) for size in SIZES if size <= LEAST_FOR_WHOLE_LINES]
    for size, may_wrap in whole_lines + wrapped_lines:
        column = _Column(blocks, theme, _Sizes(size, page.heading_size, GAPS[-1]), width)
        if column.height <= height and (may_wrap or not column.wraps):
            break
    for gap in GAPS[:-1]:
        airy = _Column(blocks, theme, _Sizes(size, page.heading_size, gap), width)
        if airy.height <= height:
            return airy
    return column


@dataclass(frozen=True)
class _Rule:
    """A line between two rows of a table."""

    line: QLineF

    def paint(self, context: PaintContext) -> None:
        context.painter.setPen(context.pen(context.theme.colours.edge, 1))
        context.painter.drawLine(self.line)


@dataclass(frozen=True)
class _LargeFormula:
    """A formula in the middle of a frame of its own."""

    formula: Formula
    frame: Frame

    def paint(self, context: PaintContext) -> None:
        self.formula.paint(replace(context, frame=self.frame))


class _Column:
    """Blocks set one under another, as marks in pixels from the top left."""

    def __init__(self, blocks: Sequence[Block], theme: Theme, sizes: _Sizes, width: float) -> None:
        self._theme, self._sizes, self._width = theme, sizes, width
        self._unit = sizes.words * theme.scale
        self.marks: list[Mark] = []
        self.height = 0.0
        self.wraps = False
        """Whether a line had to be broken. A heading may be broken once."""
        for in_table, group in groupby(blocks, key=lambda block: block.in_table):
            if in_table:
                self._add_table(list(group))
            else:
                for block in group:
                    self._add(block)

    def _leave_gap(self) -> None:
        if self.marks:
            self.height += self._sizes.gap * self._unit

    def _add(self, block: Block) -> None:
        self._leave_gap()
        (typed,) = block.cells
        if block.kind == "formula":
            self._add_formula(typed)
        elif block.kind == "item":
            self._add_item(block.bullet, paragraph_of(typed))
        else:
            heading = block.kind == "heading"
            zoom = self._sizes.heading if heading else 1
            self.height += self._write(paragraph_of(typed), 0, self._width, heading, zoom)

    def _add_formula(self, latex: str) -> None:
        natural = natural_size(latex, FORMULA * self._unit)
        if natural is None:
            self.height += self._write((Stretch(f"$${latex}$$"),), 0, self._width)
            return
        narrowing = min(1, self._width / natural.width())
        height = round(narrowing * natural.height() + AROUND_FORMULA * self._unit)
        frame = Frame(Box(-1, 1, -1, 1), 0, round(self.height), round(self._width), height)
        self.marks.append(
            _LargeFormula(Formula((0, 0), latex, size=FORMULA * self._sizes.words), frame)
        )
        self.height += height

    def _add_item(self, bullet: str, words: Line) -> None:
        indent = BULLET * self._unit * max(1, len(bullet) / 2)
        if starts_at_the_right(words):
            bullet, bullet_left, left = f"\N{RIGHT-TO-LEFT MARK}{bullet}", self._width - indent, 0.0
        else:
            bullet_left, left = 0.0, indent
        self._write((Stretch(bullet, colour="muted"),), bullet_left, indent)
        self.height += self._write(words, left, self._width - indent)

    def _add_table(self, rows: Sequence[Block]) -> None:
        cells = [[paragraph_of(cell) for cell in row.cells] for row in rows]
        columns = list(zip_longest(*cells, fillvalue=()))
        headers = [row.kind == "header" for row in rows]
        widths = [self._widest(column, headers) for column in columns]
        gap = min(COLUMN_GAP * self._unit, self._width / len(columns) / 2)
        widths = narrowed(widths, self._width - gap * (len(columns) - 1))
        gap = (self._width - sum(widths)) / max(1, len(columns) - 1)
        gap = min(gap, 3 * COLUMN_GAP * self._unit)
        whole = sum(widths) + gap * (len(columns) - 1)
        margin = (self._width - whole) / 2
        for number, (row, header) in enumerate(zip(cells, headers, strict=True)):
            self._leave_gap()
            if number:
                y = self.height - self._sizes.gap * self._unit / 2
                self.marks.append(_Rule(QLineF(margin, y, margin + whole, y)))
            left, tallest = margin, 0.0
            for cell, width in zip(row, widths, strict=False):
                tallest = max(tallest, self._write(cell, left, width, header))
                left += width + gap
            self.height += tallest

    def _widest(self, cells: Sequence[Line], bold: Sequence[bool]) -> float:
        """The width that a table's column needs, with a pixel to spare against rounding."""
        fonts = [self._theme.font(self._sizes.words, each) for each in bold]
        return 1 + max(map(natural_width, cells, fonts))

    def _write(
        self, words: Line, left: float, width: float, bold: bool = False, zoom: float = 1
    ) -> float:
        """Add a paragraph at the present height, and return how tall it is."""
        font, pitch = self._theme.font(zoom * self._sizes.words, bold), LEADING * zoom * self._unit
        lines = broken_into_lines(words, font, width)
        self.wraps |= len(lines) > (1 if zoom == 1 else 2)
        corner, ink = QPointF(left, self.height), self._theme.colours.ink
        self.marks.append(ParagraphLines(lines, {}, font, ink, corner, width, pitch))
        return pitch * len(lines)
