"""k-nearest-neighbours regression: predicting a number. The search comes from `Estimator`.

A query is a point at which an answer is wanted. The search merges the copies of a point into one.
Shapes: m queries, each with w neighbours.
"""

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
    """A model that answers the mean or the median of the k nearest points' values.

    The `loss` is the cost of an error: "squared" gives the mean, and "absolute" the median.
    `points` is (n, d) and `values` (n,). k, p and `weights` are those of a `Rule`. The columns at
    the indices `words` hold words, such as "red", each written as a whole number.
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
        if loss == "squared":
            # For a mean, all the points at one place can vote as one, with their mean value.
            self.search = Search(self.points, tags=None, words=self.words)
            # `stand_in` gives the merged point of each row, so this adds up each one's values.
            sums = np.bincount(self.search.stand_in, self.values)
            self._merged_values = sums / self.search.copies
        else:
            # For a median, points at one place are merged only if their values are equal too.
            self.search = Search(self.points, tags=self.values, words=self.words)
            self._merged_values = self.values[self.search.rows]

    @classmethod
    def of(cls, points: ArrayLike, values: ArrayLike, rule: Rule, loss: str = "squared") -> Self:
        """Return the regressor that follows a `Rule`."""
        return cls(points, values, rule.k, rule.p, loss, rule.weights)

    def predict(self, queries: ArrayLike) -> Floats:
        """Return the answer to each query: (m, d) -> (m,).

        On a line the k nearest points are a window of the sorted points, which is faster to find.
        `by_windows` gives NaN where it cannot be sure, and the usual search answers those queries.
        """
        queries = checks.query_array(queries, self.points)
        # Windows need one column of numbers, and p > 0: at p = 0 all other points are equally far.
        has_words = bool(self.words.places)
        if self.points.shape[1] > 1 or self.p == 0 or has_words:
            return super().predict(queries)
        median = self.loss == "absolute"
        with np.errstate(over="ignore"):
            answers = by_windows(self.points[:, 0], self.values, queries[:, 0], self.rule, median)
        unanswered = np.isnan(answers)
        if unanswered.any():
            answers[unanswered] = super().predict(queries[unanswered])
        return answers

    def _decide(self, near: Neighbours, left_out: Ints | None) -> Floats:
        """Return each query's answer (m,): the weighted mean or median of its neighbours."""
        average = averages.mean if self.loss == "squared" else averages.median
        return average(near.votes(), self._values_of(near, left_out))

    def _decide_over_k(self, near: Neighbours, left_out: Ints | None) -> Floats:
        """Return each query's answers (m, k), for every k up to the rule's."""
        over_k = every_k.means if self.loss == "squared" else every_k.medians
        return over_k(near, self._values_of(near, left_out))

    def _left_out(self, rows: Ints, decide: Decision, answer_type: Any) -> Floats:
        """Answer each of these rows from all the other rows.

        Where many points lie at one position, leaving out any of several rows gives the same
        median. Only one of those rows is then asked, to save time.
        """
        if self.loss == "squared":
            return super()._left_out(rows, decide, answer_type)
        stand_ins = same_median(self.points, self.values, self.k)[rows]
        asked, answer_of_row = np.unique(stand_ins, return_inverse=True)
        return super()._left_out(asked, decide, answer_type)[answer_of_row]

    def _values_of(self, near: Neighbours, left_out: Ints | None) -> Floats:
        """Return the neighbours' values (m, w).

        A merged point has the mean value of its copies. If one of them is `left_out` for a query,
        its value is taken out of that mean.
        """
        values = self._merged_values.take(near.index)
        if left_out is not None:
            own_points = self.search.stand_in[left_out]
            rows, slots = np.nonzero((near.index == own_points[:, None]) & (near.copies > 0))
            # Taking v out of a mean M, so that c copies remain, gives the mean M − (v − M) / c.
            excess = self.values[left_out[rows]] - values[rows, slots]
            values[rows, slots] -= excess / near.copies[rows, slots]
        return values
