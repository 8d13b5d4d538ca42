"""Bounds on sums of powers that leave out what all candidates have in common.

On the outskirts of the data, a tile's candidates lie to one side. They come nearer and go farther
together while a query crosses the tile, which changes no order.
"""

from functools import reduce

import numpy as np
from numpy.typing import DTypeLike

from knngui.model.arrays import Floats
from knngui.model.fast.search.space import Space
from knngui.model.fast.search.tiles import Batch, gathered

Side = tuple[Floats, Floats, Floats]
"""Along one axis, the candidates' coordinates (t, c) and the boxes' lows and highs (..., t, 1)."""


def candidate_spans(space: Space, batch: Batch) -> Floats:
    """The middle and the width of a sample of each tile's candidates: (d, 2, t, 1)."""
    sample = space.axes.take(batch.index.T[:: 1 + batch.index.shape[1] // 16], axis=1)
    first, last = sample.min(axis=1), sample.max(axis=1)
    return np.stack([(first + last) / 2, last - first], axis=1)[..., None]


def lie_aside(spans: Floats, sides: list[Side]) -> bool:
    """Whether enough tiles are far from their candidates for these bounds to repay their cost."""
    corners = np.array([low.reshape(-1, *low.shape[-2:])[0] for _, low, _ in sides])
    aside = (np.abs(spans[:, 0] - corners) - spans[:, 1]).sum(axis=0) > 0
    return bool(np.count_nonzero(aside) > len(aside) / 10)


def sum_bounds(
    space: Space, batch: Batch, dtype: DTypeLike, sides: list[Side], spans: Floats
) -> tuple[Floats, Floats]:
    """The least and the most (..., t, c) of each candidate's sum of terms in each box, plus an
    amount that is not negative, and at any one place is the same for all candidates."""
    ranges = (
        _term_range(space, batch, axis, dtype, side, spans[axis]) for axis, side in enumerate(sides)
    )
    lower, upper = (reduce(np.add, terms) for terms in zip(*ranges, strict=True))
    return lower, upper


def _term_range(
    space: Space, batch: Batch, axis: int, dtype: DTypeLike, side: Side, span: Floats
) -> tuple[Floats, Floats]:
    """A term less that of the candidates' middle only rises or only falls along its axis, so its
    bounds lie at a box's edges. Below p = 1 that holds only away from the two terms' cusps."""
    (x, low, high), (middle, width), term = side, span, space.scoring.term
    cusped = space.scoring.p < 1
    at_low, at_high = ((a - b).astype(dtype, copy=False) for a, b in ((low, x), (x, high)))
    outside = np.maximum(at_low, at_high) > 0 if cusped else None
    at_low, at_high = term(at_low), term(at_high)
    shared = np.maximum(low - middle, middle - high) > width / 3 if cusped else np.True_
    if shared.any():
        rise = (term(high - middle) - term(low - middle)) * shared
        at_low += np.maximum(rise, 0).astype(dtype)
        at_high += np.maximum(-rise, 0).astype(dtype)
    least, most = np.minimum(at_low, at_high), np.maximum(at_low, at_high, out=at_low)
    if outside is not None:
        least *= outside
        if space.least_terms is not None:
            floor = gathered(space.least_terms[axis].astype(dtype), batch.index)
            np.maximum(least, floor, out=least)
    return least, most
