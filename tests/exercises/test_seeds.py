"""A seed gives the same exercises in every release."""

import hashlib
import json

import pytest

from knngui.exercises import KINDS, as_json, exercise, exercises

DIGESTS = {
    "classify": "3d72c0620190",
    "metric": "9e0966a19a5d",
    "weights": "34919ea41829",
    "scaling": "bd82d9f7eefc",
    "leave-one-out": "673287ba1346",
    "regression": "0a99ef97c1f1",
    "bayes": "f7f63ffa55bb",
    "cube": "02f2c6bdafbf",
}
"""Lecturers keep seeds in place of sheets. If one of these fails, mend the code."""


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_keeps_its_givens(kind):
    givens = [each.givens for each in exercises([kind], 20, seed=2027)]
    digest = hashlib.sha256(json.dumps(givens, sort_keys=True).encode()).hexdigest()
    assert digest[:12] == DIGESTS[kind]


def test_one_exercise_in_full():
    found = as_json(exercise("metric", seed=1))
    assert found.pop("question").startswith("Which class does k-NN give the query (5, 1)")
    assert found == {
        "kind": "metric",
        "points": [[7, 4], [1, 6], [1, 1], [1, 4], [7, 5], [3, 6], [6, 6], [0, 2]],
        "labels": ["B", "B", "A", "B", "A", "A", "A", "A"],
        "query": [5, 1],
        "k": 1,
        "p": 1,
        "weights": "uniform",
        "scaling": "none",
        "answer": "A",
    }


def test_the_kinds_take_turns_and_do_not_depend_on_each_other():
    mixed = exercises(["cube", "classify"], 5, seed=7)
    assert [each.kind for each in mixed] == ["cube", "classify", "cube", "classify", "cube"]
    assert mixed[1::2] == exercises(["classify"], 2, seed=7)
    assert mixed[1].givens != exercise("classify", seed=8).givens


def test_the_longest_sheet_of_the_smallest_kind_repeats_nothing():
    assert len({each.question for each in exercises(["cube"], 200, seed=0)}) == 200


@pytest.mark.parametrize(
    ("kinds", "count", "seed", "cause"),
    [
        ([], 1, 0, "at least one kind"),
        (["cube", "knn"], 1, 0, "not 'knn'"),
        (["cube"], 0, 0, "the count must be"),
        (["cube"], 201, 0, "at most 200"),
        (["cube"], 1, -1, "the seed must be"),
        (["cube"], 1, 10**6, "at most 999,999"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(kinds, count, seed, cause):
    with pytest.raises(ValueError, match=cause):
        exercises(kinds, count, seed)
