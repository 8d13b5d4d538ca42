"""The search for the k nearest points, which both the classifier and the regressor use.

For each query (a point to be answered), a fast path that suits the data makes a shortlist: all
points that may be as near as the k-th. Where their order is not clear, the plain rule of
knn/plain.py ranks them. No neighbour is missing from a shortlist, so the result is the rule's own.

Shapes: n points and m queries on d axes. A block has b queries, each with w neighbours. `extent` is
the size of the largest coordinate. `words.places` lists the columns that hold words, such as "red".
"""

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

Block = tuple[Ints, Neighbours]
"""Some queries' numbers (b,), and their neighbours."""

SHRINK = 2**30
"""`HUGE` coordinates are divided by this. It is a power of two, so nothing is rounded."""
COPIED_AT_ONCE = 2**17
"""How many numbers are copied at once, when one result is handed to all copies of a point."""


class Search:
    """A set of points (n, d), prepared for finding the neighbours of any queries.

    Points that share a place and a tag, such as a class, are merged: see `Copies`. `points` holds
    only the `rows` that are kept, and neighbours are indices into it. Each stands for a number of
    `copies`, and `stand_in` (n,) tells which one stands for each original row.
    """

    def __init__(
        self, points: Floats, tags: Ints | Floats | None = None, words: WordColumns = NO_WORDS
    ) -> None:
        words.check("points", points)
        self.words = words
        merged = Copies.of(points, tags)
        self.rows = merged.rows
        self.copies = merged.counts
        self.stand_in = merged.stand_in
        self.points = points if len(self.rows) == len(points) else points[self.rows]
        self._extent = extent_of(self.points)
        if words.places:  # Even if all words are written as 0, a query's word may be 1 away.
            self._extent = max(self._extent, words.gap)

    @cached_property
    def _table(self) -> RoughPoints | None:
        """The points prepared for a scan, which tries every point. None if no scan suits them."""
        return table_for(self.points, self._extent)

    @cached_property
    def _one_hot(self) -> OneHot:
        """The points with an axis for each word."""
        return OneHot(self.points, self.words)

    def around(self, queries: Floats, rule: Rule, sums: Sums | None = None) -> Iterator[Block]:
        """Yield all points that have a share of each query's k votes, for a block at a time.

        `sums` spare the search, if the queries have been scored against all n points already.
        """
        if not len(queries):
            return
        self.words.check("queries", queries)
        points = self.points
        words = self.words
        k = min(rule.k, len(points))
        extent = self._extent if queries is points else max(self._extent, extent_of(queries))
        # The searches are generators, so one that `sums` replace does no work.
        if extent >= HUGE:  # Differences could overflow, so shrink everything first.
            points = points / SHRINK
            queries = queries / SHRINK
            words = words.divided_by(SHRINK)
            shortlists = _shortlists(
                points,
                table=None,
                queries=queries,
                k=k,
                p=rule.p,
                extent=extent / SHRINK,
                words=words,
            )
        elif rule.p == 2 and words.places and self._one_hot.pays:
            # With one axis for each word, a single matrix product gives all the distances. That
            # `pays` only if there are few different words.
            shortlists = _one_hot_shortlists(self._one_hot, queries, k)
        else:
            shortlists = _shortlists(points, self._table, queries, k, rule.p, extent, words)
        if sums is not None:
            shortlists = sums.shortlists(self.rows, k)

        done = 0
        for listed in shortlists:
            if not len(listed.rows):  # A search may hand every query of a block on to the next.
                continue
            near = Neighbours.among(
                points,
                queries.take(listed.rows, axis=0),
                rule,
                index=listed.found,
                copies=self.copies,
                close=listed.close,
                exact=listed.exact,
                words=words,
            )
            yield listed.rows, near
            done += len(listed.rows)
            report(done / len(queries))

    def around_rows(self, rows: Ints, rule: Rule) -> Iterator[Block]:
        """Yield the neighbours of some of the n points themselves, for leave-one-out.

        Each list has room for one more than k, so that the point itself can be left out. A block
        names its queries by their indices in `rows`.
        """
        # Group the rows by the point that stands for them, and search once for each group.
        stand_ins = self.stand_in[rows]
        order = np.argsort(stand_ins, kind="stable")
        sizes = np.bincount(stand_ins)
        asked = np.flatnonzero(sizes)
        sizes = sizes[asked]
        starts = np.cumsum(sizes) - sizes
        queries = self.points if len(asked) == len(self.points) else self.points[asked]
        for groups, near in self.around(queries, rule.but(k=rule.k + 1)):
            near = near.under(rule)  # the same lists, but voting with the original k
            if len(asked) == len(rows):  # each group is a single row
                yield order[groups], near
                continue
            # Hand each group's result to all of its rows.
            sources, nth = _repeats(sizes[groups])
            numbers = order[starts[groups][sources] + nth]
            numbers_per_row = near.index.shape[1] + queries.shape[1]
            for part in slices(len(sources), COPIED_AT_ONCE // numbers_per_row):
                yield numbers[part], near[sources[part]]

    def nearest(self, queries: Floats, k: int, p: float) -> Ints:
        """Return the original rows of each query's k nearest points: (m, d) -> (m, min(k, n))."""
        k = min(k, len(self.stand_in))
        nearest_rows = np.empty((len(queries), k), dtype=np.intp)
        for numbers, near in self.around(queries, Rule(k, p)):
            if len(self.rows) == len(self.stand_in):  # no points were merged
                nearest_rows[numbers] = near.index[:, :k]
                continue
            counts = np.minimum(near.copies, k)
            rows, _ = self.rows_of(near, counts)
            sizes = counts.sum(axis=1)
            starts = np.cumsum(sizes) - sizes  # where each query's rows begin
            nearest_rows[numbers] = rows[starts[:, None] + np.arange(k)]
        return nearest_rows

    def rows_of(self, near: Neighbours, counts: Ints) -> tuple[Ints, Ints]:
        """List the original rows that the neighbours stand for: the first `counts` (m, w) of each.

        They come query by query, nearest first, and the earlier of two tied first. The second
        array gives each row's neighbour, as an index into the flattened (m, w).
        """
        slots, nth = _repeats(counts.ravel())
        members, starts = self._members
        rows = members[starts[near.index.take(slots)] + nth]
        query_of_slot = slots // counts.shape[1]
        # `lexsort` sorts by its last key first.
        order = np.lexsort([rows, near.ranks.take(slots), query_of_slot])
        return rows[order], slots[order]

    @cached_property
    def _members(self) -> tuple[Ints, Ints]:
        """All rows (n,) in the order of their stand-ins, and where each stand-in's rows start."""
        return np.argsort(self.stand_in, kind="stable"), np.cumsum(self.copies) - self.copies


def nearest(
    points: Floats, queries: Floats, k: int, p: float, words: WordColumns = NO_WORDS
) -> Ints:
    """Return the rows (m, min(k, n)) of each query's k nearest points, nearest first."""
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
    """Yield shortlists for all the queries, by the fast path that suits the points."""
    if words.places:  # Tiles and cells are boxes, and words lie in no order that a box could use.
        yield from by_scanning(points, table, queries, np.arange(len(queries)), k, p, extent, words)
    elif points.shape[1] <= 2:
        yield from from_tiles(points, queries, k, p, extent)
    else:
        # The cells yield what they can, and return the queries that are left for a full scan.
        rest = yield from from_cells(points, queries, k, p, extent)
        yield from by_scanning(points, table, queries, rest, k, p, extent)


def _one_hot_shortlists(one_hot: OneHot, queries: Floats, k: int) -> Iterator[Shortlist]:
    """Yield shortlists at p = 2, with the words of points and queries turned into axes."""
    encoded = one_hot.axes.encoded(queries)
    extent = max(one_hot.extent, extent_of(encoded))
    yield from _shortlists(
        one_hot.points, one_hot.table, encoded, k, p=2, extent=extent, words=NO_WORDS
    )


def _repeats(counts: Ints) -> tuple[Ints, Ints]:
    """Repeat each i `counts[i]` times, and number its repeats from 0.

    The counts [2, 0, 3] give [0, 0, 2, 2, 2] and [0, 1, 0, 1, 2].
    """
    sources = np.repeat(np.arange(len(counts)), counts)
    return sources, np.arange(len(sources)) - (np.cumsum(counts) - counts)[sources]
