"""k-nearest-neighbours regression."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.fast import every_k
from knngui.model.fast.copies import same_median
from knngui.model.fast.neighbours import Search
from knngui.model.fast.windows import by_windows
from knngui.model.knn import averages
from knngui.model.knn.estimator import Decision, Estimator
from knngui.model.knn.neighbours import Neighbours
from knngui.model.knn.rule import Rule
from knngui.model.knn.words import WordColumns


class KNNRegressor(Estimator):
    """Answers the mean (squared loss) or the median (absolute loss) of the k nearest values.

    `points` is (n, d) and `values` (n,). The other arguments are those of a `Rule`.
    The columns at the places `words` hold words, each written as a whole number.
    """

    def __init__(
        self,
        points: ArrayLike,
        values: ArrayLike,
        k: int = 3,
        p: float = 2,
        loss: str = "squared",
        weights: str = "uniform",
        words: Sequence[int] = (),
    ) -> None:
        self.points = checks.point_array("points", points)
        self.words = WordColumns.at(words, self.points.shape[1])
        self.values = self.targets = checks.finite_array("values", values, (len(self.points),))
        self.rule = Rule(k, p, weights)
        self.loss = checks.one_of("loss", loss, ("squared", "absolute"))
        # For a mean, all the points at one place can vote as one, with their mean value.
        self.search = Search(self.points, None if loss == "squared" else self.values, self.words)
        self._merged = self.values[self.search.rows]
        if loss == "squared":
            self._merged = np.bincount(self.search.stand_in, self.values) / self.search.copies

    @classmethod
    def of(cls, points: ArrayLike, values: ArrayLike, rule: Rule, loss: str = "squared") -> Self:
        """The regressor that follows a `Rule`."""
        return cls(points, values, rule.k, rule.p, loss, rule.weights)

    def predict(self, queries: ArrayLike) -> Floats:
        """The answer to each query: (m, d) -> (m,)."""
        queries = checks.query_array(queries, self.points)
        if self.points.shape[1] > 1 or self.p == 0 or self.words.places:
            return super().predict(queries)
        median = self.loss == "absolute"
        with np.errstate(over="ignore"):
            answers = by_windows(self.points[:, 0], self.values, queries[:, 0], self.rule, median)
        if (rest := np.isnan(answers)).any():
            answers[rest] = super().predict(queries[rest])
        return answers

    def _decide(self, near: Neighbours, left_out: Ints | None) -> Floats:
        average = averages.mean if self.loss == "squared" else averages.median
        return average(near.votes(), self._values_of(near, left_out))

    def _decide_over_k(self, near: Neighbours, left_out: Ints | None) -> Floats:
        over_k = every_k.means if self.loss == "squared" else every_k.medians
        return over_k(near, self._values_of(near, left_out))

    def _left_out(self, rows: Ints, decide: Decision, each: Any) -> Floats:
        if self.loss == "squared":
            return super()._left_out(rows, decide, each)
        asked, answers = np.unique(
            same_median(self.points, self.values, self.k)[rows], return_inverse=True
        )
        return super()._left_out(asked, decide, each)[answers]

    def _values_of(self, near: Neighbours, left_out: Ints | None) -> Floats:
        """The neighbours' values (m, w). A row that is left out leaves its place's mean too."""
        values = self._merged.take(near.index)
        if left_out is not None:
            own = self.search.stand_in[left_out]
            rows, slots = np.nonzero((near.index == own[:, None]) & (near.copies > 0))
            excess = self.values[left_out[rows]] - values[rows, slots]
            values[rows, slots] -= excess / near.copies[rows, slots]
        return values
