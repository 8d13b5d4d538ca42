"""Minkowski's l_p distance between tables of points, and its logarithm, for p from 0 to ∞."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats
from knngui.model.checks import finite_array, real_number
from knngui.model.chunks import slices
from knngui.model.knn.plain import distance
from knngui.model.knn.words import WordColumns

# The logarithms of any two positive floats differ by less than this.
LOG_RANGE = 1500.0


def distances(a: ArrayLike, b: ArrayLike, p: float, words: Sequence[int] = ()) -> Floats:
    """The l_p distance from each row of `a` (m, d) to each row of `b` (n, d), as (m, n).

    For p = 0 it is the number of coordinates that differ. In the columns at the places `words`,
    any two values that differ have a gap of 1.
    """
    a = finite_array("a", a, (None, None))
    b = finite_array("b", b, (None, a.shape[1] or None))
    p = real_number("p", p)
    word_columns = WordColumns.at(words, b.shape[1])
    result = np.empty((len(a), len(b)))
    for rows in slices(len(a), 2**17 // max(1, b.size)):
        with np.errstate(over="ignore"):
            differences = np.subtract(a.T[:, rows, None], b.T[:, None], order="C")
            result[rows] = distance(word_columns.gaps(np.moveaxis(differences, 0, -1)), p)
    return result


def log_distance(gaps: Floats, p: float) -> Floats:
    """Finite numbers in the order of the l_p distances that have these gaps: (..., d) -> (...).

    They are the distances' logarithms, less a constant, so a difference of 1e-12 is one part in
    10^12. Unlike the distances they keep their digits as p → 0, and at p = 0 they order by the
    number of gaps that are not 0, then by their product.
    """
    d = gaps.shape[-1]
    largest = gaps.max(axis=-1)
    if d == 1 or p == np.inf:
        with np.errstate(divide="ignore"):
            return np.asarray(np.maximum(np.log(largest), -LOG_RANGE * (d + 1)))
    unit = np.where(largest > 0, largest, 1)[..., None]
    logs: Floats = np.log(unit[..., 0])
    if p >= 1:
        logs = logs + np.log(np.maximum(distance(gaps / unit, p), 1))
    else:
        # Each power is near 1, so add up how far they fall short of it.
        count = np.maximum((gaps > 0).sum(axis=-1), 1)
        ratios = np.log(np.where(gaps > 0, gaps, unit)) - logs[..., None]
        if p < 1e-30:
            logs = logs + ratios.sum(axis=-1) / count
        else:
            logs = logs + np.log1p(np.expm1(p * ratios).sum(axis=-1) / count) / p
        # Each gap of 0 shortens the distance by a factor; past the range of floats, all are alike.
        steps = np.minimum(np.log1p(1 / np.arange(1, d)) / max(p, 1e-30), LOG_RANGE)
        logs -= np.append(np.cumsum(steps[::-1])[::-1], 0)[count - 1]
    return np.where(largest > 0, logs, -LOG_RANGE * (d + 1))
