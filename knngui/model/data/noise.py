"""What happens to k-NN's error and to the distances as a table gains columns.

The table's real columns come first, one by one, and then columns of random noise. A step is the
number of columns `added` to the real ones, so it is negative while some are still missing. With 4
real columns, the step −3 has one column, and the step 10 has all four and 10 of noise.

The error is measured by leave-one-out: each row is answered from all the others. The l_p distances
are compared with those of uniform points, which are spread evenly at random over a cube.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.data.diagnosis import baseline_error
from knngui.model.data.shares import spreads
from knngui.model.fast.neighbours import nearest
from knngui.model.knn.estimator import Estimator
from knngui.model.knn.holding_out import HoldOut
from knngui.model.knn.metric import log_distance
from knngui.model.knn.over_d import answers_over_d
from knngui.model.knn.plain import distance
from knngui.model.knn.rule import Rule
from knngui.model.knn.validation import Task
from knngui.model.knn.words import NO_WORDS, WordColumns

NOISE = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
"""The numbers of noise columns at which the error is measured."""
MAX_NOISE = NOISE[-1]
MOST_ROWS = 2_000
"""A larger table is cut down to a random sample of this many rows."""
MOST_STEPS = 100
"""More real columns than this come several at a time."""
_PAIRS, _QUERIES = 4_000, 200
"""Distances are measured for `_PAIRS` random pairs, and from about `_QUERIES` rows to the nearest
other row."""
_LOPSIDED = 0.75
"""A dimension with more than this share of the variance holds most of it."""


def steps(columns: int) -> tuple[int, ...]:
    """Return the steps for a table with so many real columns, from 1 − `columns` up."""
    counts = np.arange(1, columns + 1)
    if columns > MOST_STEPS:
        # Each count is a fixed factor above the last, so small counts lie closest together.
        counts = np.unique(np.geomspace(1, columns, MOST_STEPS // 2).round().astype(int))
    return (*(counts - columns).tolist(), *NOISE)


def sampled_rows(n: int, generator: np.random.Generator) -> Ints:
    """Return the ascending indices of at most `MOST_ROWS` of n rows, chosen at random."""
    return np.sort(generator.random(n).argsort()[:MOST_ROWS])


class Distances(NamedTuple):
    """The distances between some points, divided by their mean."""

    pairs: Floats
    """The distances of random pairs of points."""
    nearest: float
    """The mean distance from a point to its nearest neighbour."""


class Contrast(NamedTuple):
    """The distances among a table's rows in d dimensions, and among as many uniform points."""

    d: int
    own: Distances
    uniform: Distances
    lopsided: bool
    """Whether one dimension holds most of the variance."""


@dataclass(frozen=True, eq=False)
class Noisy:
    """A task whose last `MAX_NOISE` dimensions are noise."""

    task: Task

    @classmethod
    def of(cls, task: Task, spread: float, seed: int) -> "Noisy":
        """Return at most `MOST_ROWS` of a task's rows, filled and scaled, with noise added.

        The noise's standard deviation is `spread` times that of a typical real column.
        """
        generator = np.random.default_rng(seed)
        rows = sampled_rows(len(task), generator)
        points = task.measured(task.points[rows])
        real = Task(points, task.targets[rows], task.regression, words=task.words)
        unit = float(np.sqrt(np.mean(spreads(real) ** 2)))  # a typical column's standard deviation
        if unit == 0:  # All the rows are equal.
            unit = 1.0
        noise = spread * unit * generator.standard_normal((len(rows), MAX_NOISE))
        return cls(real.but(points=np.hstack([points, noise])))

    @property
    def columns(self) -> int:
        """The number of real columns."""
        return int(self.task.points.shape[1]) - MAX_NOISE

    def dimensions(self, added: int) -> int:
        """Return the number of dimensions d at one of the `steps`."""
        return max(self.columns + added, 1)

    def _first(self, d: int) -> Task:
        """Return the task of only the first d columns."""
        words = WordColumns(self.task.words).between(0, d)
        return self.task.but(points=self.task.points[:, :d], words=words.places)

    def points(self, added: int) -> Floats:
        """Return the points (n, d) at one of the `steps`."""
        return self.task.points[:, : self.dimensions(added)]

    def errors(self, added: Sequence[int], rule: Rule) -> Iterator[tuple[int, float]]:
        """Yield each of some ascending `steps`, with the leave-one-out error there.

        The error is the share of wrong rows, or in regression the mean squared error.
        """
        task = self.task
        dimensions = [self.dimensions(step) for step in added]

        def fit(points: Floats) -> Estimator:
            return self._first(points.shape[1]).knn(rule)

        sweep = answers_over_d(
            fit, task.points, len(task), rule.p, dimensions, WordColumns(task.words)
        )
        for step, answers in zip(added, sweep, strict=True):
            yield step, float(task.losses(answers, task.targets).mean())

    def contrast(self, added: int, p: float) -> Contrast:
        """Return the rows' distances at one of the `steps`, beside those of uniform points."""
        task = self._first(self.dimensions(added))
        uniform_points = np.random.default_rng(1).random(task.points.shape)
        variances = spreads(task) ** 2
        return Contrast(
            d=len(variances),
            own=relative_distances(task.points, p, WordColumns(task.words)),
            uniform=relative_distances(uniform_points, p),
            lopsided=variances.max() > _LOPSIDED * variances.sum(),
        )

    @property
    def baseline(self) -> float:
        """The error of always answering the commonest class, or the mean."""
        return baseline_error(self.task, HoldOut())


def relative_distances(points: Floats, p: float, words: WordColumns = NO_WORDS) -> Distances:
    """Return a sample of the distances among two or more points (n, d), with the mean 1."""
    n = len(points)
    generator = np.random.default_rng(0)
    first = generator.integers(n, size=_PAIRS)
    second = (first + generator.integers(1, n, size=_PAIRS)) % n  # never the first again
    queries = np.arange(0, n, 1 + n // _QUERIES)
    # A row is its own nearest neighbour, so take the second nearest.
    closest = nearest(np.ascontiguousarray(points), points[queries], k=2, p=p, words=words)[:, 1]
    # How far apart two rows are in each column: first the pairs, then the nearest neighbours.
    gaps = words.gaps(points[np.append(first, queries)] - points[np.append(second, closest)])
    if p == 0:  # The distance only counts the columns that differ.
        lengths = distance(gaps, p)
    else:  # At a tiny p the distances themselves overflow.
        logs = log_distance(gaps, p)
        lengths = np.where(gaps.any(axis=1), np.exp(logs - logs.max()), 0.0)
    mean = lengths[:_PAIRS].mean()
    if mean > 0:
        lengths /= mean
    return Distances(lengths[:_PAIRS], float(lengths[_PAIRS:].mean()))
