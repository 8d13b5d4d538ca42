"""The k-nearest-neighbours classifier."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.fast import every_k
from knngui.model.fast.neighbours import Search
from knngui.model.fast.regions.picture import regions
from knngui.model.knn import plain
from knngui.model.knn.estimator import Answers, Estimator
from knngui.model.knn.neighbours import Neighbours
from knngui.model.knn.rule import Rule
from knngui.model.knn.words import WordColumns
from knngui.model.knn.working import Round


class KNNClassifier(Estimator):
    """Answers the label with the most votes among the k points nearest under the l_p distance.

    `points` is (n, d), and `labels` (n,) are whole numbers or words. The other arguments are those
    of a `Rule`. `classes` are the distinct labels, sorted, and `classes[codes]` equals `labels`.
    The columns at the places `words` hold words, each written as a whole number.
    """

    def __init__(
        self,
        points: ArrayLike,
        labels: ArrayLike,
        k: int = 3,
        p: float = 2,
        weights: str = "uniform",
        words: Sequence[int] = (),
    ) -> None:
        self.points = checks.point_array("points", points)
        self.words = WordColumns.at(words, self.points.shape[1])
        self.labels = self.targets = checks.class_labels("labels", labels, len(self.points))
        self.rule = Rule(k, p, weights)
        self.classes, self.codes = np.unique(self.labels, return_inverse=True)
        self.search = Search(self.points, self.codes, self.words)
        self._merged = self.codes[self.search.rows]

    @classmethod
    def of(cls, points: ArrayLike, labels: ArrayLike, rule: Rule) -> Self:
        """The classifier that follows a `Rule`."""
        return cls(points, labels, rule.k, rule.p, rule.weights)

    def vote_shares(self, queries: ArrayLike) -> Floats:
        """Each class's share of the votes at the full k: (m, d) -> (m, len(classes))."""
        each = (float, self.classes.shape)
        totals = self._answers(queries, lambda near, _: self._totals(near), each)
        return np.asarray(totals / totals.sum(axis=1, keepdims=True))

    def errors_over_k(self, k_max: int) -> tuple[Floats, Floats]:
        """Training error (K,) and leave-one-out error (K,) for k = 1 … K = min(k_max, n)."""
        # Validation is built on this class, so it cannot be imported at the top.
        from knngui.model.knn.validation import Task, leave_one_out, on_training_set

        task, rule = Task(self.points, self.codes, words=self.words.places), replace(self.rule, k=1)
        k_max = checks.whole_number("k_max", k_max)
        training = on_training_set(task, rule, k_max).errors
        left_out = leave_one_out(task, rule, k_max).errors
        # At k = n there are only n − 1 other points, and all of them vote.
        return training, left_out.take(np.arange(len(training)), mode="clip")

    def regions(self, xs: ArrayLike, ys: ArrayLike) -> Answers:
        """The label at every (xs[j], ys[i]), as (len(ys), len(xs)). Both axes ascend.

        It equals `predict` at every pixel. Labels from 0 up come in the smallest type that fits.
        """
        return self._regions(xs, ys, with_votes=False)[0]

    def winning_votes(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """How many of the k votes the winner has at every pixel: k times its `vote_shares`."""
        return self.regions_and_votes(xs, ys)[1]

    def regions_and_votes(self, xs: ArrayLike, ys: ArrayLike) -> list[Answers]:
        """`regions` and `winning_votes`, in the time of the latter alone."""
        return self._regions(xs, ys, with_votes=True)

    def regions_around(
        self, spots: Floats, xs: ArrayLike, ys: ArrayLike, with_votes: bool
    ) -> list[Answers]:
        """All that can change when a point moves between `spots` (2, 2), and seldom much more.

        The labels (m,) of m pixels, perhaps their votes (m,), and their mask (len(ys), len(xs)).
        """
        return self._regions(xs, ys, with_votes, spots)

    def _regions(
        self, xs: ArrayLike, ys: ArrayLike, with_votes: bool, around: Floats | None = None
    ) -> list[Answers]:
        if (d := self.points.shape[1]) != 2:
            raise ValueError(f"points must have 2 coordinates to have regions, not {d}")
        if self.words.places:
            raise ValueError("points must hold numbers to have regions, not words")
        axes = checks.ascending_axis("xs", xs), checks.ascending_axis("ys", ys)
        codes, *rest = regions(
            self.points, self.codes, self.search, self.rule, axes, with_votes, around
        )
        names = self.classes
        if names.dtype.kind in "iu" and names[0] >= 0:
            if names[-1] == len(names) - 1:  # the labels are their own codes
                return [codes, *rest]
            names = names.astype(np.min_scalar_type(names[-1]))
        return [names.take(codes), *rest]

    def _decide(self, near: Neighbours, left_out: Ints | None) -> Answers:
        return self.classes.take(near.winners(self._merged))

    def _decide_over_k(self, near: Neighbours, left_out: Ints | None) -> Answers:
        return self.classes.take(every_k.winners(near, self._merged.take(near.index)))

    def _totals(self, near: Neighbours, k: int | None = None) -> Floats:
        return plain.totals(near.votes(k), self._merged.take(near.index), len(self.classes))

    def _rounds(self, near: Neighbours, unit: float) -> tuple[Round, ...]:
        rounds, names = [], self.classes.tolist()
        for k in range(near.places, 0, -1):
            totals = self._totals(near, k)[0]
            leaders = tuple(self.classes[plain.leaders(totals)].tolist())
            rounds.append(
                Round(k, dict(zip(names, (totals * unit).tolist(), strict=True)), leaders)
            )
            if len(leaders) == 1:
                break
        return tuple(rounds)
