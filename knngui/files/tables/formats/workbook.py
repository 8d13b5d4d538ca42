"""Reads the rows of the sheets of an .xlsx, .xls or .ods workbook.

The library calamine reads the values. A sheet's `Markup` adds what those do not show: hidden cells,
formulas with no saved value, and *merged* cells, which cover several rows but have their value
only in the first.
"""

import io
import re
import zipfile
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from knngui.files.source import check_size
from knngui.files.tables.formats.grid import CellGrid
from knngui.files.tables.formats.markup import Markup, column_letters, column_number, read_markup
from knngui.files.tables.formats.packed import OLE_START
from knngui.files.tables.formats.rows import (
    MAX_BYTES,
    MAX_PREAMBLE,
    Rows,
    check_limits,
    stored_rows,
)
from knngui.model.interrupt import Interrupted, checkpoint, report
from knngui.table.errors import FileError, quoted, some

_FILLED_CELL = re.compile(rb"""c r=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>(?!</)""")
"""The start of an .xlsx cell that is not empty: <c r="B7"><v>. The groups are B and 7."""
_MOST_EMPTY_CELLS = 4_000_000
"""A sheet's rectangle may have so many cells, and four more for each cell that is filled."""
_LONG_GAP = re.compile(rb'rows-repeated="(\d{6,})"(?:(?!</table:table>).)*?value-type', re.DOTALL)
"""A long run of .ods rows, such as rows-repeated="900000", with a value further down its sheet."""
_OLE_PASSWORD = re.compile(
    "EncryptedPackage".encode("utf-16-le")  # A locked .xlsx file is wrapped in this part.
    # In a locked .xls file, the record FILEPASS follows the first record.
    + rb"|\x09\x08\x10\x00\x00\x06\x05\x00.{12}(?:\x86\x00\x00\x00)?\x2f\x00",
    re.DOTALL,
)
"""The signs of a password. Given only a file's bytes, calamine would call such a file damaged."""
_PASSWORD = "The workbook has a password. Save a copy without one."
_WORK_OUT = "Open the workbook in a spreadsheet and save it, so that they are worked out."
_CLEAR = "Clear what lies off the table."


class Workbook:
    """An open workbook. `sheets` names its visible sheets, which are read only when asked for."""

    def __init__(self, content: bytes) -> None:
        if content.startswith(OLE_START) and _OLE_PASSWORD.search(content):
            raise FileError(_PASSWORD)
        self._archive: zipfile.ZipFile | None = None
        with _refusing_damage():
            if not content.startswith(OLE_START):  # Unlike .xls, .xlsx and .ods are zip archives.
                self._archive = zipfile.ZipFile(io.BytesIO(content))
                _check_archive(self._archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.sheets = tuple(
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )

    def grid(self, name: str) -> CellGrid:
        """Read a sheet's rows. Columns count from A, wherever the table starts."""
        with _refusing_damage():
            markup = read_markup(self._archive, name) if self._archive else Markup()
            is_ods = self._archive is not None and "content.xml" in self._archive.namelist()
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            # For an .ods file, `read_markup` has already found the merged cells.
            if not is_ods:
                for top_left, bottom_right in sheet.merged_cell_ranges:
                    top, left = top_left
                    bottom, _ = bottom_right
                    # calamine counts from 0, and the markup from 1.
                    markup.merged.append((range(top + 1, bottom + 2), left + 1))
            # `start` is the position of the first filled cell, or None in an empty sheet.
            rows = stored_rows(_filled_in(_numbered(sheet), markup) if sheet.start else ())
        _refuse_unsaved(markup, name, len(rows))
        notes = tuple(_notes(markup, rows))
        return CellGrid(rows, notes=notes, sheet=name, sheets=self.sheets)


def _numbered(sheet: CalamineSheet) -> Iterator[tuple[int, list[object]]]:
    """Yield each row's number and values. A date's text will be ISO's, such as 2020-01-31."""
    # calamine leaves out the empty columns to the left of the table, so they are put back.
    margin: list[object] = [""] * (sheet.start[1] if sheet.start else 0)
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for line, row in enumerate(rows, 1):
        checkpoint()  # Stop here if the user has cancelled.
        report(line / (sheet.total_height + 1))  # Move the progress bar.
        # A cell with an error becomes its text, such as #DIV/0!, which is later read as missing.
        values = [cell.value if type(cell) is CellError else cell for cell in row]
        yield line, margin + values


def _filled_in(
    numbered: Iterator[tuple[int, list[object]]], markup: Markup
) -> Iterator[tuple[int, list[object]]]:
    """Copy a merged cell's value into each row that it covers, and empty the unsaved formulas."""
    merged_from: defaultdict[int, list[tuple[range, int]]] = defaultdict(list)
    for lines, column in markup.merged:
        merged_from[lines.start].append((lines, column))
    unsaved_in: defaultdict[int, list[int]] = defaultdict(list)
    for line, column in markup.unsaved:
        unsaved_in[line].append(column)

    # For each column, the rows and the value of the last merged cell that began in it.
    latest: dict[int, tuple[range, object]] = {}
    for line, row in numbered:
        for column in unsaved_in.get(line, ()):
            if column <= len(row):
                row[column - 1] = ""
        for lines, column in merged_from.get(line, ()):
            if column <= len(row):
                latest[column] = lines, row[column - 1]
        # An empty row stays empty, so that a title merged over several rows does not become data.
        if row.count("") < len(row):
            for column, (lines, value) in latest.items():
                if line in lines:
                    row[column - 1] = value
        yield line, row


def _refuse_unsaved(markup: Markup, sheet: str, height: int) -> None:
    """Refuse a sheet if formulas with no saved value fill half of a column or more.

    One such formula in a column is allowed, because it may be only a total under the data. `height`
    is the sheet's number of rows.
    """
    for column, count in Counter(column for _, column in markup.unsaved).items():
        if count > 1 and count >= height / 2:
            raise FileError(
                f"Column {column_letters(column)} of the sheet {quoted(sheet)} has formulas with "
                f"no saved value. {_WORK_OUT}"
            )


def _notes(markup: Markup, rows: Rows) -> Iterator[str]:
    """Yield notes for the user on unsaved formulas, and on hidden rows and columns.

    Hidden cells are read like any others, because a CSV copy of the sheet would have them too.
    """
    lines = rows.lines.tolist()
    hidden_rows = _among(markup.hidden_rows, lines)
    if hidden_rows:
        yield _note_on_hidden("row", [str(line) for line in hidden_rows])
    if markup.hidden_columns:
        filled = {place for row in rows for place, cell in enumerate(row, 1) if cell}
        if hidden_columns := _among(markup.hidden_columns, sorted(filled)):
            yield _note_on_hidden("column", [column_letters(place) for place in hidden_columns])
    if markup.unsaved:
        cells = some([f"{column_letters(column)}{line}" for line, column in markup.unsaved])
        yield f"Formulas with no saved value count as empty cells: {cells}. {_WORK_OUT}"


def _among(spans: list[range], ascending: list[int]) -> list[int]:
    """Return those of the `ascending` numbers that lie in any of the spans."""
    found = []
    for span in spans:
        found += ascending[bisect_left(ascending, span.start) : bisect_left(ascending, span.stop)]
    return found


def _note_on_hidden(noun: str, names: list[str]) -> str:
    """Return the sentence that names the hidden rows or columns. `noun` says which they are."""
    plural = "s" if len(names) > 1 else ""
    return f"Also read the sheet's hidden {noun}{plural} {some(names)}."


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Turn any failure in reading a workbook into a `FileError` that says what to do."""
    try:
        yield
    except (FileError, Interrupted, KeyboardInterrupt, SystemExit):
        raise
    # calamine is written in Rust. A crash there arrives as a BaseException, not as an Exception.
    except BaseException as error:
        raise FileError("It is damaged, or no workbook. Save it again, or as CSV.") from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    """Refuse an .xlsx or .ods file that is locked, or that would not fit in memory."""
    check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, it", MAX_BYTES)
    for part in archive.infolist():
        with archive.open(part) as file:
            xml = file.read(part.file_size + 1)  # This fails if the part understates its size.
        if b"sheetData" in xml:  # This part is a sheet of an .xlsx file.
            _check_extent(xml)
        elif part.filename == "content.xml" and (gap := _LONG_GAP.search(xml)):
            raise FileError(f"A sheet has values below {int(gap[1]):,} empty rows. {_CLEAR}")
        elif part.filename == "META-INF/manifest.xml" and b"encryption-data" in xml:
            raise FileError(_PASSWORD)


def _check_extent(xml: bytes) -> None:
    """Refuse an .xlsx sheet with a value far from the rest, such as one in the cell XFD900000.

    calamine makes room for the whole rectangle, so one such value could fill the memory.
    """
    filled = 0
    # With its length first, a text sorts as its number does: Z before AA, and 9 before 10.
    rightmost = lowest = (0, b"", b"")
    for letters, digits in map(re.Match.groups, _FILLED_CELL.finditer(xml)):
        filled += 1
        rightmost = max(rightmost, (len(letters), letters, digits))
        lowest = max(lowest, (len(digits), digits, letters))
    _, last_column, row_of_rightmost = rightmost
    _, last_row, column_of_lowest = lowest
    columns, rows = column_number(last_column), int(last_row or 0)
    if columns * rows > _MOST_EMPTY_CELLS + 4 * filled:
        lowest_cell = (column_of_lowest + last_row).decode()
        rightmost_cell = (last_column + row_of_rightmost).decode()
        far = (
            lowest_cell if lowest_cell == rightmost_cell else f"{lowest_cell} and {rightmost_cell}"
        )
        raise FileError(f"A sheet's values reach as far as {far}. {_CLEAR}")
    check_limits(min(rows, filled) - MAX_PREAMBLE)  # So many rows may be titles, and not data.
