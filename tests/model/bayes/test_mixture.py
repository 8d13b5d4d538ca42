import numpy as np
import pytest
from scipy import stats

from knngui.model import GaussianMixture, KNNClassifier
from knngui.model.bayes import quadrature
from knngui.model.bayes.ellipses import covariance
from knngui.model.interrupt import Interrupted, interruptible
from knngui.scene.mixtures import PRESETS, mixture_of

EYE = np.eye(2)
TWO = GaussianMixture([(-1, 0), (1, 0)], [EYE, EYE], [1, 1], [0, 1])


def constant(*shares):
    count = len(shares)
    return GaussianMixture(np.zeros((count, 2)), [EYE] * count, shares, range(count))


def preset(name):
    return mixture_of(PRESETS[name](0))


@pytest.mark.parametrize(
    ("mixture", "expected"),
    [
        (preset("Two Gaussians"), (0.158655, 0.224800, 0.191539, 0.180185)),
        (preset("Unequal priors"), (0.112067, 0.163175, 0.135055, 0.126570)),
        (preset("Nested"), (0.263765, 0.352408, 0.321800, 0.306202)),
        (preset("XOR"), (0.144928, 0.204334, 0.173877, 0.163890)),
        (preset("Ripley's mixture"), (0.089337, 0.130124, 0.107523, 0.100831)),
        (constant(0.8, 0.2), (0.2, 0.32, 0.2624, 0.234752)),
        (constant(0.5, 0.3, 0.2), (0.5, 0.62, 0.6044, 0.590492)),
    ],
)
def test_known_bayes_errors_and_limits(mixture, expected):
    found = (mixture.bayes_error(), *map(mixture.limit_risk, (1, 3, 5)))
    assert found == pytest.approx(expected, abs=2e-5)
    assert quadrature.bayes_error(mixture._parts) == pytest.approx(expected[0], abs=2e-5)


@pytest.mark.parametrize("angle", [0, 0.3, 30, 45, 89.5, 90])
@pytest.mark.parametrize("width", [1, 0.01, 1e-4])
def test_bayes_error_of_parallel_thin_components(angle, width):
    across = np.array([-np.sin(np.radians(angle)), np.cos(np.radians(angle))])
    shape = covariance(1, width, angle)
    mixture = GaussianMixture([(0, 0), 1.3 * width * across], [shape, shape], [1, 1], [0, 1])
    assert mixture.bayes_error() == pytest.approx(stats.norm.cdf(-0.65), abs=5e-5)


@pytest.mark.parametrize("spread", [0.5, 0.1, 0.01, 0.001])
def test_bayes_error_of_a_narrow_component_inside_a_wide_one(spread):
    mixture = GaussianMixture([(0, 0)] * 2, [EYE, spread**2 * EYE], [1, 1], [0, 1])
    half_square = np.log(spread**-2) / (spread**-2 - 1)
    expected = (1 - np.exp(-half_square) + np.exp(-half_square / spread**2)) / 2
    assert mixture.bayes_error() == pytest.approx(expected, abs=3e-5)


@pytest.mark.parametrize("angle", [0, 20, 45])
def test_bayes_error_of_two_needles_that_cross(angle):
    shapes = [covariance(1, 0.01, angle), covariance(1, 0.01, angle + 90)]
    mixture = GaussianMixture([(3, 1)] * 2, shapes, [1, 1], [0, 1])
    assert mixture.bayes_error() == pytest.approx(2 / np.pi * np.arctan(0.01), abs=2e-5)


@pytest.mark.parametrize("far", [50, 1e4, 1e9])
def test_a_small_copy_far_away_has_the_same_figures(far):
    means = [(-1, 0), (1, 0), (far, far - 0.01), (far, far + 0.01)]
    mixture = GaussianMixture(means, [EYE, EYE, EYE / 1e4, EYE / 1e4], [1] * 4, [0, 1, 0, 1])
    assert mixture.bayes_error() == pytest.approx(0.158655, abs=5e-5)
    assert mixture.limit_risk(3) == pytest.approx(0.191539, abs=5e-5)
    assert mixture.risk(KNNClassifier(means, [0, 1, 0, 1], k=1)) == pytest.approx(
        0.158655, abs=2e-4
    )


@pytest.mark.parametrize("unit", [1e-60, 1e60])
def test_the_unit_of_length_does_not_matter(unit):
    mixture = GaussianMixture([(-unit, 0), (unit, 0)], [EYE * unit**2] * 2, [1, 1], [0, 1])
    assert mixture.bayes_error() == pytest.approx(0.158655, abs=5e-5)


@pytest.mark.parametrize("seed", range(4))
def test_integrals_agree_with_sampling_on_wild_mixtures(seed):
    rng = np.random.default_rng(seed)
    shapes = [covariance(*10 ** rng.uniform(-2, 0, 2), rng.uniform(0, 180)) for _ in range(6)]
    mixture = GaussianMixture(rng.normal(0, 0.1, (6, 2)), shapes, rng.random(6), [0, 1, 2] * 2)
    points, labels = mixture.sample(200_000, seed)
    posterior = mixture.posterior(points)
    assert mixture.bayes_error() == pytest.approx(np.mean(posterior.argmax(1) != labels), abs=4e-3)
    assert mixture.bayes_error() == pytest.approx(1 - posterior.max(1).mean(), abs=1.5e-3)
    assert mixture.limit_risk(1) == pytest.approx(1 - (posterior**2).sum(1).mean(), abs=1.5e-3)


def test_a_thicket_of_needles_is_swept_in_batches_and_can_be_stopped():
    rng = np.random.default_rng(0)
    shapes = [covariance(3, 0.01, angle) for angle in rng.uniform(0, 180, 16)]
    mixture = GaussianMixture(rng.normal(size=(16, 2)), shapes, np.ones(16), np.arange(16) % 2)
    with interruptible(lambda: True), pytest.raises(Interrupted):
        mixture.bayes_error()
    posterior, _ = mixture.evaluate(mixture.sample(500_000, 0)[0])
    assert mixture.bayes_error() == pytest.approx(posterior.min(axis=0).mean(), abs=3e-4)
    assert mixture.limit_risk(1) == pytest.approx(2 * posterior.prod(axis=0).mean(), abs=4e-4)


def test_true_risk_of_a_known_classifier():
    knn = KNNClassifier([(-1, 0), (2, 0)], [0, 1], k=1)
    assert TWO.risk(knn) == pytest.approx(0.187672, abs=5e-5)


def test_an_answer_that_p_never_gives_is_always_wrong():
    assert TWO.risk(KNNClassifier([(0, 0)], [7])) == pytest.approx(1, abs=1e-4)


def test_posterior_is_bayes_rule():
    shapes = [covariance(2, 0.5, 30), EYE, covariance(1, 3, -70)]
    means, weights = [(0, 1), (2, -1), (1, 1)], [1, 2, 5]
    points = np.random.default_rng(0).normal(size=(20_000, 2))
    a, b, c = (
        weight / 8 * stats.multivariate_normal(mean, shape).pdf(points)
        for mean, shape, weight in zip(means, shapes, weights, strict=True)
    )
    mixture = GaussianMixture(means, shapes, weights, [2, 0, 2])
    expected = np.column_stack([b, 0 * b, a + c]) / (a + b + c)[:, None]
    np.testing.assert_allclose(mixture.posterior(points), expected, atol=1e-12)
    np.testing.assert_allclose(mixture.evaluate(points)[1], np.log(a + b + c))


def test_posterior_is_finite_far_away():
    posterior = TWO.posterior([(1e4, 0), (-1e9, 0), (1e200, -1e308)])
    np.testing.assert_allclose(posterior[:2], [(0, 1), (1, 0)], atol=1e-12)
    np.testing.assert_allclose(posterior.sum(axis=1), 1)


def test_samples_follow_the_components():
    shape = covariance(2, 0.5, 30)
    mixture = GaussianMixture([(5, -2), (0, 0), (9, 9)], [shape, EYE, EYE], [3, 1, 0], [1, 0, 2])
    points, labels = mixture.sample(100_000, 1)
    np.testing.assert_allclose(np.bincount(labels) / 1e5, [0.25, 0.75], atol=0.005)
    np.testing.assert_allclose(points[labels == 1].mean(axis=0), (5, -2), atol=0.03)
    np.testing.assert_allclose(np.cov(points[labels == 1].T), shape, atol=0.05)
    assert stats.kstest(points[labels == 0, 0], "norm").pvalue > 0.01


def test_a_larger_sample_extends_a_smaller_one():
    np.testing.assert_array_equal(TWO.sample(50, 3)[0][:20], TWO.sample(20, 3)[0])
    assert not np.array_equal(TWO.sample(20, 3)[0], TWO.sample(20, 4)[0])


@pytest.mark.parametrize(
    ("gap", "weights", "labels"), [(1, [1, 1], [1, 1]), (1, [0, 2], [0, 1]), (1e6, [1, 1], [0, 1])]
)
def test_classes_that_never_meet_make_no_errors(gap, weights, labels):
    mixture = GaussianMixture([(0, 0), (gap, 0)], [EYE, EYE], weights, labels)
    assert (mixture.bayes_error(), mixture.limit_risk(1), mixture.limit_risk(5)) == pytest.approx(
        (0, 0, 0), abs=1e-12
    )


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"means": [(0, np.nan), (1, 0)]}, "means"),
        ({"means": []}, "means"),
        ({"means": np.zeros((501, 2))}, "at most 500"),
        ({"covariances": [EYE]}, "covariances"),
        ({"covariances": [EYE, [[1, 2], [2, 1]]]}, r"covariances\[1\].*positive definite"),
        ({"covariances": [EYE, covariance(3, 0, 37)]}, "positive definite"),
        ({"covariances": [EYE, -EYE]}, "positive definite"),
        ({"covariances": [EYE, [[1, 0.5], [0, 1]]]}, "symmetric"),
        ({"weights": [0, 0]}, "weights"),
        ({"weights": [2, -1]}, "weights"),
        ({"labels": [0, -1]}, "labels"),
        ({"labels": [0, 10**9]}, "labels"),
    ],
)
def test_bad_arguments_are_named(change, named):
    good = {"means": EYE, "covariances": [EYE, EYE], "weights": [1, 1], "labels": [0, 1]}
    with pytest.raises(ValueError, match=named):
        GaussianMixture(**good | change)


def test_bad_requests_are_named():
    with pytest.raises(ValueError, match="seed"):
        TWO.sample(3, -1)
    with pytest.raises(ValueError, match="n must"):
        TWO.sample(-3, 1)
    with pytest.raises(ValueError, match=r"^knn .* 2 coordinates, not 1"):
        TWO.risk(KNNClassifier([[0]], [0]))
    with pytest.raises(ValueError, match="k must"):
        TWO.limit_risk(0)
    with pytest.raises(ValueError, match="k must be at most 31"):
        constant(1, 2, 3, 4).limit_risk(33)
