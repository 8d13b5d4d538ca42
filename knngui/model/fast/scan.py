"""Shortlists in many dimensions, where a box is near to almost every point.

Every point gets a rough score in single floats, and all within rounding of the k-th are kept.
Queries for which that keeps too many are scanned again in double floats.
"""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.rough import SMALL, Differences, Products, RoughPoints
from knngui.model.fast.shortlists import Shortlist
from knngui.model.knn.words import NO_WORDS, WordColumns
from knngui.model.threads import side_by_side

# For each candidate, its query, its point and its score.
Pairs = tuple[Ints, Ints, Floats]


def by_scanning(
    points: Floats,
    table: RoughPoints | None,
    queries: Floats,
    rows: Ints,
    k: int,
    p: float,
    extent: float,
    words: WordColumns = NO_WORDS,
) -> Iterator[Shortlist]:
    """Shortlists for these `rows` of the queries (m, d). No coordinate is larger than `extent`."""
    n, by_products = len(points), p == 2 and not words.places
    # A table lacks the digits for p < 1, and the range for queries that are very far off.
    if len(rows) and table and p >= 1 and extent < 100 * table.unit:
        exact = table.is_exact_for(queries, p)
        # Past this many, ranking the candidates costs more than scanning again.
        most = n if exact else 2 * k + 32 + n // (500 if by_products else 50)
        rough = Products(table) if by_products else Differences.on(table, p, words)
        if exact and p != 2 and extent <= SMALL and len(rows) > 64:  # enough to repay converting
            rough = Differences.in_16_bits(points, p, words)
        rows = yield from _Scan(rough, n, k, most, exact).run(queries, rows)
    if len(rows):
        if by_products:
            rough = Products(RoughPoints(points, np.float64, extent))
        else:
            rough = Differences.between(points, p, extent, words)
        yield from _Scan(rough, n, k, most=n, exact=False).run(queries, rows)


@dataclass(frozen=True)
class _Scan:
    """Finds the k nearest of n points, but gives up where over `most` are candidates."""

    rough: Products | Differences
    n: int
    k: int
    most: int
    exact: bool

    def run(self, queries: Floats, rows: Ints) -> Generator[Shortlist, None, Ints]:
        """Shortlist these rows of the queries, and return those that were given up."""
        d, left = queries.shape[1], []
        # As many as fit in memory, but few enough to report progress every second or so.
        brief = max(2**33 // (self.n * max(d, 128)), 2 * self.rough.at_once)
        for part in slices(len(rows), min(2**22 // self.most, 2**20 // d, brief)):
            some = rows[part]
            in_cache = slices(len(some), 2**16 // d)
            prepared = np.vstack([self.rough.prepared(queries[some[each]]) for each in in_cache])
            owners, index, scores = self._all_candidates(prepared)
            counts = np.bincount(owners, minlength=len(some))
            left.append(some[counts == 0])
            starts = np.cumsum(counts) - counts
            for batch in _batches(counts, 2**17 if self.exact else 2**22 // max(d, 32)):
                padding = np.arange(counts[batch[0]]) >= counts[batch, None]
                slots = starts[batch, None] + np.arange(padding.shape[1]) * ~padding
                padded = np.where(padding, np.inf, scores[slots])
                yield self._shortlist(some[batch], prepared[batch], index[slots], padded)
        return np.concatenate(left)

    def _all_candidates(self, queries: Floats) -> Pairs:
        shared = len(queries) > 1 and self.rough.gains_from_a_thread(len(queries))
        halves = np.array_split(np.arange(len(queries)), 1 + shared)
        found = side_by_side(*(partial(self._candidates, queries, half) for half in halves))
        owners, index, scores = zip(*(pairs for half in found for pairs in half), strict=True)
        return np.concatenate(owners), np.concatenate(index), np.concatenate(scores)

    def _candidates(self, queries: Floats, rows: Ints) -> list[Pairs]:
        """The points that may be among the k nearest, for each of these rows in turn.

        The points are dealt into groups. The k-th least of the groups' least scores is seldom much
        above the k-th least of all, and only the groups that reach it are looked at again.
        """
        groups = min(self.n, max(6 * math.isqrt(self.n), 8 * self.k))
        width = self.n + -self.n % groups
        at_once, found = self.rough.at_once, []
        buffer = np.empty((min(len(rows), at_once), width), queries.dtype)
        buffer[:, self.n :] = np.inf
        for part in slices(len(rows), at_once):
            some = queries[rows[part]]
            scores = buffer[: len(some)]
            self.rough.score(some, scores[:, : self.n])
            # Whole numbers compare faster. They misorder only scores below 0, which are all kept.
            bits = scores.view(f"i{scores.itemsize}").reshape(len(some), -1, groups).min(axis=1)
            kth = np.partition(bits, self.k - 1)[:, self.k - 1, None].view(scores.dtype)
            limits = np.nextafter(self.rough.ceiling(some, kth).astype(kth.dtype), np.inf)
            row, group = np.divmod(np.flatnonzero(bits.view(scores.dtype) <= limits), groups)
            row, group = self._unless_too_many(row, group)
            slots = (row * width + group)[:, None] + np.arange(0, width, groups)
            row, index = np.divmod(np.sort(slots[scores.take(slots) <= limits[row]]), width)
            row, index = self._unless_too_many(row, index)
            found.append((rows[part][row], index, scores[row, index]))
            if not len(row):  # all were given up, and the rest would hardly fare better
                break
        return found

    def _unless_too_many(self, rows: Ints, columns: Ints) -> tuple[Ints, Ints]:
        kept = (np.bincount(rows) <= self.most)[rows]
        return rows[kept], columns[kept]

    def _shortlist(self, rows: Ints, queries: Floats, index: Ints, scores: Floats) -> Shortlist:
        """Sort ascending candidates (m, w) by their scores, and cut them off past the k-th."""
        index = np.take_along_axis(index, scores.argsort(axis=1, kind="stable"), axis=1)
        scores.sort(axis=1)
        ceilings = scores if self.exact else self.rough.ceiling(queries, scores)
        kept = scores <= ceilings[:, self.k - 1, None]
        close = (scores[:, 1:] <= ceilings[:, :-1]) & kept[:, 1:]
        width = np.count_nonzero(kept.any(axis=0))
        index = np.where(kept, index, -1)[:, :width]
        return Shortlist(rows, index, close[:, : width - 1], self.exact)


def _batches(counts: Ints, most: int) -> Iterator[Ints]:
    """The rows whose count is not 0, in batches of `most` once padded to the first's count."""
    order = np.argsort(-counts)[: np.count_nonzero(counts)]
    while len(order):
        widest = counts[order[0]]
        size = min(max(1, most // widest), np.count_nonzero(counts[order] >= widest // 2 - 16))
        yield order[:size]
        order = order[size:]
