"""Scores: numbers in the order of the l_p distances that are much cheaper to compute."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial, reduce

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.neighbours import CLEAR

LEAST_POWER = 3e-11
"""It stands in for any smaller p, whose powers would round to 1. The slack covers the change."""


@dataclass(frozen=True)
class Scoring:
    """A score is a `power` of the distance times `scale`: one `term` for each axis, combined.

    Where one score is `above` another, the rule orders the points as the scores do.
    """

    p: float
    additive: bool  # the terms are p-th powers and add up; otherwise a score is a distance
    slack: float
    scale: float = 1
    single: bool = False  # the terms are rounded to single floats

    @property
    def power(self) -> float:
        """The power of the distance that a score is."""
        return max(self.p, LEAST_POWER) if self.additive else 1

    @property
    def tiny(self) -> float:
        """A score below this may have lost its digits to underflow."""
        return 1e-37 if self.single else 1e-307

    @property
    def combine(self) -> Callable[[Floats, Floats], Floats]:
        """What makes a score of two axes' terms."""
        if self.additive:
            return np.add
        return np.maximum if self.p == np.inf else partial(_length, min(self.p, 1e18))

    def term(self, differences: Floats) -> Floats:
        """The terms of differences along one axis, which may be overwritten."""
        if self.scale != 1:
            differences *= self.scale
        return _power(differences.astype(np.float32) if self.single else differences, self.power)

    def score(self, differences: Iterable[Floats]) -> Floats:
        """The scores of per-axis differences, which are broadcast against each other."""
        return reduce(self.combine, map(self.term, differences))

    def length(self, scores: Floats) -> Floats:
        """The distances that have these scores, for p not near 0."""
        return np.asarray(scores ** (1 / self.power) / self.scale)

    def above(self, scores: Floats) -> Floats:
        """Any score above these belongs to a point that is clearly farther."""
        return scores * (1 + self.slack) + self.tiny

    def below(self, scores: Floats) -> Floats:
        """Any score below these belongs to a point that is clearly nearer."""
        return scores * (1 - self.slack) - self.tiny


def extent_of(points: Floats) -> float:
    """The size of the largest coordinate."""
    return float(max(points.max(), -points.min()))


def scoring_for(p: float, dimensions: int, extent: float) -> Scoring:
    """A scoring for any points with coordinates no larger than `extent`."""
    p = p if dimensions > 1 else np.inf
    additive = p <= 1 or (p <= 10 and p * abs(math.log10(extent or 1)) < 150)
    return Scoring(p, additive, (p if additive else 1) * CLEAR + 1.5e-15 * dimensions)


def in_single_floats(scoring: Scoring, extent: float) -> Scoring:
    """The same scoring, twice as fast, for gaps from `extent` down to about 10⁻⁵ of that."""
    power = scoring.power
    slack = 2e-6 if power in (0.5, 1, 2, 3) else 2e-6 + 5e-5 * min(power, 2)
    return replace(scoring, slack=slack, scale=300 / extent, single=True)


def weighed_spans(spans: Floats, p: float) -> Floats:
    """How much the axes' `spans` weigh against each other. As p → 0, their units cease to count."""
    return spans ** min(1, 2 * p)


def _power(differences: Floats, p: float) -> Floats:
    if p == 2:
        return np.square(differences, out=differences)
    gaps = np.abs(differences, out=differences)
    if p == 3:
        return np.asarray(gaps * gaps * gaps)
    if p in (0.5, 1):
        return gaps if p == 1 else np.sqrt(gaps, out=gaps)
    with np.errstate(divide="ignore"):  # Twice as fast as a power, and more so where gaps are 0.
        np.log(gaps, out=gaps)
    gaps *= p
    return np.exp(gaps, out=gaps)


def _length(p: float, a: Floats, b: Floats) -> Floats:
    """(a^p + b^p)^(1/p), by way of powers that neither overflow nor underflow."""
    larger, work = np.maximum(a, b), np.minimum(a, b)
    with np.errstate(invalid="ignore"):
        work /= larger
    np.fmax(work, math.exp(-40 / p), out=work)
    work **= p
    np.log1p(work, out=work)
    work /= p
    larger *= np.exp(work, out=work)
    return larger
