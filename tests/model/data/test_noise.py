import numpy as np
import pytest
from sklearn import datasets

from knngui.model import distances
from knngui.model.data.noise import MOST_ROWS, NOISE, Noisy, relative_distances, steps
from knngui.model.knn.rule import Rule
from knngui.model.knn.validation import Task, leave_one_out


def noisy(name):
    return Noisy.of(Task(*getattr(datasets, f"load_{name}")(return_X_y=True)), spread=1, seed=0)


def test_on_the_digits_the_error_falls_then_climbs_and_neighbours_cease_to_be_near():
    digits = noisy("digits")
    few, real, drowned = dict(digits.errors((-56, 0, 1000), Rule(1))).values()
    assert real == pytest.approx(21 / 1797)
    assert min(few, drowned) > 0.3
    before, after = digits.contrast(0, 2), digits.contrast(1000, 2)
    assert (before.d, after.d, before.lopsided) == (64, 1064, False)
    assert before.own.nearest < 0.4 < 0.7 < before.uniform.nearest < after.own.nearest


def test_the_noise_has_the_columns_spread_and_a_saved_seed_keeps_drawing_it():
    points = noisy("iris").task.points
    assert points[:, 4:].var() == pytest.approx(points[:, :4].var(axis=0).mean(), rel=0.02)
    assert points[0, 4:6] == pytest.approx([-0.1160654, -0.8564998])


def test_columns_come_one_by_one_unless_there_are_hundreds():
    assert steps(3) == (-2, -1, 0, *NOISE)
    assert len(steps(784)) < 70
    assert {-783, 0} < {*steps(784)}


def test_a_long_table_is_sampled():
    task = Task(np.random.default_rng(0).random((MOST_ROWS + 1, 4)), np.zeros(MOST_ROWS + 1, int))
    padded = Noisy.of(task, 1, 0)
    assert [padded.points(added).shape for added in (-1, 0, 2)] == [
        (MOST_ROWS, d) for d in (3, 4, 6)
    ]


@pytest.mark.parametrize("p", [0, 0.5, 2, np.inf])
def test_the_nearest_over_the_mean_is_that_of_all_pairs(p):
    points = datasets.load_iris().data
    others = distances(points, points, p)[~np.eye(150, dtype=bool)].reshape(150, 149)
    wanted = others.min(axis=1).mean() / others.mean()
    assert relative_distances(points, p).nearest == pytest.approx(wanted, rel=0.04)


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 3, np.inf])
def test_words_and_gaps_count_at_every_step_as_they_do_in_the_task(p):
    rng = np.random.default_rng(0)
    points = rng.integers(4, size=(60, 4)) * 10.0
    points[rng.random(points.shape) < 0.1] = np.nan
    task, rule = Task(points, rng.normal(size=60), True, "standardised", words=(0, 2)), Rule(3, p)
    padded = Noisy.of(task, 1, 0)
    errors = dict(padded.errors((-3, -2, 0, 2), rule))
    for added, words in (-3, (0,)), (-2, (0,)), (0, (0, 2)):
        first = task.but(points=points[:, : 4 + added], words=words)
        assert errors[added] == pytest.approx(leave_one_out(first, rule).error())
    assert not padded.contrast(0, p).lopsided
    assert len(np.unique(padded.contrast(-3, p).own.pairs)) == 2
