"""Queries' neighbours in order, ready to vote."""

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
"""Distances this far apart, as a share of their size, are beyond any effect of the tie rule."""


@dataclass(frozen=True)
class Neighbours:
    """For each of m `queries`, w of the `points`: nearest first, and the earlier of two that tie.

    Tied points have equal `ranks`. Each stands for a number of `copies`, which is 0 for padding.
    """

    points: Floats  # (n, d)
    queries: Floats  # (m, d)
    rule: Rule
    index: Ints  # (m, w)
    ranks: Ints  # (m, w)
    copies: Ints  # (m, w)
    words: WordColumns = NO_WORDS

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

        Point i stands for `copies[i]`. A caller that has sorted the candidates already says which
        are `close` (m, w − 1) to the next one, and only those are looked at; or, if its scores were
        `exact`, which tie with the next.
        """
        width = index.shape[1]
        if close is None:
            logs = log_distance(gaps_between(points, queries[:, None], index, words), rule.p)
            logs[index < 0] = np.nan  # sorts last, and is close to nothing
            index = np.take_along_axis(index, logs.argsort(axis=1), axis=1)
            close = np.diff(np.sort(logs, axis=1), axis=1) <= CLEAR
        ranks = np.broadcast_to(np.arange(width), index.shape)
        if close.any():
            follows = np.zeros(index.shape, dtype=bool)
            follows[:, 1:] = close
            if not exact:
                slots = np.flatnonzero(follows | np.roll(follows, -1))
                runs, tied = np.cumsum(~follows.take(slots)) - 1, index.take(slots)
                gaps = gaps_between(points, queries.take(slots // width, axis=0), tied, words)
                keys = np.sort(ties.ranks(gaps, runs, rule.p) << 32 | tied)
                index = index.copy()
                index.put(slots, keys & 0xFFFFFFFF)
                follows.put(slots[1:], np.diff(keys >> 32) == 0)
            ranks = np.cumsum(~follows, axis=1) - 1
        counts = (index >= 0) * (1 if copies is None else copies.take(index))
        return cls(points, queries, rule, index, ranks, counts, words)

    def __getitem__(self, rows: Ints | Bools | slice) -> "Neighbours":
        """The neighbours of some of the queries."""
        arrays = self.index[rows], self.ranks[rows], self.copies[rows]
        return Neighbours(self.points, self.queries[rows], self.rule, *arrays, self.words)

    def under(self, rule: Rule) -> "Neighbours":
        """The same lists, to vote by a rule with the same p and no greater k."""
        return replace(self, rule=rule)

    def without(self, own: Ints) -> "Neighbours":
        """With one copy of point `own[i]` left out for query i."""
        copies = self.copies - (self.index == own[:, None])
        start = 0 if copies[:, 0].any() else 1  # mostly it is the first, and the only copy
        index, ranks, copies = (array[:, start:] for array in (self.index, self.ranks, copies))
        return Neighbours(self.points, self.queries, self.rule, index, ranks, copies, self.words)

    def untied(self) -> Bools:
        """The queries (m,) whose first k neighbours are single points that tie with nobody."""
        k, width = self.rule.k, self.index.shape[1]
        if k > width:
            return np.zeros(len(self.index), dtype=bool)
        last = min(k, width - 1)
        untied: Bools = self.ranks[:, last] - self.ranks[:, 0] == last
        single = self.copies[:, :k] == 1
        return untied if single.all() else untied & single.all(axis=1)

    @property
    def places(self) -> int:
        """The rule's k, or the number of points if there are fewer."""
        return min(self.rule.k, int(self.copies.sum(axis=1).max(initial=1)))

    @property
    def gaps(self) -> Floats:
        """How far each neighbour lies from its query along each axis, as (m, w, d)."""
        return gaps_between(self.points, self.queries[:, None], self.index, self.words)

    @cached_property
    def weights(self) -> Floats:
        """What a whole vote of each neighbour weighs, against the nearest one's, as (m, w)."""
        if not self.rule.power:
            return np.ones(self.index.shape)
        # At p = 0 the distance is a count, and the product of the gaps only breaks its ties.
        p = self.rule.p
        logs = log_distance(self.gaps, p) if p else log_distance(np.sign(self.gaps), 1)
        return plain.weights(np.where(self.copies > 0, logs, np.inf), self.rule.power)

    def shares(self, k: int | None = None) -> Floats:
        """Each neighbour's share (m, w) of the rule's k places, or of fewer."""
        return plain.shares(self.ranks, self.copies, k or self.places)

    def votes(self, k: int | None = None) -> Floats:
        """Each neighbour's vote (m, w), at the rule's k or a lower one."""
        return self.shares(k) * self.weights

    def winners(self, labels: Ints) -> Ints:
        """The class (m,) that wins each vote, given all the points' `labels` (n,) from 0."""
        voters = labels.take(self.index)
        k, answers = self.places, np.empty(len(voters), voters.dtype)
        for rows in slices(len(voters), 2**21 // (int(voters.max()) + 1)):
            arrays = self.ranks[rows], self.copies[rows], self.weights[rows], voters[rows]
            answers[rows] = plain.winners(*arrays, k)
        return answers


def gaps_between(
    points: Floats, queries: Floats, index: Ints, words: WordColumns = NO_WORDS
) -> Floats:
    """The gap from point to query along each axis, as (*index.shape, d)."""
    if points.shape[1] > 8:
        gaps = points.take(index, axis=0)
    else:  # NumPy is slow along a short side, unless that side is the outermost in memory
        gaps = np.moveaxis(np.array([axis[index] for axis in points.T]), 0, -1)
    gaps -= queries
    return words.gaps(gaps)
