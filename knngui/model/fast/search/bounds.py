"""Sorts out a tile's candidates: which may, and which must, be neighbours in a box of queries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.search.far_field import linear_bounds
from knngui.model.fast.search.outskirts import (
    Side,
    candidate_spans,
    lie_aside,
    sum_bounds,
)
from knngui.model.fast.search.scores import CLEAR, TINY, Scoring
from knngui.model.fast.search.space import Space
from knngui.model.fast.search.tiles import Batch, gathered, smallest


class Precision(NamedTuple):
    """A type of float, the share of a length that it may blur, and the least score it can trust."""

    dtype: type[np.floating[Any]]
    margin: float
    tiny: float


DOUBLE = Precision(np.float64, CLEAR, TINY)
SINGLE = Precision(np.float32, 2e-5, 1e-35)


@dataclass(frozen=True)
class Bounds:
    """Everywhere in its box, a candidate scores from `lower` to `upper` (f, t, c), give or take
    the length `radius` (f, t, 1)."""

    scoring: Scoring
    precision: Precision
    lower: Floats
    upper: Floats
    radius: Floats | None

    def above(self, upper: Floats) -> Floats:
        """A candidate whose lower bound exceeds this is always farther than one with `upper`."""
        dtype, margin, tiny = self.precision
        if self.radius is None:
            return upper * (1 + self._slack) + tiny
        length = (self.scoring.length(upper + tiny) + 2 * self.radius) * (1 + margin)
        return (length**self.scoring.power).astype(dtype, copy=False)

    def below(self, lower: Floats) -> Floats:
        """A candidate whose upper bound is under this is always nearer than one with `lower`."""
        dtype, margin, tiny = self.precision
        if self.radius is None:
            return lower * (1 - self._slack) - tiny
        length = np.maximum(self.scoring.length(lower) * (1 - margin) - 2 * self.radius, 0)
        return (length**self.scoring.power - tiny).astype(dtype, copy=False)

    @property
    def _slack(self) -> float:
        """The scoring's slack, or what single floats lose in a power below 1."""
        return self.scoring.slack if self.precision is DOUBLE else 1.5e-6 + 1e-4 * self.scoring.p

    def sift(self, seats: Ints) -> tuple[Bools, Bools | None]:
        """Which candidates may, and which must, be among tile i's `seats[i]` nearest.

        The second is None when there is one seat, as that is sure only if no other is possible.
        """
        if seats.max() == 1:
            return self.lower <= self.above(self.upper.min(axis=-1, keepdims=True)), None
        if self.lower is self.upper:
            last_in, first_out = smallest(self.upper, seats, seats + 1)
        else:
            (last_in,), (first_out,) = smallest(self.upper, seats), smallest(self.lower, seats + 1)
        return self.lower <= self.above(last_in), self.upper < self.below(first_out)


def sifted(
    space: Space, batch: Batch, lows: Sequence[Floats], highs: Sequence[Floats], seats: Ints
) -> tuple[Bounds, Bools, Bools | None]:
    """Bounds for f boxes in each of the batch's t tiles, and what `Bounds.sift` makes of them.

    Along each axis the boxes run from `lows` to `highs`, of shapes that broadcast to (..., t).
    """
    scoring, barred = space.scoring, batch.barred()
    coordinates = [gathered(axis, batch.index) for axis in space.axes]
    sides = list(zip([coordinates[0] + barred, *coordinates[1:]], lows, highs, strict=True))
    # Single floats are twice as fast, where their range will do and the boxes blur more anyway.
    single = space.fits_single and _wide(sides)
    bounds = _bounds(space, batch, SINGLE if single else DOUBLE, sides)
    possible, sure = bounds.sift(seats)

    if len(coordinates) != 2 or not _stuck(batch, possible, sure):
        return bounds, possible, sure

    low, high = np.reshape(np.broadcast_arrays(*lows, *highs), (2, 2, -1, len(seats)))
    box, tile, lower, upper = linear_bounds(scoring, batch.index, coordinates, low, high)
    if len(box):
        bounds = _bounds(space, batch, DOUBLE, sides)
        bounds = replace(bounds, upper=bounds.upper.copy("K"))
        bounds.lower[box, tile] = lower + barred[tile]
        bounds.upper[box, tile] = upper + barred[tile]
        if bounds.radius is not None:
            bounds.radius[box, tile] = 0
        possible, sure = bounds.sift(seats)
    return bounds, possible, sure


def _wide(sides: list[Side]) -> bool:
    """Whether any box is more than a point."""
    return any((high > low).any() for _, low, high in sides)


def _stuck(batch: Batch, possible: Bools, sure: Bools | None) -> bool:
    """Whether so many candidates are still undecided that dearer means are worth a try."""
    if possible.size < 4000 or possible.shape[-1] < 8:
        return False
    undecided = np.count_nonzero(possible) - (0 if sure is None else np.count_nonzero(sure))
    return bool(undecided > 0.7 * len(possible) * np.count_nonzero(~batch.padding))


def _bounds(space: Space, batch: Batch, precision: Precision, sides: list[Side]) -> Bounds:
    scoring, shape, dtype = space.scoring, (-1, *batch.index.shape), precision.dtype
    sides = [(x, low[..., None], high[..., None]) for x, low, high in sides]
    # Below p = 1 there is no triangle inequality, so nothing else will do.
    if scoring.p < 1 or (scoring.combine is np.add and _wide(sides)):
        spans = candidate_spans(space, batch)
        if scoring.p < 1 or lie_aside(spans, sides):
            lower, upper = sum_bounds(space, batch, dtype, sides, spans)
            return Bounds(scoring, precision, lower.reshape(shape), upper.reshape(shape), None)

    # By the triangle inequality, the distance from the centre is right to within the radius.
    differences, halves = [], []
    for x, low, high in sides:
        centre = (low + high) / 2
        differences.append((centre - x).astype(dtype, copy=False))
        halves.append(np.maximum(centre - low, high - centre))
    scores = scoring.score(differences).reshape(shape)
    radius = scoring.length(scoring.score(halves) + precision.tiny)
    return Bounds(scoring, precision, scores, scores, radius.reshape(len(scores), -1, 1))
