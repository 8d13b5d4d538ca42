"""Holding rows out, choosing k without them, and the scores for a report."""

import re

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer

from knngui.model.knn.holding_out import HoldOut, shuffled_folds
from knngui.model.knn.rule import Rule
from knngui.scene.data import OWN, DataSettings
from knngui.table.table import table_of
from knngui.ui.panels.data.answers import Matrix
from knngui.ui.panels.data.listing import listed_with_workings
from knngui.ui.panels.data.measuring import measure
from knngui.ui.plot.marks import Curve

UNCOVER = "k is chosen: uncover the test"


def table(seed, rows, regression=False):
    random = np.random.default_rng(seed)
    points = random.normal(size=(rows, 3)) * [1, 5, 20]
    value = points[:, 0] + random.normal(size=rows)
    if regression:
        return table_of("t", points, 1e6 * value, ["a", "b", "c"], "y", ())
    return table_of("t", points, (value > 0.4).astype(int), ["a", "b", "c"], "y", ("no", "yes"))


def copied(user):
    user.settle()
    user.press("Copy the scores")
    return QApplication.clipboard().text()


def numbers_after(name, text):
    cells = re.search(rf"^{name}(?:, [a-z ]+?)?  +(.+)$", text, re.MULTILINE)[1]
    return [float(cell.replace(",", "")) for cell in cells.split()]


def answers_of(estimator, settings):
    task, _, hold_out = settings.setup
    answers = estimator.fit(task.points, task.targets).predict(hold_out.test.points)
    return hold_out.test.targets, answers


def test_the_test_error_is_covered_until_asked_for_and_then_shown_for_one_k(user):
    user.arrange(view="data.errors", data__source="wine")
    assert not user.find_all(UNCOVER) + user.find_all("Resample")
    user.choose("Test rows", "Hold out a share")
    user.choose("Error by", "Folds")
    before = user.page.figures
    assert before["test_error"] == "covered"
    user.press(UNCOVER)
    after, tested = user.page.figures, len(user.scene.data.rows.test)
    assert after["test_error"].endswith("%")
    assert after | {"test_error": "covered"} == before
    chart, answers, _ = user.page.plots
    assert {mark.label for mark in chart.marks if isinstance(mark, Curve)} == {"5-fold", "training"}
    assert next(m for m in answers.marks if isinstance(m, Matrix)).counts.sum() == tested
    user.type("k", "9")
    assert user.page.figures["test_error"] == "covered"
    assert "data test" not in user.page.answers
    user.press(UNCOVER)
    user.press("Resample")
    assert user.page.figures["test_error"] == "covered"


@pytest.mark.parametrize("view", ["data.errors", "data.scores", "data.columns"])
def test_covered_test_rows_change_nothing_on_the_page(user, view):
    settings, seen = DataSettings(OWN, table(0, 60)), []
    for seed in (1, 2):
        user.arrange(view=view, data=settings.with_test(table(seed, 30)))
        pictures = [user.pixels(plot.name).tobytes() for plot in user.page.plots if plot.marks]
        seen.append((user.page.figures, user.caption, pictures))
    assert seen[0] == seen[1]


def test_the_copied_class_scores_are_scikit_learns_with_min_max_and_the_cosine(user):
    user.arrange(view="data.scores", data=DataSettings(OWN, table(0, 200)))
    user.choose("Test rows", "Hold out a share")
    user.press("Scaling: Min–max")
    assert "leave-one-out on 160 training rows" in copied(user)
    user.press("Distance and weights")
    user.press("Cosine")
    user.press("Validation and test")
    user.press(UNCOVER)
    text = copied(user)
    pipeline = make_pipeline(MinMaxScaler(), Normalizer(), KNeighborsClassifier(3))
    truth, answers = answers_of(pipeline, user.scene.data)
    expected = np.transpose(metrics.precision_recall_fscore_support(truth, answers))
    found = [numbers_after(name, text) for name in ("no", "yes")]
    np.testing.assert_allclose(found, expected, atol=0.00051)
    assert numbers_after("Accuracy", text) == pytest.approx([np.mean(truth == answers)])
    assert "min–max. k = 3, by the cosine.\nMeasured on 40 test rows" in text


def test_the_copied_scores_of_a_number_keep_their_digits(user):
    settings = DataSettings(OWN, table(0, 100, regression=True)).with_share(0.3).uncovering()
    user.arrange(view="data.scores", data=settings)
    text, (truth, answers) = copied(user), answers_of(KNeighborsRegressor(3), settings)
    assert numbers_after("RMSE", text) == [round(metrics.mean_squared_error(truth, answers) ** 0.5)]
    assert numbers_after("MAE", text) == [round(metrics.mean_absolute_error(truth, answers))]
    assert numbers_after("R²", text) == [round(metrics.r2_score(truth, answers), 3)]


def test_the_listed_neighbours_follow_the_seed_of_the_folds():
    task, rows = DataSettings("wine").setup.task, np.arange(0, 178, 5)
    listed = listed_with_workings(measure(task, Rule(1), HoldOut(4, seed=7), 5), 3, rows)
    fold_of = shuffled_folds(len(task), 4, 7)
    for row, working in zip(rows, listed.workings, strict=True):
        assert fold_of[row] not in fold_of[working.index]
