"""Minkowski's l_p distance between tables of points, and its logarithm, for p from 0 to ∞.

A gap is how far apart two points are along one axis, and the distance is (Σ gap^p)^(1/p). p = 1
gives the Manhattan distance, p = 2 the Euclidean, and p = ∞ the largest gap alone.

For a small p the distance is too large for a float. Its logarithm is not, and it puts points in the
same order, so neighbours are ranked by the logarithm.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats
from knngui.model.checks import finite_array, real_number
from knngui.model.chunks import slices
from knngui.model.knn.plain import distance
from knngui.model.knn.words import WordColumns

LOG_RANGE = 1500.0
"""The logarithms of any two positive floats differ by less than this."""
_TINY_P = 1e-30
"""A p below this is treated as 0."""
_MOST_GAPS = 2**17
"""The most gaps that are held in memory at once."""


def distances(a: ArrayLike, b: ArrayLike, p: float, words: Sequence[int] = ()) -> Floats:
    """Return the l_p distance from each row of `a` (m, d) to each row of `b` (n, d), as (m, n).

    For p = 0 it is the number of coordinates that differ. In the columns at the indices `words`,
    the numbers stand for words such as "red", so any two that differ have a gap of 1.
    """
    a = finite_array("a", a, (None, None))
    # `b` needs as many columns as `a`. If `a` is empty and has none, any number is allowed.
    b = finite_array("b", b, (None, a.shape[1] or None))
    p = real_number("p", p)
    word_columns = WordColumns.at(words, b.shape[1])
    result = np.empty((len(a), len(b)))
    for rows in slices(len(a), _MOST_GAPS // max(1, b.size)):
        with np.errstate(over="ignore"):
            # The shape is (d, rows, n). NumPy is faster if the short side is outermost in memory.
            differences = np.subtract(a.T[:, rows, None], b.T[:, None], order="C")
            gaps = word_columns.gaps(np.moveaxis(differences, 0, -1))
            result[rows] = distance(gaps, p)
    return result


def log_distance(gaps: Floats, p: float) -> Floats:
    """Return finite numbers in the order of the l_p distances of these gaps: (..., d) -> (...).

    Each is the logarithm of the distance, minus a constant. So if two differ by 1e-12, their
    distances differ by 1e-12 of their size. They stay accurate as p → 0, where distances overflow.
    At p = 0 they order by the number of gaps that are not 0, and then by the product of those.
    """
    d = gaps.shape[-1]
    log_of_zero = -LOG_RANGE * (d + 1)  # It stands for −∞, and lies below every other result.
    largest = gaps.max(axis=-1)
    if d == 1 or p == np.inf:
        with np.errstate(divide="ignore"):
            return np.asarray(np.maximum(np.log(largest), log_of_zero))
    # In units of the largest gap, no power can overflow.
    unit = np.where(largest > 0, largest, 1)[..., None]
    log_unit: Floats = np.log(unit[..., 0])
    if p >= 1:
        # In these units the distance is either 0 or at least 1. The maximum avoids log 0.
        logs = log_unit + np.log(np.maximum(distance(gaps / unit, p), 1))
    else:
        logs = _log_distance_below_one(gaps, unit, log_unit, p)
    return np.where(largest > 0, logs, log_of_zero)


def _log_distance_below_one(gaps: Floats, unit: Floats, log_unit: Floats, p: float) -> Floats:
    """Return `log_distance` for p < 1, given the largest gap `unit` (..., 1) and its log (...).

    If c gaps are not 0, the distance is c^(1/p) times their power mean (Σ gap^p / c)^(1/p). The
    two factors are found separately, and the constant d^(1/p) is divided out.
    """
    d = gaps.shape[-1]
    count = np.maximum((gaps > 0).sum(axis=-1), 1)
    log_ratios = np.log(np.where(gaps > 0, gaps, unit)) - log_unit[..., None]
    if p < _TINY_P:  # The power mean becomes the geometric mean.
        logs: Floats = log_unit + log_ratios.sum(axis=-1) / count
    else:
        # Each power is near 1, where rounding loses most. `expm1` gives only its difference from 1.
        logs = log_unit + np.log1p(np.expm1(p * log_ratios).sum(axis=-1) / count) / p

    # Going from c + 1 gaps to c shortens the distance by the factor ((c + 1) / c)^(1/p). A factor
    # beyond the range of floats decides the order anyway, so it is cut off there.
    steps = np.minimum(np.log1p(1 / np.arange(1, d)) / max(p, _TINY_P), LOG_RANGE)
    shortening = np.append(np.cumsum(steps[::-1])[::-1], 0)  # for c = 1 … d
    logs -= shortening[count - 1]
    return logs
