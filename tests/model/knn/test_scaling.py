import numpy as np
import pytest

from knngui.model.knn.scaling import centre_and_spread, dominant_axis, scaler, standardise


def test_a_constant_column_standardises_to_exactly_zero():
    points = np.column_stack([np.full(1000, 14.62), np.arange(1000.0)])
    result = standardise(points, *centre_and_spread(points))
    assert (result[:, 0] == 0).all()
    assert (result[:, 1].mean(), result[:, 1].std()) == pytest.approx((0, 1))


def test_an_axis_dominates_only_past_five_times_the_spread():
    assert dominant_axis(np.array([[0, 0], [1, 4.9]])) is None
    assert dominant_axis(np.array([[0, 0], [1, 5.1]])) == (1, pytest.approx(5.1))
    assert dominant_axis(np.array([[0, 0], [0, 5.1]])) is None


@pytest.mark.parametrize(
    ("scaling", "first"), [("none", [10, 250]), ("standardised", [-1, 1]), ("min-max", [0, 1])]
)
def test_a_scaler_takes_bytes_and_lets_a_constant_column_keep_its_unit(scaling, first):
    points = np.array([(10, 7), (250, 7)], np.uint8)
    scales = scaler(points, scaling)
    assert scales.scaled(points)[:, 0].tolist() == first
    assert scales.unit[1] == 1
