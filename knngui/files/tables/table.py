"""A table of text cells under column names, from a file or from pasted text."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from knngui.files.errors import FileError, about, quoted, some
from knngui.files.source import check_size, decoded, detected_encoding, read_bytes
from knngui.files.tables.cells import folded, tidy
from knngui.files.tables.declared import arff_layout, is_arff, orange_layout
from knngui.files.tables.homework import MOST_LINES, read_homework
from knngui.files.tables.layout import Layout, find_layout
from knngui.files.tables.options import Guide, Options
from knngui.files.tables.profile import Profile, profiles
from knngui.files.tables.rows import MAX_BYTES, Rows, check_limits, spread, stored_rows, trimmed
from knngui.files.tables.separators import STORED
from knngui.files.tables.text import lines_of, text_rows
from knngui.scene.base import MAX_NAME

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Table:
    """The data rows of a file, not yet parsed."""

    layout: Layout
    options: Options
    name: str = "The pasted text"
    path: Path | None = None
    encoding: str = ""
    """That in which a text file was read."""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    """All the visible sheets of a workbook."""
    thousands: dict[int, dict[str, bool]] = field(default_factory=dict)
    """For some columns, the part of their notation that is known from elsewhere."""

    def __post_init__(self) -> None:
        if not len(self):
            raise FileError("It has no data rows.")
        check_limits(len(self), len(self.header))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def rows(self) -> Rows:
        return self.layout.rows

    @cached_property
    def size(self) -> int:
        """About how many bytes its rows take."""
        return int((self.rows.ends - self.rows.starts).sum())

    @cached_property
    def header(self) -> tuple[str, ...]:
        """A name for each column; it is empty where the file gives none."""
        names = [tidy(name)[:MAX_NAME] for name in trimmed(self.layout.header)]
        return (*names, *[""] * (self.layout.width - len(names)))

    @cached_property
    def width(self) -> int:
        """How many columns there are, up to the last that has a name or a value."""
        return max(self.layout.filled_width, len(trimmed(self.layout.header)))

    @cached_property
    def columns(self) -> list[Profile]:
        """A profile of each column."""
        places = spread(len(self), min(200, max(50, 4_000 // len(self.header))))
        sample = {at: self.fitted(self.rows[at]) for at in places}
        sample = {at: row for at, row in sample.items() if any(row)} or sample
        found = profiles(self.header, self.layout.roles, sample, self.rows.separator, self.options)
        for at, known in self.thousands.items():
            found[at].notation.thousands.update(known)
        return found

    def fitted(self, row: list[str]) -> list[str]:
        """A cell for each column. All are empty if they could have moved out of their columns."""
        width = len(self.header)
        if len(row) == width:
            return row
        if len(row) > width == sum(bool(cell.strip()) for cell in row):
            return [cell for cell in row if cell.strip()]  # A separator was typed twice.
        fits = min(self.layout.width, self.width) <= len(row) and len(trimmed(row)) <= self.width
        return ((row if fits else []) + [""] * width)[:width]

    def sample(self, most: int) -> "Table":
        """With no more than some of its rows, from all over it."""
        rows = self.rows.part(spread(len(self), most))
        return replace(self, layout=replace(self.layout, rows=rows))

    def with_options(self, options: Options) -> "Table":
        """The same file with other options. It is read again for another sheet or encoding."""
        same = (options.sheet, options.encoding) == (self.options.sheet, self.options.encoding)
        if self.path and not same:
            return read_table(self.path, options)
        return self if options == self.options else replace(self, options=options)


def read_table(path: Path, options: Options | None = None, guide: Guide | None = None) -> Table:
    """The table in a text file, or in a sheet of a workbook."""
    options, content = options or Options(), read_bytes(path, MAX_BYTES)
    with about(path.name):
        if content.startswith(_WORKBOOK_STARTS):
            table = _workbook_table(content, options, guide)
        elif options.sheet:
            raise FileError("It is no workbook, so it has no sheets to choose from.")
        else:
            encoding = options.encoding or detected_encoding(content)
            table = replace(
                _text_table(decoded(content, encoding), options, guide), encoding=encoding
            )
        return replace(table, name=path.name, path=path)


def pasted_table(text: str, guide: Guide | None = None) -> Table:
    """The table in cells copied from a spreadsheet, or in any other text."""
    check_size(len(text), Table.name, MAX_BYTES)
    with about(Table.name):
        return _text_table(text, Options(), guide)


def _text_table(text: str, options: Options, guide: Guide | None = None) -> Table:
    lines = lines_of(text)
    if is_arff(lines):  # It lists its classes, so each is meant as written.
        return Table(arff_layout(lines), options._replace(labels=options.labels or "keep"))
    return _table(text_rows(lines, guide), options, guide)


def _table(rows: Rows, options: Options, guide: Guide | None) -> Table:
    layout = orange_layout(rows) or _homework_layout(rows) or find_layout(rows, guide)
    return Table(layout, options)


def _homework_layout(rows: Rows) -> Layout | None:
    """The layout of points that are printed as in homework; None for an ordinary table."""
    if len(rows) > MOST_LINES:
        return None
    lines = {int(rows.lines[at]): rows.written(at).replace(STORED, "\t") for at in range(len(rows))}
    homework = read_homework(lines)
    if homework is None:
        return None
    # Many points share a line of the text, so each gets its own number in place of a line.
    points = stored_rows(enumerate(homework.rows, start=1))
    return Layout(points, homework.header, len(homework.header), asides=homework.asides)


def _workbook_table(content: bytes, options: Options, guide: Guide | None) -> Table:
    """The table on the sheet that was asked for, or else on the first that looks like data."""
    from knngui.files.tables.workbook import Workbook

    book = Workbook(content)
    names = [name for name in book.sheets if folded(options.sheet) in ("", folded(name))]
    if not names:
        there = some([quoted(name) for name in book.sheets]) or "none that is visible"
        raise FileError(f"It has no sheet {quoted(options.sheet)}, but {there}.")
    others: list[tuple[int, Table | FileError]] = []
    for name in names:
        rows = book.rows(name)
        try:
            table = replace(_table(rows, options, guide), sheet=name, sheets=book.sheets)
        except FileError as error:
            others.append((len(rows), error))
            continue
        filled = [column for column in table.columns if column.filled > 0.5]
        if len(table) > 1 and len(filled) > 2 and sum(column.numeric for column in filled) > 1:
            return table
        others.append((len(table) * len(filled), table))
    _, largest = max(others, key=lambda other: other[0])
    if isinstance(largest, FileError):
        raise largest
    return largest
