import numpy as np
import pytest

from knngui.model import distances
from knngui.model.curse.concentration import (
    QUERIES,
    contrast_sweep,
    distance_sweep,
    histogram,
    relative_spread,
)
from knngui.model.curse.dimensions import uniform_coordinates, up_to
from knngui.model.knn.rule import Rule


def uniform(n, seed, stream=0):
    ((_, points),) = uniform_coordinates(n, seed, [1000], stream)
    return points


@pytest.fixture(scope="module")
def euclidean():
    return dict(distance_sweep(1000, Rule(10), seed=0))


@pytest.mark.parametrize("p", [0.1, 0.5, 1, 2, 3, 50, 1e6, np.inf])
def test_a_sweep_agrees_with_distances_computed_afresh(p):
    points, queries = uniform(40, 5), uniform(QUERIES, 5, stream=1)
    sweep = dict(distance_sweep(40, Rule(3, p), 5, up_to(784)))
    for d in (1, 2, 17, 784):
        afresh = distances(queries[:, :d], points[:, :d], p)
        assert sweep[d].relative == pytest.approx(afresh[0] / afresh[0].mean(), rel=1e-12)
        assert sweep[d].marks == pytest.approx(np.sort(afresh)[:, [0, 2, -1]].T, rel=1e-12)


@pytest.mark.parametrize(("d", "distance"), [(2, 0.058), (10, 0.71), (100, 3.54), (1000, 12.4)])
def test_distance_to_the_tenth_of_a_thousand(euclidean, d, distance):
    mean, spread = euclidean[d].kth_distance
    assert mean == pytest.approx(distance, abs=3 * spread / QUERIES**0.5 + 0.004 * distance)


@pytest.mark.parametrize(
    ("d", "mean"), [(1, 1 / 3), (2, 0.521405), (3, 0.661707), (10, 1.267474), (100, 4.075309)]
)
def test_mean_distance_between_uniform_points(d, mean):
    found = distances(uniform(600, 0)[:, :d], uniform(600, 0, 1)[:, :d], 2)
    assert found.mean() == pytest.approx(mean, abs=0.015)


def test_their_variance_tends_to_a_constant():
    found = distances(uniform(200, 0), uniform(200, 0, 1), 2)
    assert found.var() == pytest.approx(7 / 120, rel=0.06)


def test_distances_keep_their_spread_and_only_relative_ones_narrow(euclidean):
    low, high = euclidean[10], euclidean[1000]
    for found in low, high:
        assert found.relative.std() * found.mean == pytest.approx(0.23, abs=0.04)
    assert high.relative.std() < low.relative.std() / 8


@pytest.mark.parametrize("p", [0.1, 1, 2, 5])
def test_the_formula_for_the_relative_spread(p):
    measured = dict(distance_sweep(500, Rule(1, p), seed=1))[1000].relative.std()
    assert measured == pytest.approx(relative_spread(p, 1000), rel=0.1)


def test_a_small_p_does_not_cure_the_curse():
    sweep = dict(contrast_sweep(200, (0.1, 1.0, np.inf), seed=0))
    for p in 0.1, 1.0, np.inf:
        assert sweep[2][p][0] < 0.1
        assert sweep[1000][p][0] > 0.8


def test_histogram_is_scaled_to_its_fullest_bin():
    heights, density = histogram(np.array([0.1, 1.1, 1.2, 9.0]), np.arange(4.0))
    assert density == 0.5
    assert heights.tolist() == [0.5, 1, 0]
