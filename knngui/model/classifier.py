"""The k-nearest-neighbours classifier."""

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.neighbours import nearest, without_self
from knngui.model.voting import running_counts, vote, votes_over_k


class KNNClassifier:
    """Answers the most common label among the k points nearest under the l_p distance."""

    def __init__(self, points: ArrayLike, labels: ArrayLike, k: int = 3, p: float = 2) -> None:
        self.points = checks.point_array("points", points)
        self.labels = checks.label_array("labels", labels, len(self.points))
        self.k = checks.whole_number("k", k)
        self.p = checks.real_number("p", p)

    def neighbours(self, queries: ArrayLike) -> Ints:
        """Indices of each query's voters, nearest first: (m, d) -> (m, min(k, n))."""
        queries = checks.finite_array("queries", queries, (None, self.points.shape[1]))
        return nearest(self.points, queries, self.k, self.p)

    def predict(self, queries: ArrayLike) -> Ints:
        """The label of each query: (m, d) -> (m,)."""
        return vote(self.labels[self.neighbours(queries)])

    def regions(self, xs: ArrayLike, ys: ArrayLike) -> Ints:
        """The label at every (xs[j], ys[i]), as (len(ys), len(xs)). Both axes ascend."""
        grid = self._grid(xs, ys)
        labels = self.predict(grid.reshape(-1, 2)).reshape(grid.shape[:2])
        return labels.astype(np.min_scalar_type(self.labels.max()))

    def winning_votes(self, xs: ArrayLike, ys: ArrayLike) -> Ints:
        """How many of the k votes the winner has at every pixel of `regions`."""
        grid = self._grid(xs, ys)
        counts = running_counts(self.labels[self.neighbours(grid.reshape(-1, 2))])
        top: Ints = counts.max(axis=1)
        return top.reshape(grid.shape[:2])

    def leave_one_out(self) -> Ints:
        """Each point's predicted label with itself left out, as (n,)."""
        return self.own_predictions()[1]

    def own_predictions(self) -> tuple[Ints, Ints]:
        """Each point's predicted label with itself voting, and with itself left out."""
        everyone, others = self._own_voters(self.k)
        return vote(everyone), vote(others)

    def errors_over_k(self, k_max: int) -> tuple[Floats, Floats]:
        """Training and leave-one-out error for k = 1 ... min(k_max, n)."""
        everyone, others = self._own_voters(checks.whole_number("k_max", k_max))
        training = (votes_over_k(everyone) != self.labels[:, None]).mean(axis=0)
        left_out = (votes_over_k(others) != self.labels[:, None]).mean(axis=0)
        return training, np.pad(left_out, (0, len(training) - len(left_out)), mode="edge")

    def _own_voters(self, k: int) -> tuple[Ints, Ints]:
        if len(self.points) < 2:
            raise ValueError("points must hold at least two points to leave one out")
        found = nearest(self.points, self.points, k + 1, self.p)
        return self.labels[found[:, :k]], self.labels[without_self(found, np.arange(len(found)))]

    def _grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        checks.point_array("points", self.points, 2)
        axes = checks.ascending_axis("xs", xs), checks.ascending_axis("ys", ys)
        return np.stack(np.meshgrid(*axes), axis=-1)
