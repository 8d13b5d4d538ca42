"""Reads the rows of an .xlsx workbook's sheets."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from knngui.files.errors import FileError
from knngui.files.source import check_size
from knngui.files.tables.rows import MAX_PREAMBLE, Rows, check_rows, check_width

_CELL_COLUMN = re.compile(rb""" r=["']([A-Za-z]+)\d""")
_CELL_ROW = re.compile(rb""" r=["'][A-Za-z]+(\d+)""")


def sheets(content: bytes) -> tuple[list[str], Iterator[tuple[str, Rows]]]:
    """The names of the visible sheets; and each one's name and rows, read when its turn comes."""
    with _refusing_damage():
        _check_limits(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    return names, ((name, _rows(book, name)) for name in names)


def _rows(book: CalamineWorkbook, name: str) -> Rows:
    with _refusing_damage():
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        grid = sheet.to_python()
    top = sheet.start[0] + 1 if sheet.start else 1
    filled = [index for index, row in enumerate(grid) if row.count("") < len(row)]
    return Rows([grid[index] for index in filled], [top + index for index in filled], _texts)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (FileError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # The reader is in Rust, and a panic there is no Exception.
        raise FileError("The workbook is damaged. Save it again, or as CSV.") from error


def _check_limits(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise FileError("It is an archive, but no .xlsx workbook. Save it as .xlsx or CSV.")
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, it")
        for part in archive.infolist():
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)  # This fails if the part understates its size.
            if b"sheetData" in xml:
                check_rows(xml.count(b"</row>"), allowance=MAX_PREAMBLE)
                _check_extent(xml)


def _check_extent(xml: bytes) -> None:
    """The reader makes room for the whole rectangle, so one far-off cell could fill the memory."""
    columns = 0
    for letter in max(set(_CELL_COLUMN.findall(xml)), key=lambda c: (len(c), c), default=b""):
        columns = 26 * columns + letter % 32
    check_width(columns, max(map(int, _CELL_ROW.findall(xml)), default=0))


def _texts(row: list[object]) -> list[str]:
    return [_text(value) for value in row]


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # A stored number is never in doubt, as the text 1.234 can be.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
