import math

import numpy as np
import pytest

from knngui.model import KNNClassifier, KNNRegressor, distances

POINTS, LABELS = [[0, 0], [1, 0]], [0, 1]
KNN = KNNClassifier(POINTS, LABELS)


@pytest.mark.parametrize("model", [KNNClassifier, KNNRegressor])
@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("points", [], "empty"),
        ("points", [[], []], "empty"),
        ("points", [0, 1], "shape"),
        ("points", [[0, 0], [1]], "real numbers"),
        ("points", [[0, 0], ["east", 1]], "real numbers"),
        ("points", [[0, 0], [1j, 1]], "complex"),
        ("points", [[0, 0], [math.nan, 1]], "NaN"),
        ("points", [[0, 0], [math.inf, 1]], "infinity"),
        ("k", 0, "at least 1"),
        ("k", 2.5, "whole"),
        ("k", math.inf, "whole"),
        ("k", math.nan, "whole number of at least 1, not nan"),
        ("k", "3", "number"),
        pytest.param("k", 10**400, "range of floats", id="k-huge"),
        ("p", -1, "from 0"),
        ("p", math.nan, "nan"),
        ("p", None, "number"),
        pytest.param("p", -(10**400), "range of floats", id="p-huge"),
    ],
)
def test_a_bad_argument_is_named(model, name, value, complaint):
    arguments = {"points": POINTS, "k": 1, "p": 2} | {name: value}
    with pytest.raises(ValueError, match=f"^{name} .*{complaint}"):
        model(arguments["points"], LABELS, arguments["k"], arguments["p"])


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("labels", lambda: KNNClassifier(POINTS, [0])),
        ("labels", lambda: KNNClassifier(POINTS, [[0], [1]])),
        ("labels", lambda: KNNClassifier(POINTS, ["a", 1])),
        ("labels", lambda: KNNClassifier(POINTS, ["a", math.nan])),
        ("labels", lambda: KNNClassifier(POINTS, [0, None])),
        ("weights", lambda: KNNClassifier(POINTS, LABELS, weights="heavy")),
        ("weights", lambda: KNNRegressor(POINTS, LABELS, weights=None)),
        ("rows", lambda: KNN.leave_one_out([2])),
        ("rows", lambda: KNN.leave_one_out([True, False])),
        ("row", lambda: KNN.working_without(-1)),
        ("query", lambda: KNN.working([0, 0, 0])),
        ("labels", lambda: KNNClassifier(POINTS, [0, 0.5])),
        ("values", lambda: KNNRegressor(POINTS, [0, math.nan])),
        ("loss", lambda: KNNRegressor(POINTS, [0, 1], loss="hinge")),
        ("queries", lambda: KNN.predict([[0, 0, 0]])),
        ("queries", lambda: KNN.predict([[0, math.nan]])),
        ("xs", lambda: KNN.regions([1, 0], [0])),
        ("ys", lambda: KNN.regions([0], [[0]])),
        ("k_max", lambda: KNN.errors_over_k(0)),
        ("points", lambda: KNNClassifier([[0], [1]], LABELS).regions([0], [0])),
        ("points", lambda: KNNClassifier([[0, 0]], [0]).leave_one_out()),
        ("a", lambda: distances([[math.nan, 0]], POINTS, 2)),
        ("b", lambda: distances([[0, 0, 0]], POINTS, 2)),
        ("p", lambda: distances(POINTS, POINTS, -0.5)),
    ],
)
def test_other_bad_arguments_are_named(name, call):
    with pytest.raises(ValueError, match=f"^{name} "):
        call()


def test_numbers_of_any_type_will_do():
    knn = KNNClassifier(np.float32(POINTS), [False, True], np.float64(1), np.uint8(2))
    assert knn.predict([[0.9, 0]]).tolist() == [1]


def test_the_model_keeps_its_own_copy():
    points = np.array(POINTS, dtype=float)
    knn = KNNClassifier(points, LABELS, k=1)
    points[:] = points[::-1]
    assert knn.predict(POINTS).tolist() == LABELS


def test_no_queries_give_no_answers():
    assert KNN.predict([]).shape == (0,)
    assert KNN.regions([], [0, 1]).shape == (2, 0)
    assert distances([], POINTS, 2).shape == (0, 2)
