"""Bounds on how near each candidate can be, anywhere in a box of queries (points to be answered).

A score is a cheap number in the order of the l_p distances. It has one term, gap^p, for the gap
along each axis (see `scores`). If one point's highest score in a box is clearly below another's
lowest, it is nearer from everywhere in the box.

Shapes: n points on d axes, and t tiles (groups of nearby queries) with f boxes each. A tile has c
candidates, the points that may be among its k nearest. Padding only fills a short list of them up.
"""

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
"""A lower and an upper number (f, t, c) for each box and candidate. For single places both are one
and the same array, which lets callers skip half of their work."""


def are_single_places(edges: Edges) -> bool:
    """Tell whether the boxes have no size, as when each is one pixel."""
    return len(edges[0]) == 1


def score_bounds(scoring: Scoring, axes: Floats, edges: Edges, batch: Batch) -> Bounds:
    """Return the least and the most (f, t, c) that each candidate scores in each box.

    `axes` (d, n) are the coordinates of all points.
    """
    candidates = batch.gather(axes)
    if are_single_places(edges):
        terms = [
            scoring.term(ends[0, ..., None] - coordinates)
            for coordinates, ends in zip(candidates, edges, strict=True)
        ]
        scores = _combined(scoring, batch, terms)
        return scores, scores
    nearest, farthest = [], []
    for coordinates, ends in zip(candidates, edges, strict=True):
        before = ends[0, ..., None] - coordinates  # positive if the point lies before the box
        after = coordinates - ends[1, ..., None]  # positive if it lies after the box
        nearest.append(scoring.term(np.maximum(np.maximum(before, after), 0)))
        farthest.append(scoring.term(np.minimum(before, after)))  # a term ignores the sign
    return _combined(scoring, batch, nearest), _combined(scoring, batch, farthest)


def order_bounds(
    scoring: Scoring, axes: Floats, edges: Edges, batch: Batch, clearance: Floats | None = None
) -> Bounds:
    """Return bounds (f, t, c) that only tell the candidates' order, but tell it more often.

    A candidate is nearer than another, all over a box, if its upper number is clearly below the
    other's lower number.

    For p ≥ 1, a point that is nearer than another from each corner of a box is so from anywhere
    in it. So each corner's scores can be shifted to take out what all candidates gain and lose
    together, which is nearly everything when they are far away. Say A scores 100 and 110 at two
    corners, and B scores 103 and 113. Those ranges overlap. Add 10 at the first corner, and A
    always has 110 while B has 113, which shows that A is nearer.

    For p < 1 a point may also be nearest from within the box, though its terms are never below
    its `clearance` (d, n), which is the term of its gap to the nearest row or column of pixels.
    """
    if are_single_places(edges) or len(axes) == 1:
        return score_bounds(scoring, axes, edges, batch)
    differences = [
        ends[..., None] - coordinates
        for coordinates, ends in zip(batch.gather(axes), edges, strict=True)
    ]
    if scoring.additive:  # A score is the sum of its terms. At a large p it is the distance itself.
        return _bounds_by_axis(scoring, batch, differences, clearance)
    return _bounds_by_corner(scoring, batch, differences)


def _bounds_by_corner(scoring: Scoring, batch: Batch, differences: list[Floats]) -> Bounds:
    """Find `order_bounds` from the whole scores at the four corners of each box."""
    x_terms = scoring.term(differences[0])
    y_terms = scoring.term(differences[1])
    # Each of the two xs with each of the two ys gives the scores (4, f, t, c).
    corners = scoring.combine(x_terms[None], y_terms[:, None]).reshape(4, -1, *batch.index.shape)
    lower, upper = _shifted_range(corners, shared=corners.min(axis=-1, keepdims=True))
    return batch.bar_padding(lower), batch.bar_padding(upper)


def _bounds_by_axis(
    scoring: Scoring, batch: Batch, differences: list[Floats], clearance: Floats | None
) -> Bounds:
    """Find `order_bounds` for terms that add up: bound each axis alone, and then add the bounds."""
    lowers, uppers = [], []
    for axis, offsets in enumerate(differences):
        if scoring.p < 1:
            # `offsets` (2, ...) lead from each candidate to the two ends of each box.
            outside = (offsets[0] > 0) | (offsets[1] < 0)
            terms = scoring.term(offsets)
            # Any shift is safe. Below p = 1 the least term swings too widely to be a good one.
            lower, upper = _shifted_range(terms, shared=terms.mean(axis=-1, keepdims=True))
            lower *= outside  # between the box's two ends, the gap may fall to 0
            if clearance is not None:
                np.maximum(lower, batch.gather(clearance[axis]), out=lower)
        else:
            terms = scoring.term(offsets)
            lower, upper = _shifted_range(terms, shared=terms.min(axis=-1, keepdims=True))
        lowers.append(lower)
        uppers.append(upper)
    return _combined(scoring, batch, lowers), _combined(scoring, batch, uppers)


def _shifted_range(values: Floats, shared: Floats) -> Bounds:
    """Return the least and the most of the values over the corners, which are the first axis.

    First each corner's values are raised in place, until all corners have the same `shared` amount.
    """
    values += shared.max(axis=0) - shared
    return reduce(np.minimum, values), reduce(np.maximum, values)


def some_boxes(edges: Edges, boxes: Ints) -> Edges:
    """Return the edges of some `boxes`, as if each were a tile with one box.

    Box j of tile i has the number j·t + i.
    """
    return [ends.reshape(len(ends), 1, -1).take(boxes, -1) for ends in np.broadcast_arrays(*edges)]


def _combined(scoring: Scoring, batch: Batch, terms: list[Floats]) -> Floats:
    """Combine the axes' terms into scores (f, t, c), which are ∞ on the batch's padding."""
    batch.bar_padding(terms[0])
    return reduce(scoring.combine, terms).reshape(-1, *batch.index.shape)
