"""Who is nearest, and who wins the vote, among points that keep gaining coordinates.

Neither needs all distances in order. Each class is dealt into groups, and a group holds a point as
near as its least distance, so the j-th least of those is a reach that takes in j points or more.
Only the few points within reach are counted or sorted.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.growing import Coordinates, GrowingDistances
from knngui.model.voting import vote


class Contest:
    """k-NN of m queries among n labelled points, for p > 0 and k ≤ n."""

    def __init__(
        self,
        points: Coordinates,
        labels: Ints,
        queries: Coordinates,
        k: int,
        p: float,
        precision: type[np.floating[Any]],
    ) -> None:
        """Start from `points` (d, n) and `queries` (d, m)."""
        self._labels, self._k = labels, k
        self._classes, counts = np.unique(labels, return_counts=True)
        # More groups make the reach tighter, and a power of two of them sorts fastest.
        # No group has over 128 members, so a byte can count them.
        groups = 2 ** max(2 * k + 10, len(labels) // 128).bit_length()
        groups = min(groups, int(counts.max()))
        ends = np.cumsum([0, *-(-counts // groups)]).tolist()
        self._seats = np.full(ends[-1] * groups, -1)
        """The point in each row of the distances, class by class; −1 where there is none."""
        for label, count, start in zip(self._classes, counts, ends, strict=False):
            self._seats[start * groups :][:count] = np.flatnonzero(labels == label)
        self._distances = GrowingDistances(points[:, self._seats], queries, p, precision)
        self._distances.totals[self._seats < 0] = np.inf
        layers = self._distances.totals.reshape(ends[-1], groups, -1)
        self._grouped = [layers[start:end] for start, end in pairwise(ends)]
        """Each class's totals, shape (members of a group, groups, m)."""

    def leave_out_selves(self) -> None:
        """Query i is point i, and is not its own neighbour. It needs k < n."""
        totals = self._distances.totals
        rows = np.flatnonzero((self._seats >= 0) & (self._seats < totals.shape[1]))
        totals[rows, self._seats[rows]] = np.inf

    def add(self, points: Coordinates, queries: Coordinates) -> None:
        """Gain coordinates of the points, shape (width, n), and of the queries, (width, m)."""
        self._distances.add(points.T.take(self._seats, axis=0).T, queries)

    def nearest(self) -> Ints:
        """Each query's k nearest points, nearest and then earliest first: (m, k)."""
        reach = _reach(np.vstack([totals.min(axis=0) for totals in self._grouped]), self._k)
        return self._rank(np.arange(len(reach)), reach)

    def answers(self) -> Ints:
        """The winner of each query's vote, shape (m,).

        A class wins if it has half of the k votes before all the others together have. That
        settles most queries by a count, and only the rest have their neighbours put in order.
        """
        half = (self._k + 1) // 2
        least = [totals.min(axis=0) for totals in self._grouped]
        reaches = np.array([_reach(groups, half) for groups in least])
        leader, reach = reaches.argmin(axis=0), reaches.min(axis=0)
        rivals = sum(
            _count(totals, least[i], np.where(leader == i, -np.inf, reach))
            for i, totals in enumerate(self._grouped)
        )
        answers: Ints = self._classes[leader]
        if len(close := np.flatnonzero(rivals >= half)):
            answers[close] = vote(self._labels[self._rank(close, reach[close])])
        return answers

    def _rank(self, queries: Ints, reach: Coordinates) -> Ints:
        """`nearest` for some queries, each with k points or more within its reach."""
        totals = self._distances.totals.take(queries, axis=1)
        places, rows, columns = _within(totals, reach)
        # One sort of packed keys orders all queries: the bits of a float ≥ 0 sort as it does.
        bits = np.maximum(totals.take(places), 0, dtype=np.float32).view(np.int32)
        shift = len(self._labels).bit_length()
        keys = (columns << 31 | bits) << shift | self._seats[rows]
        keys.sort()
        first = keys.searchsorted(np.arange(len(queries)) << 31 + shift)
        found: Ints = keys[first[:, None] + np.arange(self._k)] & (1 << shift) - 1
        return found


def _reach(least: Coordinates, count: int) -> Coordinates:
    """How far each query must look to be sure of `count` points: (groups, m) -> (m,)."""
    farthest = np.finfo(least.dtype).max  # Short of the empty seats.
    if len(least) < count:
        return np.full_like(least[0], farthest)
    ranked = least.T.copy()
    ranked.sort()
    reach: Coordinates = np.minimum(ranked[:, count - 1], farthest)
    return reach


def _count(grouped: Coordinates, least: Coordinates, reach: Coordinates) -> Ints:
    """How many totals are within each query's reach. It opens only the groups that are."""
    places, _, queries = _within(least, reach)
    opened = grouped.reshape(len(grouped), -1).take(places, axis=1)
    found = (opened <= reach[queries]).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return np.bincount(queries, found, len(reach)).astype(int)


def _within(totals: Coordinates, reach: Coordinates) -> tuple[Ints, Ints, Ints]:
    """The flat places, rows and columns of the totals that are within their column's reach."""
    places = (totals <= reach).ravel().nonzero()[0]
    rows = places // len(reach)
    return places, rows, places - rows * len(reach)
