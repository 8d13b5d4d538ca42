"""k-nearest-neighbours regression."""

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.neighbours import nearest


class KNNRegressor:
    """Answers the mean (squared loss) or median (absolute loss) of the k nearest values."""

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
        return nearest(self.points, self._checked(queries), self.k, self.p)

    def predict(self, queries: ArrayLike) -> Floats:
        """The value at each query: (m, d) -> (m,)."""
        return self._average(self.values[self.neighbours(queries)])

    def predict_over_k(self, queries: ArrayLike, k_max: int) -> Floats:
        """The value at each query for k = 1 ... K = min(k_max, n): (m, d) -> (m, K)."""
        k_max = checks.whole_number("k_max", k_max)
        values = self.values[nearest(self.points, self._checked(queries), k_max, self.p)]
        return np.stack([self._average(values[:, : k + 1]) for k in range(values.shape[1])], axis=1)

    def _average(self, values: Floats) -> Floats:
        result: Floats = values.mean(axis=1) if self.loss == "squared" else np.median(values, 1)
        return result

    def _checked(self, queries: ArrayLike) -> Floats:
        return checks.finite_array("queries", queries, (None, self.points.shape[1]))
