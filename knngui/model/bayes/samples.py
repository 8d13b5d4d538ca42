"""Samples from a known distribution P, and the errors of k-NN on one of them, for every k.

P is the distribution from which points x and their labels y are drawn at random. The training error
is measured on the sample itself, and the test error on fresh points. The true risk is the chance of
a wrong answer under P itself. A `Task` holds the sample, and the rule holds k, p and the weights.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.bayes.known import Mixture
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.rule import Rule
from knngui.model.knn.validation import Task, on_test_set, on_training_set

TEST_POINTS = 2000
"""The number of fresh points on which the test error is measured."""
_STAGES = (2**10, 2**13, 2**16)
"""The true risk is averaged over this many places in turn: first roughly, and then finely."""


def training_sample(mixture: Mixture, n: int, seed: int, resample: int = 0) -> tuple[Floats, Ints]:
    """Draw n points and labels. Each `resample` is independent of the others and of the test."""
    return mixture.sample(n, (seed, resample))


def fresh_sample(mixture: Mixture, seed: int) -> tuple[Floats, Ints]:
    """Draw test points and labels that share no draw with any training sample."""
    # A training sample's seed has two numbers. The 1 in the third position makes this one differ.
    return mixture.sample(TEST_POINTS, (seed, 0, 1))


class SampleErrors(NamedTuple):
    """The training error, test error and true risk over k. Entry i is for k = i + 1."""

    training: Floats
    test: Floats
    risk: Floats
    progress: float
    """The share of the work that is done, from 0 to 1."""


def errors_over_k(
    mixture: GaussianMixture, task: Task, rule: Rule, seed: int
) -> Iterator[SampleErrors]:
    """Yield the errors up to the rule's k several times, each with a more exact true risk."""
    training = on_training_set(task, rule, k_max=rule.k).errors
    test_points, test_labels = fresh_sample(mixture, seed)
    test = on_test_set(task, rule, test_points, test_labels, k_max=rule.k).errors
    knn = task.knn(rule)
    for stage, count in enumerate(_STAGES, 1):
        nodes = mixture.risk_nodes(count)
        risk = nodes.risk(knn.predict_over_k(nodes.points, knn.k))
        yield SampleErrors(training, test, risk, stage / len(_STAGES))


def disagreement(mixture: GaussianMixture, fitted: Sequence[KNNClassifier]) -> float:
    """Return the chance that two of these classifiers answer a draw from P differently."""
    # These places are spread as draws from P are. Their number is that of the middle stage.
    places = mixture.risk_nodes(_STAGES[1]).points
    answers = [knn.predict(places) for knn in fitted]
    return float(np.mean([np.mean(one != other) for one, other in combinations(answers, 2)]))
