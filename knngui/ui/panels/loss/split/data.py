"""The three sets that a scene describes, and the jobs that score k-NN on them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.loss.splits import (
    fresh_test_set,
    fresh_tests,
    mistakes_over_k,
    resplit_tests,
    split,
    thinned,
)
from knngui.scene.bayes import drawn
from knngui.scene.loss import MAX_LOSS_K, MAX_LOSS_POINTS, MAX_REPEATS, SetName
from knngui.scene.mixtures import Components, mixture_of
from knngui.scene.points import Points
from knngui.scene.scene import Scene

NAMES: tuple[SetName, ...] = ("training", "validation", "test")


class SplitData(NamedTuple):
    """A sample, how it is split, and how distance is measured. `components` are P's, if known."""

    points: Points
    validation: int
    test: int
    seed: int
    components: Components | None
    p: float = 2.0
    like: Task = Points().task()

    def knn(self, k: int, repeat: int = 0) -> tuple[Task, Rule]:
        """k-NN on the training set."""
        training = sets_of(self, repeat)["training"]
        return self.like.but(points=training.xy, targets=training.labels), Rule(k, self.p)


def split_data_of(scene: Scene) -> SplitData:
    settings = scene.loss.split
    how = settings.validation, settings.test, settings.seed
    if settings.source == "world":
        components = scene.bayes.components
        return SplitData(drawn(components, settings.n, settings.seed), *how, components)
    playground = scene.playground
    return SplitData(_at_most(playground.points), *how, None, playground.rule.p, playground.plane)


@lru_cache(maxsize=1)
def _at_most(points: Points) -> Points:
    kept = thinned(len(points), MAX_LOSS_POINTS)
    return Points(points.xy[kept], points.labels[kept])


@lru_cache(maxsize=8)
def sets_of(data: SplitData, repeat: int = 0) -> dict[SetName, Points]:
    """The three sets. Each `repeat` splits the same sample in another way."""
    points = data.points
    parts = split(len(points), data.validation, data.test, data.seed, repeat)
    return {
        name: Points(points.xy[part], points.labels[part])
        for name, part in zip(NAMES, parts, strict=True)
    }


class Scores(NamedTuple):
    """For each set that has points: `wrong` (points, K) and its mean `loss` (K,), k from 1 to K."""

    data: SplitData
    wrong: dict[SetName, Bools]
    loss: dict[SetName, Floats]

    def _column(self, k: int) -> int:
        """Where k is in the arrays. A k above the training size uses all the points."""
        return min(k, len(self.loss["training"])) - 1

    def mistakes(self, name: SetName, k: int) -> Bools:
        """Which of one set's points k-NN gets wrong."""
        return self.wrong[name][:, self._column(k)]

    def at(self, name: SetName, k: int) -> float:
        """One set's mean loss."""
        return float(self.loss[name][self._column(k)])

    def best_k(self, name: SetName) -> int:
        """The least k with the least loss on one set."""
        return int(self.loss[name].argmin()) + 1


def scored(data: SplitData, repeat: int = 0) -> Scores:
    """The mistakes on each set, for every k."""
    knn = Task.classifier(*data.knn(MAX_LOSS_K, repeat))
    wrong = {
        name: mistakes_over_k(knn, data.like.measured(points.xy), points.labels)
        for name, points in sets_of(data, repeat).items()
        if len(points)
    }
    return Scores(data, wrong, {name: each.mean(axis=0) for name, each in wrong.items()})


@lru_cache(maxsize=2)
def scores_of(data: SplitData) -> Scores:
    """Cached, so that the buttons that choose k find the curves that are on screen."""
    return scored(data)


@lru_cache(maxsize=4)
def true_risk(components: Components, knn: tuple[Task, Rule]) -> float:
    """Cached, for a change of test size leaves it as it is."""
    return mixture_of(components).risk(Task.classifier(*knn))


class Repeats(NamedTuple):
    """The mistakes on each of the test sets so far, (sets, points), and the true risk if known."""

    data: SplitData
    k: int
    wrong: Bools
    risk: float | None

    def trial(self, repeat: int) -> tuple[tuple[Task, Rule], Points]:
        """The classifier and the test set behind one row of `wrong`."""
        data = self.data
        if data.components is None:
            return data.knn(self.k, repeat), sets_of(data, repeat)["test"]
        mixture, size = mixture_of(data.components), self.wrong.shape[1]
        return data.knn(self.k), Points(*fresh_test_set(mixture, size, data.seed, repeat))


def repeats_of(data: SplitData, k: int, size: int) -> Iterator[Repeats]:
    """Fresh test sets of `size` points if P is known, or else other splits of the sample."""
    if data.components is None:
        sample = data.like.but(points=data.points.xy, targets=data.points.labels)
        everyone, risk = sample.classifier(Rule(k, data.p)), None
        tests = resplit_tests(everyone, data.validation, data.test, data.seed, MAX_REPEATS)
    else:
        knn, risk = data.knn(k), true_risk(data.components, data.knn(k))
        mixture = mixture_of(data.components)
        tests = fresh_tests(mixture, Task.classifier(*knn), size, data.seed, MAX_REPEATS)
    return (Repeats(data, k, wrong, risk) for wrong in tests)


def missing_classes(data: SplitData) -> list[int]:
    """The labels that the sample has and its training set lacks."""
    labels: list[int] = np.setdiff1d(data.points.labels, sets_of(data)["training"].labels).tolist()
    return labels
