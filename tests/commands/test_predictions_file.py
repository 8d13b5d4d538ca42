"""`knngui predict -o`: the answers as a file to hand in."""

from pathlib import Path

import pytest

HOUSES = "Id,area,price\n1,10,1236567.25\n2,20,2000001\n3,30,31234567890123\n"
PETS = "id,size,kind\na,1,=cat\nb,2,=cat\nc,8,dog\nd,9,dog\n"


def lines():
    return Path("out.csv").read_text(encoding="utf-8").splitlines()


def test_numbers_keep_their_digits_and_ids_their_spelling(command):
    asked = "Id,area\n007,29\n1.50,11\n12345678901234567890,19\n"
    line = "predict t.csv --test q.csv --id Id --regression -k 1"
    printed = command(line, t=HOUSES, q=asked)
    assert "1236567.25" in printed
    assert "31234567890123" in printed
    assert "Wrote 3 answers to out.csv." in command(f"{line} -o out.csv")
    assert lines() == [
        "Id,price",
        "007,31234567890123",
        "1.50,1236567.25",
        "12345678901234567890,2000001",
    ]


def test_every_row_has_its_line_and_text_is_no_formula(command):
    command("predict t.csv --test q.csv -k 1 -o out.csv", t=PETS, q="id,size\n@z,9\ny,\nNA,1\n")
    assert lines() == ["id,kind", "'@z,dog", "y,'=cat", "'NA,'=cat"]


@pytest.mark.parametrize("asked", ["--test q.csv", "--query 9 --query 1"])
def test_rows_with_no_ids_get_the_answers_alone(command, asked):
    command(f"predict t.csv {asked} -k 1 -o out.csv", t=PETS, q="size\n9\n1\n")
    assert lines() == ["kind", "dog", "'=cat"]


def test_json_is_printed_beside_the_file(command):
    found = command("predict t.csv -k 1 -o out.csv --json", t=PETS + "e,7,?\n")
    assert [each["answer"] for each in found] == ["dog"]
    assert lines() == ["id,kind", "e,dog"]


@pytest.mark.parametrize("output", ["t.csv", "./q.csv"])
def test_the_output_never_replaces_an_input(command, output):
    line = f"predict t.csv --test q.csv -o {output}"
    assert "would replace" in command(line, status=1, t=PETS, q="size\n9\n")
    assert (Path("t.csv").read_text(), Path("q.csv").read_text()) == (PETS, "size\n9\n")


def test_it_says_which_rows_vote_when_some_are_held_out(command):
    table = "size,set,kind\n1,train,cat\n2,train,cat\n8,test,dog\n"
    printed = command("predict t.csv --label kind -k 1 -o out.csv", t=table)
    assert "learnt from the 2 training rows, without the 1 held-out row." in printed
    assert lines() == ["kind", "cat"]
