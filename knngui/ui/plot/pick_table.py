"""A long table whose cells offer choices: what it shows, what it offers, and how it is painted.

The list of a data file's columns is such a table. A *cell* is either text or a `Key`, which is text
with a small coloured sign. A size *at scale 1* is in pixels, before the theme enlarges it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QRectF

from knngui.scene.scene import Scene
from knngui.ui.plot.marks import Key
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.table import Cell
from knngui.ui.plot.marks.words import write_line
from knngui.ui.theme import SMALL

ROW_HEIGHT = 26
"""A row's height, in pixels at scale 1."""
PADDING = 6
"""The room at each side of a cell, in pixels at scale 1."""
_LEAST_ROW_HEIGHT = 21
"""The least height of a row in an exported picture, where rows shrink so that more of them fit."""


class Pick(NamedTuple):
    """One choice that a cell offers. `chosen` tells whether it is the present choice.

    `edit` takes the scene (all data and settings) and returns the changed one, as one undo step.
    It may refuse by raising a `ValueError`.
    """

    text: str
    edit: Callable[[Scene], Scene]
    chosen: bool = False


class Heading(NamedTuple):
    """A column's title, and its part of the table's width."""

    title: str
    share: float


class PickTable(ABC):
    """A table whose cells offer choices. The first cell of each row is a box to tick.

    Cells are made only for the rows in view, so the table may be long.
    """

    name: ClassVar[str]
    """The name that a screen reader (a program that reads the window aloud) gives the table."""
    tip: ClassVar[str]
    """The table's tooltip."""

    @property
    @abstractmethod
    def headings(self) -> Sequence[Heading]:
        """The title and the share of each column."""

    @abstractmethod
    def __len__(self) -> int:
        """Return the number of rows."""

    @abstractmethod
    def cells(self, row: int) -> list[Cell]:
        """Return what each cell of one row shows."""

    @abstractmethod
    def is_faint(self, row: int) -> bool:
        """Tell whether a row is written in grey."""

    @abstractmethod
    def tick(self, row: int, rows: Sequence[int]) -> Pick:
        """Return what a click on the box of one `row` does to all the selected `rows`."""

    @abstractmethod
    def picks(self, row: int, column: int, rows: Sequence[int]) -> list[Pick]:
        """Return the choices that a cell offers for all the selected `rows`. Most offer none."""

    def widths(self, room: float) -> list[int]:
        """Return the width of each column, if the table is `room` pixels wide."""
        total = sum(heading.share for heading in self.headings)
        return [int(room * heading.share / total) for heading in self.headings]


def paint_cell(context: PaintContext, rect: QRectF, cell: Cell, faint: bool) -> None:
    """Paint one cell. The window and exported pictures both use this, so they look alike."""
    theme = context.theme
    inner = rect.adjusted(theme.px(PADDING), 0, -theme.px(PADDING), 0)
    colour = theme.colours.muted if faint else theme.colours.ink
    context.painter.save()
    if isinstance(cell, Key):
        cell.paint_in(context, inner, theme.font(SMALL), colour)
    else:
        write_line(context, inner, cell, theme.font(SMALL), colour)
    context.painter.setPen(context.pen(theme.colours.grid, width=1))
    context.painter.drawLine(rect.bottomLeft(), rect.bottomRight())
    context.painter.restore()


class _Line(NamedTuple):
    """One line of a table's picture: its cells, and whether they are written in grey."""

    cells: list[Cell]
    faint: bool


@dataclass(frozen=True)
class PickTablePicture:
    """A picture of a table's first rows, for an exported file, where nothing can be scrolled."""

    table: PickTable

    def paint(self, context: PaintContext) -> None:
        """Paint the header and as many rows as fit into the plot."""
        frame = context.frame.rect
        rows_with_header = int(frame.height() / context.theme.px(_LEAST_ROW_HEIGHT))
        # Two is the least that can show one row and say how many more there are.
        lines = self._lines(most_rows=max(rows_with_header - 1, 2))
        height = min(context.theme.px(ROW_HEIGHT), frame.height() / len(lines))
        widths = self.table.widths(frame.width())
        for index, (cells, faint) in enumerate(lines):
            left = frame.left()
            top = frame.top() + index * height
            for cell, width in zip(cells, widths, strict=False):  # The last line may be short.
                paint_cell(context, QRectF(left, top, width, height), cell, faint)
                left += width

    def _lines(self, most_rows: int) -> list[_Line]:
        """Return the header and the first rows.

        If not all rows fit, the last line says how many more there are.
        """
        table = self.table
        shown = len(table) if len(table) <= most_rows else most_rows - 1
        titles: list[Cell] = [heading.title for heading in table.headings]
        lines = [_Line(titles, faint=True)]
        for row in range(shown):
            lines.append(_Line(table.cells(row), faint=table.is_faint(row)))
        if shown < len(table):
            lines.append(_Line(["", f"{len(table) - shown:,} more"], faint=True))
        return lines
