"""knngui's k-NN as scikit-learn estimators, for use in pipelines and grid searches.

An estimator learns in `fit`, and answers queries (new points) in `predict`. `X` has a row for each
point, and `y` holds their labels or values. These names, and those that end in "_", follow
scikit-learn's conventions. That library must be installed, as knngui's optional extra "sklearn".
"""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from knngui.model import KNNClassifier, KNNRegressor
from knngui.model.arrays import Floats
from knngui.model.checks import whole_number
from knngui.model.knn.plain import leaders
from knngui.model.knn.rule import Rule

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        'knngui.estimators needs scikit-learn 1.6 or later: install knngui with its extra "sklearn"'
        ', or run: pip install "scikit-learn>=1.6"'
    ) from error

__all__ = ["KNeighborsClassifier", "KNeighborsRegressor"]


class _KNeighbors(BaseEstimator):
    """The settings and checks that the classifier and the regressor share."""

    def __init__(self, n_neighbors: int = 5, weights: str = "uniform", p: float = 2) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.p = p

    def _rule(self) -> Rule:
        """Return the settings as a `Rule`. scikit-learn wants them checked only in `fit`."""
        return Rule(whole_number("n_neighbors", self.n_neighbors), self.p, self.weights)

    def _queries(self, X: ArrayLike) -> Floats:
        """Return the queries (m, d), after checking that they suit the fitted estimator."""
        check_is_fitted(self)
        # `reset=False` compares the columns with those seen in `fit`, and does not record new ones.
        return np.asarray(validate_data(self, X, reset=False))


class KNeighborsClassifier(ClassifierMixin, _KNeighbors):
    """A classifier in which the `n_neighbors` nearest points vote.

    The distance is (Σ |x − x′|^p)^(1/p), for `p` from 0 to ∞: 1 is Manhattan, and 2 is Euclidean.
    `weights` is "uniform", "distance" (1/d) or "squared" (1/d²). Points at the k-th distance share
    the votes that are left, and a tied vote is taken again with k − 1. After `fit`, `knn_` is the
    `KNNClassifier`, whose labels are indices into `classes_`.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep the points X (n, d) and their labels y (n,)."""
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.knn_ = KNNClassifier.of(X, codes, self._rule())
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the label of each query: (m, d) -> (m,)."""
        queries = self._queries(X)
        return np.asarray(self.classes_[self.knn_.predict(queries)])

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each class's share of the vote: (m, d) -> (m, classes).

        scikit-learn requires the largest share to be the prediction's. So where the vote ties, the
        winner's share is raised to the next float.
        """
        queries = self._queries(X)
        shares = self.knn_.vote_shares(queries)
        # `leaders` marks the classes with the most votes, so a tied query has more than one.
        tied = np.flatnonzero(leaders(shares).sum(axis=1) > 1)
        winners = self.knn_.predict(queries[tied])
        shares[tied, winners] = np.nextafter(shares[tied].max(axis=1), 1)
        return shares


class KNeighborsRegressor(RegressorMixin, _KNeighbors):
    """A regressor that answers the weighted mean of the nearest points' values.

    The points are chosen and weighted as in `KNeighborsClassifier`. After `fit`, `knn_` is the
    `KNNRegressor`.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep the points X (n, d) and their values y (n,)."""
        X, y = validate_data(self, X, y, y_numeric=True)
        self.knn_ = KNNRegressor.of(X, y, self._rule())
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return the predicted value at each query: (m, d) -> (m,)."""
        queries = self._queries(X)
        return self.knn_.predict(queries)
