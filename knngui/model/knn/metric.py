"""Minkowski's l_p distance, for every p from 0 to ∞."""

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Floats
from knngui.model.checks import finite_array, real_number
from knngui.model.chunks import slices

# The logarithms of any two positive floats differ by less than this.
LOG_RANGE = 1500.0


def distances(a: ArrayLike, b: ArrayLike, p: float) -> Floats:
    """The l_p distance from each row of `a` (m, d) to each row of `b` (n, d), as (m, n).

    For p = 0 it is the number of coordinates that differ.
    """
    a = finite_array("a", a, (None, None))
    b = finite_array("b", b, (None, a.shape[1] or None))
    p = real_number("p", p)
    result = np.empty((len(a), len(b)))
    for rows in slices(len(a), 2**17 // max(1, b.size)):
        with np.errstate(over="ignore"):
            result[rows] = lengths(np.abs(a.T[:, rows, None] - b.T[:, None], order="C"), p)
    return result


def lengths(gaps: Floats, p: float) -> Floats:
    """The l_p length of per-axis gaps: (d, ...) -> (...)."""
    result: Floats
    if p == 0:
        result = (gaps > 0).sum(axis=0, dtype=np.float64)
    elif p == 1:
        result = gaps.sum(axis=0)
    elif p == np.inf:
        result = gaps.max(axis=0, initial=0)
    else:
        # Measured in units of the largest gap, no power overflows or vanishes.
        largest = gaps.max(axis=0, initial=0)
        unit = np.where((largest > 0) & (largest < np.inf), largest, 1)
        with np.errstate(over="ignore", under="ignore"):
            result = np.asarray(unit * ((gaps / unit) ** p).sum(axis=0) ** (1 / p))
    return result


def log_lengths(gaps: Floats, p: float) -> Floats:
    """Finite numbers in the order of the l_p lengths of `gaps`: (d, ...) -> (...).

    They are the lengths' logarithms, less a constant, so a difference of 1e-12 is one part in
    10^12. Unlike the lengths they keep their digits as p → 0, and at p = 0 they order by the
    number of gaps that are not 0, then by their product.
    """
    d = len(gaps)
    largest = gaps.max(axis=0)
    unit = np.where(largest > 0, largest, 1)
    logs: Floats = np.log(unit)
    if p < 1:
        count = np.maximum((gaps > 0).sum(axis=0), 1)
        ratios = np.log(np.where(gaps > 0, gaps, unit)) - logs
        if p < 1e-30:
            logs += ratios.sum(axis=0) / count
        else:
            logs += np.log1p(np.expm1(p * ratios).sum(axis=0) / count) / p
        # Each gap of 0 shortens the length by a factor; past the range of floats, all are alike.
        steps = np.minimum(np.log1p(1 / np.arange(1, d)) / max(p, 1e-30), LOG_RANGE)
        logs -= np.append(np.cumsum(steps[::-1])[::-1], 0)[count - 1]
    elif p < np.inf:
        with np.errstate(under="ignore"):
            logs += np.log(np.maximum(((gaps / unit) ** p).sum(axis=0), 1)) / p
    return np.where(largest > 0, logs, -LOG_RANGE * d)
