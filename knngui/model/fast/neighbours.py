"""The one search: a fast path draws up shortlists, and the plain rule ranks their close calls."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.cells import from_cells
from knngui.model.fast.copies import Copies
from knngui.model.fast.one_hot import OneHot
from knngui.model.fast.rough import HUGE, RoughPoints, table_for
from knngui.model.fast.scan import by_scanning
from knngui.model.fast.shortlists import Shortlist, from_tiles
from knngui.model.fast.sums import Sums
from knngui.model.fast.tiles.scores import extent_of
from knngui.model.interrupt import report
from knngui.model.knn.neighbours import Neighbours
from knngui.model.knn.rule import Rule
from knngui.model.knn.words import NO_WORDS, WordColumns

# Some queries' numbers (b,), and their neighbours.
Block = tuple[Ints, Neighbours]


class Search:
    """Points (n, d) prepared for searching. Its neighbours are indices into `points`, which holds
    only those `rows` that `Copies.of(points, tags)` keeps."""

    def __init__(
        self, points: Floats, tags: Ints | Floats | None = None, words: WordColumns = NO_WORDS
    ) -> None:
        words.check("points", points)
        self.words = words
        self.rows, self.copies, self.stand_in = Copies.of(points, tags)
        self.points = points if len(self.rows) == len(points) else points[self.rows]
        self._extent = extent_of(self.points)
        if words.places:  # Even if every code is 0, a query's word may be a gap of 1 away.
            self._extent = max(self._extent, words.gap)

    @cached_property
    def _table(self) -> RoughPoints | None:
        return table_for(self.points, self._extent)

    @cached_property
    def _one_hot(self) -> OneHot:
        return OneHot(self.points, self.words)

    def around(self, queries: Floats, rule: Rule, sums: Sums | None = None) -> Iterator[Block]:
        """All that have a share of each query's k places, a block of queries at a time.

        `sums` spare the search, if the queries have been scored against all n points already.
        """
        if not len(queries):
            return
        self.words.check("queries", queries)
        points, words, k, done = self.points, self.words, min(rule.k, len(self.points)), 0
        extent = self._extent if queries is points else max(self._extent, extent_of(queries))
        if extent >= HUGE:
            points, queries, words = points / 2**30, queries / 2**30, words.divided_by(2**30)
            searched = _shortlists(points, None, queries, k, rule.p, extent / 2**30, words)
        elif rule.p == 2 and words.places and self._one_hot.pays:
            searched = _one_hot_shortlists(self._one_hot, queries, k)
        else:
            searched = _shortlists(points, self._table, queries, k, rule.p, extent, words)
        for rows, index, close, exact in sums.shortlists(self.rows, k) if sums else searched:
            if not len(rows):  # A search may hand every query of a block on to the next.
                continue
            at = queries.take(rows, axis=0)
            yield rows, Neighbours.among(points, at, rule, index, self.copies, close, exact, words)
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
            sources, nth = _repeats(sizes[found])
            numbers = order[starts[found][sources] + nth]
            for part in slices(len(sources), 2**17 // sum(near.index.shape[1:], queries.shape[1])):
                yield numbers[part], near[sources[part]]

    def nearest(self, queries: Floats, k: int, p: float) -> Ints:
        """The rows of each query's k nearest among all n points: (m, d) -> (m, min(k, n))."""
        k = min(k, len(self.stand_in))
        found = np.empty((len(queries), k), dtype=np.intp)
        for numbers, near in self.around(queries, Rule(k, p)):
            if len(self.rows) == len(self.stand_in):
                found[numbers] = near.index[:, :k]
                continue
            counts = np.minimum(near.copies, k)
            rows, _ = self.rows_of(near, counts)
            ends = np.cumsum(counts.sum(axis=1))
            found[numbers] = rows[np.append(0, ends[:-1])[:, None] + np.arange(k)]
        return found

    def rows_of(self, near: Neighbours, counts: Ints) -> tuple[Ints, Ints]:
        """The first `counts` (m, w) rows that each neighbour stands for, and its flat slot.

        They come query by query, nearest first, and the earlier of two tied first.
        """
        slots, nth = _repeats(counts.ravel())
        members, firsts = self._members
        rows = members[firsts[near.index.take(slots)] + nth]
        order = np.lexsort([rows, near.ranks.take(slots), slots // counts.shape[1]])
        return rows[order], slots[order]

    @cached_property
    def _members(self) -> tuple[Ints, Ints]:
        """All rows in the order of their stand-ins (n,), and where those of each one start."""
        return np.argsort(self.stand_in, kind="stable"), np.cumsum(self.copies) - self.copies


def nearest(
    points: Floats, queries: Floats, k: int, p: float, words: WordColumns = NO_WORDS
) -> Ints:
    """Indices of each query's k nearest points, nearest first: (n, d), (m, d) -> (m, min(k, n))."""
    return Search(points, words=words).nearest(queries, k, p)


def _shortlists(
    points: Floats,
    table: RoughPoints | None,
    queries: Floats,
    k: int,
    p: float,
    extent: float,
    words: WordColumns,
) -> Iterator[Shortlist]:
    if words.places:  # Tiles and cells are boxes, and words lie in no order that a box could use.
        yield from by_scanning(points, table, queries, np.arange(len(queries)), k, p, extent, words)
    elif points.shape[1] <= 2:
        yield from from_tiles(points, queries, k, p, extent)
    else:
        rest = yield from from_cells(points, queries, k, p, extent)
        yield from by_scanning(points, table, queries, rest, k, p, extent)


def _one_hot_shortlists(one_hot: OneHot, queries: Floats, k: int) -> Iterator[Shortlist]:
    asked = one_hot.axes.encoded(queries)
    extent = max(one_hot.extent, extent_of(asked))
    yield from _shortlists(one_hot.points, one_hot.table, asked, k, 2, extent, NO_WORDS)


def _repeats(counts: Ints) -> tuple[Ints, Ints]:
    """Each i repeated `counts[i]` times, and which of its repeats each is, from 0."""
    sources = np.repeat(np.arange(len(counts)), counts)
    return sources, np.arange(len(sources)) - (np.cumsum(counts) - counts)[sources]
