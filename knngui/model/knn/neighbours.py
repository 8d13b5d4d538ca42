"""The neighbours of some queries, in order and ready to vote.

A query is a point at which an answer is wanted. A search finds its candidates, the points that may
be among its k nearest. This file ranks them, and hands them to the voting functions of plain.py.
The tie rule, in ties.py, decides which distances count as equal.

A slot is one position in a query's list of neighbours. A vote has k places, which are like seats:
points that tie for the last places each get a share (a fraction) of one.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.chunks import slices
from knngui.model.knn import plain, ties
from knngui.model.knn.metric import log_distance
from knngui.model.knn.rule import Rule
from knngui.model.knn.words import NO_WORDS, WordColumns

CLEAR = 10 * plain.ROUNDING
"""Two distances that differ by this fraction of their size, or by more, never count as tied."""
_MOST_TOTALS = 2**21
"""The most totals (queries times classes) that are held in memory at once."""
_FEW_AXES = 8
"""Up to this many coordinates, the gaps are stored axis by axis."""


@dataclass(frozen=True)
class Neighbours:
    """A list of w of the `points` for each of m `queries`, nearest first.

    `index` gives the points' rows. Tied points have equal `ranks`, and the earlier comes first.
    Each entry stands for a number of `copies` of its point. That number is 0 for padding, which
    only fills a short list up to the width w.
    """

    points: Floats  # (n, d)
    queries: Floats  # (m, d)
    rule: Rule
    index: Ints  # (m, w)
    ranks: Ints  # (m, w)
    copies: Ints  # (m, w)
    words: WordColumns = NO_WORDS  # the columns that hold words, such as "red"

    @classmethod
    def among(
        cls,
        points: Floats,
        queries: Floats,
        rule: Rule,
        index: Ints,
        copies: Ints | None = None,
        close: Bools | None = None,
        exact: bool = False,
        words: WordColumns = NO_WORDS,
    ) -> "Neighbours":
        """Rank each query's candidates `index` (m, w), where −1 is padding, by the plain rule.

        Point i stands for `copies[i]` points. A caller that has sorted the candidates already
        gives `close` (m, w − 1), which marks those that are nearly as far as the next one. Only
        these are then compared again. If the caller's distances were `exact`, close means tied.
        """
        if close is None:
            logs = log_distance(gaps_between(points, queries[:, None], index, words), rule.p)
            logs[index < 0] = np.nan  # Padding sorts last, and is close to nothing.
            index = np.take_along_axis(index, logs.argsort(axis=1), axis=1)
            close = np.diff(np.sort(logs, axis=1), axis=1) <= CLEAR
        if close.any():
            ties_with_previous = np.zeros(index.shape, dtype=bool)
            ties_with_previous[:, 1:] = close
            if not exact:
                index = index.copy()
                _settle_close_runs(points, queries, rule.p, words, index, ties_with_previous)
            # The rank rises by one at each slot that does not tie: a, b = c, d gives 0, 1, 1, 2.
            ranks = np.cumsum(~ties_with_previous, axis=1) - 1
        else:
            ranks = np.broadcast_to(np.arange(index.shape[1]), index.shape)
        is_real = index >= 0
        copies_of_each = 1 if copies is None else copies.take(index)
        counts = is_real * copies_of_each  # 0 for padding
        return cls(points, queries, rule, index, ranks, counts, words)

    def __getitem__(self, rows: Ints | Bools | slice) -> "Neighbours":
        """Return the neighbours of only some of the queries."""
        return Neighbours(
            self.points,
            self.queries[rows],
            self.rule,
            self.index[rows],
            self.ranks[rows],
            self.copies[rows],
            self.words,
        )

    def under(self, rule: Rule) -> "Neighbours":
        """Return these lists with another rule, which must have the same p and no greater k."""
        return replace(self, rule=rule)

    def without(self, own: Ints) -> "Neighbours":
        """Return these lists with one copy of point `own[i]` left out for query i."""
        is_own = self.index == own[:, None]
        copies = self.copies - is_own  # True counts as 1.
        # Usually the point is the first in every list and has no copy, so that column can go.
        start = 0 if copies[:, 0].any() else 1
        index = self.index[:, start:]
        ranks = self.ranks[:, start:]
        copies = copies[:, start:]
        return Neighbours(self.points, self.queries, self.rule, index, ranks, copies, self.words)

    def untied(self) -> Bools:
        """Mark the queries (m,) whose first k neighbours are single points that tie with nobody."""
        k = self.rule.k
        width = self.index.shape[1]
        if k > width:
            return np.zeros(len(self.index), dtype=bool)
        # With no ties, the rank rises by one at each slot, up to the first that does not vote.
        last = min(k, width - 1)
        untied: Bools = self.ranks[:, last] - self.ranks[:, 0] == last
        single = self.copies[:, :k] == 1
        return untied if single.all() else untied & single.all(axis=1)

    @property
    def places(self) -> int:
        """The number of places in the vote: the rule's k, or the number of points if fewer."""
        return min(self.rule.k, int(self.copies.sum(axis=1).max(initial=1)))

    @property
    def gaps(self) -> Floats:
        """The gaps (m, w, d): how far each neighbour lies from its query along each axis."""
        return gaps_between(self.points, self.queries[:, None], self.index, self.words)

    @cached_property
    def weights(self) -> Floats:
        """The weight (m, w) of a whole vote of each neighbour, where the nearest one's is 1."""
        if not self.rule.power:  # The power 0 means that all votes are equal.
            return np.ones(self.index.shape)
        if self.rule.p == 0:
            # At p = 0 the distance counts the gaps that are not 0, so their sizes give no weight.
            logs = log_distance(np.sign(self.gaps), 1)
        else:
            logs = log_distance(self.gaps, self.rule.p)
        return plain.weights(np.where(self.copies > 0, logs, np.inf), self.rule.power)

    def shares(self, k: int | None = None) -> Floats:
        """Return each neighbour's share (m, w) of the places, at the rule's k or a lower one."""
        return plain.shares(self.ranks, self.copies, k or self.places)

    def votes(self, k: int | None = None) -> Floats:
        """Return each neighbour's vote (m, w), at the rule's k or a lower one."""
        return self.shares(k) * self.weights

    def winners(self, labels: Ints) -> Ints:
        """Return the class (m,) that wins each vote, given all the points' `labels` (n,) from 0."""
        voter_labels = labels.take(self.index)
        classes = int(voter_labels.max()) + 1
        k = self.places
        answers = np.empty(len(voter_labels), voter_labels.dtype)
        for rows in slices(len(voter_labels), _MOST_TOTALS // classes):
            answers[rows] = plain.winners(
                self.ranks[rows], self.copies[rows], self.weights[rows], voter_labels[rows], k
            )
        return answers


def _settle_close_runs(
    points: Floats, queries: Floats, p: float, words: WordColumns, index: Ints, joined: Bools
) -> None:
    """Order each run of nearly equally far candidates by the exact tie rule, in place.

    `joined` (m, w) marks the slots of `index` (m, w) that are close to the slot before, and so in
    one run with it. Afterwards it marks only those that really tie with the slot before.
    """
    width = index.shape[1]
    # The slots that belong to a run, counted through all the lists as if they were one.
    slots = np.flatnonzero(joined | np.roll(joined, -1))
    run_of = np.cumsum(~joined.take(slots)) - 1
    candidates = index.take(slots)
    gaps = gaps_between(points, queries.take(slots // width, axis=0), candidates, words)
    # With the rank in the high bits and the row in the low bits, one sort orders by both.
    keys = np.sort(ties.ranks(gaps, run_of, p) << ties.LOW_BITS | candidates)
    index.put(slots, keys & ties.LOW_MASK)
    joined.put(slots[1:], np.diff(keys >> ties.LOW_BITS) == 0)


def gaps_between(
    points: Floats, queries: Floats, index: Ints, words: WordColumns = NO_WORDS
) -> Floats:
    """Return how far each point in `index` is from its query on each axis: (*index.shape, d)."""
    if points.shape[1] > _FEW_AXES:
        gaps = points.take(index, axis=0)
    else:  # NumPy is slow along a short side, unless that side is the outermost in memory
        gaps = np.moveaxis(np.array([axis[index] for axis in points.T]), 0, -1)
    gaps -= queries
    return words.gaps(gaps)
