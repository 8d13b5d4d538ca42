"""The k-nearest-neighbours classifier."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.fast.neighbours import nearest, nearest_in_blocks, without_self
from knngui.model.fast.regions.painter import paint
from knngui.model.knn.voting import vote, votes_over_k


class KNNClassifier:
    """Answers the most common label among the k points nearest under the l_p distance.

    `points` is (n, d) and `labels` (n,) whole numbers from 0. A k above n uses all n points.
    """

    def __init__(self, points: ArrayLike, labels: ArrayLike, k: int = 3, p: float = 2) -> None:
        self.points = checks.point_array("points", points)
        self.labels = checks.label_array("labels", labels, len(self.points))
        self.k = checks.whole_number("k", k)
        self.p = checks.real_number("p", p)

    def neighbours(self, queries: ArrayLike) -> Ints:
        """Indices of each query's voters, nearest first: (m, d) -> (m, min(k, n))."""
        return nearest(self.points, checks.query_array(queries, self.points), self.k, self.p)

    def predict(self, queries: ArrayLike) -> Ints:
        """The label of each query: (m, d) -> (m,)."""
        queries = checks.query_array(queries, self.points)
        answers = np.empty(len(queries), dtype=self.labels.dtype)
        for rows, found in nearest_in_blocks(self.points, queries, self.k, self.p):
            answers[rows] = vote(self.labels[found])
        return answers

    def regions(self, xs: ArrayLike, ys: ArrayLike) -> Ints:
        """The label at every (xs[j], ys[i]), as (len(ys), len(xs)). Both axes ascend.

        It equals `predict` at every pixel, in the smallest integer type that holds the labels.
        """
        return paint(self.points, self.labels, self.k, self.p, *self._axes(xs, ys), tally=False)[0]

    def winning_votes(self, xs: ArrayLike, ys: ArrayLike) -> Ints:
        """How many of the k votes the winner has at every pixel of `regions`."""
        return self.regions_and_votes(xs, ys)[1]

    def regions_and_votes(self, xs: ArrayLike, ys: ArrayLike) -> list[Ints]:
        """`regions` and `winning_votes`, in the time of the latter alone."""
        return paint(self.points, self.labels, self.k, self.p, *self._axes(xs, ys), tally=True)

    def leave_one_out(self) -> Ints:
        """Each point's predicted label with itself left out, as (n,)."""
        answers = np.empty_like(self.labels)
        for rows, found in self._own_neighbours(self.k):
            answers[rows] = vote(self.labels[without_self(found, rows)])
        return answers

    def own_predictions(self) -> tuple[Ints, Ints]:
        """Each point's predicted label with itself voting (n,), and with itself left out (n,)."""
        training, left_out = np.empty_like(self.labels), np.empty_like(self.labels)
        for rows, found in self._own_neighbours(self.k):
            training[rows] = vote(self.labels[found[:, : self.k]])
            left_out[rows] = vote(self.labels[without_self(found, rows)])
        return training, left_out

    def errors_over_k(self, k_max: int) -> tuple[Floats, Floats]:
        """Training error (K,) and leave-one-out error (K,) for k = 1 … K = min(k_max, n)."""
        n = len(self.points)
        k_max = min(checks.whole_number("k_max", k_max), n)
        training, left_out = np.zeros(k_max), np.zeros(k_max)
        for rows, found in self._own_neighbours(k_max):
            for errors, voters in (training, found), (left_out, without_self(found, rows)):
                wrong = votes_over_k(self.labels[voters[:, :k_max]]) != self.labels[rows, None]
                errors[: wrong.shape[1]] += np.count_nonzero(wrong, axis=0)
        if k_max == n:  # only n − 1 others can vote
            left_out[-1] = left_out[-2]
        return training / n, left_out / n

    def _own_neighbours(self, k: int) -> Iterator[tuple[Ints, Ints]]:
        if len(self.points) < 2:
            raise ValueError("points must hold at least two points to leave one out")
        return nearest_in_blocks(self.points, self.points, k + 1, self.p)

    def _axes(self, xs: ArrayLike, ys: ArrayLike) -> tuple[Floats, Floats]:
        if (d := self.points.shape[1]) != 2:
            raise ValueError(f"points must have 2 coordinates to have regions, not {d}")
        return checks.ascending_axis("xs", xs), checks.ascending_axis("ys", ys)
