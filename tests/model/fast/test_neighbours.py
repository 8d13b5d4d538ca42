import math

import numpy as np
import pytest

from knngui.model import KNNClassifier, Rule
from knngui.model.fast.neighbours import nearest
from knngui.model.knn.neighbours import Neighbours
from tests.memory import with_peak_bytes
from tests.model import literal


def by_sorting_all(points, queries, k, p):
    """The tie rule on every point, with no search."""
    everyone = np.tile(np.arange(len(points)), (len(queries), 1))
    return Neighbours.among(points, queries, Rule(k, p), everyone).index[:, :k]


@pytest.mark.parametrize("p", literal.EVERY_KIND_OF_P)
@pytest.mark.parametrize("d", [1, 2, 3])
def test_the_order_is_the_literal_one(p, d):
    rng = np.random.default_rng(d)
    for layout in literal.LAYOUTS:
        points = layout(rng, 14, d)
        queries = np.vstack([layout(rng, 2, d), points[:1]])
        expected = [literal.order(points, query, p) for query in queries]
        assert nearest(points, queries, 99, p).tolist() == expected


@pytest.mark.parametrize("seed", range(60))
def test_the_search_misses_no_neighbour(seed):
    rng = np.random.default_rng(seed)
    layout = literal.LAYOUTS[seed % 5]
    p = literal.EVERY_KIND_OF_P[seed % 13]
    d, k = rng.choice([1, 2, 2, 2, 3, 8]), rng.choice([1, 4, 30, 200])
    points = layout(rng, 1200, d)
    queries = rng.choice([1, 1, 5, 1e5]) * layout(rng, rng.choice([40, 700]), d)
    checked = rng.integers(len(queries), size=25)
    found = nearest(points, queries, k, p)[checked]
    np.testing.assert_array_equal(found, by_sorting_all(points, queries[checked], k, p))


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 50, math.inf])
@pytest.mark.parametrize("unit", [2.0**-1000, 2.0**-300, 2.0**300, 2.0**1020])
def test_units_do_not_matter(p, unit):
    rng = np.random.default_rng(0)
    points, queries = literal.scattered(rng, 400), literal.scattered(rng, 300)
    expected = nearest(points, queries, 5, p)
    np.testing.assert_array_equal(nearest(points * unit, queries * unit, 5, p), expected)


def test_a_chain_of_near_ties_does_not_tie_its_ends():
    points = 1 + 4e-13 * np.arange(100.0)[::-1, None]
    found = nearest(points, np.zeros((1, 1)), 100, 2)[0]
    assert np.abs(found - np.arange(100)[::-1]).max() <= 3


def test_equal_largest_gaps_leave_it_to_the_others_even_in_a_wider_tie():
    points = np.array([[5, 1e-7], [3, 4], [5, 0]])
    assert nearest(points, np.zeros((1, 2)), 3, 2).tolist() == [[1, 2, 0]]


def test_memory_does_not_grow_with_n_times_k():
    rng = np.random.default_rng(0)
    knn = KNNClassifier(literal.scattered(rng, 4000), rng.integers(2, size=4000), k=2000)
    _, peak = with_peak_bytes(knn.leave_one_out)
    assert peak < 4000 * 2000 * 8 / 2
