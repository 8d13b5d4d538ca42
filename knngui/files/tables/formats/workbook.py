"""Reads the rows of the sheets of an .xlsx, .xls or .ods workbook."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from python_calamine import (
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from knngui.table.errors import FileError
from knngui.files.source import check_size
from knngui.files.tables.formats.rows import (
    MAX_BYTES,
    MAX_PREAMBLE,
    Rows,
    check_limits,
    stored_rows,
)
from knngui.model.interrupt import Interrupted, checkpoint, report

_FILLED_CELL = re.compile(rb"""c r=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>(?!</)""")
_MOST_EMPTY_CELLS = 4_000_000
_LONG_GAP = re.compile(rb'rows-repeated="(\d{6,})"(?:(?!</table:table>).)*?value-type', re.DOTALL)
"""The .ods form of a far-off value."""
_CLEAR = "Clear what lies off the table."


class Workbook:
    """`sheets` names the visible sheets. Each is read only when it is asked for."""

    def __init__(self, content: bytes) -> None:
        with _refusing_damage():
            if content.startswith(b"PK"):
                _check_archive(content)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.sheets = tuple(
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )

    def rows(self, name: str) -> Rows:
        """A sheet's rows. Columns count from A, wherever the table starts."""
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            margin: list[object] = [""] * (sheet.start[1] if sheet.start else 0)

            def numbered() -> Iterator[tuple[int, list[object]]]:
                rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
                for line, row in enumerate(rows, 1):
                    checkpoint()
                    report(line / (sheet.total_height + 1))
                    yield line, [*margin, *(c.value if type(c) is CellError else c for c in row)]

            return stored_rows(numbered() if sheet.start else ())


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (FileError, Interrupted, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise FileError("The workbook has a password. Save it without one.") from error
    except BaseException as error:  # The reader is in Rust, and a panic there is no Exception.
        raise FileError("It is damaged, or no workbook. Save it again, or as CSV.") from error


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, it", MAX_BYTES)
        for part in archive.infolist():
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)  # This fails if the part understates its size.
            if b"sheetData" in xml:
                _check_extent(xml)
            elif part.filename == "content.xml" and (gap := _LONG_GAP.search(xml)):
                raise FileError(f"A sheet has values below {int(gap[1]):,} empty rows. {_CLEAR}")


def _check_extent(xml: bytes) -> None:
    """The reader makes room for the whole rectangle, so one far-off value could fill the memory."""
    filled, right, bottom = 0, (0, b"", b""), (0, b"", b"")
    for letters, digits in map(re.Match.groups, _FILLED_CELL.finditer(xml)):
        filled += 1
        right = max(right, (len(letters), letters, digits))
        bottom = max(bottom, (len(digits), digits, letters))
    columns, rows = 0, int(bottom[1] or 0)
    for letter in right[1]:
        columns = 26 * columns + letter % 32
    if columns * rows > _MOST_EMPTY_CELLS + 4 * filled:
        far = " and ".join({(bottom[2] + bottom[1]).decode(): 0, (right[1] + right[2]).decode(): 0})
        raise FileError(f"A sheet's values reach as far as {far}. {_CLEAR}")
    check_limits(min(rows, filled) - MAX_PREAMBLE)
