"""Who is nearest, and who wins the vote, among points that keep gaining coordinates.

Neither needs all distances in order. The points are dealt into groups, and the j nearest points lie
in the j groups with the least distances, so only those are opened. Their contents wait, and are
ranked for several rungs together: two contests on two threads gain only while NumPy's calls are few
and long.
"""

import math

import numpy as np
from numpy.typing import DTypeLike

from knngui.model.arrays import Ints
from knngui.model.chunks import slices
from knngui.model.curse.growing import Coordinates, GrowingDistances
from knngui.model.knn.voting import vote

HELD = 2**17
"""How many distances of opened groups wait to be ranked."""

_TAG = 2**29 - 1
"""The bits that a single float leaves empty in a double."""


class Contest:
    """k-NN of m queries among n points, for p > 0 and k ≤ n.

    Its reply to a query is the winner of the vote or, if there are no `labels`, the k nearest
    points, nearest and then earliest first.
    """

    def __init__(
        self,
        queries: Coordinates,
        points: Coordinates,
        labels: Ints | None,
        k: int,
        p: float,
        precision: DTypeLike,
    ) -> None:
        """Start from `queries` (d, m) and `points` (d, n)."""
        n, self._labels = points.shape[1], labels
        self._classes = np.unique([] if labels is None else labels)
        # Of two classes, the first to have half of the votes wins, so each is a side of its own.
        duel = len(self._classes) == 2
        sides = [np.flatnonzero(labels == c) for c in self._classes] if duel else [np.arange(n)]
        self._depth = (k + 1) // 2 if duel else k
        # Fewer groups are quicker to sort, and dearer to open. A power of two sorts fastest.
        largest = max(map(len, sides))
        size = math.ceil(largest / 2 ** math.ceil(math.log2(largest * self._depth) / 2))
        dealt = [_deal(side, size, self._depth) for side in sides]
        self._split = dealt[0].shape[1]
        """How many groups the first side has."""
        self.distances = GrowingDistances(queries, points, p, precision, np.hstack(dealt))
        """A group has one point from each of its layers."""
        self._numbers = np.indices(self.distances.totals.shape[1:])[1]
        self._fronts = np.add.outer([0, self._split][: len(sides)], np.arange(self._depth)).ravel()
        """Where each side's nearest groups lie once they are sorted."""

    def climb(self, queries: Coordinates, points: Coordinates) -> Ints:
        """Gain the `GrowingDistances.terms` of some rungs, and reply on each: (rungs, m, ...)."""
        (layers, m, _), opened = self.distances.totals.shape, len(self._fronts)
        replies = []
        for lot in slices(len(queries), HELD // (layers * m * opened)):
            groups = np.empty((len(queries[lot]), m, opened), np.int64)
            totals = np.empty((len(groups), layers, m, opened), self.distances.totals.dtype)
            for rung, terms in enumerate(zip(queries[lot], points[lot], strict=True)):
                self.distances.add(*terms)
                self._open(groups[rung], totals[rung])
            replies.append(self._reply(groups, totals.transpose(0, 2, 3, 1)))
        return np.concatenate(replies)

    def _open(self, groups: Ints, totals: Coordinates) -> None:
        """Fill in the nearest `groups` of each side (m, opened), and their (layers, m, opened)."""
        table = self.distances.totals
        layers, m, count = table.shape
        keys = _keys(table.min(axis=0), self._numbers)
        keys[:, : self._split].sort()
        keys[:, self._split :].sort()
        np.bitwise_and(keys.take(self._fronts, axis=1), _TAG, out=groups)
        places = groups + np.arange(0, m * count, count)[:, None]
        table.reshape(layers, -1).take(places, axis=1, out=totals, mode="clip")

    def _reply(self, groups: Ints, totals: Coordinates) -> Ints:
        """From `groups` (rungs, m, opened) and their `totals` (rungs, m, opened, layers)."""
        depth = self._depth
        if self._labels is None:
            return self._nearest(groups, totals, depth)
        if len(self._classes) != 2:
            found = self._nearest(groups, totals, depth).reshape(-1, depth)
            return vote(self._labels.take(found)).reshape(groups.shape[:2])
        sides = totals.astype(np.float32, order="C").reshape(*groups.shape[:2], 2, -1)
        sides.view(np.int32).sort()
        first, second = sides[:, :, 0, depth - 1], sides[:, :, 1, depth - 1]
        answers: Ints = self._classes.take(second < first)
        if (level := first == second).any():
            answers[level] = vote(
                self._labels[self._nearest(groups[level], totals[level], 2 * depth - 1)]
            )
        return answers

    def _nearest(self, groups: Ints, totals: Coordinates, k: int) -> Ints:
        keys = _keys(totals, self.distances.seats.T.take(groups, axis=0) & _TAG)
        keys = keys.reshape(*groups.shape[:-1], -1)
        keys.sort()
        return keys[..., :k] & _TAG


def _deal(points: Ints, size: int, least: int) -> Ints:
    """Runs of `size` points as columns, at `least` so many, with −1 in the empty seats."""
    count = max(math.ceil(len(points) / size), least)
    count += -count % 8  # Rows then start on a vector.
    return np.append(points, np.full(count * size - len(points), -1)).reshape(count, size).T


def _keys(totals: Coordinates, tags: Ints) -> Ints:
    """Whole numbers in the order of the totals, and then of the tags in their last bits."""
    keys: Ints = totals.astype(np.float32, copy=False).astype(np.float64, order="C").view(np.int64)
    keys |= tags
    return keys
