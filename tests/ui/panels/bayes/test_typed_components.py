"""A Gaussian in the plane, typed as an exercise gives it."""

import numpy as np
import pytest

from knngui.scene.bayes import BayesSettings, with_preset


@pytest.fixture
def student(user):
    user.arrange(view="bayes", bayes=with_preset(BayesSettings(), "Two Gaussians"))
    return user


def test_a_covariance_matrix_is_read_in_the_usual_spellings(student):
    spellings = {
        "2 1; 1 3": [[2, 1], [1, 3]],
        "[[5, -2], [-2, 1]]": [[5, -2], [-2, 1]],
        "1,0.5,0.5,1": [[1, 0.5], [0.5, 1]],
        "0,5 0; 0 1/4": [[0.5, 0], [0, 0.25]],
        "((4, sqrt(4)), (2, 9))": [[4, 2], [2, 9]],
    }
    for text, matrix in spellings.items():
        student.type("Covariance", text)
        assert np.allclose(student.scene.bayes.mixture().covariances[0], matrix)
    student.keys("Ctrl+Z")
    assert student.find("Covariance").text() == "0.5 0; 0 0.25"


def test_a_bad_matrix_is_refused_with_its_cause(student):
    before = student.scene.bayes.components
    causes = {
        "1 2; 2 1": "not positive definite: with variances 1 and 1",
        "2 2; 2 2": "not positive definite: with variances 2 and 2",
        "-1 0; 0 1": "both variances must be above 0",
        "2 1; 0 2": "not symmetric",
        "1e6 0; 0 1": "standard deviation of 1000",
        "inf 0; 0 1": "finite",
        "1 2 3": "four numbers",
    }
    for text, cause in causes.items():
        student.type("Covariance", text)
        assert cause in student.words
    assert student.scene.bayes.components == before


def test_a_standard_deviation_is_called_one_and_may_be_a_root(student):
    assert "Standard deviations" in student.words
    student.type("σ along", "sqrt(6)")
    assert student.find("Covariance").text() == "6 0; 0 1"


def test_the_view_follows_a_typed_mean_that_lies_outside_it(student):
    camera = student.scene.bayes.camera
    student.type("x₁", "-2")
    assert student.scene.bayes.camera == camera
    student.type("x₂", "40")
    assert student.scene.bayes.camera.bottom < 0 < 42 < student.scene.bayes.camera.top
