"""k-NN's error on data of the plane, as the data gain coordinates that say nothing new."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from statistics import median_low
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.curse.dimensions import DIMENSIONS
from knngui.model.curse.padding import Padding
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.over_d import answers_over_d
from knngui.model.knn.rule import Rule
from knngui.model.knn.working import Working
from knngui.model.loss.losses import estimate

TESTS = 512
"""The most queries on which an error is measured."""
DRAWS = 50
"""How many times one query is asked, with its noise drawn afresh each time."""


@dataclass(frozen=True, eq=False)
class Trial:
    """Training points, and the queries on which k-NN is scored."""

    points: Floats
    labels: Ints
    queries: Floats | int
    """Fresh places (m, 2), or a number m: the first m points, each with itself left out."""
    excess: Floats
    """What each answer costs at each query, over and above the Bayes error: (classes, m)."""
    bayes_error: float | None
    """None where P is not known."""
    baseline: float
    """The error of always answering the commonest class."""


def trial_on_mixture(mixture: GaussianMixture, n: int, seed: int) -> Trial:
    """n draws from P. An answer is scored by P(y|x), so no error falls below the Bayes error."""
    points, labels = mixture.sample(n, seed)
    nodes = mixture.risk_nodes(TESTS)
    baseline = 1 - float(mixture.priors.max())
    return Trial(points, labels, nodes.points, nodes.excess, nodes.bayes_error, baseline)


def trial_on_points(points: Floats, labels: Ints, most: int, seed: int) -> Trial:
    """Given points (n, 2), scored by leave-one-out; of too many, `most` are picked at random."""
    if len(points) > TESTS:  # The first are the queries, so they must be a fair sample.
        picked = np.random.default_rng(seed).permutation(len(points))[:most]
        points, labels = points[picked], labels[picked]
    counts = np.bincount(labels)
    wrong = np.arange(len(counts))[:, None] != labels[:TESTS]
    baseline = 1 - float(counts.max() / len(labels))
    return Trial(points, labels, wrong.shape[1], wrong.astype(np.float64), None, baseline)


@dataclass(frozen=True, eq=False)
class PaddedTrial:
    """A trial whose training `points` (n, MAX_D) and fresh `queries` have all their coordinates."""

    padding: Padding
    trial: Trial
    points: Floats
    queries: Floats | int
    _kept: dict[int, KNNClassifier] = field(default_factory=dict)

    def knn(self, d: int, rule: Rule) -> KNNClassifier:
        """k-NN on the first d coordinates. It is kept for d = 2 and the latest other d, so that a
        drag need not fit anew."""
        if (knn := self._kept.get(d)) is None:
            for other in self._kept.keys() - {2} if d > 2 else ():
                self._kept.pop(other, None)
            knn = self._kept[d] = KNNClassifier(self.points[:, :d], self.trial.labels)
        return knn.using(rule)

    def asked_at(self, place: Floats) -> Floats:
        """A query at `place` (2,) with all its coordinates, in each draw: (draws, MAX_D)."""
        if self.padding.surface:
            return self.padding.added_to(place[None], self.trial.points, stream=1)
        return np.column_stack([np.tile(place, (DRAWS, 1)), self._noise])

    @cached_property
    def _noise(self) -> Floats:
        """The first draw has a stream to itself, for saved seeds stand for that one."""
        draws = (
            self.padding.added_to(np.zeros((count, 2)), self.trial.points, stream)
            for stream, count in ((1, 1), (2, DRAWS - 1))
        )
        return np.vstack(list(draws))[:, 2:]


def padded(trial: Trial, padding: Padding) -> PaddedTrial:
    points, queries = padding.added_to(trial.points, trial.points, stream=0), trial.queries
    if not isinstance(queries, int):
        queries = padding.added_to(queries, trial.points, stream=1)
    return PaddedTrial(padding, trial, points, queries)


def error_sweep(
    data: PaddedTrial, rule: Rule, dimensions: Sequence[int] = DIMENSIONS[1:]
) -> Iterator[tuple[int, tuple[float, float]]]:
    """Each d from 2 on, with the error there and its standard error."""
    trial, every = data.trial, np.arange(data.trial.excess.shape[1])
    fit = partial(KNNClassifier.of, labels=trial.labels, rule=rule)
    sweep = answers_over_d(fit, data.points, data.queries, rule.p, dimensions)
    for d, answers in zip(dimensions, sweep, strict=True):
        excess = estimate(trial.excess[answers, every])
        yield d, ((trial.bayes_error or 0.0) + excess.mean, excess.standard_error)


class Votes(NamedTuple):
    """The votes on one query, over some `draws` of its noise. A surface has no noise to redraw."""

    favourite: int
    """The answer on the data's own two coordinates."""
    wins: int
    """In how many draws it is still the answer."""
    draws: int
    typical: Working
    """The first draw that gives the favourite its median vote: any one draw may be a fluke."""


def probe_sweep(
    data: PaddedTrial, place: Floats, rule: Rule, dimensions: Sequence[int], draws: int = DRAWS
) -> Iterator[tuple[int, Votes]]:
    """Each d from 2 on, with the votes on one query at `place` (2,)."""
    queries = data.asked_at(place)[:draws]
    favourite = int(data.knn(2, rule).predict([place])[0])
    for d in dimensions:
        knn = data.knn(d, rule)
        labels, votes, wins = knn.labels[knn.search.rows], np.empty(len(queries)), 0
        for rows, near in knn.search.around(queries[:, :d], rule):  # one search serves both counts
            votes[rows] = np.sum(near.votes() * (labels[near.index] == favourite), axis=1)
            wins += int(np.count_nonzero(near.winners(labels) == favourite))
        typical = knn.working(queries[np.argmax(votes == median_low(votes.tolist())), :d])
        yield d, Votes(favourite, wins, len(queries), typical)


def easy_place(trial: Trial) -> Floats:
    """A place, shape (2,), deep inside one class: where k-NN ought to find the answer easy."""
    count = max(12, len(trial.points) // 12)
    found = KNNClassifier(trial.points, trial.labels, count).neighbours(trial.points[:100])
    labels, around = trial.labels[found], trial.points[found]
    purity = (labels == labels[:, :1]).mean(axis=1)
    width = np.ptp(around, axis=1).max(axis=1)
    place: Floats = around[np.lexsort([width, -purity.round(1)])[0]].mean(axis=0)
    return place
