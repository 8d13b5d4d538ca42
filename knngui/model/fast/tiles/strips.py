"""An index of points on a line or in the plane, which finds a small box's candidates at once."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.tiles.batches import Tiles, count, runs
from knngui.model.fast.tiles.scores import Scoring
from knngui.model.fast.tiles.selection import kth_smallest


@dataclass(frozen=True)
class Runs:
    """The candidates of t boxes, counted but not yet listed: runs of `points`, each for a `box`."""

    sizes: Ints  # (t,)
    box: Ints
    starts: Ints
    lengths: Ints
    points: Ints

    def tiles(self, state: Ints, chosen: Bools) -> Tiles:
        """The `chosen` (t,) boxes as tiles, with their rows of `state` (t, any)."""
        members = self.points.take(runs(self.starts, self.lengths * chosen[self.box]))
        return Tiles(state[chosen], self.sizes[chosen], members)


class Strips:
    """The points cut into strips of equal numbers, each sorted along its length.

    A strip is about as wide as a square that holds `cell` points, which affects the speed only.
    """

    def __init__(self, axes: Floats, k: int, scoring: Scoring, cell: int) -> None:
        self._axes, self._k, self._scoring = axes, k, scoring
        n = self._n = axes.shape[1]
        beside = _strip_sizes(axes, cell, k)
        self._along = int(beside.argmin())
        self._across = len(axes) - 1 - self._along
        self._count = max(1, n // max(int(beside.max()), 2 * k + cell)) if len(axes) == 2 else 1
        # How many strips, and points in each, to look at for a first idea of the k-th distance.
        rows = min(self._count, 2 * math.ceil(math.sqrt(k / cell) / 2) + 1)
        self._sample = rows, min(n // self._count, math.ceil(1.5 * k / rows) + cell + 2)

        self._firsts = np.arange(self._count + 1) * n // self._count
        by_across, by_along = np.argsort(axes[self._across]), np.argsort(axes[self._along])
        self._lows = axes[self._across].take(by_across[self._firsts[:-1]])
        self._highs = axes[self._across].take(by_across[self._firsts[1:] - 1])
        self._edges = self._lows[1:]
        strips = np.empty(n, dtype=np.intp)
        strips[by_across] = np.repeat(np.arange(self._count), np.diff(self._firsts))
        self._positions = axes[self._along].take(by_along)
        self._keys = np.sort(strips.take(by_along) * n + np.arange(n))
        self._points = by_along.take(self._keys % n)

    def groups(self, queries: Floats, each: int) -> Ints:
        """The m queries (d, m) in rows of `each` that lie close together in one strip.

        Short rows are filled up with repeats. A repeat of query i is written i − m.
        """
        m = queries.shape[1]
        by_along = np.argsort(queries[self._along])
        strips = np.searchsorted(self._edges, queries[self._across].take(by_along))
        order = by_along.take(np.sort(strips * m + np.arange(m)) % m)
        sizes = np.bincount(strips)
        ends, padded = np.cumsum(sizes), sizes + -sizes % each
        places = runs(ends - sizes, padded)
        last = np.repeat(ends - 1, padded)
        groups: Ints = order.take(np.minimum(places, last)) - m * (places > last)
        return groups.reshape(-1, each)

    def around(self, lows: Floats, highs: Floats) -> Runs:
        """Candidates for the k nearest points of the queries in t boxes.

        Each box is given as s parts, with corners (d, s, t). The smaller these, the tighter.
        """
        along, across, p = self._along, self._across, self._scoring.p
        parts = lows, highs
        lows, highs = lows.min(axis=1), highs.max(axis=1)
        reach = self._reach((lows + highs) / 2, *parts)
        first = np.searchsorted(self._edges, lows[across] - reach)
        crossed = np.searchsorted(self._edges, highs[across] + reach, side="right") - first + 1
        strips, box = runs(first, crossed), np.repeat(np.arange(len(reach)), crossed)
        reach = reach[box]
        if p < np.inf:  # the farther off a strip lies, the less of it is within reach
            gaps = np.maximum(
                self._lows[strips] - highs[across][box], lows[across][box] - self._highs[strips]
            )
            reach *= (1 - (np.clip(gaps, 0, reach) / reach) ** p) ** (1 / p)
        starts = self._seek(strips, lows[along][box] - reach, "left")
        ends = self._seek(strips, highs[along][box] + reach, "right")
        sizes = np.add.reduceat(ends - starts, np.cumsum(crossed) - crossed)
        return Runs(sizes, box, starts, ends - starts, self._points)

    def _seek(self, strips: Ints, positions: Floats, side: Literal["left", "right"]) -> Ints:
        """Where these positions along these strips fall among the sorted points."""
        ranks = np.searchsorted(self._positions, positions, side)
        return np.asarray(np.searchsorted(self._keys, strips * self._n + ranks))

    def _reach(self, centres: Floats, lows: Floats, highs: Floats) -> Floats:
        """A distance (t,) within which each query in a box has k points, and so all neighbours."""
        rows, length = self._sample
        own = np.searchsorted(self._edges, centres[self._across])
        strips = np.clip(own - rows // 2, 0, self._count - rows) + np.arange(rows)[:, None]
        starts = self._seek(strips, centres[self._along], "left") - length // 2
        starts = np.clip(starts, self._firsts[strips], self._firsts[strips + 1] - length)
        index = self._points.take(starts + np.arange(length)[:, None, None]).reshape(-1, len(own))
        scoring = self._scoring
        scores = scoring.score(
            low[:, None] - x if lows is highs else np.maximum(x - low[:, None], high[:, None] - x)
            for x, low, high in zip(self._axes.take(index, axis=1), lows, highs, strict=True)
        ).transpose(0, 2, 1)
        kth = kth_smallest(scores, np.full(len(own), self._k)).max(axis=0).ravel()
        return scoring.length(scoring.above(kth)) + scoring.tiny


def _strip_sizes(axes: Floats, cell: int, k: int) -> Ints:
    """For each axis (d,), the points in a typical strip across it, as wide as `cell`'s square."""
    n = axes.shape[1]
    rank = min(n - 1, 2 * (cell + k))
    gaps = np.abs(axes[:, None] - axes[:, :: 1 + n // 7, None])
    half_sides = np.partition(gaps.max(axis=0), rank)[:, rank, None] * math.sqrt(cell / (rank + 1))
    beside = np.sort(count(gaps <= half_sides))
    return beside[:, beside.shape[1] // 2]
