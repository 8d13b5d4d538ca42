"""A whole table as a dataset: words, numbers to predict, classes, and the notes on them."""

import numpy as np
import pytest

from knngui.files.tables.layout.cells import pasted_cells
from knngui.model.interrupt import Interrupted, interruptible, reporting
from knngui.table.errors import CaseInDoubt, FileError
from tests.files.tables.reader import notes, read, read_whole, rows_of


def labelled(labels):
    return "x,y,label\n" + "".join(f"{i}.5,1.5,{label}\n" for i, label in enumerate(labels))


def test_a_column_of_words_is_one_feature(tmp_path):
    text = "sky,heat,go\nsun,20,yes\nfog,5,no\n?,9,no\nSun,18,yes\n"
    reading = read_whole(tmp_path, text, features=["heat", "sky"], skip_gaps=True)
    assert reading.task.names.words == ((), ("sun", "fog"))
    assert rows_of(reading) == [(20, "sun", "yes"), (5, "fog", "no"), (18, "sun", "yes")]
    assert reading.skipped == [4]


def test_a_scale_that_ends_in_a_word_is_words(tmp_path):
    reading = read_whole(tmp_path, "doors,label\n" + "2,a\n3,b\n4,a\n5more,b\n" * 10)
    assert (reading.task.names.words[0], reading.skipped) == (("2", "3", "4", "5more"), [])


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("header", ["", "Walks\nsky,wind,go\n"])
def test_a_table_of_words_alone(tmp_path, separator, header):
    text = header + "sun,calm,yes\nfog,calm,no\nsun,gale,no\nfog,gale,no\n" * 2
    reading = read_whole(tmp_path, text.replace(",", separator))
    assert reading.task.points.shape == (8, 2)
    assert reading.task.names.label == ("go" if header else "column 3")


@pytest.mark.parametrize(
    "text", ["t,kind\n1.5,a\n2.5,b\n", "t;kind\n1,5;a\n2,5;b\n", "1.5 a\n2.5 b\n"]
)
def test_one_feature(tmp_path, text):
    assert rows_of(read_whole(tmp_path, text)) == rows_of(read(tmp_path, text))
    assert rows_of(read(tmp_path, text)) == [(1.5, "a"), (2.5, "b")]


@pytest.mark.parametrize(
    ("labels", "regression"),
    [
        (np.arange(30) % 10 / 2, False),
        (np.arange(33) % 11 / 2, True),
        (np.arange(300) % 100, False),
        (np.arange(299) % 100, True),
        (np.arange(303) % 101, True),
        (np.arange(4), False),
        (np.arange(5), True),
        ([*[0] * 5_000, *range(101)], True),
    ],
)
def test_regression_is_implied_by_the_label_s_values(tmp_path, labels, regression):
    dataset = read_whole(tmp_path, labelled(labels)).task
    assert (dataset.regression, len(dataset)) == (regression, len(labels))


def test_the_limit_of_classes(tmp_path):
    assert (
        len(read_whole(tmp_path, labelled(f"c{i}" for i in range(100))).task.names.classes) == 100
    )
    with pytest.raises(FileError, match=r"101 different values.*100 classes"):
        read_whole(tmp_path, labelled(f"c{i}" for i in range(101)))


@pytest.mark.parametrize("labels", [["AA", "Aa", "aa"], ["m", "M", "f"], ["AaBb", "AABB", "aabb"]])
def test_letter_case_that_may_be_the_meaning_is_asked_about(tmp_path, labels):
    with pytest.raises(CaseInDoubt, match=f'"{labels[0]}".* "{labels[1]}"'):
        read(tmp_path, labelled(labels))
    assert read(tmp_path, labelled(labels), labels="keep").task.names.classes == tuple(labels)
    assert read(tmp_path, labelled(labels), labels="merge").task.targets[1] == 0


def test_merged_words_are_told_of(tmp_path):
    assert '"Fig" = "fig"' in notes(read(tmp_path, labelled(["Fig", "fig", "yam"])))


def test_a_class_called_na_can_be_kept(tmp_path):
    text = labelled(["EU", "NA", "?", "NA"])
    assert 'label "NA" for missing' in notes(read(tmp_path, text))
    reading = read(tmp_path, text, labels="keep")
    assert ([row[-1] for row in rows_of(reading)], reading.skipped) == (["EU", "NA", "NA"], [4])


@pytest.mark.parametrize(("code", "scale"), [("-999", 1), ("-999.0", 10_000), ("9999", 1)])
def test_a_code_for_missing_is_pointed_out_and_can_be_named(tmp_path, code, scale):
    cells = [*(str(scale * i) for i in range(9)), code]
    text = "u,v,label\n" + "".join(f"{cell},1.5,a\n" for cell in cells)
    name = code.removesuffix(".0")
    assert f'{name} stands far from the rest of "u"' in notes(read(tmp_path, text))
    assert read(tmp_path, text, missing=name).skipped == [11]


def test_a_value_among_its_like_is_no_code(tmp_path):
    text = "u,v,label\n" + "".join(f"{u},1.5,a\n" for u in (-999, -700, 0, 650, 999))
    assert notes(read(tmp_path, text)) == ""


def test_a_word_for_missing_leaves_a_column_of_numbers(tmp_path):
    text = "x,y,label\n" + "none,1,a\n" * 3 + "2,3,none\n4,5,b\n"
    assert rows_of(read(tmp_path, text, missing="none")) == [(4, 5, "b")]


def test_a_guessed_code_page_is_named_and_can_be_overruled(tmp_path):
    content = labelled(["niño", "niña"]).encode("cp1252")
    assert "was taken for cp125" in notes(read(tmp_path, content))
    reading = read(tmp_path, content, encoding="cp1252")
    assert (reading.task.names.classes, notes(reading)) == (("niño", "niña"), "")


@pytest.mark.parametrize(
    "text",
    [
        "1. Title: Pond snails\n\n2. Rows: 80\n\n3. Columns:\n  1. shell width in mm\n"
        "  2. shell height in mm\n4. Ranges:\n   Min Max\n  width: 2.1 9.4\n  height: 3.0 14.5\n",
        "These data were gathered in spring, by hand.\nEach row is a snail.\n"
        "Ask before you use them, please, and cite us.\nThank you.\n",
        "Dear class\nthe homework is due\non Monday at noon as usual\n",
    ],
)
def test_prose_is_refused(tmp_path, text):
    with pytest.raises(FileError, match="no table"):
        read_whole(tmp_path, text)


def test_faults_far_down_a_long_table(tmp_path):
    rows = [f"{i},{i / 4},c{i % 2}" for i in range(70_000)]
    rows[40_000], rows[69_000] = "1,2,3,c0", '"1,234.5",NA,c1'
    dataset = read_whole(tmp_path, "\n".join(rows), features=["2", "1"], skip_gaps=True).task
    kept = np.delete(np.arange(70_000), [40_000, 69_000])
    assert np.array_equal(dataset.points, np.c_[kept / 4, kept])
    assert np.array_equal(dataset.lines, kept + 1)


def test_a_long_read_tells_its_progress_and_can_be_stopped():
    table, shares = pasted_cells("1.5,2.5,a\n" * 200_000), []
    with (
        interruptible(lambda: len(shares) > 2),
        reporting(shares.append),
        pytest.raises(Interrupted),
    ):
        len(table.table)
    assert 0 <= shares[0] < shares[1] < shares[2] < 1


def test_a_source_below_a_table_of_words_is_no_row(tmp_path):
    rows = "sun,calm,yes\nfog,gale,no\n" * 3
    reading = read_whole(tmp_path, f"sky,wind,go\n{rows}Source:,Quinlan,\n")
    assert (reading.skipped, reading.cells.layout.asides) == ([], [8])
