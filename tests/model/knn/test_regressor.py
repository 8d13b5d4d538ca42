import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from knngui.model import KNNRegressor
from knngui.model.knn.rule import WEIGHTS, Rule
from tests.model import literal


@pytest.mark.parametrize(("d", "k", "p"), [(1, 1, 2), (1, 20, 2), (2, 7, 1), (5, 4, 3)])
def test_the_mean_agrees_with_scikit_learn(d, k, p):
    rng = np.random.default_rng(d)
    points, values, queries = rng.random((600, d)), rng.normal(size=600), rng.random((400, d))
    expected = KNeighborsRegressor(k, p=p).fit(points, values).predict(queries)
    np.testing.assert_allclose(KNNRegressor(points, values, k, p).predict(queries), expected)


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("seed", range(39))
def test_every_answer_is_the_literal_one(seed, loss):
    rng = np.random.default_rng(seed)
    layout, p = literal.LAYOUTS[seed % 5], literal.EVERY_KIND_OF_P[seed % 13]
    n, k, d = rng.integers(2, 20), rng.integers(1, 14), rng.choice([1, 2, 9])
    rule = (k, p, loss, list(WEIGHTS)[seed % 3])
    points, values, queries = layout(rng, n, d), rng.integers(6, size=n), layout(rng, 4, d)
    knn = KNNRegressor(points, values, *rule)

    expected = [literal.average(points, values, query, *rule) for query in queries]
    left_out = [literal.average(points, values, points[i], *rule, without=i) for i in range(n)]
    for answers in knn.predict(queries), knn.predict_over_k(queries, k)[:, -1]:
        np.testing.assert_allclose(answers, expected, atol=1e-9)
    for answers in knn.leave_one_out(), knn.leave_one_out_over_k(k)[:, -1]:
        np.testing.assert_allclose(answers, left_out, atol=1e-9)
    assert knn.working_without(n - 1).answer == pytest.approx(left_out[-1])


@pytest.mark.parametrize(
    ("weights", "answers"), [("uniform", [11 / 3, 16 / 3]), ("distance", [4, 5])]
)
def test_the_worked_exercise(weights, answers):
    knn = KNNRegressor([[1], [2], [4], [7]], [2, 4, 5, 12], k=3, weights=weights)
    np.testing.assert_allclose(knn.predict([[3], [4]]), answers)


def test_an_outlier_moves_the_mean_but_not_the_median():
    points, values = [[0], [1], [2]], [1, 2, 300]
    assert KNNRegressor(points, values).predict([[1]]).tolist() == [101]
    assert KNNRegressor(points, values, loss="absolute").predict([[1]]).tolist() == [2]


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("layout", [literal.scattered, literal.gridded])
@pytest.mark.parametrize(("n", "weights"), [(1, "uniform"), (11, "distance"), (260, "uniform")])
def test_one_search_gives_every_k(loss, layout, n, weights):
    rng = np.random.default_rng(n)
    points, values, queries = layout(rng, n, 1), rng.integers(9, size=n), layout(rng, 5, 1)
    knn = KNNRegressor(points, values, loss=loss, weights=weights)
    each = [knn.using(Rule(k + 1, 2, weights)).predict(queries) for k in range(n)]
    np.testing.assert_allclose(knn.predict_over_k(queries, 300), np.transpose(each), atol=1e-12)
