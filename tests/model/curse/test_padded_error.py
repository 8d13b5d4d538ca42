import numpy as np
import pytest
from scipy.stats import kstest

from knngui.model import KNNClassifier, distances
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.curse.dimensions import DIMENSIONS, rung
from knngui.model.curse.padded_error import (
    error_sweep,
    heartland,
    probe_sweep,
    trial_on_points,
    trial_on_world,
)
from knngui.model.curse.padded_search import padded_answers, padded_neighbours
from knngui.model.curse.padding import Padding, own_spread
from knngui.model.datasets import shapes
from knngui.model.interrupt import Interrupted, interruptible
from knngui.model.knn.voting import vote
from tests.model.literal import padded

XOR = GaussianMixture(
    [(1, 1), (-1, -1), (1, -1), (-1, 1)], [np.eye(2) / 2] * 4, [1] * 4, [0, 0, 1, 1]
)


def errors(trial, padding, k=10, p=2.0):
    *_, (error, _) = error_sweep(trial, k, p, padding)
    assert len(error) == len(DIMENSIONS)
    return error


@pytest.mark.parametrize("surface", [False, True])
@pytest.mark.parametrize("p", [0.1, 1, 2, 3, 1000, np.inf])
def test_neighbours_agree_with_a_search_over_all_coordinates(p, surface):
    points, queries = np.split(np.random.default_rng(1).normal(7e5, 30, (70, 2)), [61])
    padding = Padding(surface, 0.7, seed=2)
    found = list(padded_neighbours(points, queries, 5, p, padding))
    centre, unit = np.median(points, axis=0), own_spread(points)
    full = [
        padded(plane, padding, stream)
        for stream, plane in enumerate([(points - centre) / unit, (queries - centre) / unit])
    ]
    for d in (2, 3, 30, 1000):
        afresh = distances(full[1][:, :d], full[0][:, :d], p)
        theirs = np.take_along_axis(afresh, found[rung(d) - 1], axis=1)
        assert theirs == pytest.approx(np.sort(afresh)[:, :5], rel=1e-4)


@pytest.mark.parametrize("queries", [40, np.random.default_rng(0).normal(size=(40, 2))])
def test_the_answers_are_the_vote_of_the_neighbours_on_show(queries):
    points, labels = XOR.sample(150, 0)
    answers = padded_answers(points, labels, queries, 6, 1.0, Padding())
    for rung_answers, found in zip(
        answers, padded_neighbours(points, queries, 6, 1.0, Padding()), strict=True
    ):
        assert rung_answers.tolist() == vote(labels[found]).tolist()


@pytest.mark.parametrize("queries", [301, np.random.default_rng(0).normal(size=(301, 2))])
def test_two_threads_give_the_answers_of_one(queries, monkeypatch):
    points, labels = XOR.sample(600, 0)
    shared = list(padded_answers(points, labels, queries, 7, 1.0, Padding()))
    monkeypatch.setattr("knngui.model.curse.padded_search.SHARED_FROM", np.inf)
    assert np.array_equal(shared, list(padded_answers(points, labels, queries, 7, 1.0, Padding())))


def test_another_k_meets_the_same_noise():
    trial = trial_on_world(XOR, 300, seed=0)
    few, many = (probe_sweep(trial, np.ones(2), k, 1.0, Padding()) for k in (3, 200))
    assert few.tolist() == many[:, :3].tolist()


def test_noise_is_gaussian_with_the_spread_asked_for():
    noise = padded(np.zeros((101, 2)), Padding(spread=3), stream=0).T[2:]
    assert noise.shape == (998, 101)
    assert kstest(noise.ravel() / 3, "norm").pvalue > 0.01
    assert np.abs(np.corrcoef(noise.T) - np.eye(101)).max() < 0.16


def test_noise_of_the_datas_own_spread_ruins_xor_and_a_surface_does_not():
    trial = trial_on_world(XOR, 1000, seed=0)
    noisy, laid = errors(trial, Padding()), errors(trial, Padding(surface=True))
    assert trial.bayes_error == pytest.approx(0.144928, abs=1e-4)
    assert trial.baseline == pytest.approx(0.5)
    rule = XOR.risk_rule(4000)
    risk = rule.risk(KNNClassifier(trial.points, trial.labels, 10).predict(rule.points))
    assert noisy[0] == pytest.approx(risk, abs=0.01)
    assert noisy[-1] > 0.44
    assert laid == pytest.approx(noisy[0], abs=0.015)
    assert min(noisy.min(), laid.min()) >= trial.bayes_error


def test_small_noise_leaves_parted_blobs_unharmed():
    trial = trial_on_points(*shapes.blobs(150, 0.05, 0), most=1000, seed=0)
    assert errors(trial, Padding(spread=0.05)).max() == 0


def test_in_the_plane_given_points_have_their_leave_one_out_error():
    generator = np.random.default_rng(0)
    points, labels = (
        generator.integers(6, size=(90, 2)).astype(float),
        generator.integers(3, size=90),
    )
    trial = trial_on_points(points, labels, most=1000, seed=0)
    wrong = KNNClassifier(points, labels, 4, 1).leave_one_out() != labels
    assert trial.bayes_error is None
    assert errors(trial, Padding(), k=4, p=1.0)[rung(2)] == pytest.approx(wrong.mean())


def test_a_point_never_votes_for_itself():
    trial = trial_on_points(np.array([(0.0, 0), (1, 0)]), np.array([0, 1]), most=10, seed=0)
    assert (errors(trial, Padding(), k=1) == 1).all()


def test_tight_far_apart_clusters_keep_their_error_on_a_surface():
    points, labels = shapes.xor(200, 0.1, 0)
    points[100:] += 1e5
    trial = trial_on_points(points, labels, most=1000, seed=0)
    assert errors(trial, Padding(surface=True), k=3)[-1] < 0.03


def test_an_outlier_among_the_neighbours_leaves_the_others_in_order():
    points = np.array([(0, 0), (1, 0), (3, 0), (7, 0), (15, 0), (1e5, 0)])
    for found in padded_neighbours(points, 1, 5, 2.0, Padding(surface=True)):
        assert found.tolist() == [[1, 2, 3, 4, 5]]


@pytest.mark.parametrize("size", [0, 1e-90, 1e99])
def test_data_of_any_size_give_finite_errors(size):
    points, labels = shapes.xor(30, 0.1, 0)
    trial = trial_on_points(points * size, labels, most=100, seed=0)
    assert np.isfinite(errors(trial, Padding(spread=10), k=29, p=4.0)).all()


def test_many_points_sorted_by_class_are_sampled_fairly():
    labels = np.repeat([0, 1], 100_000)
    trial = trial_on_points(np.zeros((200_000, 2)), labels, most=2000, seed=0)
    assert len(trial.points) == 2000
    assert trial.labels[: trial.queries].mean() == pytest.approx(0.5, abs=0.07)


def test_the_probes_neighbours_scatter_over_the_plane():
    trial = trial_on_world(XOR, 1000, seed=0)
    place = heartland(trial)
    assert XOR.posterior([place]).max() > 0.95
    found = probe_sweep(trial, place, 10, 2.0, Padding())
    away = np.linalg.norm(trial.points[found] - place, axis=2).mean(axis=1)
    assert away[rung(2)] < 0.3
    assert away[-1] > 1


def test_a_sweep_can_be_interrupted():
    sweep = error_sweep(trial_on_world(XOR, 100, seed=0), 3, 2.0, Padding())
    next(sweep)
    with interruptible(lambda: True), pytest.raises(Interrupted):
        next(sweep)
