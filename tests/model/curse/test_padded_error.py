import numpy as np
import pytest
from scipy.stats import kstest

from knngui.model import KNNClassifier, distances, shapes
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.curse.padded_error import (
    DRAWS,
    TESTS,
    easy_place,
    error_sweep,
    fair_sample,
    padded,
    probe_sweep,
)
from knngui.model.curse.padding import Padding
from knngui.model.interrupt import Interrupted, interruptible
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task

XOR = GaussianMixture(
    [(1, 1), (-1, -1), (1, -1), (-1, 1)], [np.eye(2) / 2] * 4, [1] * 4, [0, 0, 1, 1]
)
NODES = XOR.risk_nodes(TESTS)


def errors(task, padding, k=10, p=2.0, nodes=None):
    """At d = 2, 3, 30 and 1,000."""
    sweep = error_sweep(padded(task, padding, nodes), Rule(k, p), (2, 3, 30, 1000))
    return np.array([error for _, (error, _) in sweep])


def neighbours(task, place, padding, k, dimensions):
    sweep = probe_sweep(padded(task, padding), np.array(place), Rule(k), dimensions, draws=1)
    return [votes.typical.index.tolist() for _, votes in sweep]


@pytest.mark.parametrize("surface", [False, True])
@pytest.mark.parametrize("p", [0.1, 2, np.inf])
def test_the_error_is_that_of_the_nearest_point_over_all_d_coordinates(p, surface):
    points, labels = XOR.sample(60, 1)
    data = padded(Task(7e5 + 30 * points, labels), Padding(surface, 0.7))
    for d, (error, _) in error_sweep(data, Rule(1, p), (2, 3, 64, 784)):
        afresh = distances(data.points[:, :d], data.points[:, :d], p)
        np.fill_diagonal(afresh, np.inf)
        assert error == pytest.approx(np.mean(labels[afresh.argmin(axis=1)] != labels))


@pytest.mark.parametrize(
    ("surface", "found", "error"),
    [(False, [18, 23, 25, 10, 85], 0.392484), (True, [46, 64, 2, 51, 9], 0.169171)],
)
def test_a_seed_gives_the_neighbours_and_the_error_of_the_first_release(surface, found, error):
    task, padding = Task(*XOR.sample(100, 4)), Padding(surface, 0.7, seed=4)
    assert neighbours(task, (0.3, -0.2), padding, 5, [1000]) == [found]
    assert errors(task, padding, k=5, nodes=NODES)[2] == pytest.approx(error, abs=1e-5)


def test_noise_is_gaussian_with_the_spread_asked_for():
    noise = Padding(spread=3).coordinates(np.zeros((101, 2)), stream=0).T[2:]
    assert noise.shape == (998, 101)
    assert kstest(noise.ravel() / 3, "norm").pvalue > 0.01
    assert np.abs(np.corrcoef(noise.T) - np.eye(101)).max() < 0.16


def test_noise_of_the_datas_own_spread_ruins_xor_and_a_surface_does_not():
    task = Task(*XOR.sample(1000, 0))
    noisy, laid = errors(task, Padding(), nodes=NODES), errors(task, Padding(True), nodes=NODES)
    assert NODES.bayes_error == pytest.approx(0.144928, abs=1e-4)
    rule = XOR.risk_nodes(4000)
    risk = rule.risk(KNNClassifier(task.points, task.targets, 10).predict(rule.points))
    assert noisy[0] == pytest.approx(risk, abs=0.01)
    assert noisy[-1] > 0.44
    assert laid == pytest.approx(noisy[0], abs=0.015)
    assert min(noisy.min(), laid.min()) >= NODES.bayes_error


def test_small_noise_leaves_parted_blobs_unharmed():
    task = Task(*shapes.blobs(150, 0.05, 0))
    assert errors(task, Padding(spread=0.05)).max() == 0


def test_in_the_plane_given_points_have_their_leave_one_out_error():
    generator = np.random.default_rng(0)
    points, labels = (
        generator.integers(6, size=(90, 2)).astype(float),
        generator.integers(3, size=90),
    )
    task = Task(points, labels)
    wrong = KNNClassifier(points, labels, 4, 1).leave_one_out() != labels
    assert errors(task, Padding(), k=4, p=1.0)[0] == pytest.approx(wrong.mean())


def test_a_point_never_votes_for_itself():
    task = Task(np.array([(0.0, 0), (1, 0)]), np.array([0, 1]))
    assert (errors(task, Padding(), k=1) == 1).all()


def test_tight_far_apart_clusters_keep_their_error_on_a_surface():
    points, labels = shapes.xor(200, 0.1, 0)
    points[100:] += 1e5
    task = Task(points, labels)
    assert errors(task, Padding(surface=True), k=3)[-1] < 0.03


def test_an_outlier_among_the_neighbours_leaves_the_others_in_order():
    points = np.array([(0, 0), (1, 0), (3, 0), (7, 0), (15, 0), (1e5, 0)])
    task = Task(points, np.arange(6) % 2)
    found = neighbours(task, (0, 0), Padding(surface=True), 6, (2, 3, 1000))
    assert found == 3 * [[0, 1, 2, 3, 4, 5]]


@pytest.mark.parametrize("size", [0, 1e-90, 1e99])
def test_data_of_any_size_give_finite_errors(size):
    points, labels = shapes.xor(30, 0.1, 0)
    task = Task(points * size, labels)
    assert np.isfinite(errors(task, Padding(spread=10), k=29, p=4.0)).all()


def test_many_points_sorted_by_class_are_sampled_fairly():
    labels = np.repeat([0, 1], 100_000)
    task = fair_sample(Task(np.zeros((200_000, 2)), labels), most=2000, seed=0)
    assert len(task.points) == 2000
    assert task.targets[:TESTS].mean() == pytest.approx(0.5, abs=0.07)


def test_the_probes_neighbours_scatter_over_the_plane():
    task = Task(*XOR.sample(1000, 0))
    place = easy_place(task)
    assert XOR.posterior([place]).max() > 0.95
    found = neighbours(task, place, Padding(), 10, (2, 1000))
    away = np.linalg.norm(task.points[found] - place, axis=2).mean(axis=1)
    assert away[0] < 0.3
    assert away[-1] > 1


def test_a_sweep_can_be_interrupted():
    sweep = error_sweep(padded(Task(*XOR.sample(100, 0)), Padding()), Rule())
    next(sweep)
    with interruptible(lambda: True), pytest.raises(Interrupted):
        next(sweep)


@pytest.mark.parametrize("seed", range(6))
def test_noise_makes_the_vote_at_an_easy_place_a_toss_up_and_the_sheet_does_not(seed):
    task = Task(*XOR.sample(1000, seed))
    noise, sheet = (
        dict(probe_sweep(padded(task, padding), easy_place(task), Rule(10), (2, 1000)))
        for padding in (Padding(False, 1, seed), Padding(True, 1, seed))
    )
    assert (noise[2].wins, sheet[1000].wins) == (DRAWS, 1)
    assert 0.2 < noise[1000].wins / DRAWS < 0.8
    assert 4 <= noise[1000].typical.rounds[0].totals[noise[1000].favourite] <= 6


@pytest.mark.parametrize("surface", [False, True])
@pytest.mark.parametrize(
    ("places", "labels", "k", "answer"),
    [
        ([(1, 0), (0, 1), (-1, 0)], [0, 1, 1], 1, 1),
        ([(0, 0), (0, 0), (0, 0), (0, 0), (0, 0)], [5, 5, 2, 2, 2], 3, 2),
    ],
)
def test_points_that_tie_share_the_probes_last_places(places, labels, k, answer, surface):
    task = Task(np.array(places, float), np.array(labels))
    ((_, votes),) = probe_sweep(padded(task, Padding(surface)), np.zeros(2), Rule(k), [2])
    assert (votes.favourite, votes.typical.answer, votes.wins) == (answer, answer, votes.draws)


def test_the_probes_wins_are_the_classifiers_answers_where_noise_leaves_ties():
    generator = np.random.default_rng(0)
    points, labels = generator.integers(6, size=(90, 2)), generator.integers(3, size=90)
    data = padded(Task(1.0 * points, labels), Padding(spread=0.3))
    rule = Rule(7, np.inf)
    for place in 1.0 * points[:8]:
        ((_, votes),) = probe_sweep(data, place, rule, [4])
        answers = data.task_at(4).knn(rule).predict(data.asked_at(place)[:, :4])
        assert votes.wins == np.count_nonzero(answers == votes.favourite)
