"""A working shows words as words, filled values as filled, and rows by their ids."""

import json
from math import nan

import pytest

from knngui.model import Rule
from knngui.model.knn.holding_out import work_out
from knngui.model.knn.task import Names, Task
from knngui.text.working import for_the_clipboard
from knngui.text.working_json import as_json

NAMES = Names(("age", "colour"), "kind", ("A", "B"), "row", ((), ("red", "R&B", "blue")), "ObsId")
TASK = Task([[1, 2], [5, 2], [nan, 0]], [0, 1, 1], names=NAMES, words=(1,), ids=["x", "y", "z"])


def text_of(task, query, as_latex=False):
    (working,) = work_out(task, Rule(1, 2), [query], every_row=True)
    return for_the_clipboard(working, as_latex)


def test_the_text_names_words_fills_and_ids():
    text = text_of(TASK, [nan, 1])
    assert text.startswith("Query (3 (filled), R&B): k = 1")
    assert "no value for age, so it is filled with the training rows' median: 3." in text
    assert "ObsId z: d = √(0² + 1²) = 1" in text
    assert ["z", "3", "(filled)", "red", "1", "B", "1"] in map(str.split, text.splitlines())
    assert r"R\&B" in text_of(TASK, [nan, 1], as_latex=True)
    assert "commonest word: blue." in text_of(TASK, [0, nan])
    assert "(0, a new word)" in text_of(TASK, [0, 7])


def test_only_numbers_are_said_to_be_scaled():
    text = text_of(TASK.but(scaling="min-max"), [2, 2])
    assert "Scaled age = (age − 1) / 4\nScaled query = (0.25, blue)" in text
    assert "scaled colour" not in text


def test_one_column_of_words_is_not_written_as_a_subtraction():
    names = Names(("colour",), words=(("red", "green", "blue"),))
    assert "d = √(1²) = 1" in text_of(Task([[0]], [0], names=names, words=(0,)), [2])


@pytest.mark.parametrize(
    ("query", "filled"), [([nan, nan], {"age": 3, "colour": "blue"}), ([3, 2], {})]
)
def test_the_json_has_the_fills_and_both_the_line_and_the_id(query, filled):
    found = json.loads(json.dumps(as_json(work_out(TASK, Rule(1), [query])[0]), allow_nan=False))
    assert found["filled"] == filled
    assert found["neighbours"] == [{"line": 3, "id": "z", "distance": 1, "label": "B", "vote": 1}]
