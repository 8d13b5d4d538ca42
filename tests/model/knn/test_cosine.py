"""The cosine, as a scaling of rows in front of the search."""

import math

import numpy as np
import pytest

from knngui.model.knn.holding_out import work_out
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Names, Task
from knngui.text.working import written
from knngui.text.working_json import as_json


def working_of(rows, query, k, **more):
    names = Names(tuple("abcdefg"[: len(query)]))
    task = Task(np.array(rows, float), np.arange(len(rows)), cosine=True, names=names, **more)
    return work_out(task, Rule(k), [query], every_row=True)[0]


def test_the_exercise_on_counts_of_words():
    rows = [
        [3, 0, 0, 0, 0, 0, 0],
        [1, 2, 1, 1, 1, 0, 0],
        [0, 0, 1, 0, 3, 1, 1],
        [0, 1, 0, 0, 0, 1, 1],
    ]
    working = working_of(rows, [0, 1, 1, 0, 0, 1, 1], k=4)
    wanted = np.array([0.866025, 0.530330, 0.433013, 0])
    assert working.index.tolist() == [3, 1, 2, 0]
    similarities = [each["similarity"] for each in as_json(working)["neighbours"]]
    assert similarities == pytest.approx(wanted, abs=1e-6)
    assert working.distances == pytest.approx(np.sqrt(2 - 2 * wanted), abs=1e-5)
    header, *table = written(working).table
    column = [row[header.index("cosine similarity")] for row in table]
    assert column == ["0.866025", "0.53033", "0.433013", "0"]


def test_multiples_of_a_row_tie_at_distance_0():
    working = working_of([[1, 3], [7, 21], [2.0**-600, 3 * 2.0**-600], [3, 1]], [11, 33], k=1)
    assert working.distances.tolist() == [0, 0, 0]


def test_a_row_of_length_0_is_1_from_the_others_and_has_no_similarity():
    working = working_of([[0, 0], [-3, -4]], [3, 4], k=2)
    assert working.distances == pytest.approx([1, 2])
    assert [each["similarity"] for each in as_json(working)["neighbours"]] == [None, -1]
    assert "A row of length 0 has no direction" in " ".join(written(working).lines())


def test_words_keep_their_gap_and_have_no_part_in_the_length():
    working = working_of([[6, 8, 5], [-4, 3, 2]], [3, 4, 2], k=2, words=(2,))
    assert working.distances == pytest.approx([1, math.sqrt(2)])
    assert [working.similarity(row) for row in working.voters()] == pytest.approx([1, 0])
