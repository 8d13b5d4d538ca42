"""How k-NN's true risk moves as the training sample grows, for four ways of choosing k."""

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
REPEATS = 12
SMALL, MORE = 100, 5
"""Up to this n the risk swings most from sample to sample, so this many times as many are drawn."""
ONE, CHOSEN, ROOT, HALF = range(4)
"""The position of each way of choosing k, in `ks_at` and in the risks."""


def ks_at(n: int, chosen: int) -> tuple[int, int, int, int]:
    """The four values of k at a sample size: 1, the chosen one, √n and n/2."""
    return 1, min(chosen, n), round(math.sqrt(n)), n // 2


class Convergence(NamedTuple):
    """Simulated figures at each size, for each of the samples so far. NaN past a sample's end."""

    risks: Floats
    """Shape (samples, 4, sizes), in the order of `ks_at`."""
    distances: Floats
    """The mean distance from a fresh draw to its nearest neighbour, shape (samples, sizes)."""
    progress: float

    def samples(self, column: int) -> int:
        """How many samples have reached one of the sizes."""
        return int(np.isfinite(self.distances[:, column]).sum())


def convergence(
    mixture: GaussianMixture,
    rule: Rule,
    seed: int,
    sizes: tuple[int, ...] = SIZES,
    repeats: int = REPEATS,
) -> Iterator[Convergence]:
    """A rough first sample, then the results after each of `repeats` samples.

    With each come some small ones.
    The rule's k is the chosen one. Its p and weights hold for all four.
    """
    risks, distances = _grow(mixture, rule, seed, 0, sizes, detail=1)
    yield Convergence(risks[None], distances[None], 0.0)
    runs = []
    for repeat in range(repeats):
        runs.append(_grow(mixture, rule, seed, repeat, sizes, detail=16))
        for other in range(repeat + repeats, MORE * repeats, repeats):
            runs.append(_grow(mixture, rule, seed, other, sizes, detail=2, last=SMALL))
        risks, distances = map(np.array, zip(*runs, strict=True))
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
    points, labels = training_sample(mixture, last or max(sizes), seed, repeat)
    # A large k is slow to ask, but its boundary is smooth, so fewer places integrate it as well.
    coarse, medium, fine = (mixture.risk_nodes(m * detail, repeat / 7) for m in (24, 96, 512))
    risks, distances = np.full((4, len(sizes)), np.nan), np.full(len(sizes), np.nan)
    for column, n in enumerate(size for size in sizes if size <= len(points)):
        knn = KNNClassifier.of(points[:n], labels[:n], replace(rule, k=1))
        for row, k in enumerate(ks_at(n, rule.k)):
            nodes = fine if k <= 15 and n > 500 else medium if k <= 150 else coarse
            risks[row, column] = nodes.risk(knn.using(replace(rule, k=k)).predict(nodes.points))
        nearest = points[knn.neighbours(medium.points)[:, 0]]
        distances[column] = plain.distance(np.abs(medium.points - nearest), rule.p).mean()
    return risks, distances
