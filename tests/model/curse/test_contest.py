import numpy as np
import pytest

from knngui.model import KNNClassifier, distances
from knngui.model.curse.contest import Contest
from knngui.model.curse.growing import GrowingDistances
from knngui.model.fast.neighbours import nearest_others


def tied_data(seed):
    """Small whole numbers: their sums are exact, and distances and votes often tie."""
    rng = np.random.default_rng(seed)
    n, classes = rng.choice([2, 9, 70, 400]), rng.choice([1, 2, 2, 2, 2, 3, 10])
    labels = 3 * rng.choice(classes, n, p=rng.dirichlet(np.ones(classes)))
    points, queries = np.split(rng.integers(-4, 5, (n + 30, 5)).astype(float), [n])
    k = int(min(rng.choice([1, 2, 5, 10, 51, 200]), n - 1))
    return points, labels, queries, k, rng.choice([1, 2, np.inf])


def reply(queries, points, labels, k, p, leave_out=False):
    """A contest's reply once it has all five coordinates."""
    contest = Contest(queries.T[:2], points.T[:2], labels, k, p, np.float32)
    if leave_out:
        contest.distances.leave_out(np.arange(len(queries)))
    terms = contest.distances.terms(queries.T[2:, None], points.T[2:, None])
    return contest.climb(*terms)[-1].tolist()


@pytest.mark.parametrize("seed", range(60))
def test_neighbours_and_answers_are_the_classifiers_ties_and_all(seed):
    points, labels, queries, k, p = tied_data(seed)
    knn = KNNClassifier(points, labels, k, p)
    assert reply(queries, points, None, k, p) == knn.neighbours(queries).tolist()
    assert reply(queries, points, labels, k, p) == knn.predict(queries).tolist()


@pytest.mark.parametrize("seed", range(60))
def test_a_point_left_out_has_its_leave_one_out_answer(seed):
    points, labels, _, k, p = tied_data(seed)
    others, expected = (
        nearest_others(points, k, p),
        KNNClassifier(points, labels, k, p).leave_one_out(),
    )
    assert reply(points[:50], points, None, k, p, leave_out=True) == others[:50].tolist()
    assert reply(points[:50], points, labels, k, p, leave_out=True) == expected[:50].tolist()


@pytest.mark.parametrize(("precision", "error"), [(np.float32, 1e-6), (np.float64, 1e-13)])
@pytest.mark.parametrize("p", [4.5, 50, 1e4, 1e12, 1e300])
@pytest.mark.parametrize("size", [1e-20, 1, 1e20])
def test_high_powers_neither_overflow_nor_vanish(size, p, precision, error):
    points = (size * np.random.default_rng(0).normal(size=(30, 12))).astype(precision)
    growing = GrowingDistances(points.T[:2], points.T[:2], p, precision, np.arange(30)[None])
    growing.add(*growing.terms(points.T[2:], points.T[2:]))
    np.testing.assert_allclose(growing.lengths()[0], distances(points, points, p), rtol=error)
