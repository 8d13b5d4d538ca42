"""Lays out a lesson step (one slide) that has only text, in the largest letters at which it fits.

The text is Markdown, which `scene/blocks.py` reads into *blocks*: headings, paragraphs, list items,
formulas and the rows of tables. Each block becomes some *marks*, which are objects that can `paint`
themselves. A `Line` is a tuple of `Stretch` values, each some text in one style.

*Type* means printed letters. A size *at scale 1* is in pixels, before the theme enlarges it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF

from knngui.scene.base import Box
from knngui.scene.blocks import Block, blocks_in
from knngui.scene.markup import Line, Stretch
from knngui.text.speech import rows_in_words
from knngui.ui.plot.frame import Frame
from knngui.ui.plot.marks.context import Mark, PaintContext, Spoken, paint_marks
from knngui.ui.plot.marks.formula import Formula, natural_size, spoken_formula
from knngui.ui.plot.marks.paragraphs import (
    LEADING,
    ParagraphLines,
    broken_into_lines,
    filled_in,
    natural_width,
    paragraph_of,
    starts_at_the_right,
)
from knngui.ui.plot.marks.words import narrowed
from knngui.ui.theme import Theme

SIZES = (40, 37, 34, 32, 30, 28, 26, 24, 22, 20, 18, 16, 14, 12)
"""The sizes to try for the words, in pixels at scale 1."""
LEAST_FOR_WHOLE_LINES = 28
"""The smallest size that is used to keep each of the author's lines unbroken. If that is not
enough, lines are broken, and a smaller size is used only if the text is too tall."""

# All of the following are multiples of the words' size.
HEADING = 1.45
TITLE = 2.0
"""The size of a heading on a step that has a picture beside its text."""
FORMULA = 1.3
GAPS = (1.3, 1.1, 0.9, 0.7, 0.5)
"""The room between blocks. The widest that fits is taken."""
BULLET = 1.4
"""The indent of a list's item."""
COLUMN_GAP = 1.0
"""The usual room between a table's columns."""
AROUND_FORMULA = 0.5
"""The room above and below a large formula, together."""


@dataclass(frozen=True)
class TextPage(Spoken):
    """A mark that fills its plot with Markdown text."""

    text: str
    heading_size: float = HEADING

    def spoken(self) -> list[str]:
        """Return the text as lines to be read aloud. A table's cells are said with their titles."""
        lines = []
        header: list[str] = []
        for block in blocks_in(self.text):
            if block.kind == "formula":
                lines.append(spoken_formula(block.cells[0]))
                continue
            cells = [filled_in(cell, figures={}) for cell in block.cells]
            if block.kind == "row":  # A table's row. The row with its titles is a "header".
                lines += rows_in_words(header, [cells])
            else:
                header = cells if block.kind == "header" else []
                lines.append(", ".join(cell for cell in cells if cell))
        return lines

    def paint(self, context: PaintContext) -> None:
        """Paint the text in the plot's rectangle, with equal room above and below it."""
        rect = context.frame.rect
        column = _fitted(self, context.theme, rect.width(), rect.height())
        # Text that is too tall even in the smallest type is scaled down as a whole.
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
    """Lay out the text in the largest type that fits, and then with the widest gaps that fit."""
    blocks = blocks_in(page.text)
    whole_lines = [(size, False) for size in SIZES if size >= LEAST_FOR_WHOLE_LINES]
    wrapped_lines = [(size, True) for size in SIZES if size <= LEAST_FOR_WHOLE_LINES]
    # Each size is tried with the narrowest gap. If none fits, the loop ends on the smallest size.
    for size, may_wrap in whole_lines + wrapped_lines:
        column = _Column(blocks, theme, _Sizes(size, page.heading_size, GAPS[-1]), width)
        if column.height <= height and (may_wrap or not column.wraps):
            break
    for gap in GAPS[:-1]:
        with_wider_gaps = _Column(blocks, theme, _Sizes(size, page.heading_size, gap), width)
        if with_wider_gaps.height <= height:
            return with_wider_gaps
    return column


@dataclass(frozen=True)
class _Rule:
    """A line between two rows of a table."""

    line: QLineF

    def paint(self, context: PaintContext) -> None:
        context.painter.setPen(context.pen(context.theme.colours.edge, width=1))
        context.painter.drawLine(self.line)


@dataclass(frozen=True)
class _LargeFormula:
    """A formula in the middle of a frame of its own."""

    formula: Formula
    frame: Frame

    def paint(self, context: PaintContext) -> None:
        self.formula.paint(replace(context, frame=self.frame))


class _Column:
    """A layout of blocks one under another, as `marks` in pixels from the top left."""

    def __init__(self, blocks: Sequence[Block], theme: Theme, sizes: _Sizes, width: float) -> None:
        self._theme = theme
        self._sizes = sizes
        self._width = width
        self._unit = sizes.words * theme.scale
        """The size of the words, in pixels."""
        self.marks: list[Mark] = []
        self.height = 0.0
        self.wraps = False
        """Whether a line had to be broken. A heading on two lines does not count."""
        # `groupby` gathers neighbouring rows, so that each table is laid out as a whole.
        for in_table, group in groupby(blocks, key=lambda block: block.in_table):
            if in_table:
                self._add_table(list(group))
            else:
                for block in group:
                    self._add(block)

    def _leave_gap(self) -> None:
        """Move down by the room between two blocks, unless the column is still empty."""
        if self.marks:
            self.height += self._sizes.gap * self._unit

    def _add(self, block: Block) -> None:
        """Add one block that is not part of a table."""
        self._leave_gap()
        typed = block.cells[0]  # Only a table's row has several cells.
        if block.kind == "formula":
            self._add_formula(typed)
        elif block.kind == "item":
            self._add_item(block.bullet, paragraph_of(typed))
        else:
            heading = block.kind == "heading"
            zoom = self._sizes.heading if heading else 1
            words = paragraph_of(typed)
            self.height += self._write(words, left=0, width=self._width, bold=heading, zoom=zoom)

    def _add_formula(self, latex: str) -> None:
        """Add a large, centred formula. One that cannot be typeset is shown as it was typed."""
        natural = natural_size(latex, FORMULA * self._unit)
        if natural is None:
            self.height += self._write((Stretch(f"$${latex}$$"),), left=0, width=self._width)
            return
        narrowing = min(1, self._width / natural.width())
        height = round(narrowing * natural.height() + AROUND_FORMULA * self._unit)
        box = Box(left=-1, right=1, bottom=-1, top=1)  # The place (0, 0) is then the middle.
        frame = Frame(box, left=0, top=round(self.height), width=round(self._width), height=height)
        formula = Formula(at=(0, 0), latex=latex, size=FORMULA * self._sizes.words)
        self.marks.append(_LargeFormula(formula, frame))
        self.height += height

    def _add_item(self, bullet: str, words: Line) -> None:
        """Add a list's item. In a language such as Hebrew or Arabic, the bullet is at the right."""
        # A bullet of more than two characters, such as "10.", needs a wider indent.
        indent = BULLET * self._unit * max(1, len(bullet) / 2)
        if starts_at_the_right(words):
            # This invisible character makes Qt write the bullet from the right too.
            bullet = f"\N{RIGHT-TO-LEFT MARK}{bullet}"
            bullet_left = self._width - indent
            left = 0.0
        else:
            bullet_left = 0.0
            left = indent
        self._write((Stretch(bullet, colour="muted"),), bullet_left, indent)
        self.height += self._write(words, left, self._width - indent)

    def _add_table(self, rows: Sequence[Block]) -> None:
        """Add a centred table, with a line between each two rows."""
        cells = [[paragraph_of(cell) for cell in row.cells] for row in rows]
        headers = [row.kind == "header" for row in rows]
        widths, gap = self._column_widths(cells, headers)
        table_width = sum(widths) + gap * (len(widths) - 1)
        margin = (self._width - table_width) / 2
        for number, (row, is_header) in enumerate(zip(cells, headers, strict=True)):
            self._leave_gap()
            if number > 0:
                y = self.height - self._sizes.gap * self._unit / 2
                self.marks.append(_Rule(QLineF(margin, y, margin + table_width, y)))
            left = margin
            tallest = 0.0
            for cell, width in zip(row, widths, strict=False):
                tallest = max(tallest, self._write(cell, left, width, bold=is_header))
                left += width + gap
            self.height += tallest

    def _column_widths(
        self, cells: list[list[Line]], headers: list[bool]
    ) -> tuple[list[float], float]:
        """Return the widths of a table's columns, and the gap between two of them."""
        columns = list(zip_longest(*cells, fillvalue=()))  # A short row gets empty cells.
        gap_count = len(columns) - 1
        widths = [self._widest(column, headers) for column in columns]
        # However many columns there are, their least gaps take under half of the width.
        least_gap = min(COLUMN_GAP * self._unit, self._width / len(columns) / 2)
        widths = narrowed(widths, self._width - least_gap * gap_count)
        # Spare room goes to the gaps, up to three times their usual width.
        gap = (self._width - sum(widths)) / max(1, gap_count)
        return widths, min(gap, 3 * COLUMN_GAP * self._unit)

    def _widest(self, cells: Sequence[Line], bold: Sequence[bool]) -> float:
        """Return the width that a table's column needs, with a pixel to spare against rounding."""
        fonts = [self._theme.font(self._sizes.words, is_bold) for is_bold in bold]
        return 1 + max(map(natural_width, cells, fonts))

    def _write(
        self, words: Line, left: float, width: float, bold: bool = False, zoom: float = 1
    ) -> float:
        """Add a paragraph at the present height, and return how tall it is.

        `zoom` is the size of its letters, as a multiple of the words' usual size.
        """
        font = self._theme.font(zoom * self._sizes.words, bold)
        pitch = LEADING * zoom * self._unit  # The distance from one line to the next.
        lines = broken_into_lines(words, font, width)
        most_lines = 1 if zoom == 1 else 2  # Only a heading is zoomed.
        if len(lines) > most_lines:
            self.wraps = True
        corner = QPointF(left, self.height)
        ink = self._theme.colours.ink
        paragraph = ParagraphLines(
            lines, figures={}, font=font, colour=ink, top_left=corner, width=width, pitch=pitch
        )
        self.marks.append(paragraph)
        return pitch * len(lines)
