"""Tells a file's format from its bytes, and reads it by that format.

The result is a *grid*: the rows of text cells in one text, or in one sheet of a *workbook* (a
spreadsheet's file, such as .xlsx). A `Guide` gives hints from another file with the same columns,
as a training table does for its test file.
"""

from collections.abc import Iterator
from dataclasses import replace

from knngui.files.source import decoded, detected_encoding
from knngui.files.tables.formats.arff import arff_grid, is_arff
from knngui.files.tables.formats.foreign import refuse_foreign_bytes, refuse_libsvm
from knngui.files.tables.formats.grid import CellGrid
from knngui.files.tables.formats.homework import MOST_LINES, read_homework
from knngui.files.tables.formats.packed import OLE_START, ZIP_STARTS, unpacked
from knngui.files.tables.formats.rows import stored_rows
from knngui.files.tables.formats.separators import STORED
from knngui.files.tables.formats.text import lines_of, text_rows
from knngui.files.tables.options import Guide, Options
from knngui.table.cells import folded
from knngui.table.errors import FileError, quoted, some


def file_grids(
    content: bytes, name: str, options: Options, guide: Guide | None = None
) -> Iterator[CellGrid]:
    """Yield the one grid of a text file, or a grid for each sheet that the user may mean."""
    content, notes = unpacked(content)
    refuse_foreign_bytes(content, name)
    # These first bytes mean a workbook, because an ordinary .zip file was unpacked above.
    if content.startswith((*ZIP_STARTS, OLE_START)):
        for grid in _sheet_grids(content, options.sheet):
            yield replace(grid, notes=notes + grid.notes)
    elif options.sheet:
        raise FileError("It is no workbook, so it has no sheets to choose from.")
    else:
        encoding = options.encoding or detected_encoding(content, guide.encoding if guide else "")
        grid = text_grid(decoded(content, encoding), guide)
        yield replace(grid, encoding=encoding, notes=notes + grid.notes)


def text_grid(text: str, guide: Guide | None = None) -> CellGrid:
    """Cut a text into rows. It may be ARFF, points as homework prints them, or CSV and the like."""
    lines = lines_of(text)
    if is_arff(lines):  # ARFF is the format of the program Weka.
        return arff_grid(lines)
    refuse_libsvm(lines)
    return _with_homework(CellGrid(text_rows(lines, guide)))


def _sheet_grids(content: bytes, wanted: str) -> Iterator[CellGrid]:
    """Yield the grid of the `wanted` sheet, or of every visible sheet if that name is empty."""
    # The import is here, so that reading a text file does not load the library for workbooks.
    from knngui.files.tables.formats.workbook import Workbook

    book = Workbook(content)
    names = [name for name in book.sheets if folded(wanted) in ("", folded(name))]
    if not names:
        there = some([quoted(name) for name in book.sheets]) or "none that is visible"
        raise FileError(f"It has no sheet {quoted(wanted)}, but {there}.")
    for name in names:
        yield _with_homework(book.grid(name))


def _with_homework(grid: CellGrid) -> CellGrid:
    """Give a grid one row for each point, if it has lines such as "Red: (0, 1), (2, 3)"."""
    rows = grid.rows
    if len(rows) > MOST_LINES:  # Homework is short.
        return grid
    # The cells of a sheet are joined by the special character STORED. Homework is read with tabs.
    lines = {
        line_number: rows.written(index).replace(STORED, "\t")
        for index, line_number in enumerate(rows.lines.tolist())
    }
    homework = read_homework(lines)
    if homework is None:
        return grid
    # Many points share a line of the text, so each gets its own number in place of a line.
    points = stored_rows(enumerate(homework.rows, start=1))
    return replace(grid, rows=points, header=homework.header, asides=homework.asides)
