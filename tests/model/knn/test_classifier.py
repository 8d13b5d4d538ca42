import math

import numpy as np
import pytest

from knngui.model import KNNClassifier
from knngui.model.interrupt import Interrupted, interruptible
from knngui.model.knn.rule import WEIGHTS, Rule
from tests.model import literal

A, B, C = 0, 1, 2
INF = math.inf


def on_a_line(n):
    return [[i + 1, 0] for i in range(n)]


@pytest.mark.parametrize(
    ("points", "labels", "query", "k", "ps", "answer"),
    [
        pytest.param(on_a_line(2), [B, A], (0, 0), 2, [2], B, id="vote tie"),
        pytest.param(on_a_line(2), [A, B], (0, 0), 2, [2], A, id="vote tie, swapped"),
        pytest.param(on_a_line(4), [A, B, B, A], (0, 0), 4, [2], B, id="longer tie"),
        pytest.param(on_a_line(6), [A, B, C, C, B, A], (0, 0), 6, [2], C, id="three-way tie"),
        pytest.param([[1, 0], [0, 1]], [A, B], (0, 0), 1, [2], A, id="distance tie"),
        pytest.param([[0, 1], [1, 0]], [B, A], (0, 0), 1, [2], B, id="distance tie, swapped"),
        pytest.param([[0, 0], [5, 0], [6, 0]], [A, B, B], (0, 0), 3, [2], B, id="k at n"),
        pytest.param([[0, 0], [5, 0], [6, 0]], [A, B, B], (0, 0), 4, [2], B, id="k above n"),
        pytest.param([[1, 1], [3, 0]], [A, B], (0, 0), 1, [0.5], B, id="p below 1"),
        pytest.param([[1, 1], [3, 0]], [A, B], (0, 0), 1, [1, 2, INF], A, id="p from 1"),
        pytest.param([[1, 1], [10, 0.05]], [A, B], (0, 0), 1, [0, 1e-320, 0.001], B, id="p near 0"),
        pytest.param([[1, 1], [10, 0.05]], [A, B], (0, 0), 1, [0.1], A, id="p less near 0"),
        pytest.param([[1e-9, 1e-9], [1e9, 0]], [A, B], (0, 0), 1, [0], B, id="fewer differ"),
        pytest.param([[0, 0], [0, 1]], [A, B], (4, 0.9), 1, [50, 1000, 1e308], B, id="shared gap"),
        pytest.param([[0, 0], [0, 1]], [A, B], (4, 0.9), 1, [INF], A, id="shared gap at ∞"),
        pytest.param([[1.7e9, 0], [1.7e9 + 3, 0]], [A, B], (1.7e9 + 2, 0), 1, [2], B, id="far off"),
        pytest.param([[20, 50000], [60, 51000]], [A, B], (21, 50900), 1, [2], B, id="units"),
        pytest.param([[-1e308, 0], [-9e307, 0]], [A, B], (1e308, 0), 1, [0, 1, 2], B, id="huge"),
        pytest.param(on_a_line(2), [100, 99], (0, 0), 2, [2], 100, id="odd labels"),
        pytest.param([[3, 3]], [C], (0, 0), 3, [0, 2], C, id="one point"),
    ],
)
def test_hard_cases(points, labels, query, k, ps, answer):
    for p in ps:
        knn = KNNClassifier(points, labels, k, p)
        assert knn.predict([query]).tolist() == [answer]
        assert knn.regions(query[:1], query[1:]).tolist() == [[answer]]


def test_duplicates_vote_for_each_other():
    knn = KNNClassifier([[0, 0], [0, 0]], [A, B], k=1)
    training, left_out = knn.predict(knn.points), knn.leave_one_out()
    assert (training.tolist(), left_out.tolist()) == ([A, A], [B, A])


@pytest.mark.parametrize("seed", range(78))
def test_every_answer_is_the_literal_one(seed):
    rng = np.random.default_rng(seed)
    layout, p = literal.LAYOUTS[seed % 5], literal.EVERY_KIND_OF_P[seed % 13]
    n, k, d = rng.integers(2, 20), rng.integers(1, 14), rng.choice([1, 2, 2, 3, 9])
    weights = list(WEIGHTS)[seed % 3]
    points, labels = layout(rng, n, d), rng.integers(1 + seed % 7, size=n)
    queries = np.vstack([layout(rng, 5, d), points[:2]])
    knn = KNNClassifier(points, labels, k, p, weights)

    expected = [literal.predict(points, labels, query, k, p, weights) for query in queries]
    assert knn.predict(queries).tolist() == expected
    assert [knn.working(query).answer for query in queries] == expected
    totals = [literal.totals(points, labels, query, k, p, weights) for query in queries]
    shares = [[each[label] / each.total() for label in knn.classes] for each in totals]
    np.testing.assert_allclose(knn.vote_shares(queries), shares, atol=1e-9)
    left_out = [literal.predict(points, labels, points[i], k, p, weights, i) for i in range(n)]
    assert knn.leave_one_out().tolist() == left_out
    assert [knn.working_without(row).answer for row in range(n)] == left_out


@pytest.mark.parametrize("layout", literal.LAYOUTS)
@pytest.mark.parametrize("weights", ["uniform", "squared"])
@pytest.mark.parametrize(("n", "k_max"), [(2, 5), (9, 9), (9, 20), (700, 8)])
def test_one_search_gives_what_refitting_gives(layout, weights, n, k_max):
    rng = np.random.default_rng(n)
    points, labels = layout(rng, n), rng.integers(3, size=n)
    first = KNNClassifier(points, labels, p=1, weights=weights)
    each = [KNNClassifier(points, labels, k + 1, 1, weights) for k in range(min(n, k_max))]
    answers = np.array([[knn.predict(points), knn.leave_one_out()] for knn in each])
    np.testing.assert_array_equal(
        [(knn.predict(points), knn.leave_one_out()) for knn in each], answers
    )
    np.testing.assert_array_equal(first.predict_over_k(points, k_max), answers[:, 0].T)
    np.testing.assert_array_equal(first.leave_one_out_over_k(k_max), answers[:, 1].T)
    np.testing.assert_allclose(first.errors_over_k(k_max), (answers != labels).mean(axis=2).T)


@pytest.mark.parametrize("layout", [literal.scattered, literal.duplicated])
@pytest.mark.parametrize("rows", [[], [7], [30, 2, 11], [5, 5, 0], range(39, -1, -1)])
def test_some_rows_can_be_left_out_in_turn(layout, rows):
    rng = np.random.default_rng(0)
    knn = KNNClassifier(layout(rng, 40), rng.integers(4, size=40))
    np.testing.assert_array_equal(knn.leave_one_out(rows), knn.leave_one_out()[list(rows)])


@pytest.mark.parametrize(
    "names", [[-1, 1], [1, 2], [99, 100], ["no", "yes"], [False, True], [2**62, 2**62 + 1]]
)
@pytest.mark.parametrize("form", [list, np.array, lambda names: np.array(names, dtype=object)])
def test_labels_come_back_as_given(names, form):
    knn = KNNClassifier([[0, 0], [5, 0], [6, 0]], form([names[1], names[0], names[0]]), k=1)
    assert repr(knn.classes.tolist()) == repr(names)
    assert repr(knn.predict([[9, 0], [1, 0]]).tolist()) == repr(names)
    assert knn.regions([1, 9], [0]).tolist() == [names[::-1]]
    assert knn.leave_one_out().tolist() == [names[0]] * 3
    assert knn.vote_shares([[1, 0]]).tolist() == [[0, 1]]


def test_any_k_above_n_uses_all_the_points():
    knn = KNNClassifier([[0], [1], [2]], [A, B, B], k=10**30)
    assert knn.vote_shares([[0]])[0] == pytest.approx([1 / 3, 2 / 3])
    assert [each.k for each in knn.working_without(2).rounds] == [2, 1]


def test_another_rule_leaves_the_first_alone():
    knn = KNNClassifier([[1, 0], [3, 0], [0, 3]], [A, B, B])
    weighted = knn.using(Rule(3, 2, "distance"))
    assert (knn.predict([[0, 0]]), weighted.predict([[0, 0]])) == (B, A)


def test_the_order_of_the_rows_does_not_matter_where_places_are_shared():
    rng = np.random.default_rng(0)
    points = rng.integers(3, size=(900, 2))
    labels = np.sort(rng.random(900) < 0.4)
    points[labels] += rng.random((labels.sum(), 2)) < 0.3
    order = rng.permutation(900)
    shuffled = KNNClassifier(points[order], labels[order]).leave_one_out()
    np.testing.assert_array_equal(KNNClassifier(points, labels).leave_one_out()[order], shuffled)


@pytest.mark.parametrize(
    "work",
    [
        KNNClassifier.leave_one_out,
        lambda knn: knn.errors_over_k(50),
        lambda knn: knn.regions(*[np.linspace(-3, 3, 500)] * 2),
    ],
)
def test_long_work_can_be_stopped_midway(work):
    rng = np.random.default_rng(0)
    knn = KNNClassifier(literal.scattered(rng, 20_000), rng.integers(3, size=20_000), k=15)
    asked = []
    with interruptible(lambda: asked.append(1) or len(asked) > 8), pytest.raises(Interrupted):
        work(knn)
    assert len(asked) <= 10  # a second thread stops at its next question too
