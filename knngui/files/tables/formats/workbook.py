"""Reads the rows of the sheets of an .xlsx, .xls or .ods workbook."""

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
_MOST_EMPTY_CELLS = 4_000_000
_LONG_GAP = re.compile(rb'rows-repeated="(\d{6,})"(?:(?!</table:table>).)*?value-type', re.DOTALL)
"""The .ods form of a far-off value."""
_OLE_PASSWORD = re.compile(
    "EncryptedPackage".encode("utf-16-le")  # A locked .xlsx file is wrapped in this part.
    # In a locked .xls file, the record FILEPASS follows the first record.
    + rb"|\x09\x08\x10\x00\x00\x06\x05\x00.{12}(?:\x86\x00\x00\x00)?\x2f\x00",
    re.DOTALL,
)
"""The reader would call these damaged: it tells a password only from a file with a true suffix."""
_PASSWORD = "The workbook has a password. Save a copy without one."
_WORK_OUT = "Open the workbook in a spreadsheet and save it, so that they are worked out."
_CLEAR = "Clear what lies off the table."


class Workbook:
    """`sheets` names the visible sheets. Each is read only when it is asked for."""

    def __init__(self, content: bytes) -> None:
        if content.startswith(OLE_START) and _OLE_PASSWORD.search(content):
            raise FileError(_PASSWORD)
        self._archive: zipfile.ZipFile | None = None
        with _refusing_damage():
            if not content.startswith(OLE_START):
                self._archive = zipfile.ZipFile(io.BytesIO(content))
                _check_archive(self._archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.sheets = tuple(
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )

    def grid(self, name: str) -> CellGrid:
        """A sheet's rows. Columns count from A, wherever the table starts."""
        with _refusing_damage():
            markup = read_markup(self._archive, name) if self._archive else Markup()
            is_ods = self._archive is not None and "content.xml" in self._archive.namelist()
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            if not is_ods:  # The markup has those of an .ods file.
                for (top, left), (bottom, _) in sheet.merged_cell_ranges:
                    markup.merged.append((range(top + 1, bottom + 2), left + 1))
            rows = stored_rows(_filled_in(_numbered(sheet), markup) if sheet.start else ())
        _refuse_unsaved(markup, name, len(rows))
        notes = tuple(_notes(markup, rows))
        return CellGrid(rows, notes=notes, sheet=name, sheets=self.sheets)


def _numbered(sheet: CalamineSheet) -> Iterator[tuple[int, list[object]]]:
    """Each row's number and values. A date's text will be ISO's, such as 2020-01-31."""
    margin: list[object] = [""] * (sheet.start[1] if sheet.start else 0)
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for line, row in enumerate(rows, 1):
        checkpoint()
        report(line / (sheet.total_height + 1))
        yield line, [*margin, *(c.value if type(c) is CellError else c for c in row)]


def _filled_in(
    numbered: Iterator[tuple[int, list[object]]], markup: Markup
) -> Iterator[tuple[int, list[object]]]:
    """The rows with a merged cell's value in each, and with no value for an unsaved formula."""
    merged_from: defaultdict[int, list[tuple[range, int]]] = defaultdict(list)
    for lines, column in markup.merged:
        merged_from[lines.start].append((lines, column))
    unsaved_in: defaultdict[int, list[int]] = defaultdict(list)
    for line, column in markup.unsaved:
        unsaved_in[line].append(column)

    latest: dict[int, tuple[range, object]] = {}
    for line, row in numbered:
        for column in unsaved_in.get(line, ()):
            if column <= len(row):
                row[column - 1] = ""
        for lines, column in merged_from.get(line, ()):
            if column <= len(row):
                latest[column] = lines, row[column - 1]
        if row.count("") < len(row):  # A tall title does not turn empty rows into data.
            for column, (lines, value) in latest.items():
                if line in lines:
                    row[column - 1] = value
        yield line, row


def _refuse_unsaved(markup: Markup, sheet: str, height: int) -> None:
    """Refuse a sheet if formulas with no value fill most of a column, unlike a row of totals."""
    for column, count in Counter(column for _, column in markup.unsaved).items():
        if count > 1 and 2 * count >= height:
            raise FileError(
                f"Column {column_letters(column)} of the sheet {quoted(sheet)} has formulas with "
                f"no saved value. {_WORK_OUT}"
            )


def _notes(markup: Markup, rows: Rows) -> Iterator[str]:
    """Hidden cells are read, as they would be from the sheet's CSV, and so the user is told."""
    lines = rows.lines.tolist()
    hidden_rows = _among(markup.hidden_rows, lines)
    if hidden_rows:
        yield _note_on_hidden("row", [str(line) for line in hidden_rows])
    if markup.hidden_columns:
        filled = {at for row in rows for at, cell in enumerate(row, 1) if cell}
        if hidden_columns := _among(markup.hidden_columns, sorted(filled)):
            yield _note_on_hidden("column", [column_letters(at) for at in hidden_columns])
    if markup.unsaved:
        cells = some([f"{column_letters(column)}{line}" for line, column in markup.unsaved])
        yield f"Formulas with no saved value count as empty cells: {cells}. {_WORK_OUT}"


def _among(spans: list[range], ascending: list[int]) -> list[int]:
    """The numbers that lie in any of some spans."""
    found = []
    for span in spans:
        found += ascending[bisect_left(ascending, span.start) : bisect_left(ascending, span.stop)]
    return found


def _note_on_hidden(noun: str, names: list[str]) -> str:
    plural = "s" if len(names) > 1 else ""
    return f"Also read the sheet's hidden {noun}{plural} {some(names)}."


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (FileError, Interrupted, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # The reader is in Rust, and a panic there is no Exception.
        raise FileError("It is damaged, or no workbook. Save it again, or as CSV.") from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, it", MAX_BYTES)
    for part in archive.infolist():
        with archive.open(part) as file:
            xml = file.read(part.file_size + 1)  # This fails if the part understates its size.
        if b"sheetData" in xml:
            _check_extent(xml)
        elif part.filename == "content.xml" and (gap := _LONG_GAP.search(xml)):
            raise FileError(f"A sheet has values below {int(gap[1]):,} empty rows. {_CLEAR}")
        elif part.filename == "META-INF/manifest.xml" and b"encryption-data" in xml:
            raise FileError(_PASSWORD)


def _check_extent(xml: bytes) -> None:
    """The reader makes room for the whole rectangle, so one far-off value could fill the memory."""
    filled, right, bottom = 0, (0, b"", b""), (0, b"", b"")
    for letters, digits in map(re.Match.groups, _FILLED_CELL.finditer(xml)):
        filled += 1
        right = max(right, (len(letters), letters, digits))
        bottom = max(bottom, (len(digits), digits, letters))
    columns, rows = column_number(right[1]), int(bottom[1] or 0)
    if columns * rows > _MOST_EMPTY_CELLS + 4 * filled:
        far = " and ".join({(bottom[2] + bottom[1]).decode(): 0, (right[1] + right[2]).decode(): 0})
        raise FileError(f"A sheet's values reach as far as {far}. {_CLEAR}")
    check_limits(min(rows, filled) - MAX_PREAMBLE)
