"""Which columns make up a distance: that to one query's voters, or those within a whole table."""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working

MOST_VOTERS = 200
"""A query's shares come from this many of its nearest voters."""
MOST_PAIRS, MOST_GAPS = 20_000, 2**22
"""A table's shares come from a sample of its pairs of rows, if it has more pairs or more gaps."""


def column_shares(gaps: Floats, p: float) -> Floats:
    """Each column's share (d,) of Σ gap^p, for the gaps (v, d) of v distances.

    It is the mean over those of the v distances that are not 0. At p = ∞ the largest gap has all.
    """
    gaps = gaps[gaps.any(axis=1)]
    terms = _powers(gaps / gaps.max(axis=1, keepdims=True), p)
    return np.asarray((terms / terms.sum(axis=1, keepdims=True)).sum(axis=0) / max(len(gaps), 1))


def voter_shares(working: Working) -> Floats:
    """Each column's share (d,) of the distances from a query to its voters."""
    gaps = [working.gaps(working.row(place)) for place in working.index[:MOST_VOTERS]]
    return column_shares(np.array(gaps), working.rule.p)


def table_shares(task: Task, p: float) -> Floats:
    """Each column's share (d,) of Σ gap^p, added up over the pairs of a task's rows.

    At p = 2 that is the column's share of the variance. At p = ∞ it is the share of the pairs in
    which the column has the largest gap. If all rows are alike, every share is 0.
    """
    if p == 2:
        gaps = spreads(task)[None]
    else:
        first, second = (task.measured(task.points[rows]) for rows in _pairs(*task.points.shape))
        gaps = task.gaps(first, second)
    if p == np.inf or not gaps.any():
        return column_shares(gaps, p)
    totals = _powers(gaps / gaps.max(), p).sum(axis=0)
    return np.asarray(totals / totals.sum())


def spreads(task: Task) -> Floats:
    """Each column's standard deviation (d,), once it is filled and scaled.

    A variance is half the mean squared gap between two random rows, so words have one too.
    """
    n, d = task.points.shape
    if n == 0:
        return np.zeros(d)
    # Offsets from a row, as shares of the range, neither lose their digits nor overflow.
    origin = task.filled(task.points[0]).astype(np.float64)
    ranges = np.fmax.reduce(task.points).astype(np.float64) - np.fmin.reduce(task.points)
    ranges = np.where(ranges > 0, ranges, 1.0)
    sums, squares = np.zeros((2, d))
    for rows in slices(n, max(2**18 // d, 256)):
        offsets = task.filled(task.points[rows]) - origin
        offsets /= ranges
        sums += offsets.sum(axis=0)
        squares += np.einsum("ij,ij->j", offsets, offsets)
    found = np.sqrt(np.maximum(squares / n - (sums / n) ** 2, 0)) * ranges / task.scales.unit
    codes = task.filled(task.points) if task.words else task.points
    for place in task.words:
        counts = np.unique(codes[:, place], return_counts=True)[1]
        chance_to_differ = 1 - np.sum((counts / n) ** 2)
        found[place] = np.sqrt(chance_to_differ / 2)
    return np.asarray(found)


def _powers(gaps: Floats, p: float) -> Floats:
    """gap^p, which is 0 for a gap of 0 even at p = 0."""
    return np.where(gaps > 0, gaps**p, 0)


def _pairs(n: int, d: int) -> tuple[Ints, Ints]:
    """The two rows of each pair among n, or of a sample of pairs that is always the same."""
    most = min(MOST_PAIRS, 1 + MOST_GAPS // d)
    if n * (n - 1) // 2 <= most:
        first, second = np.triu_indices(n, 1)
        return first, second
    generator = np.random.default_rng(0)
    first = generator.integers(n, size=most)
    return first, (first + generator.integers(1, n, size=most)) % n
