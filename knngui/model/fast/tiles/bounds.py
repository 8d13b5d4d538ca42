"""Bounds on the scores of a tile's candidates, over boxes of queries."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.fast.tiles.batches import Batch
from knngui.model.fast.tiles.scores import Scoring

Edges = Sequence[Floats]
"""For each axis, where the f boxes in each of t tiles begin and end: (2, ..., t), or (1, ..., t)
for boxes that are single places. The shapes in the middle broadcast, so boxes in one row or column
share their edges and the work on them."""
Bounds = tuple[Floats, Floats]
"""A lower and an upper number (f, t, c) for each box and candidate."""


def score_bounds(scoring: Scoring, axes: Floats, edges: Edges, batch: Batch) -> Bounds:
    """The least and the most (f, t, c) that each candidate scores in each box.

    `axes` (d, n) are the coordinates of all points.
    """
    if len(edges[0]) == 1:
        pairs = zip(batch.of(axes), edges, strict=True)
        scores = _combined(scoring, batch, [scoring.term(at[0, ..., None] - x) for x, at in pairs])
        return scores, scores
    nearest, farthest = [], []
    for x, (low, high) in zip(batch.of(axes), edges, strict=True):
        before, after = low[..., None] - x, x - high[..., None]
        nearest.append(scoring.term(np.maximum(np.maximum(before, after), 0)))
        farthest.append(scoring.term(np.minimum(before, after)))
    return _combined(scoring, batch, nearest), _combined(scoring, batch, farthest)


def order_bounds(
    scoring: Scoring, axes: Floats, edges: Edges, batch: Batch, clearance: Floats | None = None
) -> Bounds:
    """Numbers (f, t, c) such that a candidate is nearer than another, all over a box, if its
    second number is clearly below the other's first.

    For p ≥ 1, a point that is nearer than another from each corner of a box is so from anywhere
    in it. So each corner's scores can be shifted to take out what all candidates gain and lose
    together, which is nearly everything when they are far away. For p < 1 a point may also be
    nearest from within the box, though its terms are never below its `clearance` (d, n).
    """
    if len(edges[0]) == 1 or len(axes) == 1:
        return score_bounds(scoring, axes, edges, batch)
    differences = [ends[..., None] - x for x, ends in zip(batch.of(axes), edges, strict=True)]
    if not scoring.additive:
        across, up = map(scoring.term, differences)
        corners = scoring.combine(across[None], up[:, None]).reshape(4, -1, *batch.index.shape)
        lower, upper = _range(corners, corners.min(axis=-1, keepdims=True))
        return batch.barred(lower), batch.barred(upper)

    lowers, uppers = [], []
    for axis, offsets in enumerate(differences):
        outside = (offsets[0] > 0) | (offsets[1] < 0) if scoring.p < 1 else None
        terms = scoring.term(offsets)
        # Any shift is safe. Below p = 1 the least term swings too widely to be a good one.
        shared = (terms.min if outside is None else terms.mean)(axis=-1, keepdims=True)
        lower, upper = _range(terms, shared)
        if outside is not None:
            lower *= outside
            if clearance is not None:
                np.maximum(lower, batch.of(clearance[axis]), out=lower)
        lowers.append(lower)
        uppers.append(upper)
    return _combined(scoring, batch, lowers), _combined(scoring, batch, uppers)


def _range(values: Floats, shared: Floats) -> Bounds:
    """The least and most over the first axis, once the amount `shared` has been levelled up."""
    values += shared.max(axis=0) - shared
    return reduce(np.minimum, values), reduce(np.maximum, values)


def some_boxes(edges: Edges, boxes: Ints) -> Edges:
    """The edges of m `boxes`, numbered through (f, t), as those of m tiles with one box each."""
    return [ends.reshape(len(ends), 1, -1).take(boxes, -1) for ends in np.broadcast_arrays(*edges)]


def _combined(scoring: Scoring, batch: Batch, terms: list[Floats]) -> Floats:
    batch.barred(terms[0])
    return reduce(scoring.combine, terms).reshape(-1, *batch.index.shape)
