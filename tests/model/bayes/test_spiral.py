import numpy as np
import pytest
from scipy import stats

from knngui.model.bayes import quadrature, spiral
from knngui.model.bayes.ellipses import covariance
from knngui.model.bayes.gaussians import factorise

EYE = np.eye(2)


def parts(means, shapes, weights, labels):
    weights = np.divide(weights, np.sum(weights))
    return factorise(
        *(np.array(field, float) for field in (means, shapes, weights)), np.array(labels)
    )


@pytest.mark.parametrize("angle", range(0, 180, 7))
@pytest.mark.parametrize("width", [1, 1e-3])
def test_a_straight_boundary_in_any_direction(angle, width):
    shape = covariance(1, width, 20)
    apart = np.linalg.cholesky(shape) @ [np.cos(np.radians(angle)), np.sin(np.radians(angle))]
    found = spiral.bayes_error(parts([-apart, apart], [shape] * 2, [1, 1], [0, 1]))
    assert found == pytest.approx(stats.norm.cdf(-1), abs=3e-5)


def test_whenever_it_answers_it_agrees_with_the_sweep():
    rng = np.random.default_rng(0)
    answered = 0
    for _ in range(150):
        # Two ordinary components, and two of any width and weight.
        widths = np.exp(rng.normal(size=(4, 2)) * [[0.2], [0.2], [0.6], [2]])
        shapes = [covariance(*pair, rng.uniform(0, 180)) for pair in widths]
        weights = [1, 1, rng.random(), 10 ** rng.uniform(-6, -1)]
        mixture = parts(
            rng.normal(0, 0.8, (4, 2)), shapes, weights, [0, 1, *rng.integers(3, size=2)]
        )
        if (found := spiral.bayes_error(mixture)) is not None:
            answered += 1
            assert found == pytest.approx(quadrature.bayes_error(mixture, 3e-6), abs=4e-5)
    assert answered > 30


@pytest.mark.parametrize(
    ("mean", "shape", "weight"),
    [
        ((0, 0), EYE / 1e4, 1),
        ((0, 0), EYE / 1e3, 1e-3),
        ((0, 0), covariance(1, 0.01, 30), 1),
        ((0, 0), EYE * 1e3, 1e-3),
        ((20, 0), EYE, 1e-3),
        ((1e300, -1e300), EYE, 1),
        ((0, 0), EYE * 1e-300, 1),
    ],
)
def test_it_declines_a_narrow_thin_wide_or_far_component(mean, shape, weight):
    mixture = parts([(-1, 0), (1, 0), mean], [EYE, EYE, shape], [1, 1, weight], [0, 1, 0])
    assert spiral.bayes_error(mixture) is None
