"""`regions` and `winning_votes` against `predict`, which is tested against the literal rule."""

import math
from dataclasses import replace

import numpy as np
import pytest

from knngui.model import KNNClassifier
from knngui.model.fast.regions.grid import TiledGrid
from knngui.model.fast.tiles.selection import kth_smallest
from knngui.model.knn.rule import WEIGHTS
from tests.model import literal


def assert_exact(knn, xs, ys):
    """Under the classifier's own rule, and then under one kind of weights."""
    pixels = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    weights = list(WEIGHTS)[1 + (knn.k + len(knn.points) // 3) % 2]
    for each in knn, knn.using(replace(knn.rule, weights=weights)):
        expected = each.predict(pixels).reshape(len(ys), len(xs))
        np.testing.assert_array_equal(each.regions(xs, ys), expected)
        regions, votes = each.regions_and_votes(xs, ys)
        np.testing.assert_array_equal(regions, expected)
        shares = each.vote_shares(pixels).max(axis=1)
        np.testing.assert_allclose(votes.ravel() / min(each.k, len(each.points)), shares, rtol=1e-8)


def sectors(rng, points, classes):
    """Labels that follow the angle, with noise: some tiles settle early and others never."""
    turns = np.arctan2(*points.T) / (2 * np.pi) + 0.06 * rng.normal(size=len(points))
    return np.floor(turns * classes).astype(int) % classes


def axis(rng, length):
    """Evenly spaced, unevenly spaced, or running through the gridded points."""
    steps = np.arange(length) - length // 2
    return [steps * 5.1 / length, np.sort(rng.normal(size=length)), steps * 0.075][rng.integers(3)]


@pytest.mark.parametrize("p", literal.EVERY_KIND_OF_P)
@pytest.mark.parametrize("layout", literal.LAYOUTS)
def test_every_pixel(layout, p):
    rng = np.random.default_rng([literal.LAYOUTS.index(layout), literal.EVERY_KIND_OF_P.index(p)])
    points = layout(rng, rng.choice([6, 40, 200]))
    labels = sectors(rng, points, rng.choice([2, 3, 4, 10]))
    knn = KNNClassifier(points, labels, rng.choice([1, 2, 3, 4, 9, 16]), p)
    assert_exact(knn, axis(rng, 61), axis(rng, 37))


def assert_covers_the_move(before, to, xs, ys):
    """The first point moves. Every pixel is answered rightly, or else has not changed."""
    after = KNNClassifier.of(np.vstack([to, before.points[1:]]), before.labels, before.rule)
    old, new = (knn.regions_and_votes(xs, ys) for knn in (before, after))
    for with_votes in False, True:
        *answers, where = after.regions_around(np.array([before.points[0], to]), xs, ys, with_votes)
        for answer, was, now in zip(answers, old, new, strict=False):
            mended = was.copy()
            mended[where] = answer
            np.testing.assert_allclose(mended, now, rtol=1e-8)


@pytest.mark.parametrize("layout", literal.LAYOUTS)
def test_nothing_changes_outside_the_regions_around_a_move(layout):
    rng = np.random.default_rng(literal.LAYOUTS.index(layout))
    for p in literal.EVERY_KIND_OF_P:
        to, *points = layout(rng, rng.choice([7, 40, 400]))
        labels, weights = rng.integers(3, size=len(points)), str(rng.choice(list(WEIGHTS)))
        knn = KNNClassifier(points, labels, rng.choice([1, 2, 4, 9]), p, weights)
        assert_covers_the_move(knn, to, axis(rng, 61), axis(rng, 37))


@pytest.mark.parametrize("shape", [(0, 5), (1, 1), (1, 90), (3, 2)])
def test_the_regions_around_a_move_on_a_grid_of_any_shape(shape):
    rng = np.random.default_rng(0)
    knn = KNNClassifier(literal.scattered(rng, 50), rng.integers(3, size=50))
    assert_covers_the_move(knn, (0.5, 0.5), *(np.linspace(-2, 2, n) for n in shape))


@pytest.mark.parametrize("shape", [(1, 1), (1, 700), (700, 1), (2, 3), (64, 64), (257, 5)])
def test_grids_of_any_shape(shape):
    rng = np.random.default_rng(0)
    points = literal.scattered(rng, 900)
    assert_exact(KNNClassifier(points, sectors(rng, points, 3)), *(axis(rng, n) for n in shape))


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 3, 50, math.inf])
@pytest.mark.parametrize(
    ("n", "zoom"), [(150, 1e-9), (150, 40), (150, 1e6), (900, 1e3), (25, 1e12)]
)
def test_any_zoom(n, zoom, p):
    rng = np.random.default_rng(n)
    points = literal.scattered(rng, n)
    knn = KNNClassifier(points, rng.integers(3, size=n), k=8, p=p)
    assert_exact(knn, zoom * np.linspace(-1, 1.1, 40), zoom * np.linspace(-1.2, 1, 36))


@pytest.mark.parametrize("p", [0, 0.01, 0.4, 0.9, 1, 1.2, 2, 3, 10])
@pytest.mark.parametrize("layout", literal.LAYOUTS)
def test_the_outskirts(layout, p):
    rng = np.random.default_rng([literal.LAYOUTS.index(layout), int(100 * p)])
    points = layout(rng, 150)
    knn = KNNClassifier(points, sectors(rng, points, 3), rng.choice([1, 6, 15]), p)
    assert_exact(knn, np.linspace(-30, 12, 130), np.linspace(-4, 16, 70))


@pytest.mark.parametrize(("offset", "unit"), [(1.7e9, 1), (0, 1e-305), (0, 1e-30), (0, 1e305)])
@pytest.mark.parametrize("p", [0, 2, 50])
def test_any_coordinates(offset, unit, p):
    rng = np.random.default_rng(0)
    points = literal.scattered(rng, 60)
    knn = KNNClassifier(offset + unit * points, sectors(rng, points, 3), 7, p)
    assert_exact(knn, *[offset + unit * np.linspace(-3, 3, 40)] * 2)


@pytest.mark.parametrize(
    ("layout", "n", "classes", "k", "p"),
    [
        (literal.scattered, 6000, 3, 1, 2),
        (literal.scattered, 6000, 5, 12, 1),
        (literal.scattered, 3000, 2, 5, 0.5),
        (literal.duplicated, 6000, 3, 9, math.inf),
        (literal.clustered, 6000, 3, 3, 2),
        (literal.gridded, 3000, 3, 15, 2),
        (literal.scattered, 700, 3, 300, 2),
        (literal.scattered, 400, 300, 4, 2),
    ],
)
def test_many_points_voters_or_classes(layout, n, classes, k, p):
    rng = np.random.default_rng(0)
    points = layout(rng, n)
    knn = KNNClassifier(points, sectors(rng, points, classes), k, p)
    assert_exact(knn, np.linspace(-2.5, 2.5, 130), np.linspace(-2, 2, 90))


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 50, 1000, math.inf])
@pytest.mark.parametrize(("slope", "lines"), [(0, 1), (0, 3), (1, 1), (-1, 2)])
def test_points_in_rows(slope, lines, p):
    rng = np.random.default_rng(0)
    x = rng.normal(size=90)
    points = np.column_stack([x, slope * x + 0.3 * rng.integers(lines, size=90)])
    labels, xs, ys = rng.integers(3, size=90), np.linspace(-3, 3, 60), np.linspace(-3, 3, 41)
    knn = KNNClassifier(points, labels, k=4, p=p)
    assert_exact(knn, xs, ys)
    regions = knn.regions(xs, ys)
    for i, j in rng.integers(41, size=(2, 2)):
        assert regions[i, j] == literal.predict(points, labels, (xs[j], ys[i]), 4, p)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("p", [1, math.inf])
def test_points_so_far_off_that_all_distances_nearly_tie(p, seed):
    rng = np.random.default_rng(seed)
    knn = KNNClassifier(literal.clustered(rng, 40), rng.integers(2, size=40), k=3, p=p)
    assert_exact(knn, *np.sort(rng.uniform(1e12, 3e12, size=(2, 24))))


@pytest.mark.parametrize(("sites", "copies"), [(3, 40), (70, 40), (10, 2000)])
def test_copies_of_a_point_share_the_last_places(sites, copies):
    rng = np.random.default_rng(0)
    points = rng.permutation(rng.random((sites, 2)).repeat(copies, axis=0))
    knn = KNNClassifier(points, rng.integers(2, size=len(points)), k=61)
    assert_exact(knn, np.linspace(0, 1, 70), np.linspace(0, 1, 60))


@pytest.mark.parametrize("p", [0.5, 2, math.inf])
@pytest.mark.parametrize("k", [57, 58, 60])
def test_equal_classes_that_all_vote(k, p):
    points = literal.scattered(np.random.default_rng(0), 60)
    assert_exact(KNNClassifier(points, np.arange(60) % 3, k, p), *[np.linspace(-3, 3, 70)] * 2)


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 30, math.inf])
@pytest.mark.parametrize(("classes", "k"), [(3, 100), (3, 118), (4, 70), (2, 120)])
def test_equal_classes_that_lie_apart_tie_far_below_k(classes, k, p):
    rng, labels = np.random.default_rng(k), np.arange(120) % classes
    points = (rng.normal(size=(120, 2)) + 3 * rng.normal(size=(4, 2))[labels]).round(1 + k % 3)
    knn, axis = KNNClassifier(points, labels, k, p), np.linspace(-6, 6, 41)
    pixels = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    np.testing.assert_array_equal(knn.regions(axis, axis).ravel(), knn.predict(pixels))


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("p", [0, 0.3, 1, 2, math.inf])
def test_pixels_follow_the_literal_rule_on_a_grid_full_of_ties(p, weights):
    rng = np.random.default_rng(1)
    points, labels = rng.integers(4, size=(14, 2)), rng.integers(3, size=14)
    xs = np.arange(-4, 20) / 4
    regions = KNNClassifier(points, labels, 4, p, weights).regions(xs, xs)
    for i, j in rng.integers(len(xs), size=(12, 2)):
        assert regions[i, j] == literal.predict(points, labels, (xs[j], xs[i]), 4, p, weights)


@pytest.mark.parametrize(
    ("points", "labels", "k", "weights", "winner", "votes"),
    [
        ([(1, 0)] * 3, "ABB", 1, "uniform", "B", 2 / 3),
        ([(1, 0), (2, 0), (0, 3), (3, 0), (0, -3)], "ABABB", 3, "uniform", "B", 5 / 3),
        ([(1, 0), (3, 0), (0, 3)], "ABB", 3, "distance", "A", 3 * 3 / 5),
        ([(0, 0), (0.001, 0), (0, 0.001)], "ABB", 3, "distance", "A", 3),
    ],
)
def test_known_votes_at_the_origin(points, labels, k, weights, winner, votes):
    knn = KNNClassifier(points, list(labels), k, weights=weights)
    regions, counts = knn.regions_and_votes(*[np.arange(-20, 21) / 5] * 2)
    assert (regions[20, 20], counts[20, 20]) == (winner, pytest.approx(votes))


def test_the_rule_is_asked_once_for_a_whole_tied_area(monkeypatch):
    knn = KNNClassifier([[0.1, 0.2], [0.4, 0.5]], [0, 1], k=1, p=1)
    asked, around = [], knn.search.around
    monkeypatch.setattr(knn.search, "around", lambda at, rule: asked.extend(at) or around(at, rule))
    knn.regions(np.linspace(1, 9, 200), np.linspace(-7, 0, 200))
    assert len(asked) == 1


@pytest.mark.parametrize("p", [0, 0.006, 0.05, 0.3])
def test_points_on_or_just_beside_a_line_of_pixels_vote_far_along_it(p):
    rng = np.random.default_rng(0)
    xs, ys = np.linspace(-2, 2, 120), np.linspace(-1.5, 2.5, 90)
    points = literal.scattered(rng, 300)
    for rows, column, lines in (slice(0, 40), 0, xs), (slice(40, 80), 1, ys):
        points[rows, column] = rng.choice(lines, 40) + rng.choice([-1e-7, 0, 1e-7], 40)
    assert_exact(KNNClassifier(points, sectors(rng, points, 3), 5, p), xs, ys)


@pytest.mark.parametrize("labels", [[0, 1], [1, 0]])
def test_a_tied_area_is_one_clean_colour(labels):
    knn = KNNClassifier([[0.1, 0.2], [0.4, 0.5]], labels, k=1, p=1)
    assert (knn.regions(np.linspace(1, 9, 200), np.linspace(-7, 0, 200)) == labels[0]).all()


@pytest.mark.parametrize(("p", "above"), [(math.inf, 0), (1000, 1)])
def test_a_shared_largest_gap_ties_only_at_infinity(p, above):
    knn = KNNClassifier([[0.3, 0], [0.1 + 0.2, 1]], [0, 1], k=1, p=p)
    assert (knn.regions(np.linspace(3, 9, 99), np.linspace(0.6, 2, 99)) == above).all()


@pytest.mark.parametrize("k", [1, 2, 3, 9])
def test_a_lone_class_has_all_the_votes(k):
    knn = KNNClassifier(np.random.default_rng(0).normal(size=(5, 2)), [4] * 5, k)
    assert_exact(knn, np.arange(3.0), np.arange(2.0))


def test_rows_follow_ys_and_columns_xs():
    knn = KNNClassifier([[0, 0], [1, 0], [0, 1]], [99, 100, 70_000], k=1)
    assert knn.regions([0, 0.1, 0.9], [0, 1]).tolist() == [[99, 99, 100], [70_000] * 3]


@pytest.mark.parametrize("labels", [[-1, 1], [2, 1], ["no", "yes"]])
def test_labels_come_back_as_given(labels):
    assert KNNClassifier([[0, 0], [1, 0]], labels, k=1).regions([0, 1], [0]).tolist() == [labels]


@pytest.mark.parametrize("length", [*range(2, 20), 31, 32, 33])
def test_the_kth_smallest_of_many_short_lists(length):
    rng = np.random.default_rng(0)
    scores = rng.integers(50, size=(2, 2100, length)).astype(np.float32)
    ranks, tiles = rng.integers(1, length + 1, 2100), np.arange(2100)
    expected = np.sort(scores)[:, tiles, ranks - 1]
    np.testing.assert_array_equal(kth_smallest(scores, ranks)[..., 0], expected)
    twice = kth_smallest(scores, 2 * ranks - tiles % 2, np.full(scores.shape[1:], 2))
    np.testing.assert_array_equal(twice[..., 0], expected)


def test_the_kth_smallest_of_long_lists():
    scores, ranks = np.random.default_rng(0).random((2, 9, 700)), np.arange(1, 100, 11)
    expected = np.sort(scores)[:, np.arange(9), ranks - 1]
    np.testing.assert_array_equal(kth_smallest(scores, ranks)[..., 0], expected)
    twice = kth_smallest(scores, 2 * ranks - 1, np.full(scores.shape[1:], 2))
    np.testing.assert_array_equal(twice[..., 0], expected)
    np.testing.assert_array_equal(
        kth_smallest(scores, ranks, np.ones((9, 700), int))[..., 0], expected
    )


def test_clearance_is_the_gap_to_the_nearest_line_of_pixels():
    rng = np.random.default_rng(0)
    lines = np.sort(rng.normal(size=(2, 37)))
    axes = np.hstack([3 * rng.normal(size=(2, 200)), lines])
    expected = np.abs(axes[..., None] - lines[:, None]).min(axis=-1)
    np.testing.assert_array_equal(TiledGrid(*lines, 0.5).clearance(axes), expected)
