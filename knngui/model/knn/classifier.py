"""The k-nearest-neighbours classifier. `predict` and the search come from `Estimator`.

A query is a point to be classified. A code is a class's number, from 0. The regions are the areas
of the plane in which the classifier gives each answer.
"""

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
    """A classifier that answers the label with the most votes among the k nearest points.

    `points` is (n, d), and `labels` (n,) are whole numbers or words. p sets the l_p distance: 1 is
    Manhattan, and 2 is Euclidean. `weights` says whether nearer points count for more (see `Rule`).
    The columns at the indices `words` hold words, such as "red", each written as a whole number.
    `classes` are the distinct labels, sorted, and `classes[codes]` equals `labels`.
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
        # The search merges copies of a point that have the same class. Each merged point's code:
        self._merged_codes = self.codes[self.search.rows]

    @classmethod
    def of(cls, points: ArrayLike, labels: ArrayLike, rule: Rule) -> Self:
        """Return the classifier that follows a `Rule`."""
        return cls(points, labels, rule.k, rule.p, rule.weights)

    def vote_shares(self, queries: ArrayLike) -> Floats:
        """Return each class's share of the votes at the full k: (m, d) -> (m, len(classes))."""
        # The type and the shape of one query's answer: a float for each class.
        row_of_totals = (float, self.classes.shape)
        totals = self._answers(queries, lambda near, _: self._totals(near), row_of_totals)
        return np.asarray(totals / totals.sum(axis=1, keepdims=True))

    def errors_over_k(self, k_max: int) -> tuple[Floats, Floats]:
        """Return the training and leave-one-out errors, each (K,), for k = 1 … min(k_max, n).

        For the training error, each point also votes on itself. For the leave-one-out error, each
        point is classified by all the other points.
        """
        # Validation is built on this class, so it cannot be imported at the top.
        from knngui.model.knn.validation import Task, leave_one_out, on_training_set

        task = Task(self.points, self.codes, words=self.words.places)
        rule = replace(self.rule, k=1)
        k_max = checks.whole_number("k_max", k_max)
        training = on_training_set(task, rule, k_max).errors
        left_out = leave_one_out(task, rule, k_max).errors
        # At k = n there are only n − 1 other points, and all of them vote. So the last error
        # is repeated, which is what "clip" does for an index past the end.
        return training, left_out.take(np.arange(len(training)), mode="clip")

    def regions(self, xs: ArrayLike, ys: ArrayLike) -> Answers:
        """Return the label at every (xs[j], ys[i]), as (len(ys), len(xs)). Both axes ascend.

        The result equals `predict` at every pixel. Labels from 0 up come in the smallest type that
        fits.
        """
        return self._regions(xs, ys, with_votes=False)[0]

    def winning_votes(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """Return how many of the k votes the winner has at every pixel: k times its share."""
        return self.regions_and_votes(xs, ys)[1]

    def regions_and_votes(self, xs: ArrayLike, ys: ArrayLike) -> list[Answers]:
        """Return `regions` and `winning_votes`, in the time that the votes alone would take."""
        return self._regions(xs, ys, with_votes=True)

    def regions_around(
        self, spots: Floats, xs: ArrayLike, ys: ArrayLike, with_votes: bool
    ) -> list[Answers]:
        """Compute only the pixels that can change when a point moves between two `spots` (2, 2).

        A few more pixels may be computed too. The result holds the labels (m,) of the m pixels,
        their votes (m,) if `with_votes` is set, and a mask (len(ys), len(xs)) that says which
        pixels they are.
        """
        return self._regions(xs, ys, with_votes, spots)

    def _regions(
        self, xs: ArrayLike, ys: ArrayLike, with_votes: bool, around: Floats | None = None
    ) -> list[Answers]:
        """Return the pixels' labels, then any votes, then the mask if `around` is given."""
        d = self.points.shape[1]
        if d != 2:
            raise ValueError(f"points must have 2 coordinates to have regions, not {d}")
        if self.words.places:  # Some columns hold words.
            raise ValueError("points must hold numbers to have regions, not words")
        axes = checks.ascending_axis("xs", xs), checks.ascending_axis("ys", ys)
        codes, *votes_and_mask = regions(
            self.points, self.codes, self.search, self.rule, axes, with_votes, around
        )
        return [self._labels_of(codes), *votes_and_mask]

    def _labels_of(self, codes: Ints) -> Answers:
        """Turn a picture of codes into labels. Whole labels from 0 get the smallest type."""
        classes = self.classes
        are_integers = classes.dtype.kind in "iu"  # NumPy's letters for signed and unsigned
        if are_integers and classes[0] >= 0:
            if classes[-1] == len(classes) - 1:  # The labels are 0, 1, 2 …, as their codes are.
                return codes
            classes = classes.astype(np.min_scalar_type(classes[-1]))
        return classes.take(codes)

    def _decide(self, near: Neighbours, left_out: Ints | None) -> Answers:
        """Return the winning label (m,) of each query. `left_out` is needed only in regression."""
        return self.classes.take(near.winners(self._merged_codes))

    def _decide_over_k(self, near: Neighbours, left_out: Ints | None) -> Answers:
        """Return the winning labels (m, k) of each query, for every k up to the rule's."""
        return self.classes.take(every_k.winners(near, self._merged_codes.take(near.index)))

    def _totals(self, near: Neighbours, k: int | None = None) -> Floats:
        """Return each class's total vote (m, classes), at the rule's k or a lower one."""
        return plain.totals(near.votes(k), self._merged_codes.take(near.index), len(self.classes))

    def _rounds(self, near: Neighbours, unit: float) -> tuple[Round, ...]:
        """Count one query's votes at k, then at k − 1 and so on, until one class leads.

        The nearest neighbour has the weight 1 in `near`. `unit` is its true weight, such as 1/d.
        """
        rounds = []
        labels = self.classes.tolist()
        for k in range(near.places, 0, -1):  # `places` is k, or the number of points if fewer.
            totals = self._totals(near, k)[0]
            leaders = tuple(self.classes[plain.leaders(totals)].tolist())
            totals_by_label = dict(zip(labels, (totals * unit).tolist(), strict=True))
            rounds.append(Round(k, totals_by_label, leaders))
            if len(leaders) == 1:
                break
        return tuple(rounds)
