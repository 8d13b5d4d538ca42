"""Shortlists for many queries in a few dimensions, by scanning only the points around them.

The queries are halved into cells, and each cell scans a box that probably holds its neighbours.
A query's shortlist stands if it ends nearer than the box does. The rest try a larger box.
"""

import math
from collections.abc import Generator, Iterator

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.fast.rough import RoughPoints
from knngui.model.fast.scan import by_scanning
from knngui.model.fast.shortlists import Shortlist
from knngui.model.interrupt import checkpoint
from knngui.model.knn.neighbours import CLEAR, gaps_between
from knngui.model.knn.plain import distance

CELL = 2048
"""The most queries in a cell. Smaller cells scan fewer points, but take more calls."""

# A cell's queries (q,), the points (c,) in its box, and how far each query is from leaving it (q,).
Cell = tuple[Ints, Ints, Floats]


def from_cells(
    points: Floats, queries: Floats, k: int, p: float, extent: float
) -> Generator[Shortlist, None, Ints]:
    """Shortlist the queries (m, d) for which cells pay, and return the numbers of the others."""
    n, d = points.shape
    waiting: Ints = np.arange(len(queries))
    if p < 0.5:  # a ball is then a cross with long arms, which no small box holds
        return waiting
    log_volume = d * (math.log(2) + math.lgamma(1 + 1 / p)) - math.lgamma(1 + d / p)
    radius = math.exp((math.log(k + 3) - log_volume) / d)  # of k points, among points 1 apart
    for margin in radius, 3 * radius:
        inside = n * CELL / max(len(queries), 1)
        if len(waiting) * n < 2**24 or (inside ** (1 / d) + 2 * margin) > (n / 2) ** (1 / d):
            break
        whole = waiting, np.arange(n), np.full(len(waiting), np.inf)
        left = []
        for rows, index, room in _cells(points.T.copy(), queries.T.copy(), whole, margin):
            some, at = points[index], queries[rows]
            table, everyone = RoughPoints(some, np.float32, extent), np.arange(len(rows))
            for numbers, found, close, exact in by_scanning(
                some, table, at, everyone, k, p, extent
            ):
                gaps = gaps_between(some, at[numbers, None], found)
                ends = np.max(distance(gaps, p) * (found >= 0), axis=1)
                stands = ends * (1 + CLEAR) < room[numbers]
                left.append(rows[numbers[~stands]])
                if stands.any():
                    found = np.where(found >= 0, index[found], -1)
                    yield Shortlist(rows[numbers[stands]], found[stands], close[stands], exact)
        waiting = np.concatenate(left)
    return waiting


def _cells(axes: Floats, queries: Floats, cell: Cell, margin: float) -> Iterator[Cell]:
    """Cut a cell of the queries (d, m) into small ones, each with a box of the points (d, n)."""
    checkpoint()
    rows, index, room = cell
    at, around, d = queries.take(rows, axis=1), axes.take(index, axis=1), len(axes)
    low, high = at.min(axis=1, keepdims=True), at.max(axis=1, keepdims=True)
    outside = np.maximum(low - around, around - high).max(axis=0)
    is_small = len(rows) <= CELL
    # Leave room for the parts of a large cell where the points are sparse.
    side = np.count_nonzero(outside <= 0) ** (1 / d) + margin * (2 if is_small else 8)
    if side**d < len(index) - 1:
        reach = max(0, np.partition(outside, int(side**d))[int(side**d)])
        index = index[outside <= reach]
        room = np.minimum(room, np.minimum(at - low, high - at).min(axis=0) + reach)
    if is_small:
        yield rows, index, room
        return
    order = at[np.argmax(high - low)].argpartition(len(rows) // 2)
    for half in np.array_split(order, 2):
        yield from _cells(axes, queries, (rows[half], index, room[half]), margin)
