import numpy as np
import pytest

from knngui.model import KNNClassifier, KNNRegressor
from knngui.model.fast import copies
from knngui.model.fast.copies import Copies

POINTS = np.array([[1.0, 2], [2, 1], [1, 2], [1, 2], [1, 2], [1, 2]])


def test_the_second_copy_stands_for_the_later_ones_of_its_class():
    merged = Copies.of(POINTS, tags=np.array([0, 0, 0, 1, 0, 0]))
    assert [each.tolist() for each in merged] == [[0, 1, 2, 3], [1, 1, 3, 1], [0, 1, 2, 3, 2, 2]]


def test_points_are_never_merged_for_their_fingerprints_alone(monkeypatch):
    monkeypatch.setattr(copies, "_fingerprints", lambda table: np.zeros(len(table), np.uint64))
    rows, _, stand_in = Copies.of(POINTS, keep=1)
    np.testing.assert_array_equal(POINTS[rows][stand_in], POINTS)


def test_the_earliest_copy_that_is_left_breaks_the_last_tie():
    knn = KNNClassifier([[0]] * 7, list("ABBBAAA"), k=1)
    assert "".join(knn.leave_one_out()) == "BAAAAAA"


@pytest.mark.parametrize("d", [2, 9])
def test_a_great_many_rows_on_a_few_places(d):
    rng = np.random.default_rng(0)
    places = rng.integers(4, size=30_001)
    points, values = rng.normal(size=(4, d))[places], rng.normal(size=len(places))
    rows = np.arange(0, len(places), 999)
    others = [np.delete(values, row)[np.delete(places, row) == places[row]] for row in rows]
    for loss, average in ("squared", np.mean), ("absolute", np.median):
        answers = KNNRegressor(points, values, k=5, loss=loss).leave_one_out()
        np.testing.assert_allclose(answers[rows], list(map(average, others)))
    answers = KNNClassifier(points, values > 0, k=5).leave_one_out()
    assert answers[rows].tolist() == [np.mean(each > 0) > 0.5 for each in others]
