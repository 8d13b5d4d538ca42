"""Scores: numbers in the order of the l_p distances that are much cheaper to compute."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.fast.search.ties import ROUNDING
from knngui.model.knn.metric import LOG_RANGE

# Distances this far apart, as a share of their size, are beyond any effect of the tie rule.
CLEAR = 10 * ROUNDING
# Scores this small may have lost their digits to underflow.
TINY = 1e-290


@dataclass(frozen=True)
class Scoring:
    """A score is never negative. It is one `term` for each axis, joined by `combine`.

    Where two scores differ by more than the share `slack`, the tie rule orders the points as the
    scores do. `term` may overwrite its argument.
    """

    p: float
    term: Callable[[Floats], Floats]
    combine: Callable[[Floats, Floats], Floats]
    slack: float
    power: float = 1

    def score(self, differences: Iterable[Floats]) -> Floats:
        """The scores of per-axis differences, which are broadcast against each other."""
        return reduce(self.combine, map(self.term, differences))

    def length(self, scores: Floats) -> Floats:
        """The distances that have these scores, for p not near 0."""
        return scores if self.power == 1 else scores ** (1 / self.power)


def scoring_for(p: float, dimensions: int, extent: float) -> Scoring:
    """The cheapest safe scoring for coordinates no larger than `extent`."""
    noise = 1e-15 * dimensions
    if p == np.inf or dimensions == 1:
        return Scoring(np.inf, _gap, np.maximum, CLEAR)
    if p * LOG_RANGE * dimensions < 1:  # a gap of 0 outweighs any others
        return Scoring(p, partial(_logarithm, p, LOG_RANGE * dimensions), np.add, 10 * noise)
    if p <= 1 or (p <= 10 and p * abs(math.log10(extent or 1)) < 150):
        return Scoring(p, partial(_power, p), np.add, p * CLEAR + noise, p)
    return Scoring(p, _gap, partial(_length, min(p, 1e18)), CLEAR + noise)


def felt(spans: Floats, p: float) -> Floats:
    """How much the axes' `spans` weigh against each other. As p → 0, their units cease to count."""
    return spans ** min(1, 2 * p)


def _gap(differences: Floats) -> Floats:
    return np.abs(differences, out=differences)


def _power(p: float, differences: Floats) -> Floats:
    if p == 2:
        return np.square(differences, out=differences)
    gaps = _gap(differences)
    if p == 3:
        return gaps * gaps * gaps
    if p in (0.5, 1):
        return gaps if p == 1 else np.sqrt(gaps, out=gaps)
    with np.errstate(divide="ignore"):  # Twice as fast as a power, and more so where gaps are 0.
        np.log(gaps, out=gaps)
    gaps *= p
    return np.exp(gaps, out=gaps)


def _logarithm(p: float, offset: float, differences: Floats) -> Floats:
    """(|δ|^p − 1) / p, which tends to log |δ|, plus an offset that only a gap of 0 escapes."""
    with np.errstate(divide="ignore"):
        logs = np.log(_gap(differences), out=differences)
    if p > 1e-20:
        logs = np.expm1(p * logs) / p
    logs += offset
    return np.maximum(logs, 0, out=logs)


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
