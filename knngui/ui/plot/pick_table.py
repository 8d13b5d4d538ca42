"""A long table whose cells offer choices: what it shows, what it offers, and how it is painted."""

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
"""How low the rows may become in a file, so that more of them fit."""


class Pick(NamedTuple):
    """One choice. Its `edit` is one undo step, and may refuse with a `ValueError`."""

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
    """The table's accessible name."""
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
    """Paint one cell. The window and a file both use this, so that they look alike."""
    theme = context.theme
    inner = rect.adjusted(theme.px(PADDING), 0, -theme.px(PADDING), 0)
    colour = theme.colours.muted if faint else theme.colours.ink
    context.painter.save()
    if isinstance(cell, Key):
        cell.paint_in(context, inner, theme.font(SMALL), colour)
    else:
        write_line(context, inner, cell, theme.font(SMALL), colour)
    context.painter.setPen(context.pen(theme.colours.grid, 1))
    context.painter.drawLine(rect.bottomLeft(), rect.bottomRight())
    context.painter.restore()


@dataclass(frozen=True)
class PickTablePicture:
    """A mark with the first rows of a table, for a file, where nothing can be scrolled."""

    table: PickTable

    def paint(self, context: PaintContext) -> None:
        frame = context.frame.rect
        rows_with_header = int(frame.height() / context.theme.px(_LEAST_ROW_HEIGHT))
        lines = self._lines(most_rows=max(rows_with_header - 1, 2))
        height = min(context.theme.px(ROW_HEIGHT), frame.height() / len(lines))
        widths = self.table.widths(frame.width())
        for index, (cells, faint) in enumerate(lines):
            left = frame.left()
            top = frame.top() + index * height
            for cell, width in zip(cells, widths, strict=False):
                paint_cell(context, QRectF(left, top, width, height), cell, faint)
                left += width

    def _lines(self, most_rows: int) -> list[tuple[list[Cell], bool]]:
        """Return the header and the first rows, each as its cells and whether it is faint.

        If not all rows fit, the last line says how many more there are.
        """
        table = self.table
        shown = len(table) if len(table) <= most_rows else most_rows - 1
        titles: list[Cell] = [heading.title for heading in table.headings]
        lines = [(titles, True)]
        for row in range(shown):
            lines.append((table.cells(row), table.is_faint(row)))
        if shown < len(table):
            lines.append((["", f"{len(table) - shown:,} more"], True))
        return lines
