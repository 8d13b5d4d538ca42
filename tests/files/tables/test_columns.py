"""The kind of each column, and the reasons for which a column is no feature."""

import numpy as np
import pytest

from knngui.files.tables.roles.reasons import left_out
from knngui.table.errors import DatesInDoubt, FileError
from tests.files.tables.reader import notes, read_whole, rows_of


def beside_two_features(name, cell, n=40):
    rows = (f"{cell(i)},{i % 7}.5,{i % 5}.25,{'ab'[i % 2]}\n" for i in range(n))
    return f"{name},u,v,label\n" + "".join(rows)


@pytest.mark.parametrize(
    ("name", "cell", "n", "reason"),
    [
        ("Id", lambda i: f"p{i}", 6, "id"),
        ("patient", lambda i: 7 * i % 40, 40, "id"),
        ("parcel", lambda i: 10**6 + 13 * i, 40, "id"),
        ("age", lambda i: 21 + i, 30, None),
        ("part", lambda i: "Test" if i % 4 else "Train", 40, "split"),
        ("is_train", lambda i: int(i > 9), 40, "split"),
        ("deck", lambda i: "" if i > 18 else i % 3, 40, "empty"),
        ("town", lambda i: f"t{i % 21}", 42, "many words"),
        ("town", lambda i: f"t{i % 20}", 42, None),
        ("town", lambda i: f"t{i}", 5, "many words"),
        ("fans", lambda i: f"{i}K" if i % 3 else 850 + i, 6, "mixed units"),
        ("day", lambda i: f"2023-02-{1 + i % 9:02}", 40, "date"),
        ("alive", lambda i: ["no", "yes"][i % 2], 31, "copy of the label"),
        ("alive", lambda i: ["no", "yes"][i % 2], 30, None),
    ],
)
def test_the_reason_why_a_column_is_left_out(tmp_path, name, cell, n, reason):
    reading = read_whole(tmp_path, beside_two_features(name, cell, n))
    assert left_out(reading.table, reading.roles) == ({0: reason} if reason else {})
    assert reading.roles.features == ((1, 2) if reason else (0, 1, 2))
    assert reading.roles.id == (0 if reason == "id" else None)


@pytest.mark.parametrize(
    ("name", "held_out", "others"),
    [("train", "F", "T"), ("is_test", 1, 0), ("set", "test", "train")],
)
def test_a_split_column_holds_out_its_test_rows(tmp_path, name, held_out, others):
    reading = read_whole(
        tmp_path, beside_two_features(name, lambda i: others if i > 9 else held_out)
    )
    assert (reading.rows.test.tolist(), len(reading.task)) == (list(range(10)), 30)


def test_choosing_mixed_units_is_refused(tmp_path):
    with pytest.raises(FileError, match='"fans" have mixed units, as in "850" and "45K"'):
        read_whole(tmp_path, "fans,label\n850,a\n12K,b\n45K,b\n", features=["fans"])


def test_a_level_that_repeats_makes_a_column_of_words(tmp_path):
    reading = read_whole(tmp_path, "rooms,label\n1,a\n2,a\n3+,b\n2,b\n3+,b\n")
    assert [row[0] for row in rows_of(reading)] == ["1", "2", "3+", "2", "3+"]


def test_an_unreadable_cell_is_a_gap_and_is_told_of(tmp_path):
    reading = read_whole(tmp_path, beside_two_features("w", lambda i: "7.3:" if i == 4 else i % 9))
    assert np.flatnonzero(np.isnan(reading.task.points[:, 0])).tolist() == [4]
    assert 'could not read "7.3:": line 6' in notes(reading)


def test_leading_zeros_keep_classes_apart(tmp_path):
    reading = read_whole(tmp_path, "x,label\n" + "0.5,1\n1.5,01\n2.5,001\n" * 2)
    assert reading.task.names.classes == ("1", "01", "001")


@pytest.mark.parametrize(
    ("cell", "dates", "day"),
    [
        ("1970-02-03", "", 33),
        ("1970-01-02 12:00", "", 1.5),
        ("3 Feb 1970", "", 33),
        ("3.2.1970", "", 33),
        ("2/13/1970", "", 43),
        ("3/2/1970", "day-first", 33),
        ("3/2/1970", "month-first", 60),
    ],
)
def test_a_chosen_date_counts_in_days(tmp_path, cell, dates, day):
    reading = read_whole(tmp_path, f"when,label\n{cell},a\n{cell},b\n", features=["1"], dates=dates)
    assert reading.task.points.tolist() == [[day], [day]]


def test_a_date_that_reads_both_ways_is_asked_about_only_if_it_is_chosen(tmp_path):
    text = "when,u,label\n3/2/1970,1.5,a\n4/2/1970,2.5,b\n"
    assert read_whole(tmp_path, text).roles.features == (1,)
    with pytest.raises(DatesInDoubt, match='line 2, "3/2/1970"'):
        read_whole(tmp_path, text, features=["when"])


def test_a_guessed_label_is_called_one_and_the_others_are_named(tmp_path):
    rows = "".join(f"{i}.5,{['flat', 'house'][i % 2]},{1_000 + 7 * i * i}\n" for i in range(20))
    reading = read_whole(tmp_path, "area,type,price\n" + rows)
    assert (reading.task.names.label, reading.task.regression) == ("price", True)
    assert notes(reading) == 'The label, "price", is a guess. It could also be "type".'
