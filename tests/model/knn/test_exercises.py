"""Answers that were worked out apart from this code."""

import math
from itertools import combinations, permutations

import numpy as np
import pytest
from sklearn import datasets

from knngui.model import KNNClassifier

POINTS = [(1, 1), (2, 1), (1, 3), (2, 4), (4, 4), (4, 1), (5, 2), (5, 4), (3, 3), (6, 1)]
LABELS = list("AAAAABBBBB")


def totals(working):
    return list(working.rounds[0].totals.values())


@pytest.mark.parametrize(
    ("k", "p", "weights", "votes"),
    [
        (1, 2, "uniform", [0, 1]),
        (2, 2, "uniform", [0.5, 1.5]),
        (3, 2, "uniform", [1, 2]),
        (5, 2, "uniform", [2, 3]),
        (5, 2, "distance", [1.1543, 2.2071]),
        (5, 2, "squared", [0.7, 1.75]),
        (1, math.inf, "uniform", [1 / 3, 2 / 3]),
    ],
)
def test_the_votes_at_one_query(k, p, weights, votes):
    knn = KNNClassifier(POINTS, LABELS, k, p, weights)
    assert totals(knn.working([3, 2])) == pytest.approx(votes, abs=1e-4)
    assert knn.vote_shares([[3, 2]])[0] == pytest.approx(np.divide(votes, sum(votes)), abs=1e-4)


def test_the_working_lists_all_that_share_a_place():
    working = KNNClassifier(POINTS, LABELS, 5, weights="squared").working([3, 2])
    assert working.index.tolist() == [8, 1, 5, 6, 0, 2, 3, 4]
    assert "".join(working.targets) == "BABBAAAA"
    assert working.distances**2 == pytest.approx([1, 2, 2, 4, 5, 5, 5, 5])
    assert working.shares.tolist() == [1] * 4 + [0.25] * 4
    assert working.votes == pytest.approx([1, 0.5, 0.5, 0.25] + [0.05] * 4)
    assert (working.answer, working.shared, working.tied) == ("B", True, False)


def test_the_working_shows_each_round_of_a_tie():
    working = KNNClassifier([[1], [2], [3], [4], [5]], list("ABBAC"), k=9).working([0])
    assert [(each.k, *each.totals.values(), each.leaders) for each in working.rounds] == [
        (5, 2, 2, 1, ("A", "B")),
        (4, 2, 2, 0, ("A", "B")),
        (3, 1, 2, 0, ("B",)),
    ]
    assert (working.shared, working.tied, working.by_row_order) == (False, True, False)


def test_the_working_lists_every_copy_but_the_one_left_out():
    working = KNNClassifier([[0]] * 6 + [[1]], list("AAAAABB"), k=2).working_without(3)
    assert working.index.tolist() == [0, 1, 2, 4, 5]
    assert working.shares == pytest.approx([0.4] * 5)


def test_weights_survive_distances_that_overflow():
    working = KNNClassifier([[1, 1], [2, 2]], ["A", "B"], 2, 1e-5, "distance").working([0, 0])
    assert working.relative
    assert working.votes == pytest.approx([1, 0.5])


def test_leave_one_out():
    wrong = KNNClassifier(POINTS, LABELS).leave_one_out_over_k(9).T != LABELS
    numbers = [(np.flatnonzero(each) + 1).tolist() for each in wrong]
    assert numbers[0] == [5, 8, 9]
    assert numbers[2:] == [[5, 9]] * 6 + [list(range(1, 11))]
    assert KNNClassifier(POINTS, LABELS, k=1).working_without(3).by_row_order


@pytest.mark.parametrize(("stretch", "row"), [(1, 8), (100, 3)])
def test_units_decide_who_is_nearest(stretch, row):
    knn = KNNClassifier(np.multiply(POINTS, [stretch, 1]), LABELS, k=1)
    assert knn.working([2.4 * stretch, 2.6]).index.tolist() == [row]


@pytest.mark.parametrize("labels", sorted(set(permutations("ABB"))))
def test_three_at_one_place_share_it(labels):
    knn = KNNClassifier([[1, 0]] * 3, labels, k=1)
    assert knn.predict([[0, 0]]).tolist() == ["B"]
    assert knn.vote_shares([[0, 0]])[0] == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize(
    ("points", "labels", "weights", "answer", "votes"),
    [
        ([(1, 0), (2, 0), (0, 3), (3, 0), (0, -3)], "ABABB", "uniform", "B", [4 / 3, 5 / 3]),
        ([(1, 0), (3, 0), (0, 3)], "ABB", "uniform", "B", [1, 2]),
        ([(1, 0), (3, 0), (0, 3)], "ABB", "distance", "A", [1, 2 / 3]),
        ([(0, 0), (0.001, 0), (0, 0.001)], "ABB", "distance", "A", [1, 0]),
    ],
)
def test_shared_places_and_weights(points, labels, weights, answer, votes):
    working = KNNClassifier(points, list(labels), 3, weights=weights).working([0, 0])
    assert (working.answer, totals(working)) == (answer, pytest.approx(votes))


def test_exercise_2_7_of_an_introduction_to_statistical_learning():
    points = [(0, 3, 0), (2, 0, 0), (0, 1, 3), (1, 1, 1), (0, 1, 2), (-1, 0, 1)]
    answers = KNNClassifier(points, ["Red"] * 4 + ["Green"] * 2).predict_over_k([[0, 0, 0]], 3)
    assert answers[0, ::2].tolist() == ["Green", "Red"]


@pytest.mark.parametrize(
    ("name", "k", "p", "wrong"),
    [
        ("digits", 1, 2, 21),
        ("digits", 5, 2, 22),
        ("digits", 1, 1, 26),
        ("wine", 1, 2, 41),
        ("iris", 1, 2, 6),
        ("iris", 5, 2, 5),
    ],
)
def test_leave_one_out_on_real_data(name, k, p, wrong):
    points, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
    assert np.sum(KNNClassifier(points, labels, k, p).leave_one_out() != labels) == wrong


def test_many_workings_come_in_the_order_of_their_queries():
    knn = KNNClassifier(POINTS, LABELS, k=1)
    assert [each.index.tolist() for each in knn.workings(POINTS[::-1])] == [
        [9 - i] for i in range(10)
    ]


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_an_answer_rests_on_a_tie_if_some_choice_of_neighbours_would_not_give_it(weights):
    random, seen = np.random.default_rng(4), set()
    for _ in range(150):
        points, labels = random.integers(1, 4, (7, 2)), random.integers(0, 3, 7)
        k = int(random.integers(1, 6))
        working = KNNClassifier(points, labels, k, 1, weights).working([0, 0])
        far = points.sum(axis=1)
        votes = 1 / far if weights == "distance" else np.ones(7)
        choices = (list(c) for c in combinations(range(7), k))
        nearest = [c for c in choices if far[c].sum() == np.sort(far)[:k].sum()]
        totals = np.array([np.bincount(labels[c], votes[c], 3) for c in nearest])
        rivals = np.delete(totals, working.answer, axis=1).max(axis=1)
        expected = bool((rivals >= totals[:, working.answer] - 1e-9).any())
        assert working.rests_on_tie == expected
        seen.add((working.shared, expected))
    assert len(seen) == 4
