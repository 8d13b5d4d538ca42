"""How k-NN's true risk changes as the training sample grows, for four ways of choosing k.

The true risk is the error on new random points (draws) from a known distribution, the mixture. It
is found by asking k-NN at many places, the nodes (see risk.py), for several training samples.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.bayes.samples import training_sample
from knngui.model.knn import plain
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.rule import Rule

SIZES = (10, 18, 32, 56, 100, 180, 320, 560, 1000, 1800, 3200, 5600, 10_000)
"""The sample sizes n at which the risk is found."""
REPEATS = 12
"""How many samples grow to the largest size."""
SMALL, MORE = 100, 5
"""Up to n = `SMALL` the risk varies most between samples, so `MORE` times as many are drawn."""
ONE, CHOSEN, ROOT, HALF = range(4)
"""The position of each way of choosing k, in `ks_at` and in the risks."""

_COARSE, _MEDIUM, _FINE = 24, 96, 512
"""The numbers of nodes in three sets, each to be multiplied by a sample's `detail`."""
_SMALL_K, _LARGE_K, _LARGE_N = 15, 150, 500
"""The limits that choose a set of nodes. A k up to `_SMALL_K`, with n above `_LARGE_N`, gets the
fine set. A k above `_LARGE_K` gets the coarse set, and all others get the medium one."""
_OFFSETS = 7
"""The nodes lie on spirals. For each sample these are turned further, by a full circle divided by
this number, so that the errors of different samples cancel."""


def ks_at(n: int, chosen: int) -> tuple[int, int, int, int]:
    """Return the four values of k at a sample size: 1, the chosen one, √n and n/2."""
    return 1, min(chosen, n), round(math.sqrt(n)), n // 2


class Convergence(NamedTuple):
    """The simulated results at each size, for each sample so far.

    A sample has NaN at the sizes that it does not grow to.
    """

    risks: Floats
    """Shape (samples, 4, sizes), in the order of `ks_at`."""
    distances: Floats
    """The mean distance from a fresh draw to its nearest neighbour, shape (samples, sizes)."""
    progress: float
    """The share of the work that is done, from 0 to 1."""

    def samples(self, column: int) -> int:
        """Return how many samples have reached the size in this column."""
        return int(np.isfinite(self.distances[:, column]).sum())


def convergence(
    mixture: GaussianMixture,
    rule: Rule,
    seed: int,
    sizes: tuple[int, ...] = SIZES,
    repeats: int = REPEATS,
) -> Iterator[Convergence]:
    """Yield a rough first result, and then the results after each of `repeats` samples.

    Each full sample comes with a few small ones, which grow only to `SMALL` points. The rule's k is
    the chosen one. Its p and weights hold for all four ways of choosing k.
    """
    risks, distances = _grow(mixture, rule, seed, 0, sizes, detail=1)
    yield Convergence(risks[None], distances[None], 0.0)
    runs = []
    for repeat in range(repeats):
        runs.append(_grow(mixture, rule, seed, repeat, sizes, detail=16))
        # The small samples get numbers from `repeats` on, so that no two samples share a number.
        for other in range(repeat + repeats, MORE * repeats, repeats):
            runs.append(_grow(mixture, rule, seed, other, sizes, detail=2, last=SMALL))
        risks = np.array([run_risks for run_risks, _ in runs])
        distances = np.array([run_distances for _, run_distances in runs])
        yield Convergence(risks, distances, (repeat + 1) / repeats)


def _grow(
    mixture: GaussianMixture,
    rule: Rule,
    seed: int,
    repeat: int,
    sizes: tuple[int, ...],
    detail: int,
    last: int | None = None,
) -> tuple[Floats, Floats]:
    """Let one sample grow, and return its risks (4, sizes) and nearest distances (sizes,).

    `repeat` is the sample's number, and `detail` multiplies the numbers of nodes. Sizes above
    `last`, if that is given, get NaN.
    """
    points, labels = training_sample(mixture, last or max(sizes), seed, repeat)
    offset = repeat / _OFFSETS
    coarse = mixture.risk_nodes(_COARSE * detail, offset)
    medium = mixture.risk_nodes(_MEDIUM * detail, offset)
    fine = mixture.risk_nodes(_FINE * detail, offset)
    risks = np.full((4, len(sizes)), np.nan)
    distances = np.full(len(sizes), np.nan)
    reached = [size for size in sizes if size <= len(points)]
    for column, n in enumerate(reached):
        knn = KNNClassifier.of(points[:n], labels[:n], replace(rule, k=1))
        for row, k in enumerate(ks_at(n, rule.k)):
            # A large k is slow to ask, but its boundary is smooth, so fewer nodes do as well.
            if k <= _SMALL_K and n > _LARGE_N:
                nodes = fine
            elif k <= _LARGE_K:
                nodes = medium
            else:
                nodes = coarse
            risks[row, column] = nodes.risk(knn.using(replace(rule, k=k)).predict(nodes.points))
        nearest = points[knn.neighbours(medium.points)[:, 0]]
        distances[column] = plain.distance(np.abs(medium.points - nearest), rule.p).mean()
    return risks, distances
