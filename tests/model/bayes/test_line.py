"""Distributions on a line, against known answers, SciPy and k-NN's own predictions."""

import math

import numpy as np
import pytest
from scipy import integrate, stats

from knngui.model import KNNClassifier, LineMixture, Normal, Piecewise
from knngui.model.bayes.limits import limit_risk
from knngui.model.bayes.line_rule import LineRule


def box(low, high):
    return Piecewise([low, high], [1, 1])


def world_of(*densities, weights=None):
    return LineMixture(densities, weights or [1] * len(densities), range(len(densities)))


def random_world(seed):
    """Two to four classes. Places are rounded, so that supports touch and densities jump."""
    rng = np.random.default_rng(seed)
    classes = 2 + seed % 3
    labels = [*range(classes), *rng.integers(classes, size=seed % 2)]
    densities = []
    for _ in labels:
        if rng.random() < 0.5:
            densities.append(Normal(rng.uniform(-2, 2), rng.uniform(0.2, 2)))
        else:
            places = np.sort([*rng.choice(7, 2, replace=False), *rng.integers(7, size=2)]) - 3
            densities.append(Piecewise(places, rng.random(4) * [rng.integers(2), 1, 1, 1]))
    return LineMixture(densities, rng.uniform(0.2, 1, len(labels)), labels)


def plain_joint(world, xs):
    joint = np.zeros((world.classes, len(xs)))
    for density, weight, label in zip(world.densities, world.weights, world.labels, strict=True):
        if isinstance(density, Normal):
            heights = stats.norm.pdf(xs, density.mean, density.deviation)
        else:
            heights = np.interp(xs, density.places, density.heights, 0, 0)
            heights /= integrate.trapezoid(density.heights, density.places)
        joint[label] += weight / world.weights.sum() * heights
    return joint


def by_scipy(world, loss, cuts=()):
    """The integral of `loss(joint, xs)`, in pieces that know nothing of the thresholds."""
    edges = np.unique([*np.arange(-16 * 256, 16 * 256 + 1) / 256, *cuts])
    starts, widths = edges[:-1, None], np.diff(edges)[:, None]

    def summed(shares):
        xs = (starts + widths * shares).ravel()
        return (loss(plain_joint(world, xs), xs).reshape(len(widths), -1) * widths).sum(axis=0)

    return integrate.fixed_quad(summed, 0, 1, n=6)[0]


@pytest.mark.parametrize(
    ("densities", "weights", "thresholds", "error", "limit"),
    [
        ([Piecewise([0, 1], [0, 2]), Piecewise([0, 1], [2, 0])], [1, 1], [0.5], 1 / 4, 1 / 3),
        ([box(0, 2), box(1, 4)], [1, 1], [2], 1 / 6, 1 / 5),
        ([Normal(0, 10**0.5), Normal(6, 6**0.5)], [1, 1], [3.0559, 26.9441], 0.140814, 0.202545),
        ([Normal(0, 1), Normal(2, 1)], [3, 1], [1.5493], 0.127017, 0.183114),
        ([box(0, 1), box(1, 2)], [1, 1], [1], 0, 0),
        ([box(0, 0.1 + 0.2), box(0.3, 2)], [1, 1], [0.3], 0, 0),
        ([box(2, 3), box(0, 1)], [1, 1], [1.5], 0, 0),
        ([box(0, 2), box(1, 3)], [1, 1], [1.5], 1 / 4, 1 / 4),
        ([box(0, 3), box(0, 1)], [3, 1], [], 1 / 4, 1 / 4),
        ([Normal(1, 2), Normal(1, 2)], [1, 1], [], 1 / 2, 1 / 2),
        ([Normal(1, 2)] * 3, [2, 5, 3], [], 0.5, 0.62),
        ([Normal(0, 1), Normal(200, 1)], [1, 1], [100], 0, 0),
        ([Normal(0, 1), box(50, 51)], [1, 1], [50, 51], 0, 0),
        ([Normal(0, 1), box(0, 1)], [1, 0], [], 0, 0),
        ([Normal(1e9 - 1, 1), Normal(1e9 + 1, 1)], [1, 1], [1e9], 0.158655, 0.224800),
    ],
)
def test_known_answers(densities, weights, thresholds, error, limit):
    world = world_of(*densities, weights=weights)
    assert world.thresholds().tolist() == pytest.approx(thresholds, abs=5e-5)
    assert (world.bayes_error(), world.limit_risk(1)) == pytest.approx((error, limit), abs=1e-6)


@pytest.mark.parametrize(("mean", "deviation"), [(2, 1.001), (0.5, 0.01), (-3, 40), (30, 0.9)])
def test_two_bells_cross_at_the_roots_of_their_quadratic(mean, deviation):
    variance = deviation**2
    factors = [1 - variance, -2 * mean, mean**2 + variance * math.log(variance)]
    found = world_of(Normal(0, 1), Normal(mean, deviation)).thresholds()
    assert found.tolist() == pytest.approx(sorted(np.roots(factors)), abs=1e-6)


def test_bells_that_touch_have_no_threshold_and_a_thin_overlap_has_two():
    bells = Normal(0, 1), Normal(0, 2)
    assert world_of(*bells, weights=[1, 2]).thresholds().tolist() == []
    half = math.sqrt(8 / 3 * math.log1p(1e-6))
    found = world_of(*bells, weights=[1 + 1e-6, 2]).thresholds()
    assert found.tolist() == pytest.approx([-half, half], abs=1e-8)


def test_a_tiny_error_keeps_its_digits():
    error = world_of(Normal(0, 1), Normal(40, 1)).bayes_error()
    assert error == pytest.approx(stats.norm.sf(20), rel=1e-8, abs=0)


def test_a_larger_vote_has_its_known_limit():
    world = world_of(Normal(-1, 1), Normal(1, 1))
    assert [world.limit_risk(3), world.limit_risk(5)] == pytest.approx(
        [0.191539, 0.180185], abs=1e-6
    )


@pytest.mark.parametrize("seed", range(18))
def test_the_figures_agree_with_scipy(seed):
    world = random_world(seed)
    error = by_scipy(world, lambda joint, _: joint.sum(axis=0) - joint.max(axis=0))
    assert world.bayes_error() == pytest.approx(error, abs=2e-7)
    assert sum(part.error for part in world.intervals()) == pytest.approx(error, abs=2e-7)

    def two_draws_differ(joint, _):
        total = joint.sum(axis=0) + 1e-300
        return total - (joint**2).sum(axis=0) / total

    assert world.limit_risk(1) == pytest.approx(by_scipy(world, two_draws_differ), abs=2e-7)

    xs = np.random.default_rng(seed).uniform(-6, 6, 5000)
    joint = plain_joint(world, xs)
    assert np.allclose(world.joint(xs), joint)
    assert np.allclose(world.posterior(xs[:, None]).T * joint.sum(axis=0), joint)
    assert (joint[world.bayes_rule().predict(xs), range(len(xs))] == joint.max(axis=0)).all()

    rule = LineRule(np.sort(xs[:3]), [0, 1, 0, 1])

    def missed(joint, xs):
        return joint.sum(axis=0) - joint[rule.predict(xs), np.arange(len(xs))]

    assert world.risk(rule) == pytest.approx(by_scipy(world, missed, xs[:3]), abs=1e-9)
    assert world.risk(rule) >= world.risk(world.best_rule_at(xs[:3])) >= world.bayes_error() - 1e-12


def test_the_limit_of_three_classes_agrees_with_a_fine_sum():
    world = world_of(Normal(-1, 1), Normal(1, 0.7), Piecewise([-2, 0, 3], [0, 1, 0]))
    masses = plain_joint(world, np.arange(-9, 9, 0.001) + 0.0005) * 0.001
    assert world.limit_risk(7) == pytest.approx(limit_risk(masses, 7, 2**15), abs=5e-7)


@pytest.mark.parametrize("seed", range(4))
def test_a_sample_follows_the_distribution_and_extends_a_smaller_one(seed):
    world = random_world(seed)
    points, labels = world.sample(20_000, seed)
    assert (world.sample(7, seed)[0] == points[:7]).all()
    for part in world.intervals(world.best_rule_at([-1.5, -0.5, 0.5, 1.5])):
        inside = (part.low < points[:, 0]) & (points[:, 0] < part.high)
        shares = np.bincount(labels[inside], minlength=world.classes) / len(points)
        assert shares == pytest.approx(part.masses, abs=0.01)


@pytest.mark.parametrize("weights", ["uniform", "distance", "squared"])
@pytest.mark.parametrize(("seed", "k"), list(enumerate([1, 2, 3, 4, 6, 9, 20, 50])))
@pytest.mark.parametrize("decimals", [0, 12])
def test_knn_as_intervals_gives_the_answers_of_predict(seed, k, weights, decimals):
    world = random_world(seed)
    points, labels = world.sample(40, seed)
    knn = KNNClassifier(points.round(decimals), labels + 1, k, 0 if k == 9 else 2, weights)
    rule = world.knn_rule(knn)
    anywhere = np.random.default_rng(seed).uniform(*world.reach(4), 2000)
    xs = np.concatenate([anywhere, rule.thresholds - 3e-7, rule.thresholds + 3e-7])
    assert (rule.predict(xs) == knn.predict(xs[:, None])).all()


def test_the_risk_of_two_training_points_is_known():
    knn = KNNClassifier([[-1], [2]], [0, 1], k=1)
    assert world_of(Normal(-1, 1), Normal(1, 1)).risk(knn) == pytest.approx(0.187672, abs=1e-6)


def test_where_nothing_is_drawn_the_posterior_is_the_prior():
    world = world_of(box(0, 1), box(2, 3), weights=[3, 1])
    assert np.allclose(world.posterior([1.5, 1]), [[0.75, 0.25], [1, 0]])
    assert world.threshold_ranges().tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Normal(0, 0), "deviation must be above 0"),
        (lambda: Normal(math.nan, 1), "mean"),
        (lambda: Piecewise([1, 0], [1, 1]), "ascending"),
        (lambda: Piecewise([1, 1], [1, 1]), "two different"),
        (lambda: Piecewise([0, 1], [0, 0]), "area above 0"),
        (lambda: Piecewise([0, 1], [2, -1]), "negative"),
        (lambda: LineMixture([], [], []), "densities"),
        (lambda: LineMixture([box(0, 1)], [0], [0]), "weights"),
        (lambda: world_of(box(0, 1)).posterior([[0, 1]]), "points"),
        (lambda: world_of(box(0, 1)).risk(KNNClassifier([[0, 1]], [0])), "1 coordinate"),
        (lambda: LineRule([0], [1]), "answers"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
