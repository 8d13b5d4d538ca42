"""Splits a sample into training, validation and test sets, and repeats a test many times.

k-NN learns from the training set. The validation set is for choosing k, and the test set judges the
result. Those two are held out: they never vote. The repeats show how much a test error varies by
chance. A `Task` is a table of rows with their labels.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.interrupt import checkpoint
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.validation import AT_THE_RULE, Validation, on_test_set, on_training_set

SetName = Literal["training", "validation", "test"]
NAMES: tuple[SetName, ...] = ("training", "validation", "test")
Scores = dict[SetName, Validation]
"""k-NN's answers on each set that has rows."""

# The last number of a seed keeps each use of the seed independent of the others.
_FRESH, _SPLIT, _THIN = 2, 3, 4
_BATCH = 20_000
"""A repeated test yields its results after about this many points."""
_MOST_SPLITS = 50
"""A repeated split also yields its results after at most this many splits."""


class Shares(NamedTuple):
    """The per cent of a sample that each held-out set gets, and the seed of the shuffle."""

    validation: int
    test: int
    seed: int


class SplitRows(NamedTuple):
    """The row indices of each set, in the order of the sample.

    The order matters because, if all else ties, k-NN prefers the earlier row.
    """

    training: Ints
    validation: Ints
    test: Ints


def split(n: int, validation: int, test: int, seed: int, repeat: int = 0) -> SplitRows:
    """Split n points at random, with `validation` and `test` per cent of them held out.

    The two come from opposite ends of one shuffle, so resizing one leaves the other as it is.
    """
    order = np.random.default_rng((seed, repeat, _SPLIT)).random(n).argsort()
    tests = (n * test + 50) // 100  # Adding 50 rounds to the nearest whole number.
    # The shuffled rows are: test rows up to `tests`, training rows up to `end`, then validation.
    end = max(tests, n - (n * validation + 50) // 100)
    return SplitRows(
        training=np.sort(order[tests:end]),
        validation=np.sort(order[end:]),
        test=np.sort(order[:tests]),
    )


@lru_cache(maxsize=1)
def thinned(n: int, most: int) -> Ints:
    """Return ascending indices of at most `most` of n points: a random choice, always the same."""
    # The seed is fixed, so that the same points are chosen every time.
    return np.sort(np.random.default_rng((0, 0, _THIN)).choice(n, min(n, most), replace=False))


def part_of(sample: Task, rows: Ints) -> Task:
    """Return some rows of a sample as a task. They keep any units that the sample was given."""
    return sample.with_rows(rows).but(given_scales=sample.given_scales)


def split_setup(sample: Task, rule: Rule, shares: Shares, repeat: int = 0) -> Setup:
    """Split the sample into its three sets. Each `repeat` splits it in another way."""
    parts = split(len(sample), shares.validation, shares.test, shares.seed, repeat)
    training, validation, test = (part_of(sample, rows) for rows in parts)
    # A set with no rows is not held out at all.
    return Setup(training, rule, HoldOut(validation=validation or None, test=test or None))


def sets_of(setup: Setup) -> dict[SetName, Task]:
    """Return each set that has rows, by its name."""
    sets = setup.task, setup.hold_out.validation, setup.hold_out.test
    return {name: rows for name, rows in zip(NAMES, sets, strict=True) if rows}


def scored(setup: Setup, k_max: int) -> Scores:
    """Return the answers on each set for every k up to `k_max`. There must be training rows."""
    task, rule, _ = setup
    scores: Scores = {"training": on_training_set(task, rule, k_max)}
    for name, rows in sets_of(setup).items():
        if name != "training":
            scores[name] = on_test_set(task, rule, rows.points, rows.targets, k_max)
    return scores


def fresh_test_set(
    mixture: GaussianMixture, size: int, seed: int, repeat: int
) -> tuple[Floats, Ints]:
    """Draw a test set from a known distribution, independent of all other samples from it."""
    return mixture.sample(size, (seed, repeat, _FRESH))


def fresh_tests(
    mixture: GaussianMixture, task: Task, rule: Rule, size: int, seed: int, repeats: int
) -> Iterator[Bools]:
    """Test one classifier on more and more fresh test sets, and yield its mistakes so far.

    Each result has shape (sets so far, size), and is True for a wrong answer.
    """
    wrong = np.empty((repeats, size), dtype=bool)
    step = max(1, _BATCH // size)
    for start in range(0, repeats, step):
        stop = min(start + step, repeats)
        sets = [fresh_test_set(mixture, size, seed, repeat) for repeat in range(start, stop)]
        points = np.concatenate([set_points for set_points, _ in sets])
        labels = np.concatenate([set_labels for _, set_labels in sets])
        # `AT_THE_RULE` asks for the answers at the rule's k only, and not for every k.
        tested = on_test_set(task, rule, points, labels, AT_THE_RULE)
        wrong[start:stop] = tested.wrong().reshape(-1, size)
        yield wrong[:stop]


def resplit_tests(sample: Task, rule: Rule, shares: Shares, repeats: int) -> Iterator[Bools]:
    """Split, fit and test one sample again and again, and yield the mistakes so far.

    Each result has shape (splits so far, test size). There must be points to train and to test.
    """
    rows = []
    step = max(1, min(_MOST_SPLITS, _BATCH // len(sample)))
    for repeat in range(repeats):
        checkpoint()
        training, _, test = split(len(sample), shares.validation, shares.test, shares.seed, repeat)
        points, labels = sample.points[test], sample.targets[test]
        tested = on_test_set(part_of(sample, training), rule, points, labels, AT_THE_RULE)
        rows.append(tested.wrong())
        if len(rows) % step == 0 or len(rows) == repeats:
            yield np.array(rows)
