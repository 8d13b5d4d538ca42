import importlib
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn import neighbors
from sklearn.datasets import load_diabetes, load_wine
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from knngui.estimators import KNeighborsClassifier, KNeighborsRegressor


@parametrize_with_checks(
    [KNeighborsClassifier(), KNeighborsClassifier(4, "squared", 0.5), KNeighborsRegressor()]
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_cross_validation_in_a_pipeline_scores_as_scikit_learn_does(weights):
    data = load_diabetes(return_X_y=True)
    ours, theirs = (
        cross_val_score(make_pipeline(StandardScaler(), kind(7, weights=weights, p=3)), *data)
        for kind in (KNeighborsRegressor, neighbors.KNeighborsRegressor)
    )
    assert ours == pytest.approx(theirs)


def test_a_grid_search_chooses_as_scikit_learn_does():
    points, labels = load_wine(return_X_y=True)
    words = np.array(["Barolo", "Grignolino", "Barbera"])[labels]
    grid = {"kneighborsclassifier__n_neighbors": [1, 5, 15], "kneighborsclassifier__p": [1, 2]}
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), kind(weights="distance")), grid)
        for kind in (KNeighborsClassifier, neighbors.KNeighborsClassifier)
    )
    assert ours.fit(points, words).best_params_ == theirs.fit(points, words).best_params_
    scores = [search.cv_results_["mean_test_score"] for search in (ours, theirs)]
    assert scores[0] == pytest.approx(scores[1])
    assert ours.predict_proba(points + 0.5) == pytest.approx(theirs.predict_proba(points + 0.5))


@pytest.mark.parametrize("method", ["predict", "predict_proba"])
def test_the_decision_boundary_is_drawn(method):
    points = np.array([(0.0, 0.0), (2.0, 1.0)])
    knn = KNeighborsClassifier(1).fit(points, ["left", "right"])
    shown = DecisionBoundaryDisplay.from_estimator(
        knn, points, grid_resolution=20, response_method=method, ax=Figure().subplots()
    )
    assert np.array_equal(shown.response, 2 * shown.xx0 + shown.xx1 > 2.5)


@pytest.mark.parametrize("labels", ["AB", "BA"])
def test_the_winner_of_a_tied_vote_has_the_largest_share(labels):
    knn = KNeighborsClassifier(2).fit([[1], [2]], list(labels))
    (shares,) = knn.predict_proba([[0]])
    assert knn.predict([[0]]) == knn.classes_[shares.argmax()] == labels[0]
    assert sorted(shares) == [0.5, np.nextafter(0.5, 1)]


@pytest.mark.parametrize(("name", "value"), [("n_neighbors", 0), ("weights", "1/d"), ("p", -1)])
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} "):
        KNeighborsRegressor(**{name: value}).fit([[0], [1]], [0, 1])


def test_without_scikit_learn_the_import_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.base", None)
    monkeypatch.delitem(sys.modules, "knngui.estimators")
    with pytest.raises(ImportError, match='extra "sklearn"'):
        importlib.import_module("knngui.estimators")
