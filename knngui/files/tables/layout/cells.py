"""A table of text cells under column names, from a file or from pasted text."""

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
    """The data rows of a file, not yet parsed."""

    layout: TableLayout
    options: Options
    name: str = "The pasted text"
    path: Path | None = None
    encoding: str = ""
    """That in which a text file was read."""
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
    def declared(self) -> tuple[Declared, ...]:
        """What the file says about each column."""
        return tuple(self.layout.declared.get(at, Declared()) for at in range(len(self.header)))

    @cached_property
    def width(self) -> int:
        """How many columns there are, up to the last that has a name or a value."""
        return max(self.layout.filled_width, len(trimmed(self.layout.header)))

    @cached_property
    def table(self) -> Table:
        """The typed columns. For a large file, they take a while to read."""
        return Table(self.name, typed_columns(self), self.rows.lines, self.encoding)

    def fitted(self, row: list[str]) -> list[str]:
        """A cell for each column. All are empty if they could have moved out of their columns."""
        width = len(self.header)
        if len(row) == width:
            return row
        if len(row) > width == sum(bool(cell.strip()) for cell in row):
            return [cell for cell in row if cell.strip()]  # A separator was typed twice.
        fits = min(self.layout.width, self.width) <= len(row) and len(trimmed(row)) <= self.width
        return ((row if fits else []) + [""] * width)[:width]

    def sample(self, most: int) -> "Cells":
        """With no more than some of its rows, from all over it."""
        rows = self.rows.part(spread(len(self), most))
        return replace(self, layout=replace(self.layout, rows=rows))

    def with_options(self, options: Options) -> "Cells":
        """The same file with other options. It is read again for another sheet or encoding."""
        same = (options.sheet, options.encoding) == (self.options.sheet, self.options.encoding)
        if self.path and not same:
            return read_cells(self.path, options)
        return self if options == self.options else replace(self, options=options)


def read_cells(path: Path, options: Options | None = None, guide: Guide | None = None) -> Cells:
    """The table in a text file, or in a sheet of a workbook."""
    options, content = options or Options(), read_bytes(path, MAX_BYTES)
    with about(path.name):
        cells = _likeliest(file_grids(content, path.name, options, guide), options, guide)
        return replace(cells, name=path.name, path=path)


def pasted_cells(text: str, guide: Guide | None = None) -> Cells:
    """The table in cells copied from a spreadsheet, or in any other text."""
    check_size(len(text), Cells.name, MAX_BYTES)
    with about(Cells.name):
        return _cells(text_grid(text, guide), Options(), guide, pasted=True)


def _cells(grid: CellGrid, options: Options, guide: Guide | None, pasted: bool = False) -> Cells:
    if grid.header is None:
        layout = orange_layout(grid.rows) or find_layout(grid.rows, guide, pasted)
    else:
        width = len(grid.header)
        layout = TableLayout(
            grid.rows, grid.header, width, asides=grid.asides, declared=grid.declared
        )
    if grid.declared:  # The file lists its classes, so each is meant as written.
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
    """The cells of the first grid that looks like data, or else of the largest."""
    others: list[tuple[int, Cells | FileError]] = []
    for grid in grids:
        try:
            cells = _cells(grid, options, guide)
        except FileError as error:
            others.append((len(grid.rows), error))
            continue
        if len(grid.sheets) < 2:
            return cells
        filled = _columns_mostly(cells, lambda cell: not is_missing(cell))
        numeric = _columns_mostly(cells, lambda cell: number(cell) is not None)
        if len(cells) > 1 and filled > 2 and numeric > 1:
            return cells
        others.append((len(cells) * filled, cells))
    _, largest = max(others, key=lambda other: other[0])
    if isinstance(largest, FileError):
        raise largest
    return largest


def _columns_mostly(cells: Cells, holds: Callable[[str], bool]) -> int:
    """How many columns pass a test in most of their cells, in a sample of the rows."""
    sample = [cells.fitted(cells.rows[at]) for at in spread(len(cells), 50)]
    return sum(2 * sum(map(holds, column)) > len(sample) for column in zip(*sample, strict=True))
