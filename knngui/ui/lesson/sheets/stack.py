"""Paragraphs and tables, placed one under another in the small type of a sheet of exercises.

A *mark* is an object that can paint itself, such as a paragraph or a table.
"""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRect

from knngui.ui.plot.marks import CardTable, Mark
from knngui.ui.plot.marks.paragraphs import LEADING, ParagraphLines, broken_into_lines, paragraph_of
from knngui.ui.theme import Theme

TITLE_SIZE = 15
WORDS_SIZE = 13
WORKING_SIZE = 12
"""The sizes of type for titles, questions and solutions, in pixels of 1/96 inch."""
GAP = 6


class MarkStack:
    """A column of marks (paragraphs and tables), each with its rectangle.

    Lengths are in pixels, from the top left of an exercise.
    """

    def __init__(self, theme: Theme, width: int) -> None:
        self.theme = theme
        self.width = width
        """The width of what is added next. It is made smaller beside a picture."""
        self.height = 0
        self.marks: list[tuple[Mark, QRect]] = []

    def write(self, text: str, size: int, bold: bool = False, colour: str | None = None) -> None:
        """Add a paragraph for each line of a text. Signs such as ** and $ are shown as they are."""
        font = self.theme.font(size, bold)
        line_height = LEADING * size
        colour = colour or self.theme.colours.ink
        for typed in text.splitlines():
            lines = broken_into_lines(paragraph_of(typed, plain=True), font, self.width)
            figures: dict[str, str] = {}  # This text quotes no computed numbers.
            corner = QPointF(0, 0)
            mark = ParagraphLines(lines, figures, font, colour, corner, self.width, line_height)
            self._add(mark, self.width, ceil(line_height * len(lines)))

    def add_table(self, rows: Sequence[Sequence[str]], align: str, width: int) -> None:
        """Add a table whose first row is its header.

        `align` has an "l" (left) or an "r" (right) for each column.
        """
        table = CardTable(rows[0], rows[1:], align, size=WORKING_SIZE)
        self._add(table, width, ceil(len(rows) * WORKING_SIZE * CardTable.LEADING))

    def leave_gap(self) -> None:
        """Leave a little empty room before whatever is added next."""
        self.height += GAP

    def _add(self, mark: Mark, width: int, height: int) -> None:
        """Put a mark at the bottom of the stack."""
        self.marks.append((mark, QRect(0, self.height, width, height)))
        self.height += height
