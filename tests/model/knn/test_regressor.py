import statistics

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from knngui.model import KNNRegressor
from tests.model import literal


@pytest.mark.parametrize(("d", "k", "p"), [(1, 1, 2), (1, 20, 2), (2, 7, 1), (5, 4, 3)])
def test_the_mean_agrees_with_scikit_learn(d, k, p):
    rng = np.random.default_rng(d)
    points, values, queries = rng.random((600, d)), rng.normal(size=600), rng.random((400, d))
    expected = KNeighborsRegressor(k, p=p).fit(points, values).predict(queries)
    np.testing.assert_allclose(KNNRegressor(points, values, k, p).predict(queries), expected)


@pytest.mark.parametrize("layout", literal.LAYOUTS)
@pytest.mark.parametrize("k", [1, 4, 5, 99])
def test_the_median_is_the_literal_one(layout, k):
    rng = np.random.default_rng(0)
    points, values, queries = layout(rng, 15, 1), rng.normal(size=15), layout(rng, 6, 1)
    expected = [statistics.median(values[literal.order(points, q, 2)[:k]]) for q in queries]
    assert KNNRegressor(points, values, k, loss="absolute").predict(queries).tolist() == expected


def test_an_outlier_moves_the_mean_but_not_the_median():
    points, values = [[0], [1], [2]], [1, 2, 300]
    assert KNNRegressor(points, values).predict([[1]]).tolist() == [101]
    assert KNNRegressor(points, values, loss="absolute").predict([[1]]).tolist() == [2]


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("n", [1, 2, 11, 260])
def test_one_search_gives_every_k(loss, n):
    rng = np.random.default_rng(n)
    points, values, queries = rng.random((n, 1)), rng.integers(9, size=n), rng.random((5, 1))
    each = [KNNRegressor(points, values, k + 1, loss=loss).predict(queries) for k in range(n)]
    at_once = KNNRegressor(points, values, loss=loss).predict_over_k(queries, 300)
    np.testing.assert_allclose(at_once, np.transpose(each))
