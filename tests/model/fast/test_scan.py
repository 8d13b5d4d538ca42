"""The search in many dimensions gives what the plain rule gives on all the points."""

import math

import numpy as np
import pytest

from knngui.model import KNNClassifier, Rule, distances
from knngui.model.fast.neighbours import Search, nearest
from knngui.model.interrupt import Interrupted, interruptible, reporting
from knngui.model.knn.neighbours import Neighbours
from tests.memory import with_peak_bytes
from tests.model import literal


def whole(rng, n, d):
    return rng.integers(4, size=(n, d)).astype(float)


def large_whole(rng, n, d):
    """Sums of these are too long for single floats."""
    return whole(rng, n, d) * 2**23 + whole(rng, n, d)


def sparse(rng, n, d):
    return (rng.random((n, d)) < 2 / d) / 3


def far_off(rng, n, d):
    return literal.scattered(rng, n, d) + 1.7e9


def with_outliers(rng, n, d):
    points = literal.scattered(rng, n, d)
    points[::97] *= 10.0 ** rng.integers(2, 40)
    return points


def far_clusters(rng, n, d):
    return literal.scattered(rng, n, d) + rng.integers(2, size=(n, 1)) * 10.0 ** rng.integers(2, 9)


def on_a_sphere(rng, n, d):
    """From the first, the others differ in distance by about what single floats can tell."""
    points = literal.scattered(rng, n, d)
    points *= (1 + 1e-6 * rng.random((n, 1))) / np.linalg.norm(points, axis=1, keepdims=True)
    points[0] = 0
    return points


LAYOUTS = [*literal.LAYOUTS, whole, large_whole, sparse, far_off, with_outliers]
LAYOUTS += [far_clusters, on_a_sphere]


def assert_plain(points, queries, rule):
    """Each query has the voters, the votes and the order that ranking all the points gives."""
    search, seen = Search(points, tags=np.arange(len(points))), []
    for rows, near in search.around(queries, rule):
        everyone = np.tile(np.arange(len(points)), (len(rows), 1))
        plain = Neighbours.among(search.points, near.queries, rule, everyone)
        np.testing.assert_array_equal(near.index[:, : rule.k], plain.index[:, : rule.k])
        for mine, theirs in zip(voters(near), voters(plain), strict=True):
            np.testing.assert_array_equal(mine, theirs)
        seen += rows.tolist()
    assert sorted(seen) == list(range(len(queries)))


def voters(near):
    votes = near.votes()
    return near.index[votes > 0], near.ranks[votes > 0], votes[votes > 0]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("p", [0, 0.001, 0.5, 1, 1.5, 2, 3, 50, math.inf])
def test_the_scan_misses_no_voter(layout, p):
    rng = np.random.default_rng([LAYOUTS.index(layout), int(min(p, 99) * 10)])
    for n, d in (330, rng.choice([3, 7, 20])), (40, 60):
        points = layout(rng, n + 6, d)
        assert_plain(points[:n], points[[0, 1, *range(n, n + 6)]], Rule(rng.choice([1, 5, 45]), p))


@pytest.mark.parametrize("p", [0.5, 1, 2, 3, math.inf])
@pytest.mark.parametrize("unit", [2.0**-1000, 2.0**-100, 2.0**100, 2.0**1020])
def test_units_do_not_matter(p, unit):
    points = literal.scattered(np.random.default_rng(0), 200, 9)
    expected = Search(points).nearest(points[:20] + 1, 5, p)
    found = Search(points * unit).nearest((points[:20] + 1) * unit, 5, p)
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("p", [1, 2, 7])
@pytest.mark.parametrize("far", [30, 1e4, 1e9, 1e200])
def test_queries_far_from_all_points(p, far):
    rng = np.random.default_rng(0)
    assert_plain(literal.scattered(rng, 200, 9), far * literal.scattered(rng, 5, 9), Rule(3, p))


def test_two_threads_find_what_one_finds():
    points = literal.scattered(np.random.default_rng(0), 1500, 12)
    search = Search(points)
    one_by_one = [search.nearest(points[row, None], 4, 1)[0] for row in range(0, 1500, 100)]
    np.testing.assert_array_equal(search.nearest(points, 4, 1)[::100], one_by_one)


@pytest.mark.parametrize("p", [1, 2])
def test_a_scan_tells_its_progress_and_can_be_stopped(p):
    rng = np.random.default_rng(0)
    knn, heard = (
        KNNClassifier(literal.scattered(rng, 12_000, 7), rng.integers(2, size=12_000), 3, p),
        [],
    )
    with reporting(heard.append), interruptible(lambda: bool(heard)), pytest.raises(Interrupted):
        knn.leave_one_out()
    assert 0 < max(heard) < 1
    with reporting(heard.append):
        knn.leave_one_out(range(10))
    assert heard[-1] == 1


def test_memory_does_not_grow_with_n_squared():
    rng = np.random.default_rng(0)
    knn = KNNClassifier(literal.scattered(rng, 12_000, 10), rng.integers(2, size=12_000))
    _, peak = with_peak_bytes(knn.leave_one_out)
    assert peak < 40e6


@pytest.mark.parametrize("p", [1, np.inf])
@pytest.mark.parametrize("largest", [255, 256, 20_000])
def test_whole_numbers_overflow_no_narrow_type(largest, p):
    rng = np.random.default_rng(0)
    points = largest * np.sign(rng.normal(size=(80, 150)) + np.linspace(-9, 9, 80)[:, None])
    points[:, ::50] = rng.integers(largest, size=(80, 3))
    expected = np.argsort(distances(points, points, p), kind="stable")
    np.testing.assert_array_equal(nearest(points, points, 70, p), expected[:, :70])
