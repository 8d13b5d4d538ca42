import datetime
import io
import zipfile

import openpyxl
import pytest

from knngui.table.errors import FileError
from tests.files.tables.reader import notes, read, rows_of, titles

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
    assert len(reading.task) == 3
    assert notes(reading) == 'Read the sheet "Data", of 4.'


def test_a_far_off_cell_is_refused_before_it_fills_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(FileError, match="XFD1048576"):
        read(tmp_path, (tmp_path / "far.xlsx").read_bytes(), "t.xlsx")


def test_the_limit_of_size_counts_what_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr("knngui.files.tables.formats.workbook.MAX_BYTES", 10**6)
    content = with_part(workbook({"Data": TABLE}), "xl/worksheets/sheet1.xml", b" " * 10**6)
    with pytest.raises(FileError, match=r"Unpacked.*1 MB"):
        read(tmp_path, content, "t.xlsx")


def test_a_sheet_can_be_chosen(tmp_path):
    content = workbook({"Train": TABLE, "Test": TABLE[:3]})
    assert len(read(tmp_path, content, "t.xlsx", sheet="test").task) == 2
    with pytest.raises(FileError, match='no sheet "Tset", but "Train" and "Test"'):
        read(tmp_path, content, "t.xlsx", sheet="Tset")


def test_an_empty_coloured_cell_is_harmless_and_a_far_off_note_is_named(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(workbook({"Data": TABLE})))
    book.active["XFD1048576"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
    book.save(tmp_path / "far.xlsx")
    assert len(read(tmp_path, (tmp_path / "far.xlsx").read_bytes(), "t.xlsx").task) == 3
    book.active["W1048576"] = "a note"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(FileError, match="as far as W1048576"):
        read(tmp_path, (tmp_path / "far.xlsx").read_bytes(), "t.xlsx")


def test_columns_are_numbered_from_a(tmp_path):
    content = workbook({"Data": TABLE[1:]}, corner=(2, 3))
    assert titles(read(tmp_path, content, "t.xlsx")) == ("column 3", "column 4", "column 5")


@pytest.mark.parametrize("place", [1, 2, 4])
def test_a_row_of_errors_is_skipped_and_counted(tmp_path, place):
    rows = [*TABLE[:place], ["#N/A"] * 3, *TABLE[place:]]
    assert read(tmp_path, workbook({"Data": rows}), "t.xlsx").skipped == [place + 1]


def open_document(*rows):
    """An .ods file. Each row is how often it repeats, and its values."""

    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        number = f' office:value="{value}"' * (kind == "float")
        start = f'<table:table-cell office:value-type="{kind}"{number}>'
        return f"{start}<text:p>{value}</text:p></table:table-cell>"

    xml = "".join(
        f'<table:table-row table:number-rows-repeated="{count}">'
        f"{''.join(map(cell, values)) or '<table:table-cell/>'}</table:table-row>"
        for count, values in rows
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Data">{xml}</table:table>')
    return content.getvalue()


def test_an_open_document_workbook(tmp_path):
    content = open_document((1, ["x", "y", "label"]), (2, [1.5, 2, "a"]), (3, []), (1, [3, 4, "b"]))
    reading = read(tmp_path, content, "t.ods")
    assert rows_of(reading) == [(1.5, 2, "a"), (1.5, 2, "a"), (3, 4, "b")]
    assert reading.task.lines.tolist() == [2, 3, 7]


def test_a_far_off_note_in_an_open_document_is_refused(tmp_path):
    table = (1, ["x", "y", "label"]), (2, [1.5, 2, "a"]), (1_048_570, [])
    assert len(read(tmp_path, open_document(*table), "t.ods").task) == 2
    with pytest.raises(FileError, match="below 1,048,570 empty rows"):
        read(tmp_path, open_document(*table, (1, ["a note"])), "t.ods")
