import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from knngui.model import GaussianMixture
from knngui.model.bayes.samples import training_sample
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.loss.losses import estimate, loss_histogram, share_error
from knngui.model.loss.splits import (
    Shares,
    fresh_test_set,
    fresh_tests,
    resplit_tests,
    scored,
    split,
    split_setup,
    thinned,
)

MIXTURE = GaussianMixture([(-1, 0), (1, 0)], [np.eye(2)] * 2, [1, 1], [0, 1])


@pytest.mark.parametrize("n", [0, 1, 2, 3, 7, 200])
def test_every_point_is_in_one_set_of_nearly_its_share(n):
    for validation in range(0, 101, 10):
        for test in range(0, 101 - validation, 10):
            parts = split(n, validation, test, seed=1)
            assert sorted(np.concatenate(parts)) == list(range(n))
            shares = np.array([100 - validation - test, validation, test])
            sizes = np.array([len(part) for part in parts])
            assert np.abs(sizes - n * shares / 100).max() <= 1
            assert not sizes[shares == 0].any()


def test_a_split_is_seeded_and_one_share_leaves_the_other_set_alone():
    first = split(200, 25, 25, 3)
    assert all(map(np.array_equal, first, split(200, 25, 25, 3)))
    assert not np.array_equal(first.test, split(200, 25, 25, 4).test)
    assert np.array_equal(first.test, split(200, 60, 25, 3).test)
    assert np.array_equal(first.validation, split(200, 25, 5, 3).validation)


def test_thinning_keeps_few_points_and_picks_from_all_of_many():
    assert thinned(5, 100).tolist() == [0, 1, 2, 3, 4]
    kept = thinned(100_000, 1000)
    assert len(set(kept)) == 1000
    assert kept.mean() == pytest.approx(50_000, rel=0.06)


def test_mistakes_for_every_k_match_refitting():
    setup = split_setup(Task(*MIXTURE.sample(120, 1)), Rule(), Shares(0, 50, seed=0))
    training, test, scores = setup.task, setup.hold_out.test, scored(setup, 101)
    assert list(scores) == ["training", "test"]
    assert len(scores["test"].ks) == 60
    for k in range(1, 60, 6):
        peer = KNeighborsClassifier(k).fit(training.points, training.targets)
        assert np.array_equal(scores["test"].wrong(k), peer.predict(test.points) != test.targets)


@pytest.mark.parametrize("size", [25, 400])
def test_fresh_test_losses_centre_on_the_true_risk_with_a_binomial_spread(size):
    task, risk = Task([(-1, 0), (2, 0)], [0, 1]), 0.187672
    *_, wrong = fresh_tests(MIXTURE, task, Rule(1), size, seed=0, repeats=500)
    found = estimate(wrong.mean(axis=1))
    assert abs(found.mean - risk) < 3 * found.standard_error
    assert found.spread == pytest.approx(share_error(risk, size), rel=0.1)


def test_a_sampled_classifiers_test_losses_match_its_risk_though_it_has_no_training_loss():
    task = Task(*training_sample(MIXTURE, 100, 0))
    knn = task.classifier(Rule(1))
    *_, wrong = fresh_tests(MIXTURE, task, Rule(1), 200, seed=0, repeats=500)
    assert np.array_equal(knn.predict(knn.points), knn.labels)
    assert wrong.mean() == pytest.approx(MIXTURE.risk(knn), abs=0.004)
    points, labels = fresh_test_set(MIXTURE, 200, 0, 321)
    assert np.array_equal(wrong[321], knn.predict(points) != labels)
    assert not np.isin(fresh_test_set(MIXTURE, 200, 0, 0)[0], knn.points).any()


def test_each_resplit_is_fitted_anew_on_its_own_training_set():
    points, labels = MIXTURE.sample(90, 5)
    *_, wrong = resplit_tests(Task(points, labels), Rule(3, 1), Shares(20, 30, seed=2), repeats=53)
    assert wrong.shape == (53, 27)
    for repeat in (0, 52):
        training, _, test = split(90, 20, 30, 2, repeat)
        peer = KNeighborsClassifier(3, p=1).fit(points[training], labels[training])
        assert np.array_equal(wrong[repeat], peer.predict(points[test]) != labels[test])


def test_every_bar_holds_as_many_possible_losses():
    edges, counts = loss_histogram(np.arange(12), size=100, width=3)
    assert counts.tolist() == [3, 3, 3, 3]
    assert edges == pytest.approx([-0.005, 0.025, 0.055, 0.085, 0.115])


def test_an_estimate_and_its_standard_error():
    assert estimate(np.array([1.0, 3.0])) == pytest.approx((2, 2**0.5, 1))
    assert share_error(0.5, 100) == pytest.approx(0.05)
    assert np.isnan(estimate(np.array([True])).standard_error)
