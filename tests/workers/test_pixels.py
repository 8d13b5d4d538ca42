import math

import numpy as np
import pytest

from knngui.model.fast.regions.reach import within_reach
from knngui.model.knn.rule import WEIGHTS, Rule
from knngui.scene.knn import Knn, Scale
from knngui.scene.points import Points
from knngui.workers.patches import Move, patch_after
from knngui.workers.pixels import SHADES, region_pixels

XS, YS = np.linspace(-4, 4, 97), np.linspace(-3, 3, 61)


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 3.5, 1000, math.inf])
def test_mending_a_picture_after_a_move_equals_painting_it_anew(p):
    rng = np.random.default_rng(3)
    for trial in range(25):
        n = int(rng.choice([2, 9, 60, 400]))
        xy = rng.normal(size=(n + 1, 2)) * 1.5
        xy = xy.round() if trial % 3 == 0 else xy
        scale = Scale((1.0, -1.0), (0.5, 2.0)) if trial % 2 else Scale()
        before = Knn(
            Points(xy[:n], rng.integers(0, 4, n)),
            Rule(int(rng.integers(1, 12)), p, str(rng.choice(list(WEIGHTS)))),
            scale,
        )
        index = int(rng.integers(n))
        to = xy[n] if trial % 4 == 0 else xy[index] + rng.normal(size=2) * 0.2
        after = before._replace(points=before.points.moved(index, to))
        look = XS, YS, (None, 1.6, 1.6, 5.0)[rng.integers(4)], rng.random() < 0.7
        patch = patch_after(Move(index, xy[index]), after, *look)
        np.testing.assert_equal(
            patch.over(region_pixels(before, *look)), region_pixels(after, *look)
        )


def test_shading_deepens_with_the_winners_share_of_the_weighted_vote():
    knn = Knn(Points(np.array([[0.0, 0], [4, 0]]), np.array([0, 1])), Rule(2, 2, "distance"))
    _, _, shades = region_pixels(knn, np.arange(5.0), np.zeros(1), None, True)
    assert shades.tolist() == [[SHADES - 1, SHADES // 2, 0, SHADES + SHADES // 2, 2 * SHADES - 1]]


def test_a_point_among_many_reaches_little_and_one_far_outside_nothing():
    others = np.random.default_rng(0).uniform(-4, 4, (2000, 2))
    rows, columns = within_reach(others, np.zeros((1, 2)), 5, 2, XS, YS)
    assert 0 < len(YS[rows]) * len(XS[columns]) < 0.1 * len(XS) * len(YS)
    assert within_reach(others, np.full((1, 2), 50.0), 5, 2, XS, YS) == (slice(0, 0),) * 2
