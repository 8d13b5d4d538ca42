"""Narrows down each query's candidates, the points that may be among its k nearest, for d ≤ 2.

Nearby queries (points to be answered) form a tile and share its candidates. `Strips`, which hold
the points sorted into parallel bands, supply those where they can. Otherwise the queries are split
into ever smaller tiles. A tile drops a point only if k others are clearly nearer to all of its
queries, so no neighbour is lost.

Shapes: n points and m queries on d axes, and t tiles with q queries and c candidates each. The
limits in this file affect only the speed and the memory.
"""

import math
from collections.abc import Generator, Iterator

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.tiles.batches import MOST_HELD, Batch, Tiles, merged
from knngui.model.fast.tiles.bounds import order_bounds
from knngui.model.fast.tiles.scores import Scoring, weighed_spans
from knngui.model.fast.tiles.selection import kth_smallest
from knngui.model.fast.tiles.strips import Strips

PAIRS = 2**16
"""The number of (query, point) pairs scored at once: small enough to stay in the cache."""
FEW_QUERIES = 16
"""No strips are built for this many queries or fewer."""
LARGEST_GROUP = 64
"""The most queries that ask the strips together."""
SMALLEST_TILE = 8
"""A tile with this many queries or fewer is never split."""
LARGE_K = 20
"""Above this k, the strips see a group of queries as one box, and not query by query."""
TINY_SPAN = 1e-290
"""Added to the queries' spans, so that none is 0 and we can divide by them."""

Block = tuple[Ints, Ints]
"""The queries of t tiles (t, q), negative where repeated to fill a tile up, and the tiles'
candidates (t, c), padded with −1."""


def candidate_blocks(points: Floats, queries: Floats, k: int, scoring: Scoring) -> Iterator[Block]:
    """Yield each query once, with candidates that include all points as near as its k-th."""
    return _TileSearch(points.T.copy(), queries.T.copy(), k, scoring).run()


class _TileSearch:
    """One search for the candidates of `queries` (d, m), among points with these `axes` (d, n).

    A tile's state lists its queries. To give all tiles of a level as many, some are repeated.
    A repeat of query i is written i − m: that is negative, but indexes the same query.
    """

    def __init__(self, axes: Floats, queries: Floats, k: int, scoring: Scoring) -> None:
        self.axes = axes
        self.queries = queries
        self.k = k
        self.scoring = scoring
        # A span is the queries' range on one axis. The weights say which side of a tile to cut.
        spans = np.ptp(queries, axis=1, keepdims=True) + TINY_SPAN
        self._axis_weights = weighed_spans(spans, scoring.p) / spans

    def run(self) -> Iterator[Block]:
        """Yield blocks for all queries: from the strips first, and then by splitting tiles."""
        m = self.queries.shape[1]
        n = self.axes.shape[1]
        waiting: Ints = np.arange(m)
        pairs_to_spare = m * (n - 4 * self.k)  # roughly: a few times k points stay candidates
        # Below p = ½, the places near a query form a cross with long arms, through too many strips.
        if self.scoring.p >= 0.5 and m > FEW_QUERIES and pairs_to_spare > PAIRS:
            # A cell is a square as wide as a strip. It holds about so many points and queries.
            cell_points = 3 + math.isqrt(self.k)
            strips = Strips(self.axes, self.k, self.scoring, cell_points)
            cell_queries = min(max(1, cell_points * m // n), LARGEST_GROUP)
            # Groups that straddle a gap in the data reach too far; try their queries one by one.
            group_sizes = [cell_queries, 1] if cell_queries > 1 else [1]
            for group_size in group_sizes:
                if len(waiting) * n > PAIRS:
                    waiting = yield from self._by_strips(strips, waiting, group_size)
        if len(waiting):
            yield from self._descend(Tiles.whole(waiting, n))

    def _by_strips(
        self, strips: Strips, waiting: Ints, group_size: int
    ) -> Generator[Block, None, Ints]:
        """Yield blocks for the waiting queries that the strips serve well, and return the rest."""
        m = self.queries.shape[1]
        n = self.axes.shape[1]
        groups = strips.groups(self.queries.take(waiting, axis=1), group_size)
        # Turn places in `waiting` into the queries' own numbers, and keep the repeats negative.
        groups = waiting[groups] - np.where(groups < 0, m, 0)
        most_candidates = 400 + 10 * self.k + 20 * n // len(waiting)  # or a group is not served
        unserved = []
        for part in slices(len(groups), MOST_HELD // most_candidates):
            state = groups[part]
            places = self.queries.take(state.T, axis=1)  # (d, q, t)
            # Asking for each query gives fewer candidates than asking for the group's whole box,
            # but is slow when k is large.
            if self.k <= LARGE_K:
                candidates = strips.around(lows=places, highs=places)
            else:
                candidates = strips.around(
                    lows=places.min(axis=1)[:, None], highs=places.max(axis=1)[:, None]
                )
            served = candidates.sizes <= most_candidates
            yield from self._descend(candidates.tiles(state, served))
            unserved.append(state[~served].ravel())
        rest = np.concatenate(unserved)
        return rest[rest >= 0]

    def _descend(self, tiles: Tiles) -> Iterator[Block]:
        """Yield blocks for these tiles, after splitting them for as long as that pays."""
        queries_in_tile = tiles.state.shape[1]
        to_split = self._worth_splitting(tiles)
        for batch in tiles.batches(~to_split, PAIRS // queries_in_tile):
            yield from self._blocks(batch)
        quarters = (self._split(batch) for batch in tiles.batches(to_split, PAIRS // 2))
        for children in merged(quarters):
            yield from self._descend(children)

    def _worth_splitting(self, tiles: Tiles) -> Bools:
        """Mark the tiles (t,) in which a split spares many queries many of the candidates."""
        queries_in_tile = tiles.state.shape[1]
        # Rough estimates, in pairs of a query and a candidate, of what a split saves and costs.
        spare_candidates = tiles.sizes - 1.5 * self.k - 16
        saving = spare_candidates * (queries_in_tile - SMALLEST_TILE)
        cost = 1500 + 8 * self.k
        worth_it: Bools = saving > cost
        worth_it &= queries_in_tile > SMALLEST_TILE
        worth_it &= tiles.sizes[worth_it].sum() * queries_in_tile > PAIRS  # or one block does all
        return worth_it

    def _blocks(self, batch: Batch) -> Iterator[Block]:
        """Yield a batch of finished tiles as blocks of about `PAIRS` pairs."""
        for part in slices(batch.state.shape[1], PAIRS // batch.index.size):
            yield batch.state[:, part], np.where(batch.padding, -1, batch.index)

    def _split(self, batch: Batch) -> Tiles:
        """Cut each tile into four, each of which keeps only the candidates that it may need."""
        tile_count = len(batch.state)
        quarters = self._halves(self._halves(batch.state))
        places = self.queries.take(quarters, axis=1).reshape(len(self.queries), 4, tile_count, -1)
        # The box around each quarter's queries: for each axis, its two ends (2, 4, t).
        edges = list(np.stack([places.min(axis=-1), places.max(axis=-1)], axis=1))
        lower, upper = order_bounds(self.scoring, self.axes, edges, batch)
        # A candidate stays unless, even at its nearest, it is behind k others at their farthest.
        kth_upper = kth_smallest(upper, np.full(tile_count, self.k))
        possible = lower <= self.scoring.above(kth_upper)
        sizes, members = batch.list_marked(possible, np.arange(len(quarters)))
        return Tiles(state=quarters, sizes=sizes, members=members)

    def _halves(self, state: Ints) -> Ints:
        """Cut each tile across its longest side: (t, q) -> (2t, q / 2), first halves first."""
        m = self.queries.shape[1]
        if state.shape[1] % 2:  # make the number even, by repeating each tile's first query
            state = np.hstack([state, state[:, :1] % m - m])
        tile_count, size = state.shape
        half = size // 2
        places = self.queries.take(state, axis=1)  # (d, t, q)
        longest_axis = (np.ptp(places, axis=-1) * self._axis_weights).argmax(axis=0)
        # `argpartition` puts the lower half first. `take` reads all the tiles as one long row.
        positions = places[longest_axis, np.arange(tile_count)]
        row_starts = np.arange(tile_count)[:, None] * size
        state = state.take(positions.argpartition(half) + row_starts)
        return np.concatenate([state[:, :half], state[:, half:]])
