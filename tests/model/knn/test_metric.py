import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knngui.model import distances


@pytest.mark.parametrize("p", [0.3, 1, 2, 3.5, math.inf])
@pytest.mark.parametrize("d", [1, 2, 40])
def test_agrees_with_scipy(p, d):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(70, d)), rng.normal(size=(90, d))
    np.testing.assert_allclose(distances(a, b, p), cdist(a, b, "minkowski", p=p), rtol=1e-12)


def test_huge_p_neither_overflows_nor_vanishes():
    assert distances([[0, 0]], [[3, 4], [0.3, 0.4], [0, 0]], 1000).tolist() == [[4, 0.4, 0]]


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_extreme_units(unit):
    assert distances([[0, 0]], [[3 * unit, 4 * unit]], 2)[0, 0] / unit == pytest.approx(5)


def test_p_of_zero_counts_the_coordinates_that_differ():
    assert distances([[1, 2, 3]], [[1, 2, 3], [1, 0, 3], [9, 9, 9]], 0).tolist() == [[0, 1, 3]]


def test_tiny_p_keeps_a_single_gap():
    assert distances([[0, 0]], [[0, 7]], 1e-4)[0, 0] == 7


def test_far_from_the_origin():
    assert distances([[1.7e9, 0]], [[1.7e9 + 3, 4]], 2)[0, 0] == 5
