"""Each column's share of a distance: from a query to its nearest points, or within a whole table.

A gap is how far apart two rows are in one column. The l_p distance is the p-th root of Σ gap^p, so
each column's term is a share of that sum. For example, the gaps 3 and 4 at p = 2 give the terms 9
and 16, and so the shares 36% and 64%.
"""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working

MOST_VOTERS = 200
"""A query's shares come from this many of its nearest voters."""
MOST_PAIRS, MOST_GAPS = 20_000, 2**22
"""A table's shares come from a sample of its pairs of rows, if it has more pairs or more gaps."""
_MOST_VALUES, _FEWEST_ROWS = 2**18, 256
"""A table is read about so many values at a time, but at least so many rows."""


def column_shares(gaps: Floats, p: float) -> Floats:
    """Return each column's share (d,) of Σ gap^p, for the gaps (v, d) of v distances.

    It is the mean over those of the v distances that are not 0. At p = ∞ the largest gap has all.
    """
    gaps = gaps[gaps.any(axis=1)]
    # Dividing by the largest gap changes no share, and keeps the powers from overflowing.
    terms = _powers(gaps / gaps.max(axis=1, keepdims=True), p)
    shares = terms / terms.sum(axis=1, keepdims=True)
    return np.asarray(shares.sum(axis=0) / max(len(gaps), 1))


def voter_shares(working: Working) -> Floats:
    """Return each column's share (d,) of the distances in a `working`, the record of one vote."""
    # `index` lists the voters, which are the query's nearest points.
    gaps = [working.gaps(working.row(place)) for place in working.index[:MOST_VOTERS]]
    return column_shares(np.array(gaps), working.rule.p)


def table_shares(task: Task, p: float) -> Floats:
    """Return each column's share (d,) of Σ gap^p, added up over the pairs of a task's rows.

    At p = 2 that is the column's share of the variance. At p = ∞ it is the share of the pairs in
    which the column has the largest gap. If all rows are alike, every share is 0.
    """
    if p == 2:
        gaps = spreads(task)[None]
    else:
        n, d = task.points.shape
        first, second = _pairs(n, d)
        gaps = task.gaps(task.measured(task.points[first]), task.measured(task.points[second]))
    if p == np.inf or not gaps.any():
        return column_shares(gaps, p)
    totals = _powers(gaps / gaps.max(), p).sum(axis=0)
    return np.asarray(totals / totals.sum())


def spreads(task: Task) -> Floats:
    """Return each column's standard deviation (d,), after filling missing values and scaling.

    The variance, which is its square, is half the mean squared gap between two random rows. That
    also gives a variance to a column of words, in which two different words have a gap of 1.
    """
    n, d = task.points.shape
    if n == 0:
        return np.zeros(d)
    # Measure from the first row, and in units of each column's range. Then rounding stays small for
    # large values, and no square overflows. `fmax` and `fmin` skip missing values.
    origin = task.filled(task.points[0]).astype(np.float64)
    ranges = np.fmax.reduce(task.points).astype(np.float64) - np.fmin.reduce(task.points)
    ranges = np.where(ranges > 0, ranges, 1.0)
    sums = np.zeros(d)
    squares = np.zeros(d)
    for rows in slices(n, max(_MOST_VALUES // d, _FEWEST_ROWS)):
        offsets = task.filled(task.points[rows]) - origin
        offsets /= ranges
        sums += offsets.sum(axis=0)
        squares += np.einsum("ij,ij->j", offsets, offsets)
    # The variance is the mean of the squares, minus the square of the mean.
    variances = np.maximum(squares / n - (sums / n) ** 2, 0)
    deviations = np.sqrt(variances) * ranges / task.scales.unit  # Scaling divides by that unit.
    # `task.words` lists the columns of words, in which each word is written as a number, its code.
    codes = task.filled(task.points) if task.words else task.points
    for place in task.words:
        counts = np.unique(codes[:, place], return_counts=True)[1]
        chance_to_differ = 1 - np.sum((counts / n) ** 2)
        deviations[place] = np.sqrt(chance_to_differ / 2)
    return np.asarray(deviations)


def _powers(gaps: Floats, p: float) -> Floats:
    """Return gap^p, which is 0 for a gap of 0 even at p = 0."""
    return np.where(gaps > 0, gaps**p, 0)


def _pairs(n: int, d: int) -> tuple[Ints, Ints]:
    """Return the two rows of each pair among n, or of a sample of pairs that is always the same."""
    most = min(MOST_PAIRS, 1 + MOST_GAPS // d)
    if n * (n - 1) // 2 <= most:
        first, second = np.triu_indices(n, 1)
        return first, second
    generator = np.random.default_rng(0)
    first = generator.integers(n, size=most)
    # Adding 1 … n − 1, and wrapping round, gives a second row that is never the first.
    return first, (first + generator.integers(1, n, size=most)) % n
