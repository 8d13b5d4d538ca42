"""Shortlists, which are what every fast search returns, and how to make them from scores.

A query is a point to be answered. Its shortlist holds all points that may be as near as its k-th
nearest, sorted by a score: a cheap number in the order of the distances. Scores that are too close
to trust are marked, and the plain rule (knn/plain.py) then ranks those points itself.

Shapes: m queries on d axes, with lists that are padded to the width w. A slot is an index into a
list. A tile is a group of q nearby queries that share c candidate points, and there are t tiles.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.tiles.candidates import candidate_blocks
from knngui.model.fast.tiles.scores import Scoring, scoring_for

DIGIT_BITS = 53
"""A double float has this many binary digits. So a change by the fraction s moves it by fewer than
s·2⁵³ steps, where a step leads from one float to the next."""
ALL_BUT_THE_SIGN = 2**63 - 1
"""The mask of a double float's bits, without the one for its sign."""
LONG_LIST = 256
"""Of a list that is longer than this, and than 2k, only the start is sorted."""


class Shortlist(NamedTuple):
    """The lists, for m queries, of all points that may be as near as the k-th nearest.

    The points are in the right order, except for those that are `close` to the next.
    """

    rows: Ints  # (m,) the queries' numbers
    found: Ints  # (m, w) the points' numbers, padded with −1
    close: Bools  # (m, w − 1) whether each point may tie with the next
    exact: bool = False  # whether those that are close are known to tie, and are in order too


def from_tiles(
    points: Floats, queries: Floats, k: int, p: float, extent: float
) -> Iterator[Shortlist]:
    """Yield shortlists for all queries (m, d), for d ≤ 2. No coordinate exceeds `extent`."""
    scoring = scoring_for(p, points.shape[1], extent)
    # Index −1, the padding, is a point at infinity.
    axes = np.vstack([points, np.full(points.shape[1], np.inf)]).T.copy()
    # If all points have the same coordinate on an axis, the query's coordinate there adds the same
    # to every score. That changes no order, but could hide small differences. So remove it.
    all_agree = (axes[:, :-1] == axes[:, :1]).all(axis=1)
    if p < np.inf and all_agree.any():
        queries = np.where(all_agree, points[0], queries)
    for rows, index in candidate_blocks(points, queries, k, scoring):
        places = np.moveaxis(queries.take(rows, axis=0), -1, 0)  # (d, t, q)
        candidates = axes.take(index, axis=1)  # (d, t, c)
        scores = scoring.score(
            np.subtract(of_queries[:, :, None], of_candidates[:, None], order="C")
            for of_queries, of_candidates in zip(places, candidates, strict=True)
        )
        yield sorted_by(rows, np.ascontiguousarray(index), scores, k, scoring)


def sorted_by(rows: Ints, index: Ints, scores: Floats, k: int, scoring: Scoring) -> Shortlist:
    """Make the shortlists of queries `rows` (t, q) from the scores (t, q, c) of `index` (t, c).

    Negative rows only fill a tile up, and are left out. The scores are overwritten.
    """
    width = index.shape[1]
    # Floats that are not negative sort as their bits do. With a candidate's slot in the last few
    # bits, a plain sort does the work of the far slower argsort.
    slot_mask = (1 << (width - 1).bit_length()) - 1
    keys = scores.view(np.int64).reshape(-1, width)
    keys &= ALL_BUT_THE_SIGN - slot_mask
    keys |= np.arange(width)
    # Keys this close may be in the wrong order: rounding changes a score by up to the fraction
    # `slack`, and the last bits were overwritten.
    margin = int(scoring.slack * 2**DIGIT_BITS) + 2 * slot_mask + 2
    _sort_far_enough(keys, k, margin)

    # A list is longer than k only where further points are close to the k-th.
    limits = keys[:, k - 1] + margin
    needed = k
    if k < width and (keys[:, k] <= limits).any():
        needed = int(np.count_nonzero((keys <= limits[:, None]).any(axis=0)))

    # Read each candidate's slot back from its key, and look it up in its tile's list.
    real = np.flatnonzero(rows >= 0)
    keys = keys[real, :needed]
    tile_starts = real // rows.shape[1] * width
    found = index.take((keys & slot_mask) + tile_starts[:, None])
    close = keys[:, 1:] - keys[:, :-1] <= margin
    if needed > k:
        beyond = keys > limits[real, None]
        found[beyond] = -1
        close &= ~beyond[:, 1:]
    return Shortlist(rows=rows.take(real), found=found, close=close)


def _sort_far_enough(keys: Ints, k: int, margin: int) -> None:
    """Sort each row in place, at least as far as the keys within `margin` of its k-th."""
    if keys.shape[1] <= max(LONG_LIST, 2 * k):
        keys.sort()
        return
    keys.partition(k)
    keys[:, : k + 1].sort()
    # Only where the next is close to the k-th does the order of the rest matter.
    tied = np.flatnonzero(keys[:, k] - keys[:, k - 1] <= margin)
    keys[tied] = np.sort(keys[tied])
