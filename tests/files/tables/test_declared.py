"""ARFF files and Orange's tables say what their columns are."""

import pytest

from knngui.table.errors import FileError
from tests.files.tables.reader import read_whole, rows_of, titles

ARFF = """% Birds, with a remark that holds 1, 2 and 3
@RELATION garden birds
@attribute 'wing span'\tINTEGER [0, 99]
@ATTRIBUTE seen date "yyyy-MM-dd"
@attribute "mass, dry" real % grams
@attribute kind{'NA', 'blue tit', Aa, AA}

@data
"""


def test_dense_arff(tmp_path):
    rows = "20.5,2020-01-01,11,'blue tit'\n% none\n?,?,9,Aa\n7, ?, 8, NA\n" + "1,?,2,AA\n3,?,4,Aa\n"
    reading = read_whole(tmp_path, ARFF + rows, skip_gaps=True)
    assert titles(reading) == ("wing span", "mass, dry", "kind")
    assert rows_of(reading) == [(20.5, 11, "blue tit"), (7, 8, "NA"), (1, 2, "AA"), (3, 4, "Aa")]
    assert (reading.task.lines.tolist(), reading.skipped) == ([9, 12, 13, 14], [11])


def test_sparse_arff_leaves_out_zeros_and_the_first_class(tmp_path):
    head = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {off,on}\n@data\n"
    reading = read_whole(tmp_path, head + "{0 1.234}\n{1 5, 2 on}\n{}\n")
    assert rows_of(reading) == [(1.234, 0, "off"), (0, 5, "on"), (0, 0, "off")]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("1,?,2,robin\n", 'Line 9, "1,.,2,robin"'), ("1,?,2\n", "Line 9"), ("", "no data rows")],
)
def test_a_broken_arff_file_is_refused(tmp_path, rows, cause):
    with pytest.raises(FileError, match=cause):
        read_whole(tmp_path, ARFF + rows)


@pytest.mark.parametrize(
    "declarations",
    [
        "c\tc\td\tc\td\n\t\tclass\tmeta\t\n",
        "continuous\tc\tup down\tc\ta b\n\t\tclass\tignore\t\n",
        "c\tc\td\tc\td\n\n\t\tclass\tmeta\t\n",
        "c\tc\td\tc\tnew\n\t\tclass\tmeta\tnew\n",
    ],
)
def test_orange_names_the_label_and_what_is_no_feature(tmp_path, declarations):
    rows = "1\t2.5\tup\t7\ta\n3\t4.5\tdown\t9\tb\n"
    reading = read_whole(tmp_path, f"u\tv\tway\tserial\tclass\n{declarations}{rows}")
    assert rows_of(reading) == [(1, 2.5, "a", "up"), (3, 4.5, "b", "down")]
    assert (reading.skipped, reading.cells.layout.asides) == ([], [])


def test_orange_with_only_words_and_no_flags(tmp_path):
    reading = read_whole(tmp_path, "sky\tgo\nd\td\n\t\nsun\tyes\nfog\tno\nsun\tyes\n")
    assert reading.task.lines.tolist() == [4, 5, 6]


@pytest.mark.parametrize(
    "rows", ["c,t,c\na,g,t\nc,g,a\na,t,c\n", "t,t,t\nf,t,f\nt,f,f\nf,f,t\n"], ids=["DNA", "truth"]
)
def test_a_first_row_of_letters_is_not_orange_s_types(tmp_path, rows):
    reading = read_whole(tmp_path, f"u,v,label\n{rows}")
    assert reading.task.lines.tolist() == [2, 3, 4, 5]
