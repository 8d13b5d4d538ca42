"""A small test file is read with what its training table tells."""

import numpy as np
import pytest

from knngui.files.tables.testing import read_test
from knngui.table.errors import FileError
from knngui.table.tasks import task_on
from tests.files.tables.reader import notes, read_whole, rows_of, written

WORDS = "sun,calm,yes\nfog,calm,no\nsun,gale,yes\nfog,gale,no\n"
POINTS = "0.5,1.5,a\n2.5,0.5,b\n0.7,1.1,a\n"
IDS = "id,x,y,label\n1,5,6,{0}\n2,7,2,{1}\n3,4,4,{0}\n4,9,3,{1}\n"


def answered(test):
    return task_on(test.training, test.roles, np.arange(len(test.table)), test.table)


@pytest.fixture
def pair(tmp_path):
    def read(training, test, **how):
        source = read_whole(tmp_path, training)
        return read_test(written(tmp_path, test, "u.csv"), source.table, source.roles, **how)

    return read


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    ("header", "training", "test"),
    [
        ("sky,wind,go", WORDS, "sun,calm\nfog,gale\n"),
        ("sky,wind,go", WORDS, "sun,calm,yes\n"),
        ("sky,wind,go", WORDS, "hail,calm\nfog,gale\n"),
        ("sky,go", "sun,yes\nfog,no\nsun,yes\n", "sun\nfog\n"),
        ("x,y,label", POINTS, "1,2\n0.5,0.25\n"),
        ("x,y,label", POINTS, "2000,2010\n1,2\n3,4\n5,6\n"),
    ],
)
def test_a_first_row_of_data_is_no_header(pair, named, header, training, test):
    found = pair(f"{header}\n" * named + training, test)
    assert answered(found).lines.tolist() == [*range(1, test.count("\n") + 1)]


def test_the_training_table_s_header_is_no_data(pair):
    found = pair("0,1,2\n0.5,1.5,0\n2.5,0.5,1\n", "0,1,2\n3,4,1\n")
    assert rows_of(found) == [(3, 4, "1")]


def test_a_title_with_a_number_is_no_data(pair):
    found = pair(IDS.format(*"ab"), "Lab,2020,,\nid,y,x,label\n7,1,2,a\n8,3,4,b\n")
    assert rows_of(found) == [(2, 1, "a"), (4, 3, "b")]


def test_a_header_that_training_lacks_is_pointed_out(pair):
    assert '"hail" and "storm" for a header' in notes(pair(WORDS, "hail,storm\nsun,calm\n"))


@pytest.mark.parametrize(
    ("training", "test", "value"),
    [
        ("950 1,100 2,300 3,450", "x;label\n1,250;a", 1250),
        ("950 1.100 2.300 3.450", "x;label\n1.250;a", 1250),
        ("950,5 1.100,5", "x,label\n1.250,a", 1250),
        ("950 1100", "x;label\n1,250;a", 1250),
        ("0,5 1,75", "x\tlabel\n1,250\ta", 1.25),
        ("0.5 175.5", "x;label\n1.250;a", 1.25),
        ("0.5 175.5", "x;label\n1,250;a\n0,5;a", 1.25),
    ],
)
def test_thousands_or_decimals(pair, training, test, value):
    rows = "".join(f"{cell}\t{'ab'[at % 2]}\n" for at, cell in enumerate(training.split()))
    assert rows_of(pair(f"x\tlabel\n{rows}", test))[0] == (value, "a")


@pytest.mark.parametrize(
    ("training", "test", "values"),
    [
        ("x;label\n0,5;0\n2,5;5\n", "1,5\n2,5\n", [1.5, 2.5]),
        ("x;price\n0,5;3\n2,5;5\n", "x\n1,5\n2\n", [1.5, 2]),
        ("x,label\n0.5,a\n2.5,b\n", "1,5\n", [1.5]),
        ("x,label\n0.5,0\n2.5,5\n", "x\n1,5\n2,5\n", [1.5, 2.5]),
        ("x,label\n1 cm,a\n2 cm,b\n", "3 cm\n4 cm\n", [3, 4]),
        ("x,label\n0.5,0\n2.5,5\n", "1,5\n2,7\n", [1, 2]),
    ],
)
def test_one_feature(pair, training, test, values):
    assert answered(pair(training, test)).points.ravel().tolist() == values


@pytest.mark.parametrize(("classes", "x"), [("ab", 5), ("01", 5.5)])
def test_the_cells_show_that_the_id_is_left_out(pair, classes, x):
    found = pair(IDS.format(*classes), f"{x},6,{classes[1]}\n")
    assert (rows_of(found), notes(found)) == ([(x, 6, classes[1])], "")


def test_the_cells_show_that_the_label_is_left_out(pair):
    found = pair(IDS.format(0, 1), "9,5,6\n")
    assert (answered(found).points.tolist(), notes(found)) == ([[5, 6]], "")


def test_columns_in_doubt_are_named(pair):
    assert '"id", "x" and "y"' in notes(pair(IDS.format(0, 1), "5,6,1\n"))
    with pytest.raises(FileError, match=r'no labels.*"id", "x" and "y"'):
        pair(IDS.format(0, 1), "5,6,1\n", labelled=True)


@pytest.mark.parametrize(
    "test", [",0,1\n0,5.5,6.5\n1,7.5,2.5\n2,1.5,3.5\n", "0,5.5,6.5\n1,7.5,2.5\n2,1.5,3.5\n"]
)
def test_an_index_column_is_no_feature(pair, test):
    found = pair("x,y,label\n" + POINTS, test)
    assert answered(found).points.tolist() == [[5.5, 6.5], [7.5, 2.5], [1.5, 3.5]]


def one_column(cells):
    return "v\tlabel\n" + "".join(f"{cell}\t{'ab'[at % 2]}\n" for at, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("training", "cell", "value"),
    [
        (["0.1", "0.8"], "1.1%", 0.011),
        (["10%", "80%"], "20%", 0.2),
        (["4 cm", "5 cm"], "6", 6),
        (["13/1/1970", "14/1/1970"], "2/1/1970", 1),
    ],
)
def test_a_cell_is_read_as_its_training_column_is(tmp_path, training, cell, value):
    source = read_whole(tmp_path, one_column(training), features=["v"])
    test = read_test(written(tmp_path, one_column([cell]), "u.csv"), source.table, source.roles)
    assert rows_of(test) == [(value, "a")]


@pytest.mark.parametrize(
    ("training", "test"),
    [
        (["4 cm", "5 cm"], ["40 mm"]),
        (["850", "920"], ["12K"]),
        (["10", "80"], ["10%"]),
        (["10%", "80%"], ["0.5"]),
        (["yes", "no"], ["Y", "N"]),
    ],
)
def test_a_column_that_is_written_otherwise_is_refused(pair, training, test):
    with pytest.raises(FileError, match=r'^u.csv: It has .*"v".*, and the training table'):
        pair(one_column(training), one_column(test))


def test_labels_that_training_lacks_altogether_are_refused(pair):
    with pytest.raises(FileError, match='"Y" and "N" in "go"'):
        pair("sky,wind,go\n" + WORDS, "sky,wind,go\nsun,calm,Y\nfog,gale,N\n")


def test_one_new_word_is_pointed_out(pair):
    found = pair("sky,wind,go\n" + WORDS, "sky,wind,go\nhail,calm,no\nfog,gale,no\n")
    assert notes(found) == 'The training table has no "hail" in "sky".'
