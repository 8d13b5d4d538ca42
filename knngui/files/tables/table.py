"""A table of text cells under column names, from a file or from pasted text."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from knngui.files.errors import FileError, about, quoted
from knngui.files.source import check_size, decoded, read_bytes
from knngui.files.tables.cells import number
from knngui.files.tables.layout import Layout, find_layout
from knngui.files.tables.numbers import shown_marks
from knngui.files.tables.rows import (
    MAX_PREAMBLE,
    MAX_ROWS,
    Rows,
    check_rows,
    check_width,
    spread,
    trimmed,
)
from knngui.files.tables.text import text_rows
from knngui.scene.base import MAX_NAME


@dataclass(frozen=True)
class Table:
    """The data rows, all of one width. Lines count from 1, as an editor or a spreadsheet does."""

    header: tuple[str, ...]
    """A name for each column; it is empty where the file gives none."""
    cells: list[str]
    """Row after row."""
    lines: list[int]
    misfits: list[int]
    """The lines of the data rows left out for having too few or too many cells."""
    asides: list[int]
    """The lines taken for titles, units, totals or footnotes."""
    separator: str
    name: str = ""
    sheet: str = ""
    """The sheet that was read, if the workbook has several."""

    def __len__(self) -> int:
        return len(self.lines)

    def column(self, index: int) -> list[str]:
        """All the cells of a column."""
        return self.cells[index :: len(self.header)]

    def cell(self, row: int, column: int) -> str:
        """The text of one cell."""
        return self.cells[row * len(self.header) + column]

    def title(self, index: int) -> str:
        """What to call a column."""
        return self.header[index] or f"column {index + 1}"

    def mention(self, index: int) -> str:
        """A column as a message names it."""
        return quoted(self.header[index]) if self.header[index] else self.title(index)

    @cached_property
    def sampled(self) -> list[int]:
        """Enough rows to judge the columns by."""
        return spread(len(self), min(600, max(30, 30_000 // len(self.header))))

    def sample(self, column: int) -> list[str]:
        """A column's cells in the sampled rows."""
        return [self.cell(row, column) for row in self.sampled]

    @cached_property
    def marks(self) -> frozenset[str]:
        """The decimal marks in use. If no number settles it, semicolons speak for the comma."""
        cells = [cell for index in range(len(self.header)) for cell in self.sample(index)]
        if (shown := shown_marks(cells)) or self.separator != ";":
            return shown
        return frozenset(n.mark for n in map(number, cells) if n and n.mark) | {","}


def read_table(path: Path) -> Table:
    """The table in a text file, or in the first sheet of a workbook that holds one."""
    content = read_bytes(path)
    with about(path.name):
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            raise FileError("It is an old or a password-protected workbook. Save it as .xlsx.")
        zipped = content.startswith(b"PK\x03\x04")
        table = _first_table(content) if zipped else _table(text_rows(decoded(content)))
    return replace(table, name=path.name)


def pasted_table(text: str) -> Table:
    """The table in cells copied from a spreadsheet, or in any other text."""
    name = "The pasted text"
    check_size(len(text), name)
    with about(name):
        return replace(_table(text_rows(text)), name=name)


def _first_table(content: bytes) -> Table:
    from knngui.files.tables.workbook import sheets

    refusals, narrow = [], []
    names, found = sheets(content)
    for name, rows in found:
        try:
            table = replace(_table(rows), sheet=name if len(names) > 1 else "")
        except FileError as error:
            refusals.append((len(rows), error))
            continue
        if len(table.header) >= 3 and len(table) > 1:
            return table
        narrow.append(table)
    most, refusal = max(refusals, key=lambda each: each[0], default=(0, None))
    if narrow and len(narrow[0]) >= most:
        return narrow[0]
    raise refusal or FileError("It has no visible sheet.")


def _table(rows: Rows) -> Table:
    layout = find_layout(rows)
    width = max(layout.body.width, len(trimmed(layout.header)))
    if layout.end - layout.start > MAX_ROWS:
        check_rows(layout.end - layout.start, allowance=_comments(rows, layout))
    check_width(width, layout.end - layout.start)
    part = slice(layout.start, layout.end)
    if regular := rows.regular_cells(part, width):
        cells, lines, misfits = regular, list(rows.lines[part]), list[int]()
    else:
        cells, lines, misfits = _fitted_cells(rows, layout, width)
    if not lines:
        raise FileError(f"No row has the {width} values that the columns need.")
    header = tuple(name[:MAX_NAME] for name in (layout.header + [""] * width)[:width])
    asides = [rows.lines[index] for index in layout.asides]
    return Table(header, cells, lines, misfits, asides, rows.separator)


def _fitted_cells(rows: Rows, layout: Layout, width: int) -> tuple[list[str], list[int], list[int]]:
    """The cells and the lines of the rows that can be made `width` wide, and the others' lines."""
    body, part = layout.body, slice(layout.start, layout.end)
    most = max(body.filled_width, len(trimmed(layout.header)))
    least = min(body.width, most)
    cells: list[str] = []
    lines, misfits = [], []
    for line, row in zip(rows.lines[part], map(rows.split, rows.records[part]), strict=True):
        if row and "#" in row[0] and body.is_comment(row):
            continue
        if len(row) != width:
            if len(row) > width == sum(bool(cell.strip()) for cell in row):
                row = [cell for cell in row if cell.strip()]  # A separator was typed twice.
            # A cell too few or too many may have moved the others out of their columns.
            if len(row) < least or len(trimmed(row)) > most:
                misfits.append(line)
                continue
            row = (row + [""] * width)[:width]
        cells += row
        lines.append(line)
    return cells, lines, misfits


def _comments(rows: Rows, layout: Layout) -> int:
    """How many comments lie among the data rows."""
    if not rows.separator:
        return 0
    hashed = [text for text in rows.records[layout.start : layout.end] if text[0] == "#"]
    return sum(layout.body.is_comment(rows.split(text)) for text in hashed[:MAX_PREAMBLE])
