import datetime
import io
import zipfile

import openpyxl
import pytest

from knngui.files.errors import FileError
from tests.files.tables.reader import read, rows_of

TABLE = [["x", "y", "label"], [0.1 + 0.2, 1.234, 1], ["2,5", 2.345, 2.0], [4, 3.456, "1"]]


def workbook(sheets, corner=(1, 1)):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for i, row in enumerate(rows, corner[0]):
            for j, value in enumerate(row, corner[1]):
                sheet.cell(i, j, value)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def with_part(content, name, data):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w", 8) as new:
        for part in {*old.namelist(), name}:
            new.writestr(part, data if part == name else old.read(part))
    return result.getvalue()


def test_numbers_and_numbers_stored_as_text(tmp_path):
    reading = read(tmp_path, workbook({"Data": TABLE}), "t.XLSX")
    assert rows_of(reading) == [(0.3, 1.234, "1"), (2.5, 2.345, "2"), (4, 3.456, "1")]
    assert reading.notes == ()


def test_skipped_rows_have_the_sheet_s_numbers(tmp_path):
    rows = [*TABLE, [], [datetime.date(2020, 1, 2), 1, 1], ["#DIV/0!", 1, 2], [5, 5, 1]]
    assert read(tmp_path, workbook({"Data": rows}, corner=(3, 2)), "t.xlsx").skipped == [8, 9]


def test_the_first_sheet_with_a_table_is_read_and_named(tmp_path):
    sheets = {"Blank": [], "Notes": [["Read me"], ["Version", 2]], "Data": TABLE, "More": TABLE}
    reading = read(tmp_path, workbook(sheets), "t.xlsx")
    assert len(reading.points) == 3
    assert reading.notes == ('Read the sheet "Data".',)


def test_a_far_off_cell_is_refused_before_it_fills_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(FileError, match="limit"):
        read(tmp_path, (tmp_path / "far.xlsx").read_bytes(), "t.xlsx")


@pytest.mark.parametrize(
    ("piece", "count", "cause"),
    [(b" ", 50_000_001, "Unpacked.*50 MB"), (b"<row></row>", 210_000, "200,000")],
)
def test_the_limits_count_what_is_unpacked(tmp_path, piece, count, cause):
    sheet = b"<sheetData>" + piece * count
    content = with_part(workbook({"Data": TABLE}), "xl/worksheets/sheet1.xml", sheet)
    with pytest.raises(FileError, match=cause):
        read(tmp_path, content, "t.xlsx")
