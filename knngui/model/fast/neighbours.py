"""The one search: a fast path draws up shortlists, and the plain rule ranks their close calls."""

from collections.abc import Iterator

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.copies import Copies
from knngui.model.fast.shortlists import from_tiles
from knngui.model.interrupt import report
from knngui.model.knn.neighbours import Neighbours
from knngui.model.knn.rule import Rule

# Some queries' numbers (b,), and their neighbours.
Block = tuple[Ints, Neighbours]


class Search:
    """Points (n, d) prepared for searching. Its neighbours are indices into `points`, which holds
    only those `rows` that `Copies.of(points, tags, keep)` keeps."""

    def __init__(self, points: Floats, tags: Ints | Floats | None = None, keep: int = 2) -> None:
        self.rows, self.copies, self.stand_in = Copies.of(points, tags, keep)
        self.points = points if len(self.rows) == len(points) else points[self.rows]
        self._extent = _extent(self.points)

    def around(self, queries: Floats, rule: Rule) -> Iterator[Block]:
        """All that have a share of each query's k places, a block of queries at a time."""
        if not len(queries):
            return
        points, extent = self.points, max(self._extent, _extent(queries))
        if extent > 1e300:  # differences would overflow
            points, queries, extent = points / 2**30, queries / 2**30, extent / 2**30
        k, done = min(rule.k, len(points)), 0
        for rows, index, close in from_tiles(points, queries, k, rule.p, extent):
            at = queries.take(rows, axis=0)
            yield rows, Neighbours.among(points, at, rule, index, self.copies, close)
            done += len(rows)
            report(done / len(queries))

    def around_rows(self, rows: Ints, rule: Rule) -> Iterator[Block]:
        """The same for some of the n points themselves, each with room to be left out."""
        own = self.stand_in[rows]
        sizes = np.bincount(own)
        asked, order = np.flatnonzero(sizes), np.argsort(own, kind="stable")
        sizes = sizes[asked]
        starts = np.cumsum(sizes) - sizes
        queries = self.points if len(asked) == len(self.points) else self.points[asked]
        for found, near in self.around(queries, Rule(rule.k + 1, rule.p, rule.weights)):
            near = near.under(rule)
            if len(asked) == len(rows):
                yield order[found], near
                continue
            # Copies are searched for once, and each is handed the result.
            sources = np.repeat(np.arange(len(found)), sizes[found])
            copy = np.arange(len(sources)) - np.searchsorted(sources, sources)
            numbers = order[starts[found][sources] + copy]
            for part in slices(len(sources), 2**17 // sum(near.index.shape[1:], queries.shape[1])):
                yield numbers[part], near[sources[part]]

    def nearest(self, queries: Floats, k: int, p: float) -> Ints:
        """The rows of each query's k nearest among all n points: (m, d) -> (m, min(k, n))."""
        k = min(k, len(self.stand_in))
        search = self if self.copies.max() == 1 else Search(self.points[self.stand_in], keep=k)
        found = np.empty((len(queries), k), dtype=np.intp)
        for rows, near in search.around(queries, Rule(k, p)):
            found[rows] = search.rows.take(near.index[:, :k])
        return found


def nearest(points: Floats, queries: Floats, k: int, p: float) -> Ints:
    """Indices of each query's k nearest points, nearest first: (n, d), (m, d) -> (m, min(k, n))."""
    return Search(points).nearest(queries, k, p)


def _extent(points: Floats) -> float:
    return float(max(points.max(), -points.min()))


def nearest_others(points: Floats, k: int, p: float) -> Ints:
    """Each point's k nearest among the others, nearest first: (n, d) -> (n, min(k, n - 1))."""
    return without_self(nearest(points, points, k + 1, p), np.arange(len(points)))


def without_self(found: Ints, own: Ints) -> Ints:
    """Drop index `own[i]` from row i of `found`, or else the row's last: (m, k) -> (m, k - 1)."""
    passed = np.logical_or.accumulate(found[:, :-1] == own[:, None], axis=1)
    return np.where(passed, found[:, 1:], found[:, :-1])
