import numpy as np
import pytest

from knngui.model import GaussianMixture
from knngui.model.bayes.ellipses import covariance, outline
from knngui.model.bayes.maps import (
    best_answers,
    evaluate_at,
    evaluate_grid,
    refined_answers,
    typical_peak,
)
from knngui.scene.mixtures import PRESETS, mixture_of

EYE = np.eye(2)


def test_the_map_of_error_adds_up_to_the_bayes_error():
    mixture = mixture_of(PRESETS["Three classes"](0))
    xs, ys = np.arange(-7, 7, 0.04), np.arange(-6, 8, 0.05)
    found = evaluate_grid(mixture, xs, ys)
    assert found.error_density.sum() * 0.002 == pytest.approx(mixture.bayes_error(), abs=1e-4)
    assert found.joint.sum(axis=(1, 2)) * 0.002 == pytest.approx(mixture.priors, abs=1e-4)
    one = evaluate_at(mixture, (xs[200], ys[90]))
    assert found.posterior[:, 90, 200] == pytest.approx(one.posterior)


@pytest.mark.parametrize("name", PRESETS)
def test_a_sharpened_coarse_map_is_the_fine_one(name):
    mixture = mixture_of(PRESETS[name](0))
    coarse, fine = (
        [(np.arange(count) + 0.5) / count * 6.3 - 3 for count in counts]
        for counts in ((100, 74), (300, 222))
    )
    rough, exact = (
        best_answers(evaluate_grid(mixture, *axes).posterior) for axes in (coarse, fine)
    )
    assert np.count_nonzero(refined_answers(mixture, rough, *fine, 3) != exact) <= 10


def test_classes_that_tie_everywhere_give_one_clean_answer():
    mixture = GaussianMixture(np.zeros((3, 2)), [EYE] * 3, [0.1, 0.2, 0.3], [0, 0, 1])
    axis = np.linspace(-5, 5, 80)
    assert not best_answers(evaluate_grid(mixture, axis, axis).posterior).any()


def test_the_typical_peak_ignores_components_of_no_weight():
    mixture = GaussianMixture(EYE, [4 * EYE, EYE], [3, 0], [0, 1])
    assert typical_peak(mixture) == pytest.approx(1 / (8 * np.pi))


def test_an_outline_lies_one_standard_deviation_out():
    steps = outline(3, 0.5, 30)
    assert np.sum(steps @ np.linalg.inv(covariance(3, 0.5, 30)) * steps, axis=1) == pytest.approx(1)
    assert steps[0] == pytest.approx((3 * np.sqrt(0.75), 1.5))
