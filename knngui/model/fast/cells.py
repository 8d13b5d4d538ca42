"""Shortlists for many queries in a few dimensions, by scanning only the points around them.

A query is a point to be answered. Its shortlist holds all points that may be as near as its k-th
nearest. The queries are halved into cells, and each cell scans a box that probably holds its
neighbours. A shortlist is kept only if it ends nearer than the box does, since no point outside can
then be among the k nearest. The other queries try a larger box.

Shapes: n points and m queries on d axes, and q queries and c points in one cell. `extent` is the
size of the largest coordinate.
"""

import math
from collections.abc import Generator, Iterator
from typing import NamedTuple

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
FEW_PAIRS = 2**24
"""With fewer pairs of a query and a point than this, we simply scan all the points."""


class _Cell(NamedTuple):
    """Some nearby queries, with the points in a box around them."""

    rows: Ints  # (q,) the queries' numbers
    points: Ints  # (c,) the points' numbers
    room: Floats  # (q,) how far each query is from leaving the box


def from_cells(
    points: Floats, queries: Floats, k: int, p: float, extent: float
) -> Generator[Shortlist, None, Ints]:
    """Yield shortlists for the queries (m, d) for which cells save time.

    The generator's return value is the row numbers of the other queries, which still need a search.
    """
    n, d = points.shape
    waiting: Ints = np.arange(len(queries))
    # A ball is all the positions within some l_p distance.
    if p < 0.5:  # It is then a cross with long arms, which no small box holds.
        return waiting
    # Lengths here are measured as if the points lay 1 apart, so a cube of side s holds s^d points.
    # The l_p ball of radius 1 has the volume (2·Γ(1 + 1/p))^d / Γ(1 + d/p).
    log_unit_ball = d * (math.log(2) + math.lgamma(1 + 1 / p)) - math.lgamma(1 + d / p)
    radius = math.exp((math.log(k + 3) - log_unit_ball) / d)  # of a ball with just over k points
    points_in_cell = n * CELL / max(len(queries), 1)
    # The box reaches a margin beyond its queries. Those that fail get three times as much.
    for margin in (radius, 3 * radius):
        box_side = points_in_cell ** (1 / d) + 2 * margin
        box_holds_most_points = box_side > (n / 2) ** (1 / d)
        if len(waiting) * n < FEW_PAIRS or box_holds_most_points:
            break
        whole = _Cell(rows=waiting, points=np.arange(n), room=np.full(len(waiting), np.inf))
        failed: list[Ints] = []
        for cell in _cells(points.T.copy(), queries.T.copy(), whole, margin):
            # This passes the shortlists on, and then collects the queries that the scan returns.
            failed += yield from _scan_cell(cell, points, queries, k, p, extent)
        waiting = np.concatenate(failed)
    return waiting


def _scan_cell(
    cell: _Cell, points: Floats, queries: Floats, k: int, p: float, extent: float
) -> Generator[Shortlist, None, list[Ints]]:
    """Yield the shortlists that end within the cell's box, and return the other queries."""
    box_points = points[cell.points]
    cell_queries = queries[cell.rows]
    table = RoughPoints(box_points, np.float32, extent)
    all_rows = np.arange(len(cell.rows))
    failed = []
    for listed in by_scanning(box_points, table, cell_queries, all_rows, k, p, extent):
        is_real = listed.found >= 0  # and not padding
        gaps = gaps_between(box_points, cell_queries[listed.rows, None], listed.found)
        farthest = np.max(distance(gaps, p) * is_real, axis=1)
        # `CLEAR` is a tiny margin, so that no point outside the box can tie with the farthest.
        fits = farthest * (1 + CLEAR) < cell.room[listed.rows]
        failed.append(cell.rows[listed.rows[~fits]])
        if fits.any():
            found = np.where(is_real, cell.points[listed.found], -1)  # numbered among all points
            yield Shortlist(
                rows=cell.rows[listed.rows[fits]],
                found=found[fits],
                close=listed.close[fits],
                exact=listed.exact,
            )
    return failed


def _cells(axes: Floats, queries: Floats, cell: _Cell, margin: float) -> Iterator[_Cell]:
    """Cut a cell of the queries (d, m) into small ones, each with a box of the points (d, n)."""
    checkpoint()
    d = len(axes)
    places = queries.take(cell.rows, axis=1)
    box_points = axes.take(cell.points, axis=1)
    low, high = places.min(axis=1, keepdims=True), places.max(axis=1, keepdims=True)
    # For each point: how far it lies outside the queries' own box. It is at most 0 inside.
    how_far_outside = np.maximum(low - box_points, box_points - high).max(axis=0)
    is_small = len(cell.rows) <= CELL

    # Shrink the box to the queries' own, with a margin on both sides. A large cell gets four times
    # as much, to leave room for its parts where the points are sparse.
    margins = 2 * margin if is_small else 8 * margin
    side = np.count_nonzero(how_far_outside <= 0) ** (1 / d) + margins
    if side**d < len(cell.points) - 1:
        # Keep the points that are least far outside. `reach` is how far the last of them is.
        wanted_points = int(side**d)
        reach = max(0, np.partition(how_far_outside, wanted_points)[wanted_points])
        room = np.minimum(places - low, high - places).min(axis=0) + reach
        cell = cell._replace(
            points=cell.points[how_far_outside <= reach], room=np.minimum(cell.room, room)
        )
    if is_small:
        yield cell
        return
    longest_axis = np.argmax(high - low)
    order = places[longest_axis].argpartition(len(cell.rows) // 2)
    for half in np.array_split(order, 2):
        smaller = _Cell(rows=cell.rows[half], points=cell.points, room=cell.room[half])
        yield from _cells(axes, queries, smaller, margin)
