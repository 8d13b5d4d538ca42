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

ROW_HEIGHT, PADDING = 26, 6
"""A row's height, and the room at each side of a cell, in pixels at scale 1."""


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
    """The first cell of each row is a box to tick. Cells are made only for the rows in view."""

    name: ClassVar[str]
    """The table's accessible name."""
    tip: ClassVar[str]

    @property
    @abstractmethod
    def headings(self) -> Sequence[Heading]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def cells(self, row: int) -> list[Cell]: ...

    @abstractmethod
    def is_faint(self, row: int) -> bool: ...

    @abstractmethod
    def tick(self, row: int, rows: Sequence[int]) -> Pick:
        """What a click on the box of one `row` does to all the selected `rows`."""

    @abstractmethod
    def picks(self, row: int, column: int, rows: Sequence[int]) -> list[Pick]:
        """What a cell offers for all the selected `rows`. Most cells offer nothing."""

    def widths(self, room: float) -> list[int]:
        """The width of each column, if the table has this much room."""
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
        table, frame = self.table, context.frame.rect
        room = max(int(frame.height() / context.theme.px(ROW_HEIGHT - 5)) - 1, 2)
        shown = len(table) if len(table) <= room else room - 1
        lines: list[tuple[list[Cell], bool]] = [([each.title for each in table.headings], True)]
        lines += [(table.cells(row), table.is_faint(row)) for row in range(shown)]
        if shown < len(table):
            lines.append((["", f"{len(table) - shown:,} more"], True))
        height = min(context.theme.px(ROW_HEIGHT), frame.height() / len(lines))
        for place, (cells, faint) in enumerate(lines):
            left, top = frame.left(), frame.top() + place * height
            for cell, width in zip(cells, table.widths(frame.width()), strict=False):
                paint_cell(context, QRectF(left, top, width, height), cell, faint)
                left += width
