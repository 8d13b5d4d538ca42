import numpy as np
import pytest

from knngui.model.knn.scaling import centre_and_spread, dominant_axis, standardise


def test_a_constant_column_standardises_to_exactly_zero():
    points = np.column_stack([np.full(1000, 14.62), np.arange(1000.0)])
    result = standardise(points, *centre_and_spread(points))
    assert (result[:, 0] == 0).all()
    assert (result[:, 1].mean(), result[:, 1].std()) == pytest.approx((0, 1))


def test_an_axis_dominates_only_past_five_times_the_spread():
    assert dominant_axis(np.array([[0, 0], [1, 4.9]])) is None
    assert dominant_axis(np.array([[0, 0], [1, 5.1]])) == (1, pytest.approx(5.1))
    assert dominant_axis(np.array([[0, 0], [0, 5.1]])) is None
