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
from knngui.model.curse.dimensions import rung, uniform_coordinates
from knngui.model.curse.growing import GrowingDistances


def finished(sweep):
    *_, last = sweep
    return last


@pytest.fixture(scope="module")
def euclidean():
    return finished(distance_sweep(1000, 10, 2.0, seed=0))


@pytest.mark.parametrize("p", [0.1, 0.5, 1, 2, 3, 50, 1e6, np.inf])
def test_a_sweep_agrees_with_distances_computed_afresh(p):
    points = np.vstack(list(uniform_coordinates(40, 5))).T
    queries = np.vstack(list(uniform_coordinates(QUERIES, 5, stream=1))).T
    sweep = finished(distance_sweep(40, 3, p, seed=5))
    for d in (1, 2, 17, 1000):
        afresh = distances(queries[:, :d], points[:, :d], p)
        assert sweep.relative[rung(d)] == pytest.approx(afresh[0] / afresh[0].mean())
        assert sweep.marks[rung(d)] == pytest.approx(np.sort(afresh)[:, [0, 2, -1]].T)


@pytest.mark.parametrize(("d", "distance"), [(2, 0.058), (10, 0.71), (100, 3.54), (1000, 12.4)])
def test_distance_to_the_tenth_of_a_thousand(euclidean, d, distance):
    mean, spread = (values[rung(d)] for values in euclidean.kth_distance())
    assert mean == pytest.approx(distance, abs=3 * spread / QUERIES**0.5 + 0.004 * distance)


@pytest.fixture(scope="module")
def pairs():
    """Mean and variance of the distances between two sets of 600 uniform points, by rung."""
    coordinates = zip(uniform_coordinates(600, 0), uniform_coordinates(600, 0, 1), strict=True)
    growing = GrowingDistances(*next(coordinates), 2.0, np.float64, np.arange(600)[None])
    moments = [(growing.lengths().mean(), growing.lengths().var())]
    for gained in coordinates:
        growing.add(*growing.terms(*gained))
        moments.append((growing.lengths().mean(), growing.lengths().var()))
    return moments


@pytest.mark.parametrize(
    ("d", "mean"), [(1, 1 / 3), (2, 0.521405), (3, 0.661707), (10, 1.267474), (100, 4.075309)]
)
def test_mean_distance_between_uniform_points(pairs, d, mean):
    assert pairs[rung(d)][0] == pytest.approx(mean, abs=0.015)


def test_their_variance_tends_to_a_constant(pairs):
    assert pairs[-1][1] == pytest.approx(7 / 120, rel=0.04)


def test_distances_keep_their_spread_and_only_relative_ones_narrow(euclidean):
    relative = euclidean.relative.std(axis=1)[[rung(10), -1]]
    assert relative * euclidean.mean[[rung(10), -1]] == pytest.approx([0.23, 0.23], abs=0.04)
    assert relative[1] < relative[0] / 8


@pytest.mark.parametrize("p", [0.1, 1, 2, 5])
def test_the_formula_for_the_relative_spread(p):
    measured = finished(distance_sweep(500, 1, p, seed=1)).relative[-1].std()
    assert measured == pytest.approx(relative_spread(p, 1000), rel=0.1)


def test_a_small_p_does_not_cure_the_curse():
    for mean, _ in finished(contrast_sweep(200, (0.1, 1.0, np.inf), seed=0)).values():
        assert mean[rung(2)] < 0.1
        assert mean[-1] > 0.8


def test_histogram_is_scaled_to_its_fullest_bin():
    heights, density = histogram(np.array([0.1, 1.1, 1.2, 9.0]), np.arange(4.0))
    assert density == 0.5
    assert heights.tolist() == [0.5, 1, 0]
