import numpy as np
import pytest

from knngui.model.bayes import coins
from knngui.model.bayes.coins import Sites


def test_two_tosses_differ_as_often_as_the_formula_says():
    first, second = coins.toss(0.8, 50_000, 2, seed=0).T
    assert first.mean() == pytest.approx(0.8, abs=0.01)
    assert coins.differ_chance(0.8) == pytest.approx(0.32)
    assert coins.running_share(first != second)[-1] == pytest.approx(0.32, abs=0.01)


def test_simulated_votes_near_the_bayes_error():
    errors = coins.vote_errors(0.8, 25, 20_000, seed=0).mean(axis=0)
    assert errors[[0, 2, 4, 24]] == pytest.approx([0.32, 0.2624, 0.234752, 0.2], abs=0.01)
    np.testing.assert_array_equal(errors[1::2], errors[:-1:2])


def test_known_figures_of_sites():
    sites = Sites([0.8, 0.2, 0.5, 1])
    assert sites.bayes_error() == pytest.approx(0.9 / 4)
    assert sites.limit_risk(1) == pytest.approx(1.14 / 4)


def test_a_test_draw_is_answered_by_an_earlier_draw_at_the_nearest_occupied_site():
    run = Sites([0.3] * 8).run(200, seed=2)
    for now, (asked, answer) in enumerate(zip(run.test_site, run.neighbour, strict=True)):
        assert answer <= now
        assert abs(run.site[answer] - asked) == np.abs(run.site[: now + 1] - asked).min()


def test_every_run_settles_on_the_coins_value_with_the_stated_spread():
    sites = Sites([0.85, 0.15, 0.85])
    errors = [sites.run(2000, seed).wrong.mean() for seed in range(300)]
    assert np.mean(errors) == pytest.approx(0.255, abs=0.003)
    assert np.std(errors) == pytest.approx(sites.run_error(2000), rel=0.1)


@pytest.mark.parametrize("thetas", [[], [1.2], [-0.1], [np.nan]])
def test_bad_coins_are_refused(thetas):
    with pytest.raises(ValueError, match="thetas"):
        Sites(thetas)


@pytest.mark.parametrize("seed", range(8))
def test_no_simulated_vote_beats_the_bayes_error_and_a_large_one_meets_it(seed):
    errors = coins.vote_errors(0.8, 101, 1000, seed).mean(axis=0)
    assert errors.min() > 0.2 - 1e-12
    assert errors[0] > errors[4] > errors[100] == pytest.approx(0.2)
