import math

import numpy as np
import pytest

from knngui.model.knn.rule import WEIGHTS, Rule
from knngui.model.knn.scaling import Scaler
from knngui.scene.points import Points
from knngui.workers.patches import patch_after
from knngui.workers.pixels import SHADES, region_pixels

XS, YS = np.linspace(-4, 4, 97), np.linspace(-3, 3, 61)


@pytest.mark.parametrize("p", [0, 0.01, 0.2, 0.5, 1, 2, 3.5, 1000, math.inf])
def test_mending_a_picture_after_a_move_equals_painting_it_anew(p):
    rng = np.random.default_rng(3)
    for trial in range(25):
        n = int(rng.choice([2, 9, 60, 400]))
        xy = rng.normal(size=(n + 1, 2)) * 1.5
        xy = xy.round() if trial % 3 == 0 else xy
        scales = Scaler(np.array([1.0, -1]), np.array([0.5, 2])) if trial % 2 else None
        points = Points(xy[:n], rng.integers(0, 4, n))
        before = points.task().but(given_scales=scales)
        rule = Rule(int(rng.integers(1, 12)), p, str(rng.choice(list(WEIGHTS))))
        index = int(rng.integers(n))
        to = xy[n] if trial % 4 == 0 else xy[index] + rng.normal(size=2) * 0.2
        after = before.but(points=points.moved(index, to).xy)
        line, shaded = (None, 1.6, 1.6, 5.0)[rng.integers(4)], rng.random() < 0.7
        old, new = (region_pixels(task, rule, XS, YS, line, shaded) for task in (before, after))
        patch = patch_after(np.array([xy[index], to]), after, rule, XS, YS, shaded)
        np.testing.assert_equal(patch.over(old, line), new)


def test_shading_deepens_with_the_winners_share_of_the_weighted_vote():
    task, rule = Points([[0, 0], [4, 0]], [0, 1]).task(), Rule(2, 2, "distance")
    _, _, shades = region_pixels(task, rule, np.arange(5.0), np.zeros(1), None, True)
    assert shades.tolist() == [[SHADES - 1, SHADES // 2, 0, SHADES + SHADES // 2, 2 * SHADES - 1]]


@pytest.mark.parametrize("p", [1, 2, math.inf])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("heights", [(0, 0), (0, 2), (2, 0)])
def test_a_point_moves_along_a_line_of_points_off_it_and_onto_it(p, weights, heights):
    move, labels = np.column_stack([(-1.0, 0.5), heights]), np.arange(30) % 3
    line = Points(np.random.default_rng(1).uniform(-4, 4, (30, 1)) * [1, 0], labels)
    before, after = (line.moved(0, at).task() for at in move)
    rule = Rule(3, p, weights)
    old, new = (region_pixels(task, rule, XS, YS, 1.6, True) for task in (before, after))
    np.testing.assert_equal(patch_after(move, after, rule, XS, YS, True).over(old, 1.6), new)


@pytest.mark.parametrize("p", [0.2, 0.5, 2])
def test_a_point_among_many_reaches_little_and_one_far_outside_nothing(p):
    rng = np.random.default_rng(0)
    points = Points(rng.uniform(-4, 4, (2000, 2)), rng.integers(0, 3, 2000))
    xs, ys = np.linspace(-4, 4, 800), np.linspace(-3, 3, 600)

    def share(move):
        task = points.moved(0, move[1]).task()
        return patch_after(np.array(move), task, Rule(5, p), xs, ys, False).where.mean()

    assert 0 < share([(0.0, 0.0), (0.1, 0.1)]) < 0.05
    assert share([(500.0, 500.0), (501.0, 500.0)]) == 0
