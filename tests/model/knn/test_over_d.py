"""The answers from running sums against those of a new search at each d."""

from functools import partial

import numpy as np
import pytest

from knngui.model import KNNClassifier, KNNRegressor
from knngui.model.knn.over_d import answers_over_d
from knngui.model.knn.rule import WEIGHTS, Rule
from tests.model import literal

DIMENSIONS = (1, 2, 3, 7, 80)


@pytest.mark.parametrize("p", literal.EVERY_KIND_OF_P)
@pytest.mark.parametrize("kind", [KNNClassifier, KNNRegressor])
@pytest.mark.parametrize("rounded", [False, True])
def test_each_d_has_the_answers_of_its_own_search(rounded, kind, p):
    rng = np.random.default_rng([rounded, literal.EVERY_KIND_OF_P.index(p)])
    for n, k in (2, 3), (30, 1), (30, 29), (300, 4):
        table = rng.normal(size=(n + 9, DIMENSIONS[-1])) * 10.0 ** rng.integers(-1, 2)
        queries, points = np.split(table.round() if rounded else table, [9])
        rule, targets = Rule(k, p, str(rng.choice(list(WEIGHTS)))), rng.integers(3, size=n)

        def fit(columns, targets=targets, rule=rule):
            return kind.of(columns, targets, rule)

        sweep = partial(answers_over_d, fit, points, p=p, dimensions=DIMENSIONS)
        for d, fresh, left_out in zip(DIMENSIONS, sweep(queries), sweep(n), strict=True):
            knn = fit(points[:, :d])
            np.testing.assert_allclose(fresh, knn.predict(queries[:, :d]), atol=1e-9)
            np.testing.assert_allclose(left_out, knn.leave_one_out(), atol=1e-9)
