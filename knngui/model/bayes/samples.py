"""One training sample from a known P, and how k-NN fitted to it fares for every k."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.chunks import slices
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.voting import votes_over_k

TEST_POINTS = 2000
_STAGES = (2**10, 2**13, 2**16)
_BATCH = 2**18


def training_sample(
    world: GaussianMixture, n: int, seed: int, resample: int = 0
) -> tuple[Floats, Ints]:
    """n points and their labels. Each `resample` is independent of the others and of the test."""
    return world.sample(n, (seed, resample))


def fresh_sample(world: GaussianMixture, seed: int) -> tuple[Floats, Ints]:
    """Test points and labels that share no draw with any training sample."""
    return world.sample(TEST_POINTS, (seed, 0, 1))


class Errors(NamedTuple):
    """Entry i of each curve is for k = i + 1."""

    training: Floats
    test: Floats
    risk: Floats
    progress: float


def answers_over_k(knn: KNNClassifier, queries: Floats) -> Ints:
    """The answers for every k up to the classifier's own: (m, 2) -> (m, min(k, n))."""
    labels = knn.labels.astype(np.min_scalar_type(knn.labels.max()))
    batches = (queries[rows] for rows in slices(len(queries), _BATCH // knn.k))
    return np.concatenate([votes_over_k(labels[knn.neighbours(batch)]) for batch in batches])


def errors_over_k(world: GaussianMixture, knn: KNNClassifier, seed: int) -> Iterator[Errors]:
    """The curves up to the classifier's k, with the true risk integrated ever more finely."""
    training, test = (
        (answers_over_k(knn, points) != labels[:, None]).mean(axis=0)
        for points, labels in ((knn.points, knn.labels), fresh_sample(world, seed))
    )
    for stage, count in enumerate(_STAGES, 1):
        rule = world.risk_rule(count)
        yield Errors(
            training, test, rule.risk(answers_over_k(knn, rule.points)), stage / len(_STAGES)
        )
