"""Faulty rows are skipped and told of; what cannot be read is refused with its cause."""

import pytest

from knngui.files.tables.formats.rows import MAX_BYTES, MAX_ROWS
from knngui.files.tables.layout.cells import pasted_cells, read_cells
from knngui.files.tables.notes import listed
from knngui.table.errors import FileError
from tests.files.tables.reader import notes, read, rows_of, titles

GOOD = ["1.5,2.5,a", "3.5,4.5,b", "5.5,6.5,a", "7.5,8.5,b", "9.5,0.5,a"]
FAULTY = [
    *(f"{cell},1.5,a" for cell in ["", "NA", "?", "-", "nan", "inf", "1e400", "1e101", "#N/A"]),
    *(f"1.5,{cell},a" for cell in ["7.3:", "1_0", "about 3", "1.2.3", "2020-01-01"]),
    *["1.5,1.5,", "1.5,1.5,NA", "NA,NA,NA", "1.5,a", "1,5,2.5,a", '"1.5,2.5,a'],
    *[",,a", "NA,NA,a", "unknown,unknown,a", "low,high,a"],
]


@pytest.mark.parametrize("row", FAULTY)
@pytest.mark.parametrize("place", [0, 2, 5])
def test_a_faulty_row_is_skipped_and_its_line_told(tmp_path, row, place):
    reading = read(tmp_path, "\n".join(["x,y,label", *GOOD[:place], row, *GOOD[place:]]))
    assert [f"{x},{y},{label}" for x, y, label in rows_of(reading)] == GOOD
    assert reading.skipped == [place + 2]
    assert f"line {place + 2}." in notes(reading)


@pytest.mark.parametrize("row", ["NA,1.5,a", "?,?,a", "7.3:,1.5,a", "1,5,2.5,a"])
def test_a_faulty_first_row_is_no_header(tmp_path, row):
    reading = read(tmp_path, "\n".join([row, *GOOD]))
    assert (reading.skipped, titles(reading)[0]) == ([1], "column 1")


def test_lines_count_as_in_an_editor(tmp_path):
    text = 'Title\n\nx,y,label,note\n1,2,a,"two\nlines"\n\n?,2,a,\n3,4,b,\n'
    reading = read(tmp_path, text)
    assert reading.skipped == [7]
    assert "line 1." in notes(reading)


def test_a_stray_quote_swallows_no_rows(tmp_path):
    reading = read(tmp_path, 'x,y,label\n1,2,"a\n3,4,b\n5,6,a"\n7,8,b\n')
    assert reading.task.points[:, 0].tolist() == [1, 3, 5, 7]


def test_a_lone_spelling_is_pointed_out(tmp_path):
    reading = read(tmp_path, "\n".join([*GOOD * 5, "1,1,bb"]))
    assert reading.notes[-1].text == 'Only line 26 is in class "bb": is it misspelt?'


def test_runs_of_lines_are_listed_briefly():
    assert listed([2, 5, 6, 7, 14]) == "lines 2, 5–7 and 14"
    assert listed([*range(1, 40, 2), 50, 51, 60]).endswith(", 37, 39 and 3 more")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\n \n", "no rows"),
        ("x,y,label\n", "no data rows"),
        ("1\n3\n", "only 1 column"),
        ("name,town,kind\nAnn,Rome,a\nBob,Oslo,b\n", "no numbers in.*knngui report"),
        ("id,kind\n1,a\n2,b\n", r'Besides the label.*"id" \(id\)'),
        ("x,y,label\n1,2,\n3,4,\n", 'also a label in "label"'),
        ("".join(f"{i}.5,1.5,c{i}\n" for i in range(11)), "11 different.*10 classes.*report"),
        ("x,y,label\n1,5,2,5,a\n3,5,4,5,b\n", "Line 1 names 3 columns.*semicolons"),
        ("x\ty\tlabel\n1,234\t1\ta\n2,345\t2\tb\n", 'line 2, "1,234".*decimal mark'),
        ("x;y;label\n1.234;1;a\n2.345;2;b\n", "thousands or decimals"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "damaged"),
        (b"PK\x03\x04" + bytes(100), "damaged"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, content, cause):
    with pytest.raises(FileError, match=f"^t.csv.*{cause}"):
        read(tmp_path, content)


@pytest.mark.parametrize(("mark", "x"), [(",", 1.234), (".", 1234)])
def test_the_user_can_settle_the_decimal_mark(tmp_path, mark, x):
    reading = read(tmp_path, "x\ty\tlabel\n1,234\t1\ta\n2,345\t2\tb\n", decimal=mark)
    assert reading.task.points[0, 0] == x


def test_too_many_classes_suggests_another_label(tmp_path):
    text = "x,y,label,side\n" + "".join(f"{i}.5,1.5,c{i},{'lr'[i % 2]}\n" for i in range(12))
    with pytest.raises(FileError, match='choose from "side"'):
        read(tmp_path, text)


def test_the_row_limit_is_exact():
    text = "x,y,label\n" + "1,2,a\n" * MAX_ROWS
    assert len(pasted_cells(text + "# a comment\n" + ",,\n" * 500_000)) == MAX_ROWS
    for more in (1, MAX_ROWS * 2):
        with pytest.raises(FileError, match="limit of 1,000,000"):
            pasted_cells(text + "1,2,a\n" * more)


def test_the_limits_of_size_and_width(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(FileError, match="limit of 300 MB"):
        read_cells(tmp_path / "big.csv")
    with pytest.raises(FileError, match="10,000 columns"):
        pasted_cells("1," * 11_000)


@pytest.mark.parametrize("name", ["absent.csv", "."])
def test_a_path_that_is_no_file(tmp_path, name):
    with pytest.raises(FileError, match="Cannot open"):
        read_cells(tmp_path / name)


def test_an_endless_name_is_cut(tmp_path):
    reading = read(tmp_path, "x,y,label\n1,2,a" + " " * 1_000_000 + "b\n3,4," + "c" * 300)
    assert reading.task.names.classes == ("a", "c" * 200)
