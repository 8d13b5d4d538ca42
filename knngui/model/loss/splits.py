"""Training, validation and test sets, and the same test taken again and again."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.interrupt import checkpoint
from knngui.model.knn.classifier import KNNClassifier

# The last word of a seed keeps each use of it independent of the others.
_FRESH, _SPLIT, _THIN = 2, 3, 4
_BATCH = 20_000


class Parts(NamedTuple):
    """The indices of each set, ascending, so that the last tie rule keeps the earlier row."""

    training: Ints
    validation: Ints
    test: Ints


def split(n: int, validation: int, test: int, seed: int, repeat: int = 0) -> Parts:
    """Split n points at random, with `validation` and `test` per cent of them held out.

    The two come from opposite ends of one shuffle, so one's share does not change the other.
    """
    order = np.random.default_rng((seed, repeat, _SPLIT)).random(n).argsort()
    tests = (n * test + 50) // 100
    end = max(tests, n - (n * validation + 50) // 100)
    return Parts(np.sort(order[tests:end]), np.sort(order[end:]), np.sort(order[:tests]))


def thinned(n: int, most: int) -> Ints:
    """The ascending indices of n points, or of `most` of them picked at random, always the same."""
    return np.sort(np.random.default_rng((0, 0, _THIN)).choice(n, min(n, most), replace=False))


def mistakes_over_k(knn: KNNClassifier, points: Floats, labels: Ints) -> Bools:
    """The 0-1 loss of each of m ≥ 1 pairs for every k up to the classifier's: (m, min(k, n))."""
    wrong: Bools = knn.predict_over_k(points, knn.k) != labels[:, None]
    return wrong


def fresh_test_set(
    mixture: GaussianMixture, size: int, seed: int, repeat: int
) -> tuple[Floats, Ints]:
    """Draws from P that are independent of every training sample and every other test set."""
    return mixture.sample(size, (seed, repeat, _FRESH))


def fresh_tests(
    mixture: GaussianMixture, knn: KNNClassifier, size: int, seed: int, repeats: int
) -> Iterator[Bools]:
    """One classifier's mistakes on ever more fresh test sets: (sets so far, size)."""
    wrong, step = np.empty((repeats, size), dtype=bool), max(1, _BATCH // size)
    for start in range(0, repeats, step):
        stop = min(start + step, repeats)
        sets = [fresh_test_set(mixture, size, seed, repeat) for repeat in range(start, stop)]
        points, labels = (np.concatenate(column) for column in zip(*sets, strict=True))
        wrong[start:stop] = (knn.predict(points) != labels).reshape(-1, size)
        yield wrong[:stop]


def resplit_tests(
    everyone: KNNClassifier, validation: int, test: int, seed: int, repeats: int
) -> Iterator[Bools]:
    """The test mistakes when one sample is split and fitted anew: (splits so far, test size).

    `everyone` holds the whole sample and the rule. There must be points to train and to test.
    """
    points, labels, rows = everyone.points, everyone.labels, []
    step = max(1, min(50, _BATCH // len(points)))
    for repeat in range(repeats):
        checkpoint()
        training, _, tests = split(len(points), validation, test, seed, repeat)
        knn = KNNClassifier.of(points[training], labels[training], everyone.rule)
        rows.append(knn.predict(points[tests]) != labels[tests])
        if len(rows) % step == 0 or len(rows) == repeats:
            yield np.array(rows)
