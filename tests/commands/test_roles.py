"""The options and the report's fields that concern the roles of a table's columns."""

import json

import pytest

from knngui.cli import main

SHOPS = "Id,size,sky,sold,open\n" + "".join(
    f"s{i},{'' if i == 3 else i % 7},{['sun', 'fog', 'hail'][i % 3]},{100 + i},{'ny'[i % 2]}\n"
    for i in range(12)
)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shops.csv").write_text(SHOPS)

    def command(*arguments):
        assert main([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return command


def test_the_report_says_what_was_guessed_left_out_and_filled(run):
    found = run("report", "shops.csv")
    assert (found["label"], found["label_candidates"]) == ("open", ["sky", "size"])
    assert (found["points"], found["left_out"], found["filled"]) == (12, {"Id": "id"}, {"size": 1})
    found = run("report", "shops.csv", "--label", "open", "--gaps", "skip", "--id", "sold")
    assert (found["points"], found["label_candidates"], found["filled"]) == (11, [], {})
    assert found["features"] == ["size", "sky"]


def test_numbers_can_be_taken_for_classes(run):
    assert run("report", "shops.csv", "--label", "sold")["task"] == "regression"
    found = run("report", "shops.csv", "--label", "sold", "--classification")
    assert len(found["classes"]) == 12
    assert any("--regression" in note for note in found["notes"])


def test_the_column_that_the_test_file_lacks_is_the_label_and_every_row_is_answered(run, tmp_path):
    (tmp_path / "new.csv").write_text("Id,size,sold,open\nt1,2,102,n\nt2,,,\nt3,,101,y\n")
    answers = [
        each["answer"] for each in run("predict", "shops.csv", "--test", "new.csv", "-k", "1")
    ]
    assert (answers[0], len(answers)) == ("hail", 3)


def test_a_test_file_takes_the_place_of_a_split_column(run, tmp_path):
    rows = "".join(f"{i}.5,{'ab'[i > 4]},{'test' if i % 3 else 'train'}\n" for i in range(9))
    (tmp_path / "split.csv").write_text("x,label,set\n" + rows)
    found = run("report", "split.csv")
    assert (found["points"], found["test_points"], found["left_out"]) == (3, 6, {"set": "split"})
    found = run("report", "split.csv", "--test", "split.csv")
    assert (found["points"], found["test_points"]) == (9, 9)
