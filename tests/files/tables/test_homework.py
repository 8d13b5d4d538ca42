"""Points as homework prints them, and ordinary tables that only look like that."""

import pytest

from knngui.files.destinations import Destination, Request
from knngui.files.routing import route_table
from knngui.files.tables.formats.homework import read_homework
from knngui.files.tables.layout.cells import pasted_cells
from knngui.table.errors import FileError
from tests.files.tables.reader import rows_of


@pytest.mark.parametrize(
    "text",
    [
        "Red: (0, 1), (2.5, -3)\nBlue: (4, 5)",
        "Red: (0,1) (2.5,−3)\r\n\r\nBlue: (4,5)\r\n",
        "Red = {(0, 1), (2.5, -3)}\nBlue = [(4, 5)]",
        "Red: (0; 1) and (2,5; -3). Blue: (4; 5).",
        "Exercise 3\nRed: (0, 1),\n  (2.5, -3);\nBlue:\t(4, 5)",
        "x\t0\t2.5\t4\ny\t1\t-3\t5\nclass\tRed\tRed\tBlue",
        "x,0,2.5,4\ny,1,-3,5\ncolour,Red,Red,Blue",
        "x₁ 0 2,5 4\nx₂ 1 -3 5\ny Red Red Blue",
        "x1: 0, 2.5, 4\nx2: 1, -3, 5\nLabel: Red, Red, Blue",
        "|i|1|2|3|\n|-|-|-|-|\n| x | 0 | 2.5 | 4 |\n| y | 1 | -3 | 5 |\n|class|Red|Red|Blue|",
        "Hours studied\t0\t2.5\t4\nHours slept\t1\t-3\t5\nClass\tRed\tRed\tBlue",
    ],
)
def test_both_layouts_give_the_points(text):
    table = pasted_cells(text)
    data = route_table(table, Request()).reading.task
    assert data.points.tolist() == [[0, 1], [2.5, -3], [4, 5]]
    assert [data.names.classes[label] for label in data.targets] == ["Red", "Red", "Blue"]


@pytest.mark.parametrize(
    "text", ["x 1 2 4\ny 2 4 5", "X (cm);1;2;4\nY (kg);2;4;5", "x = [1, 2, 4]\ny = [2, 4, 5]"]
)
def test_a_row_of_x_and_a_row_of_y_are_pairs(text):
    assert rows_of(read_pairs(pasted_cells(text))) == [(1, 2), (2, 4), (4, 5)]


def test_a_point_with_a_missing_value_is_reported():
    reading = read_pairs(pasted_cells("x 1 2 3 4\ny 2 4 ? 5"))
    assert (len(reading.task), reading.skipped) == (3, [3])


@pytest.mark.parametrize(
    "text",
    [
        "x,y,class\n1,2,A",
        "x y\n1 2\n3 4",
        "A,1,2\nB,3,4",
        "Class A,1,2\nClass B,3,4",
        "other,1,2\ntarget,3,4",
        "x,1,2\ny,3,4\nx,5,6",
        "x,1,2\ny,3,4\nz,5,6",
        "class,a,b\nx,1,2\ny,3,4",
        "id,size,mass\nx,1,2\ny,3,4",
        "x1,1,2,0\nx2,3,4,1\nx3,5,6,1",
        "x,1,2,A\ny,3,4,B",
        "1,2,3\n4,5,6\nclass,a,b",
        "Origin: (0, 0)\nx,y,class\n1,2,A",
        "a: (1, 2)\t5\tA\nb: (3, 4)\t6\tB",
        "loss,(12),(13)\ngain,14,15",
    ],
)
def test_an_ordinary_table_is_not_homework(text):
    assert read_homework(dict(enumerate(text.splitlines(), start=1))) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Red: (0, 1), (2, 3)\nBlue: (4, 5), (6", "Line 2"),
        ("Red: (0, 1), (2, 3)\nBlue: (4, 5, 6)", r"line 2, the point \(4, 5, 6\)"),
        ("x 1 2 3\ny 4 5", 'has 3 values of "x", but line 2 has 2'),
    ],
)
def test_faulty_homework_is_refused_by_its_line(text, cause):
    with pytest.raises(FileError, match=cause):
        pasted_cells(text)


def read_pairs(cells):
    return route_table(cells, Request((Destination.PAIRS,))).reading
