"""Shortlists in a few dimensions: the tiles' candidates, sorted by a cheap score."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.tiles.candidates import candidate_blocks
from knngui.model.fast.tiles.scores import Scoring, scoring_for


class Shortlist(NamedTuple):
    """For m queries, all points that may be as near as the k-th nearest.

    They are in the right order, but for those that are `close` to the next.
    """

    rows: Ints  # (m,) the queries' numbers
    found: Ints  # (m, w) padded with −1
    close: Bools  # (m, w − 1)
    exact: bool = False  # whether those that are close are known to tie, and are in order too


def from_tiles(
    points: Floats, queries: Floats, k: int, p: float, extent: float
) -> Iterator[Shortlist]:
    """Shortlists for all the queries (m, d). No coordinate is larger than `extent`."""
    scoring = scoring_for(p, points.shape[1], extent)
    # Index −1, the padding, is a point at infinity.
    axes = np.vstack([points, np.full(points.shape[1], np.inf)]).T.copy()
    # Where all points agree, a query's place cannot change their order, but would blur it.
    idle = (axes[:, :-1] == axes[:, :1]).all(axis=1) & (p < np.inf)
    queries = np.where(idle, points[0], queries) if idle.any() else queries
    for rows, index in candidate_blocks(points, queries, k, scoring):
        at = np.moveaxis(queries.take(rows, axis=0), -1, 0)
        candidates = axes.take(index, axis=1)
        scores = scoring.score(
            np.subtract(own[:, :, None], others[:, None], order="C")
            for own, others in zip(at, candidates, strict=True)
        )
        yield sorted_by(rows, np.ascontiguousarray(index), scores, k, scoring)


def sorted_by(rows: Ints, index: Ints, scores: Floats, k: int, scoring: Scoring) -> Shortlist:
    """The shortlist of queries `rows` (t, q), by the scores (t, q, c) of candidates (t, c).

    The scores are overwritten.
    """
    width = index.shape[1]
    # Floats that are not negative sort as their bits do. With a candidate's slot in the last few
    # bits, a plain sort does the work of the far slower argsort.
    slots = (1 << (width - 1).bit_length()) - 1
    margin = int(scoring.slack * 2**53) + 2 * slots + 2
    keys = scores.view(np.int64).reshape(-1, width)
    keys &= 2**63 - 1 - slots
    keys |= np.arange(width)
    if width > max(256, 2 * k):
        keys.partition(k)
        keys[:, : k + 1].sort()
        # Only where the next is close to the k-th does the order of the rest matter.
        tied = np.flatnonzero(keys[:, k] - keys[:, k - 1] <= margin)
        keys[tied] = np.sort(keys[tied])
    else:
        keys.sort()
    last = keys[:, k - 1] + margin
    needed = k
    if k < width and (keys[:, k] <= last).any():
        needed = int(np.count_nonzero((keys <= last[:, None]).any(axis=0)))

    real = np.flatnonzero(rows >= 0)
    keys = keys[real, :needed]
    found = index.take((keys & slots) + (real // rows.shape[1] * width)[:, None])
    close = keys[:, 1:] - keys[:, :-1] <= margin
    if needed > k:
        beyond = keys > last[real, None]
        found[beyond] = -1
        close &= ~beyond[:, 1:]
    return Shortlist(rows.take(real), found, close)
