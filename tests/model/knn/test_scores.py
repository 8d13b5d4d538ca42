"""The scores agree with scikit-learn's."""

import numpy as np
import pytest
from sklearn import metrics

from knngui.model.knn.rule import Rule
from knngui.model.knn.scores import class_scores, number_scores
from knngui.model.knn.task import Task
from knngui.model.knn.validation import leave_one_out, on_test_set


@pytest.mark.parametrize("k", [1, 7, 45])
def test_class_scores_agree_even_for_classes_never_answered_or_never_tested(k):
    random = np.random.default_rng(0)
    task = Task(random.normal(size=(80, 2)), random.choice(3, 80, p=[0.6, 0.3, 0.1]))
    truth = random.choice([0, 1, 3], 50)
    found = on_test_set(task, Rule(3), random.normal(size=(50, 2)), truth)
    scores, answers = class_scores(found, k), found.answers(k)
    expected = metrics.precision_recall_fscore_support(
        truth, answers, labels=[0, 1, 2, 3], zero_division=0
    )
    np.testing.assert_allclose([scores.precision, scores.recall, scores.f1, scores.rows], expected)
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(truth, answers))
    assert scores.standard_error == pytest.approx(np.std(truth == answers) / np.sqrt(50))
    np.testing.assert_allclose(scores.error, np.where(scores.rows, 1 - expected[1], 0))


@pytest.mark.parametrize("k", [1, 7])
def test_number_scores_agree(k):
    random = np.random.default_rng(0)
    points = random.normal(size=(60, 2))
    truth = 1e6 + points[:, 0] + random.normal(size=60)
    found = leave_one_out(Task(points, truth, regression=True), Rule(3))
    answers = found.answers(k)
    assert number_scores(found, k) == pytest.approx(
        (
            metrics.mean_squared_error(truth, answers) ** 0.5,
            metrics.mean_absolute_error(truth, answers),
            metrics.r2_score(truth, answers),
        )
    )


def test_r2_is_undefined_where_the_true_values_do_not_vary():
    task = Task(np.array([[0.0], [1.0]]), np.array([1.1, 2.1]), regression=True)
    scores = number_scores(on_test_set(task, Rule(1), [[0], [0], [0]], [0.1, 0.1, 0.1]))
    assert scores.r2 is None
    assert scores.rmse == scores.mae == pytest.approx(1)
