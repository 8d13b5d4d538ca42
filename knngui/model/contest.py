"""Who is nearest, and who wins the vote, among points that keep gaining coordinates.

Neither needs all distances in order. The points are dealt into groups, and a group holds a point as
near as its least distance, so the j-th least of those is a reach that takes in j points or more.
Only the few groups within reach are opened.
"""

from typing import Any

import numpy as np

from knngui.model.arrays import Bools, Ints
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
        self._classes = np.unique(labels)
        self._duel = len(self._classes) == 2
        """Whether there are two classes, which then have groups of their own."""
        sides = [labels == label for label in self._classes] if self._duel else [labels >= 0]
        # More groups make the reach tighter, and a power of two of them sorts fastest.
        # No group has over 128 members, so a byte can count them.
        most = 2 ** max(2 * k + 20 // len(sides), len(labels) // 128).bit_length()
        size = -(-max(map(np.count_nonzero, sides)) // most)
        dealt = [_deal(np.flatnonzero(side), int(size)) for side in sides]
        self._split = dealt[0].shape[1]
        """How many groups the first class has."""
        self._seats = np.hstack(dealt).ravel()
        """The point in each row of the distances; −1 where there is none."""
        self._distances = GrowingDistances(points[:, self._seats], queries, p, precision)
        self._distances.totals[self._seats < 0] = np.inf
        self._grouped = self._distances.totals.reshape(size, -1, queries.shape[1])
        """Shape (members of a group, groups, m)."""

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
        least = self._grouped.min(axis=0)
        return self._rank(least, np.arange(least.shape[1]), _reach(least, self._k))

    def answers(self) -> Ints:
        """The winner of each query's vote, shape (m,).

        Of two classes, the first to have half of the k votes wins. That settles most queries by
        a count, and only the rest have their neighbours put in order.
        """
        if not self._duel:
            return vote(self._labels[self.nearest()])
        half, split, least = (self._k + 1) // 2, self._split, self._grouped.min(axis=0)
        first, second = _reach(least[:split], half), _reach(least[split:], half)
        leader, reach = second < first, np.minimum(first, second)
        rival = least <= reach
        rival[:split] &= leader
        rival[split:] &= ~leader
        groups, queries = _cells(rival)
        within = self._open(groups, queries) <= reach[queries]
        rivals = np.bincount(queries, within.view(np.uint8).sum(axis=0, dtype=np.uint8))
        answers: Ints = self._classes.take(leader)
        if len(close := (rivals >= half).nonzero()[0]):
            found = self._rank(least.take(close, axis=1), close, reach[close])
            answers[close] = vote(self._labels[found])
        return answers

    def _open(self, groups: Ints, queries: Ints) -> Coordinates:
        """The totals of each group's members for the query beside it, shape (members, pairs)."""
        size, _, m = self._grouped.shape
        return self._grouped.reshape(size, -1).take(groups * m + queries, axis=1)

    def _rank(self, least: Coordinates, queries: Ints, reach: Coordinates) -> Ints:
        """`nearest` for some queries, each with k points or more within its reach."""
        groups, columns = _cells(least <= reach)
        totals = self._open(groups, queries[columns])
        members, pairs = _cells(totals <= reach[columns])
        points = self._seats[members * len(least) + groups[pairs]]
        # One sort of packed keys orders all queries: the bits of a float ≥ 0 sort as it does.
        bits = np.maximum(totals.take(members * len(groups) + pairs), 0, dtype=np.float32)
        shift = len(self._labels).bit_length()
        keys = (columns[pairs] << 31 | bits.view(np.int32)) << shift | points
        keys.sort()
        first = keys.searchsorted(np.arange(len(queries)) << 31 + shift)
        found: Ints = keys[first[:, None] + np.arange(self._k)] & (1 << shift) - 1
        return found


def _deal(points: Ints, size: int) -> Ints:
    """Groups as columns, shape (size, groups), with −1 in the seats that stay empty."""
    return np.append(points, np.full(-len(points) % size, -1)).reshape(size, -1)


def _reach(least: Coordinates, count: int) -> Coordinates:
    """How far each query must look to be sure of `count` points: (groups, m) -> (m,)."""
    farthest = np.finfo(least.dtype).max  # Short of the empty seats.
    reach = np.full(least.shape[1], farthest, least.dtype)
    if len(least) >= count:
        ranked = least.T.copy()
        ranked.sort()
        np.minimum(ranked[:, count - 1], farthest, out=reach)
    return reach


def _cells(chosen: Bools) -> tuple[Ints, Ints]:
    """The rows and columns of a table's true cells, several times faster than `nonzero`."""
    places = chosen.ravel().nonzero()[0]
    rows = places // chosen.shape[1]
    return rows, places - rows * chosen.shape[1]
