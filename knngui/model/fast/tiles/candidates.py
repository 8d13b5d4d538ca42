"""Narrows down each query's possible neighbours, on a line or in the plane.

Nearby queries form a tile and share its candidates. Strips supply those where they can. Otherwise
the queries are split into ever smaller tiles, each of which drops the points that are too far from
all of its queries.
"""

import math
from collections.abc import Generator, Iterator

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.tiles.batches import Batch, Tiles, merged
from knngui.model.fast.tiles.bounds import order_bounds
from knngui.model.fast.tiles.scores import Scoring, weighed_spans
from knngui.model.fast.tiles.selection import kth_smallest
from knngui.model.fast.tiles.strips import Strips

# The number of (query, point) pairs scored at once: small enough to stay in the cache.
PAIRS = 2**16

# The q queries of each of t tiles (t, q), negative where repeated to fill a tile up, and the
# tiles' candidates (t, c), padded with −1.
Block = tuple[Ints, Ints]


def candidate_blocks(points: Floats, queries: Floats, k: int, scoring: Scoring) -> Iterator[Block]:
    """Each query once, with candidates that include all points as near as its k-th nearest."""
    return _Search(points.T.copy(), queries.T.copy(), k, scoring).run()


class _Search:
    """A tile's state lists its queries. To give all tiles of a level as many, some are repeated;
    a repeat of query i is written i − m, which indexes the same query."""

    def __init__(self, axes: Floats, queries: Floats, k: int, scoring: Scoring) -> None:
        self.axes, self.queries, self.k, self.scoring = axes, queries, k, scoring
        spans = np.ptp(queries, axis=1, keepdims=True) + 1e-290
        self._weights = weighed_spans(spans, scoring.p) / spans

    def run(self) -> Iterator[Block]:
        m, n, k = self.queries.shape[1], self.axes.shape[1], self.k
        waiting: Ints = np.arange(m)
        if self.scoring.p >= 0.5 and m > 16 and m * (n - 4 * k) > PAIRS:
            cell = 3 + math.isqrt(k)
            strips = Strips(self.axes, k, self.scoring, cell)
            # Groups that straddle a gap in the data reach too far; try their queries one by one.
            for each in sorted({1, min(max(1, cell * m // n), 64)}, reverse=True):
                if len(waiting) * n > PAIRS:
                    waiting = yield from self._by_strips(strips, waiting, each)
        if len(waiting):
            yield from self._descend(Tiles.whole(waiting, n))

    def _by_strips(self, strips: Strips, waiting: Ints, each: int) -> Generator[Block, None, Ints]:
        """Answer the waiting queries that the strips serve well, and return the rest."""
        groups = strips.groups(self.queries.take(waiting, axis=1), each)
        groups = waiting[groups] - (groups < 0) * self.queries.shape[1]
        most = 400 + 10 * self.k + 20 * self.axes.shape[1] // len(waiting)
        left = []
        for part in slices(len(groups), 2**21 // most):
            state = groups[part]
            at = self.queries.take(state.T, axis=1)
            # A reach for each query is tighter than one for the group, but dear when k is large.
            corners = (
                (at, at) if self.k <= 20 else (at.min(axis=1)[:, None], at.max(axis=1)[:, None])
            )
            found = strips.around(*corners)
            served = found.sizes <= most
            yield from self._descend(found.tiles(state, served))
            left.append(state[~served].ravel())
        rest = np.concatenate(left)
        return rest[rest >= 0]

    def _descend(self, tiles: Tiles) -> Iterator[Block]:
        each = tiles.state.shape[1]
        # A split pays when it spares many queries a good share of the candidates.
        split = (tiles.sizes - 1.5 * self.k - 16) * (each - 8) > 1500 + 8 * self.k
        split &= each > 8
        split &= tiles.sizes[split].sum() * each > PAIRS
        for batch in tiles.batches(~split, PAIRS // each):
            yield from self._blocks(batch)
        for children in merged(map(self._split, tiles.batches(split, PAIRS // 2))):
            yield from self._descend(children)

    def _blocks(self, batch: Batch) -> Iterator[Block]:
        for part in slices(batch.state.shape[1], PAIRS // batch.index.size):
            yield batch.state[:, part], np.where(batch.padding, -1, batch.index)

    def _split(self, batch: Batch) -> Tiles:
        tiles = len(batch.state)
        state = self._halves(self._halves(batch.state))
        at = self.queries.take(state, axis=1).reshape(len(self.queries), 4, tiles, -1)
        edges = list(np.stack([at.min(axis=-1), at.max(axis=-1)], axis=1))
        lower, upper = order_bounds(self.scoring, self.axes, edges, batch)
        possible = lower <= self.scoring.above(kth_smallest(upper, np.full(tiles, self.k)))
        return Tiles(state, *batch.marked(possible, np.arange(len(state))))

    def _halves(self, state: Ints) -> Ints:
        """Cut each tile across its longest side: (t, q) -> (2t, q / 2), first halves first."""
        total = self.queries.shape[1]
        if state.shape[1] % 2:
            state = np.hstack([state, state[:, :1] % total - total])
        tiles, each = state.shape
        at = self.queries.take(state, axis=1)
        along = at[(np.ptp(at, axis=-1) * self._weights).argmax(axis=0), np.arange(tiles)]
        state = state.take(along.argpartition(each // 2) + np.arange(tiles)[:, None] * each)
        return np.concatenate([state[:, : each // 2], state[:, each // 2 :]])
