"""k-nearest-neighbours regression."""

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.neighbours import nearest, nearest_in_blocks
from knngui.model.interrupt import checkpoint


class KNNRegressor:
    """Answers the mean (squared loss) or the median (absolute loss) of the k nearest values.

    `points` is (n, d) and `values` (n,). A k above n uses all n points.
    """

    def __init__(
        self, points: ArrayLike, values: ArrayLike, k: int = 3, p: float = 2, loss: str = "squared"
    ) -> None:
        self.points = checks.point_array("points", points)
        self.values = checks.finite_array("values", values, (len(self.points),))
        self.k = checks.whole_number("k", k)
        self.p = checks.real_number("p", p)
        if loss not in ("squared", "absolute"):
            raise ValueError(f'loss must be "squared" or "absolute", not {loss!r}')
        self.loss = loss

    def neighbours(self, queries: ArrayLike) -> Ints:
        """Indices of each query's neighbours, nearest first: (m, d) -> (m, min(k, n))."""
        return nearest(self.points, checks.query_array(queries, self.points), self.k, self.p)

    def predict(self, queries: ArrayLike) -> Floats:
        """The value at each query: (m, d) -> (m,)."""
        queries = checks.query_array(queries, self.points)
        average = np.mean if self.loss == "squared" else np.median
        answers = np.empty(len(queries))
        for rows, found in nearest_in_blocks(self.points, queries, self.k, self.p):
            answers[rows] = average(self.values[found], axis=1)
        return answers

    def predict_over_k(self, queries: ArrayLike, k_max: int) -> Floats:
        """The value at each query for k = 1 … K = min(k_max, n): (m, d) -> (m, K)."""
        queries = checks.query_array(queries, self.points)
        k_max = checks.whole_number("k_max", k_max)
        return self.averages_over_k(nearest(self.points, queries, k_max, self.p))

    def averages_over_k(self, neighbours: Ints) -> Floats:
        """The answers from the first 1, 2, … K of each row of indices: (m, K) -> (m, K)."""
        values = self.values[neighbours]
        if self.loss == "squared":
            return np.cumsum(values, axis=1) / np.arange(1, values.shape[1] + 1)
        for rows in slices(len(values), 2**19 // values.shape[1]):
            values[rows] = _running_medians(values[rows])
        return values


def _running_medians(values: Floats) -> Floats:
    """The median of the first 1, 2, … K values of each row: (m, K) -> (m, K)."""
    rows, depth = values.shape
    offsets = np.arange(rows)[:, None] * depth
    order = values.argsort(axis=1) + offsets
    # An insertion sort of all rows at once. It moves ranks, which are far narrower than floats.
    ranks = np.empty(values.shape, dtype=np.min_scalar_type(depth))
    ranks.ravel()[order] = np.arange(depth)
    ordered = np.full((depth // 2 + 2, rows), depth, dtype=ranks.dtype)
    ordered[0] = 0  # a floor under the ranks, which start in row 1
    middles = np.empty((2, depth, rows), dtype=ranks.dtype)
    for seen, rank in enumerate(np.ascontiguousarray(ranks.T)):
        checkpoint()
        filled = ordered[: seen + 2]
        np.minimum(filled[1:], np.maximum(filled[:-1], rank), out=filled[1:])
        middles[0, seen], middles[1, seen] = ordered[seen // 2 + 1], ordered[(seen + 1) // 2 + 1]
    below, above = values.take(order).take(middles.transpose(0, 2, 1) + offsets)
    medians: Floats = (below + above) / 2
    return medians
