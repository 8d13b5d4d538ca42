"""Scores: numbers in the order of the l_p distances that are much cheaper to compute.

A gap is how far apart two points are along one axis, and the l_p distance is (Σ gap^p)^(1/p). At p
= 2, for example, the score is the squared distance, which needs no root.

Scores are rounded: to about 7 digits in single (32-bit) floats, and 16 in double floats. So each
kind of score has a slack, which is a small fraction of its size. Two scores that differ by more
than the slack are in the right order. Two that do not are a close call, which the caller must leave
to the rule, the simple and slow k-NN of knn/plain.py.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial, reduce

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.knn.neighbours import CLEAR

LEAST_POWER = 3e-11
"""The stand-in for any smaller p, whose powers would round to 1. The slack covers the change."""
GREATEST_POWER = 1e18
"""The stand-in for any larger finite p."""
GREATEST_ADDITIVE_P = 10
"""Above this p a score is the distance itself, as p-th powers soon leave the range of floats."""
MOST_DIGITS = 150
"""A score is also the distance itself if the largest coordinate, to the power p, is above 10^this
or below 10^−this."""
ROUNDING_PER_AXIS = 1.5e-15
"""The slack for each axis's rounding in double floats, as a share of the score."""
SINGLE_ROUNDING = 2e-6
"""The slack for rounding in single floats, as a share of the score."""
SINGLE_LOG_ROUNDING = 5e-5
"""The further slack, for each unit of p up to 2, where a single float's power is taken by a log."""
SINGLE_EXTENT = 300
"""Gaps are scaled so that the largest is this, which keeps their powers within single floats."""
DIRECT_POWERS = (0.5, 1, 2, 3)
"""The powers that `_power` takes without a logarithm."""


@dataclass(frozen=True)
class Scoring:
    """A way to score gaps: each axis gives one `term`, and `combine` makes the score of those.

    A score is a `power` of the distance times `scale`. Where one score is `above` another, the
    rule orders the points as the scores do.
    """

    p: float
    additive: bool  # the terms are p-th powers and add up; otherwise a score is a distance
    slack: float  # scores that differ by less than this share of their size are a close call
    scale: float = 1  # every gap is first multiplied by this
    single: bool = False  # the terms are rounded to single floats

    @property
    def power(self) -> float:
        """The power of the distance that a score is."""
        return max(self.p, LEAST_POWER) if self.additive else 1

    @property
    def tiny(self) -> float:
        """The score below which digits may be lost. It is close to the least normal float."""
        return 1e-37 if self.single else 1e-307

    @property
    def combine(self) -> Callable[[Floats, Floats], Floats]:
        """The function that makes a score of two axes' terms."""
        if self.additive:
            return np.add
        if self.p == np.inf:
            return np.maximum
        return partial(_length, min(self.p, GREATEST_POWER))

    def term(self, differences: Floats) -> Floats:
        """Return |difference|^power for differences along one axis, which may be overwritten."""
        if self.scale != 1:
            differences *= self.scale
        if self.single:
            differences = differences.astype(np.float32)
        return _power(differences, self.power)

    def score(self, differences: Iterable[Floats]) -> Floats:
        """Return the scores, given an array of differences for each axis. The arrays broadcast."""
        return reduce(self.combine, map(self.term, differences))

    def length(self, scores: Floats) -> Floats:
        """Return the distances that have these scores, for p not near 0."""
        return np.asarray(scores ** (1 / self.power) / self.scale)

    def above(self, scores: Floats) -> Floats:
        """Return limits a little above these scores. A point beyond a limit is clearly farther."""
        return scores * (1 + self.slack) + self.tiny

    def below(self, scores: Floats) -> Floats:
        """Return limits a little below these scores. A point under a limit is clearly nearer."""
        return scores * (1 - self.slack) - self.tiny


def extent_of(points: Floats) -> float:
    """Return the size of the largest coordinate, whatever its sign."""
    return float(max(points.max(), -points.min()))


def scoring_for(p: float, dimensions: int, extent: float) -> Scoring:
    """Choose a scoring in double floats, for points with coordinates no larger than `extent`."""
    if dimensions <= 1:
        p = np.inf  # on a line every p gives the same order, and this one needs no powers
    digits = abs(math.log10(extent)) if extent else 0
    additive = p <= 1 or (p <= GREATEST_ADDITIVE_P and p * digits < MOST_DIGITS)
    # Distances that differ by the small share `CLEAR` never count as tied. Their p-th powers then
    # differ by p times that share.
    clear_share = p * CLEAR if additive else CLEAR
    return Scoring(p=p, additive=additive, slack=clear_share + ROUNDING_PER_AXIS * dimensions)


def in_single_floats(scoring: Scoring, extent: float) -> Scoring:
    """Return a scoring that is twice as fast, for gaps from `extent` down to about 10⁻⁵ of that."""
    slack = SINGLE_ROUNDING
    if scoring.power not in DIRECT_POWERS:
        slack += SINGLE_LOG_ROUNDING * min(scoring.power, 2)
    return replace(scoring, slack=slack, scale=SINGLE_EXTENT / extent, single=True)


def weighed_spans(spans: Floats, p: float) -> Floats:
    """Return the lengths that decide which side to cut, when a rectangle of queries is divided.

    `spans` has one true length for each axis. For p ≥ ½ they are unchanged. As p → 0 they all come
    near 1, because the axes' units then no longer matter.
    """
    return spans ** min(1, 2 * p)


def _power(differences: Floats, p: float) -> Floats:
    """Return |differences|^p in the quickest way for this p. The differences are overwritten."""
    if p == 2:
        return np.square(differences, out=differences)
    gaps = np.abs(differences, out=differences)
    if p == 1:
        return gaps
    if p == 3:
        return np.asarray(gaps * gaps * gaps)
    if p == 0.5:
        return np.sqrt(gaps, out=gaps)
    # exp(p · log gap) is twice as fast as a power, and more so where gaps are 0.
    with np.errstate(divide="ignore"):
        np.log(gaps, out=gaps)
    gaps *= p
    return np.exp(gaps, out=gaps)


def _length(p: float, a: Floats, b: Floats) -> Floats:
    """Return (a^p + b^p)^(1/p), by way of powers that neither overflow nor underflow.

    It is computed in place, as larger × (1 + (smaller / larger)^p)^(1/p).
    """
    larger = np.maximum(a, b)
    work = np.minimum(a, b)
    with np.errstate(invalid="ignore"):
        work /= larger
    # A power below e⁻⁴⁰ is too small to change a sum with 1. `fmax` also replaces the NaN of 0 / 0.
    np.fmax(work, math.exp(-40 / p), out=work)
    work **= p
    np.log1p(work, out=work)
    work /= p
    larger *= np.exp(work, out=work)
    return larger
