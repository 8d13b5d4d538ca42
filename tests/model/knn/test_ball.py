import math

import numpy as np
import pytest

from knngui.model import distances
from knngui.model.knn.ball import ball_through


@pytest.mark.parametrize("p", [0.3, 0.5, 1, 2, 7, 1000, math.inf])
def test_every_corner_is_as_far_as_the_point_that_the_ball_passes_through(p):
    offset = np.array([0.3, -0.8])
    far = distances([[0, 0]], ball_through(offset, p, 1e6), p)
    assert far == pytest.approx(distances([[0, 0]], [offset], p)[0, 0])


def test_at_p_zero_the_edge_is_a_hyperbola_cut_off_at_the_reach():
    corners = ball_through(np.array([2.0, 3.0]), 0, 50)
    assert np.abs(corners).max() == pytest.approx(50)
    inner = corners[np.abs(corners).max(axis=1) < 49]
    assert len(inner) > 100
    assert np.abs(inner.prod(axis=1)) == pytest.approx(6)
