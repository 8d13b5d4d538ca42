import numpy as np
import pytest

from knngui.model.loss.curves import CURVES, NoisyCurve
from knngui.model.loss.losses import estimate, loss_of
from knngui.model.loss.steps import (
    left_out_losses_over_k,
    losses_over_k,
    own_answers,
    regressor_on,
    steps_of,
)

WAVE = NoisyCurve("wave", 0.4)
LOSSES = pytest.mark.parametrize("loss", ["squared", "absolute"])


@LOSSES
@pytest.mark.parametrize("k", [1, 2, 5, 29, 30, 50])
@pytest.mark.parametrize("decimals", [0, 12])
def test_the_steps_are_the_regressors_answers_even_where_x_repeats(loss, k, decimals):
    knn = regressor_on(WAVE.sample(30, k).round(decimals), k, loss)
    steps, x = steps_of(knn), np.random.default_rng(0).uniform(-3, 13, 500)
    assert steps.levels[np.searchsorted(steps.jumps, x)] == pytest.approx(knn.predict(x[:, None]))
    assert own_answers(knn, steps) == pytest.approx(knn.predict(knn.points))


def test_on_an_even_grid_a_point_on_a_jump_follows_the_tie_rule():
    generator = np.random.default_rng(0)
    pairs = np.column_stack([0.1 * generator.permutation(20), generator.normal(size=20)])
    knn = regressor_on(pairs, 2, "squared")
    assert own_answers(knn, steps_of(knn)) == pytest.approx(knn.predict(knn.points))


def test_corners_run_along_the_steps_in_view():
    steps = steps_of(regressor_on(np.array([(0, 1), (2, 5), (6, 3.0)]), 1, "squared"))
    assert np.array(steps.corners(-1, 3)).tolist() == [[-1, 1, 1, 3], [1, 1, 5, 5]]
    assert np.array(steps.corners(5, 9)).tolist() == [[5, 9], [3, 3]]
    alone = steps_of(regressor_on(np.array([(4, 2.0)]), 3, "absolute"))
    assert np.array(alone.corners(0, 9)).tolist() == [[0, 9], [2, 2]]


@LOSSES
def test_leaving_out_matches_refitting_without_each_pair(loss):
    pairs = WAVE.sample(12, 1)
    losses = left_out_losses_over_k(regressor_on(pairs, 101, loss), loss)
    assert losses.shape == (12, 11)
    for i, (x, y) in enumerate(pairs):
        others = np.delete(pairs, i, axis=0)
        answers = [regressor_on(others, k, loss).predict([[x]])[0] for k in range(1, 12)]
        assert losses[i] == pytest.approx(loss_of(y - np.array(answers), loss))


@LOSSES
@pytest.mark.parametrize("name", CURVES)
def test_the_noise_floor_is_the_risk_of_the_curve_itself(loss, name):
    world = NoisyCurve(name, 0.7)
    x, y = world.sample(100_000, 0).T
    found = estimate(loss_of(y - CURVES[name](x), loss))
    assert abs(found.mean - world.noise_floor(loss)) < 4 * found.standard_error


@pytest.mark.parametrize(("loss", "factor"), [("squared", 2), ("absolute", 2**0.5)])
def test_1nn_has_no_training_loss_but_suffers_the_noise_twice(loss, factor):
    pairs, floor = WAVE.sample(4000, 0), WAVE.noise_floor(loss)
    knn = regressor_on(pairs, 5, loss)
    training = losses_over_k(knn, pairs, loss).mean(axis=0)
    test = losses_over_k(knn, WAVE.sample(10_000, 0, test=True), loss).mean(axis=0)
    assert training[0] == 0
    assert (training < floor).all()
    assert (test > floor).all()
    assert test[0] == pytest.approx(factor * floor, rel=0.06)


def test_a_larger_sample_extends_a_smaller_and_the_test_shares_nothing():
    assert np.array_equal(WAVE.sample(50, 3)[:20], WAVE.sample(20, 3))
    assert not np.isin(WAVE.sample(50, 3, test=True), WAVE.sample(50, 3)).any()
