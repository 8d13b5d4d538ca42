from itertools import product

import numpy as np
import pytest
from scipy import stats

from knngui.model.bayes.limits import coin_vote_error, cover_hart_bound, limit_risk
from knngui.scene.mixtures import PRESETS, mixture_of
from tests.model import literal


@pytest.mark.parametrize("classes", [2, 3, 4, 5])
@pytest.mark.parametrize("k", range(1, 8))
def test_the_limit_is_the_tie_rule_over_every_sequence_of_votes(classes, k):
    posterior = np.random.default_rng(k).dirichlet(np.ones(classes))
    sequences = np.array(list(product(range(classes), repeat=k)))
    winners = [literal.winner(votes) for votes in sequences.tolist()]
    expected = posterior[sequences].prod(axis=1) @ (1 - posterior[winners])
    assert limit_risk(posterior[:, None], k) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("k", [1, 15, 101, 1001, 100_001])
def test_two_classes_follow_the_binomial_tail(k):
    theta = np.linspace(0, 1, 1001)
    heads_win = stats.binom.sf(k // 2, k, theta)
    expected = heads_win * (1 - theta) + (1 - heads_win) * theta
    np.testing.assert_allclose(coin_vote_error(theta, k), expected, atol=1e-7)


@pytest.mark.parametrize(("classes", "k"), [(3, 30), (3, 1001), (4, 31), (10, 15)])
def test_classes_of_almost_no_weight_change_nothing(classes, k):
    posterior = np.array([0.52, 0.48] + [1e-80] * (classes - 2))[:, None]
    assert limit_risk(posterior, k) == pytest.approx(coin_vote_error(0.52, k), abs=1e-7)


@pytest.mark.parametrize("name", PRESETS)
def test_limits_fall_from_under_the_bound_to_the_bayes_error(name):
    mixture = mixture_of(PRESETS[name](0))
    bound = cover_hart_bound(mixture.bayes_error(), mixture.classes)
    risks = [2 * mixture.bayes_error(), bound, *map(mixture.limit_risk, (1, 3, 15, 301))]
    assert np.all(np.diff(risks) < 0)
    assert 0 < risks[-1] - mixture.bayes_error() < 1e-3


def test_the_bound_is_met_when_all_wrong_classes_are_equally_likely():
    assert limit_risk(np.array([[0.6], [0.2], [0.2]]), 1) == pytest.approx(cover_hart_bound(0.4, 3))
    assert cover_hart_bound(0, 1) == 0
