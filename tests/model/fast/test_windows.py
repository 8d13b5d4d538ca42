import numpy as np
import pytest

from knngui.model import KNNRegressor
from knngui.model.fast.windows import by_windows
from knngui.model.knn.rule import WEIGHTS, Rule
from tests.model import literal


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("layout", literal.LAYOUTS)
def test_regression_on_a_line_follows_the_literal_rule(layout, weights, loss):
    rng = np.random.default_rng(literal.LAYOUTS.index(layout))
    points, values = layout(rng, 16, 1), rng.integers(9, size=16)
    queries = np.vstack([points[:3], (points[:3] + points[3:6]) / 2, layout(rng, 3, 1), [[1e14]]])
    for k, p in (1, 2), (2, 0.01), (5, 0), (6, 1), (15, np.inf), (40, 2):
        expected = [literal.average(points, values, at, k, p, loss, weights) for at in queries]
        answers = KNNRegressor(points, values, k, p, loss, weights).predict(queries)
        np.testing.assert_allclose(answers, expected, atol=1e-9)


def test_only_a_tie_for_the_last_place_is_left_to_the_search():
    x, queries = np.array([4.0, 0, 2, 7]), np.array([-9, 1, 2, 3, 99.0])
    np.testing.assert_array_equal(by_windows(x, x, queries, Rule(2), False), [1, 1, np.nan, 3, 5.5])
