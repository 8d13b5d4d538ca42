import numpy as np
import pytest

from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import WEIGHTS, Rule
from knngui.model.knn.task import Task
from knngui.model.loss.curves import CURVES, NoisyCurve
from knngui.model.loss.losses import estimate, loss_of
from knngui.model.loss.regression import (
    losses_of,
    model_curve,
    regressor_on,
)

WAVE = NoisyCurve("wave", 0.4)
LOSSES = pytest.mark.parametrize("loss", ["squared", "absolute"])


def task_on(pairs, loss):
    return Task(pairs[:, :1], pairs[:, 1], regression=True, loss=loss)


@LOSSES
@pytest.mark.parametrize("k", [1, 2, 5, 29, 30, 50])
@pytest.mark.parametrize("decimals", [0, 12])
def test_the_steps_are_the_regressors_answers_even_where_x_repeats(loss, k, decimals):
    knn = regressor_on(WAVE.sample(30, k).round(decimals), Rule(k), loss)
    x = np.random.default_rng(0).uniform(-3, 13, 500)
    assert np.interp(x, *model_curve(knn, 4, 5)) == pytest.approx(knn.predict(x[:, None]))


@LOSSES
@pytest.mark.parametrize("weights", ["distance", "squared"])
@pytest.mark.parametrize("k", [1, 2, 5, 50])
@pytest.mark.parametrize("decimals", [0, 12])
def test_the_weighted_curve_is_within_a_pixel_of_the_answers(loss, weights, k, decimals):
    knn = regressor_on(WAVE.sample(30, k).round(decimals), Rule(k, weights=weights), loss)
    curve, x = model_curve(knn, -1, 11), np.random.default_rng(0).uniform(-1, 11, 300)
    across, up = 12 / 2000, 7 / 1000
    for place, answer in zip(x, knn.predict(x[:, None]), strict=True):
        near = curve.between(place - across, place + across).y
        assert near.min() - up <= answer <= near.max() + up
    assert np.interp(knn.points[:, 0], *curve) == pytest.approx(knn.predict(knn.points))


def test_weights_bend_the_steps_and_keep_their_jumps():
    pairs = np.array([(1, 2), (2, 4), (4, 5), (7, 12.0)])
    curve = model_curve(regressor_on(pairs, Rule(2, weights="distance"), "squared"), 0, 8)
    found = np.interp([1, 1.25, 2.49999, 2.50001], *curve)
    assert found == pytest.approx([2, 2.5, 3.5, 4.25], abs=1e-3)


def test_the_line_runs_along_the_steps_in_view():
    knn = regressor_on(np.array([(0, 1), (2, 5), (6, 3.0)]), Rule(1), "squared")
    curve = model_curve(knn, 0, 1)
    assert np.array(curve.between(-1, 3)).tolist() == [[-1, 1, 1, 3], [1, 1, 5, 5]]
    assert np.array(curve.between(5, 9)).tolist() == [[5, 9], [3, 3]]
    assert np.interp(0.9, *curve.between(0, 1)) == np.interp(1.1, *curve.between(1, 2)) - 4 == 1
    alone = model_curve(regressor_on(np.array([(4, 2.0)]), Rule(3), "absolute"), 0, 9)
    assert set(alone.between(0, 9).y) == {2}


@LOSSES
@pytest.mark.parametrize("weights", WEIGHTS)
def test_leaving_out_matches_refitting_without_each_pair(loss, weights):
    pairs = WAVE.sample(12, 1).round()
    found = losses_of(Setup(task_on(pairs, loss), Rule(weights=weights)), 101, None).held_out
    losses = np.column_stack([found.losses(k) for k in found.ks])
    assert losses.shape == (12, 11)
    for i, (x, y) in enumerate(pairs):
        others = np.delete(pairs, i, axis=0)
        models = [regressor_on(others, Rule(k, weights=weights), loss) for k in range(1, 12)]
        answers = np.array([knn.predict([[x]])[0] for knn in models])
        assert losses[i] == pytest.approx(loss_of(y - answers, loss))


@LOSSES
@pytest.mark.parametrize("name", CURVES)
def test_the_noise_floor_is_the_risk_of_the_curve_itself(loss, name):
    distribution = NoisyCurve(name, 0.7)
    x, y = distribution.sample(100_000, 0).T
    found = estimate(loss_of(y - CURVES[name](x), loss))
    assert abs(found.mean - distribution.noise_floor(loss)) < 4 * found.standard_error


@pytest.mark.parametrize(("loss", "factor"), [("squared", 2), ("absolute", 2**0.5)])
def test_1nn_has_no_training_loss_but_suffers_the_noise_twice(loss, factor):
    pairs, floor = WAVE.sample(4000, 0), WAVE.noise_floor(loss)
    fresh = HoldOut(test=task_on(WAVE.sample(10_000, 0, test=True), loss))
    found = losses_of(Setup(task_on(pairs, loss), Rule(), fresh), 5, floor)
    training, test = found.training.errors, found.held_out.errors
    assert training[0] == 0
    assert (training < floor).all()
    assert (test > floor).all()
    assert test[0] == pytest.approx(factor * floor, rel=0.06)


def test_a_larger_sample_extends_a_smaller_and_the_test_shares_nothing():
    assert np.array_equal(WAVE.sample(50, 3)[:20], WAVE.sample(20, 3))
    assert not np.isin(WAVE.sample(50, 3, test=True), WAVE.sample(50, 3)).any()
