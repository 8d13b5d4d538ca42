"""Shortlists in many dimensions, by a scan that scores every point for every query.

A query is a point to be answered. Its shortlist holds its candidates: all points that may be as
near as its k-th nearest. In many dimensions a box is near to almost every point, so boxes rule
nothing out. Instead, every point gets a score, a cheap number in the order of the distances, in
single floats (about 7 digits). All within rounding of the k-th are kept. Queries for which that
keeps too many are scanned again in double floats (about 16 digits).

Shapes: n points and m queries on d axes, with lists that are padded to the width w. A table is the
points prepared for rough scores (see `rough`). The limits here affect only speed and memory.
"""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.rough import SMALL, Differences, Products, RoughPoints
from knngui.model.fast.shortlists import Shortlist
from knngui.model.knn.words import NO_WORDS, WordColumns
from knngui.model.threads import side_by_side

FAR_OFF = 100
"""A table lacks the range for queries that are this many of its units away."""
MANY_QUERIES = 64
"""Over this many queries repay converting the points to 16 bits."""
MOST_HELD = 2**22
"""The most candidates that are held at once, and the most gaps for one batch of shortlists."""
MOST_EXACT = 2**17
"""The most candidates in one batch of shortlists whose scores are exact, and so need no gaps."""
MOST_COORDINATES = 2**20
"""The most coordinates of queries that are held at once."""
IN_CACHE = 2**16
"""This many coordinates fit in the processor's cache."""
TERMS_IN_A_SECOND = 2**33
"""Roughly how many terms (queries × points × axes) are scored in a second."""


class _Pairs(NamedTuple):
    """A flat list of candidates, sorted by their query and then by their point."""

    queries: Ints
    points: Ints
    scores: Floats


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
    """Yield shortlists for these `rows` of the queries (m, d). No coordinate exceeds `extent`.

    There are two scans. The first uses the `table`, if that suits the queries, and may give some of
    them up. The second does the rest in double floats.
    """
    n = len(points)
    by_products = p == 2 and not words.places  # A matrix product cannot compare columns of words.
    rough: Products | Differences
    # A table's floats are too inexact for p < 1, and too small for queries that are very far off.
    if len(rows) and table and p >= 1 and extent < FAR_OFF * table.unit:
        exact = table.is_exact_for(queries, p)  # All scores are whole numbers, and never rounded.
        fits_16_bits = exact and p != 2 and extent <= SMALL
        if fits_16_bits and len(rows) > MANY_QUERIES:
            rough = Differences.in_16_bits(points, p, words)
        elif by_products:
            rough = Products(table)
        else:
            rough = Differences.on(table, p, words)
        most = n if exact else _most_worth_ranking(n, k, by_products)
        rows = yield from _Scan(rough, n, k, most=most, exact=exact).run(queries, rows)
    if len(rows):
        if by_products:
            rough = Products(RoughPoints(points, np.float64, extent))
        else:
            rough = Differences.between(points, p, extent, words)
        yield from _Scan(rough, n, k, most=n, exact=False).run(queries, rows)


def _most_worth_ranking(n: int, k: int, by_products: bool) -> int:
    """Estimate the number of candidates past which ranking them costs more than a second scan."""
    points_scanned_per_candidate = 500 if by_products else 50
    # A rough estimate: some candidates are always allowed, and more where a scan is long.
    return 2 * k + 32 + n // points_scanned_per_candidate


@dataclass(frozen=True)
class _Scan:
    """One scan for the k nearest of n points. It gives a query up if over `most` are candidates."""

    rough: Products | Differences
    n: int
    k: int
    most: int
    exact: bool  # whether the scores are never rounded

    def run(self, queries: Floats, rows: Ints) -> Generator[Shortlist, None, Ints]:
        """Shortlist these rows of the queries, and return those that were given up."""
        d = queries.shape[1]
        # Take as many queries as fit in memory, but few enough to report progress every second or
        # so. For these estimates, a small d counts as 128 axes for the time, and 32 for the memory.
        in_a_second = max(TERMS_IN_A_SECOND // (self.n * max(d, 128)), 2 * self.rough.at_once)
        at_once = min(MOST_HELD // self.most, MOST_COORDINATES // d, in_a_second)
        batch_size = MOST_EXACT if self.exact else MOST_HELD // max(d, 32)
        given_up = []
        for part in slices(len(rows), at_once):
            numbers = rows[part]
            pieces = slices(len(numbers), IN_CACHE // d)
            prepared = np.vstack([self.rough.prepared(queries[numbers[piece]]) for piece in pieces])
            pairs = self._all_candidates(prepared)
            counts = np.bincount(pairs.queries, minlength=len(numbers))
            given_up.append(numbers[counts == 0])
            starts = np.cumsum(counts) - counts
            for batch in _batches(counts, batch_size):
                # Lay the lists out as a rectangle. Padding repeats a list's first, and scores ∞.
                columns = np.arange(counts[batch[0]])
                padding = columns >= counts[batch, None]
                slots = starts[batch, None] + columns * ~padding
                scores = np.where(padding, np.inf, pairs.scores[slots])
                yield self._shortlist(numbers[batch], prepared[batch], pairs.points[slots], scores)
        return np.concatenate(given_up)

    def _all_candidates(self, queries: Floats) -> _Pairs:
        """Find the candidates of all these prepared queries, on two threads if that pays."""
        is_shared = len(queries) > 1 and self.rough.gains_from_a_thread(len(queries))
        shares = np.array_split(np.arange(len(queries)), 2 if is_shared else 1)
        jobs = [partial(self._candidates, queries, rows) for rows in shares]
        parts = [pairs for result in side_by_side(*jobs) for pairs in result]
        return _Pairs(
            queries=np.concatenate([pairs.queries for pairs in parts]),
            points=np.concatenate([pairs.points for pairs in parts]),
            scores=np.concatenate([pairs.scores for pairs in parts]),
        )

    def _candidates(self, queries: Floats, rows: Ints) -> list[_Pairs]:
        """Find the points that may be among the k nearest, for each of these rows in turn.

        The points are dealt into groups like cards: point i goes to group i % groups. The k-th
        least of the groups' least scores is never below the k-th least of all, and seldom much
        above it. So it is a safe limit, and only the groups that reach it are looked at again.
        """
        groups = min(self.n, max(6 * math.isqrt(self.n), 8 * self.k))  # far more than k
        width = self.n + (-self.n) % groups  # rounded up, so that all groups are equally large
        at_once = self.rough.at_once
        buffer = np.empty((min(len(rows), at_once), width), queries.dtype)
        buffer[:, self.n :] = np.inf
        parts = []
        for part in slices(len(rows), at_once):
            block = queries[rows[part]]
            scores = buffer[: len(block)]
            self.rough.score(block, scores[:, : self.n])

            # Read each float's bits as an integer, because integers compare faster. That keeps the
            # order, except among scores below 0, and those are all kept anyway.
            bits = scores.view(f"i{scores.itemsize}")
            least_bits = bits.reshape(len(block), -1, groups).min(axis=1)
            kth = np.partition(least_bits, self.k - 1)[:, self.k - 1, None].view(scores.dtype)
            # The ceiling allows for rounding. `astype` may lower it, so go up to the next float.
            limits = np.nextafter(self.rough.ceiling(block, kth).astype(kth.dtype), np.inf)

            # First find the groups that reach the limit, and then their points that do.
            reaches = least_bits.view(scores.dtype) <= limits
            row, group = np.divmod(np.flatnonzero(reaches), groups)
            row, group = self._unless_too_many(row, group)
            slots = (row * width + group)[:, None] + np.arange(0, width, groups)
            kept_slots = np.sort(slots[scores.take(slots) <= limits[row]])
            row, index = np.divmod(kept_slots, width)
            row, index = self._unless_too_many(row, index)
            parts.append(_Pairs(queries=rows[part][row], points=index, scores=scores[row, index]))
            if not len(row):  # all were given up, and the rest would hardly do better
                break
        return parts

    def _unless_too_many(self, rows: Ints, columns: Ints) -> tuple[Ints, Ints]:
        """Drop the pairs (row, column) of each row that has more than `most` of them."""
        kept = (np.bincount(rows) <= self.most)[rows]
        return rows[kept], columns[kept]

    def _shortlist(self, rows: Ints, queries: Floats, index: Ints, scores: Floats) -> Shortlist:
        """Sort the candidates `index` (m, w) by their scores, and cut them off past the k-th.

        They come in ascending order, and the sort is stable, so the earlier of two tied is first.
        """
        index = np.take_along_axis(index, scores.argsort(axis=1, kind="stable"), axis=1)
        scores.sort(axis=1)
        ceilings = scores if self.exact else self.rough.ceiling(queries, scores)
        kept = scores <= ceilings[:, self.k - 1, None]
        close = (scores[:, 1:] <= ceilings[:, :-1]) & kept[:, 1:]
        width = np.count_nonzero(kept.any(axis=0))
        found = np.where(kept, index, -1)[:, :width]
        return Shortlist(rows=rows, found=found, close=close[:, : width - 1], exact=self.exact)


def _batches(counts: Ints, most: int) -> Iterator[Ints]:
    """Yield the rows whose count is not 0, in batches of similar counts, the highest first.

    A batch holds about `most` numbers, once each of its rows is padded to the first one's count.
    """
    waiting = np.argsort(-counts)[: np.count_nonzero(counts)]
    while len(waiting):
        widest = counts[waiting[0]]
        narrowest = widest // 2 - 16  # a shorter list would be mostly padding
        size = min(max(1, most // widest), np.count_nonzero(counts[waiting] >= narrowest))
        yield waiting[:size]
        waiting = waiting[size:]
