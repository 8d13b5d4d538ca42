"""A table of text cells under column names, from a file or from pasted text.

A *grid* is the rows of one text, or of one sheet of a *workbook* (a spreadsheet's file). A *layout*
says which of those rows are the header and the data. A `Guide` gives hints from another file with
the same columns.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from knngui.files.source import check_size, read_bytes
from knngui.files.tables.formats.dispatch import file_grids, text_grid
from knngui.files.tables.formats.grid import CellGrid, Declared
from knngui.files.tables.formats.rows import MAX_BYTES, Rows, check_limits, spread, trimmed
from knngui.files.tables.layout.columns import typed_columns
from knngui.files.tables.layout.header import TableLayout, find_layout
from knngui.files.tables.layout.orange import orange_layout
from knngui.files.tables.options import Guide, Options
from knngui.table.cells import is_missing, number, tidy
from knngui.table.errors import FileError, about
from knngui.table.limits import MAX_NAME
from knngui.table.table import Table


@dataclass(frozen=True)
class Cells:
    """A file's header and data rows, still as text. `table` turns them into typed columns."""

    layout: TableLayout
    options: Options
    name: str = "The pasted text"
    path: Path | None = None
    encoding: str = ""
    """The encoding in which a text file was read."""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    """All the visible sheets of a workbook."""
    notes: tuple[str, ...] = ()
    """Sentences for the user on what the format did."""

    def __post_init__(self) -> None:
        if not len(self):
            raise FileError("It has no data rows.")
        check_limits(len(self), len(self.header))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def rows(self) -> Rows:
        """The data rows, without the header, titles and comments."""
        return self.layout.rows

    @cached_property
    def size(self) -> int:
        """The rough number of bytes that the data rows take."""
        return int((self.rows.ends - self.rows.starts).sum())

    @cached_property
    def header(self) -> tuple[str, ...]:
        """A name for each column; it is empty where the file gives none."""
        names = [tidy(name)[:MAX_NAME] for name in trimmed(self.layout.header)]
        while len(names) < self.layout.width:
            names.append("")
        return tuple(names)

    @cached_property
    def declared(self) -> tuple[Declared, ...]:
        """Each column's kind, words and role, as far as the file itself states them."""
        return tuple(
            self.layout.declared.get(place, Declared()) for place in range(len(self.header))
        )

    @cached_property
    def width(self) -> int:
        """How many columns there are, up to the last that has a name or a value."""
        return max(self.layout.filled_width, len(trimmed(self.layout.header)))

    @cached_property
    def table(self) -> Table:
        """The columns, read as numbers, words or dates. For a large file, this takes a while."""
        return Table(self.name, typed_columns(self), self.rows.lines, self.encoding)

    def fitted(self, row: list[str]) -> list[str]:
        """Return a row with exactly one cell for each column, by padding or cutting it.

        If its values could have slipped into other columns, as in "1,a" among rows such as "1,2,a",
        all the cells come back empty.
        """
        width = len(self.header)
        if len(row) == width:
            return row
        if len(row) > width:
            filled = [cell for cell in row if cell.strip()]
            if len(filled) == width:  # A separator was typed twice, as in "1,,2,a".
                return filled
        # A row is padded or cut only if the cells that it lacks, or has too many, are empty ones.
        # `layout.width` is the usual number of cells in a row. A row may stop there, or at the last
        # column that is in use, whichever comes first.
        is_too_short = len(row) < min(self.layout.width, self.width)
        empty_row = [""] * width
        if is_too_short or len(trimmed(row)) > self.width:
            return empty_row
        return (row + empty_row)[:width]

    def sample(self, most: int) -> "Cells":
        """Return a copy that has no more than `most` rows, taken from all over the table."""
        rows = self.rows.part(spread(len(self), most))
        return replace(self, layout=replace(self.layout, rows=rows))

    def with_options(self, options: Options) -> "Cells":
        """Return these cells with other options. Another sheet or encoding rereads the file."""
        same = (options.sheet, options.encoding) == (self.options.sheet, self.options.encoding)
        if self.path and not same:
            return read_cells(self.path, options)
        return self if options == self.options else replace(self, options=options)


def read_cells(path: Path, options: Options | None = None, guide: Guide | None = None) -> Cells:
    """Read the table in a text file, or in a sheet of a workbook."""
    options = options or Options()
    content = read_bytes(path, MAX_BYTES)
    with about(path.name):
        cells = _likeliest(file_grids(content, path.name, options, guide), options, guide)
        return replace(cells, name=path.name, path=path)


def pasted_cells(text: str, guide: Guide | None = None) -> Cells:
    """Read the table in cells copied from a spreadsheet, or in any other text."""
    check_size(len(text), Cells.name, MAX_BYTES)
    with about(Cells.name):
        return _cells(text_grid(text, guide), Options(), guide, pasted=True)


def _cells(grid: CellGrid, options: Options, guide: Guide | None, pasted: bool = False) -> Cells:
    """Find the header and the data rows of a grid, unless its format has set them apart."""
    if grid.header is None:
        # The program Orange writes a header of three rows, which is tried first.
        layout = orange_layout(grid.rows) or find_layout(grid.rows, guide, pasted)
    else:
        width = len(grid.header)
        layout = TableLayout(
            grid.rows, grid.header, width, asides=grid.asides, declared=grid.declared
        )
    # Only an ARFF file (the format of the program Weka) declares its columns here. It lists its
    # classes, so labels are kept as they are written: "Red" and "red" are never merged.
    if grid.declared:
        options = options._replace(labels=options.labels or "keep")
    return Cells(
        layout,
        options,
        encoding=grid.encoding,
        sheet=grid.sheet,
        sheets=grid.sheets,
        notes=grid.notes,
    )


def _likeliest(grids: Iterable[CellGrid], options: Options, guide: Guide | None) -> Cells:
    """Return the cells of the first grid that looks like data, or else of the largest.

    This skips a workbook's first sheet if that holds only a title or notes. Data has at least two
    rows and three filled columns, and at least two of its columns hold numbers.
    """
    sizes_and_outcomes: list[tuple[int, Cells | FileError]] = []
    for grid in grids:
        try:
            cells = _cells(grid, options, guide)
        except FileError as error:
            sizes_and_outcomes.append((len(grid.rows), error))
            continue
        if len(grid.sheets) < 2:  # There is no other sheet to choose.
            return cells
        filled = _columns_mostly(cells, lambda cell: not is_missing(cell))
        numeric = _columns_mostly(cells, lambda cell: number(cell) is not None)
        if len(cells) > 1 and filled > 2 and numeric > 1:
            return cells
        sizes_and_outcomes.append((len(cells) * filled, cells))
    # No sheet looks like data. If the largest could not be read, its error is the one to show.
    _, largest = max(sizes_and_outcomes, key=lambda pair: pair[0])
    if isinstance(largest, FileError):
        raise largest
    return largest


def _columns_mostly(cells: Cells, test: Callable[[str], bool]) -> int:
    """Count the columns in which most cells pass a test, in a sample of the rows."""
    sample = [cells.fitted(cells.rows[index]) for index in spread(len(cells), most=50)]
    passes = [sum(map(test, column)) for column in zip(*sample, strict=True)]
    return sum(count > len(sample) / 2 for count in passes)
