"""The ball's formulas against known answers, and its simulations against the formulas."""

from math import factorial, log, log10, pi

import numpy as np
import pytest

from knngui.model.curse.ball import (
    ball_share,
    ball_sweep,
    inscribed_sweep,
    log_ball_share,
    median_nearest,
)
from knngui.model.curse.concentration import pair_distance


def test_the_share_of_the_cube():
    assert ball_share(1) == 1
    assert [ball_share(d) for d in (2, 3, 10)] == pytest.approx([pi / 4, pi / 6, pi**5 / 122880])
    exact = 500 * log10(pi) - log10(2**1000 * factorial(500))
    assert log_ball_share(1000) == pytest.approx(exact, abs=1e-9)


def test_the_median_distance_to_the_nearest():
    assert median_nearest(500, 10) == pytest.approx(0.517792, abs=1e-6)
    assert median_nearest(1, 1) == pytest.approx(0.5)
    assert median_nearest(10**30, 1000) == pytest.approx((log(2) / 1e30) ** 0.001)


@pytest.mark.parametrize("bad", [0, 2.5, float("nan"), "3"])
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match="d must be"):
        ball_share(bad)
    with pytest.raises(ValueError, match="n must be"):
        median_nearest(bad, 2)


def test_the_simulations_agree_with_the_formulas():
    for d, points in inscribed_sweep(10_000, 0, [1, 2, 3, 5]):
        assert np.mean(points.radii <= 1) == pytest.approx(ball_share(d), abs=0.015)
    for d, samples in ball_sweep(500, 0, [1, 10, 1000]):
        median, spread = samples.nearest
        assert median == pytest.approx(median_nearest(500, d), abs=spread / 2)


def test_the_distance_between_two_points_of_the_cube():
    means = [pair_distance(d)[0] for d in (1, 2, 3, 10, 100)]
    assert means == pytest.approx([1 / 3, 0.521405, 0.661707, 1.267474, 4.075309], abs=1e-6)
    assert pair_distance(1000)[1] == pytest.approx(7 / 120, abs=1e-4)
