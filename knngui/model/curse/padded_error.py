"""k-NN's error on data of the plane, as the data gain coordinates that say nothing new.

Adding such coordinates is called padding (see padding.py). They are either random noise, or waves
that bend the plane into a surface. A sweep yields one result for each of several values of d.

If the data's distribution P is known, k-NN is asked at its `nodes`, which are places of equal
probability. Otherwise each point is classified by all the others (leave-one-out). A query is a
point to be classified, and a draw is one random choice of its noise.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from statistics import median_low
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.bayes.risk import RiskNodes
from knngui.model.curse.dimensions import DIMENSIONS
from knngui.model.curse.padding import Padding
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.over_d import answers_over_d
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.validation import of_answers
from knngui.model.knn.working import Working
from knngui.model.loss.losses import estimate

TESTS = 512
"""The most queries on which an error is measured."""
DRAWS = 50
"""How many times one query is asked, with its noise drawn afresh each time."""


def fair_sample(task: Task, most: int, seed: int) -> Task:
    """Return at `most` so many rows, shuffled so that the first `TESTS` are a fair sample.

    A task of no more than `TESTS` rows comes back as it is.
    """
    if len(task) <= TESTS:
        return task
    return task.with_rows(np.random.default_rng(seed).permutation(len(task))[:most])


@dataclass(frozen=True, eq=False)
class PaddedTask:
    """A `task` in the plane, with all the coordinates (n, MAX_D) of its `points`."""

    padding: Padding
    task: Task
    points: Floats
    queries: Floats | int
    """The places of the `nodes` (m, MAX_D), or a number m: the first m points, each left out."""
    nodes: RiskNodes | None
    """They score an answer by its true chance, so no error falls below the least possible one."""
    _kept: dict[int, Task] = field(default_factory=dict)

    def task_at(self, d: int) -> Task:
        """Return the task on the first d coordinates.

        The tasks for d = 2 and for the latest other d are kept, so that a drag need not fit anew.
        """
        task = self._kept.get(d)
        if task is None:
            if d > 2:
                for other in self._kept.keys() - {2}:
                    self._kept.pop(other, None)
            added = tuple(f"coordinate {number}" for number in range(3, d + 1))
            names = self.task.names._replace(columns=self.task.names.columns + added)
            task = self._kept[d] = self.task.but(points=self.points[:, :d], names=names)
        return task

    def asked_at(self, place: Floats) -> Floats:
        """Return the query at `place` (2,) padded once for each draw: (draws, MAX_D)."""
        if self.padding.surface:  # There is no noise to redraw, so one draw is enough.
            return self.padding.added_to(place[None], self.task.points, stream=1)
        return np.column_stack([np.tile(place, (DRAWS, 1)), self._noise])

    @cached_property
    def _noise(self) -> Floats:
        """The further coordinates (DRAWS, MAX_D − 2) of a query, for each draw of its noise."""
        # The first draw has its own sequence of random numbers (its stream), so that a seed in a
        # saved file always gives the same first draw.
        first = self.padding.added_to(np.zeros((1, 2)), self.task.points, stream=1)
        others = self.padding.added_to(np.zeros((DRAWS - 1, 2)), self.task.points, stream=2)
        return np.vstack([first, others])[:, 2:]


def padded(task: Task, padding: Padding, nodes: RiskNodes | None = None) -> PaddedTask:
    """Give further coordinates to an unscaled task in the plane. With no `nodes`, P is unknown."""
    points = padding.added_to(task.points, task.points, stream=0)
    if nodes is None:
        return PaddedTask(padding, task, points, min(len(task), TESTS), None)
    queries = padding.added_to(nodes.points, task.points, stream=1)
    return PaddedTask(padding, task, points, queries, nodes)


def error_sweep(
    data: PaddedTask, rule: Rule, dimensions: Sequence[int] = DIMENSIONS[1:]
) -> Iterator[tuple[int, tuple[float, float]]]:
    """Yield each d from 2 on, with the error there and its standard error.

    The standard error says how far the measured error may be off by chance.
    """
    task, nodes = data.task, data.nodes
    fit = partial(KNNClassifier.of, labels=task.targets, rule=rule)
    sweep = answers_over_d(fit, data.points, data.queries, rule.p, dimensions)
    for d, answers in zip(dimensions, sweep, strict=True):
        if nodes is None:
            losses = of_answers(task, rule, task.targets[: len(answers)], answers).losses()
        else:
            # The excess is how much less likely the given answer is than the best one.
            losses = nodes.bayes_error + nodes.excess[answers, np.arange(len(answers))]
        error = estimate(losses)
        yield d, (error.mean, error.standard_error)


class QueryVotes(NamedTuple):
    """The votes on one query, over some `draws` of its noise."""

    favourite: int
    """The answer on the data's own two coordinates."""
    wins: int
    """The number of draws in which the favourite is still the answer."""
    draws: int
    typical: Working
    """The record of the vote in the first draw that gives the favourite its median vote."""


def probe_sweep(
    data: PaddedTask, place: Floats, rule: Rule, dimensions: Sequence[int], draws: int = DRAWS
) -> Iterator[tuple[int, QueryVotes]]:
    """Yield each d from 2 on, with the votes on one query at `place` (2,)."""
    queries = data.asked_at(place)[:draws]
    favourite = int(data.task_at(2).classifier(rule).predict([place])[0])
    for d in dimensions:
        knn = data.task_at(d).classifier(rule)
        labels = knn.labels[knn.search.rows]  # The search merges equal points, and keeps these.
        votes = np.empty(len(queries))  # for the favourite, in each draw
        wins = 0
        for rows, near in knn.search.around(queries[:, :d], rule):  # one search serves both counts
            is_favourite = labels[near.index] == favourite
            votes[rows] = np.where(is_favourite, near.votes(), 0.0).sum(axis=1)
            wins += int(np.count_nonzero(near.winners(labels) == favourite))
        # On booleans, `argmax` finds the first True.
        typical_draw = np.argmax(votes == median_low(votes.tolist()))
        typical = knn.working(queries[typical_draw, :d])
        yield d, QueryVotes(favourite, wins, len(queries), typical)


def easy_place(task: Task) -> Floats:
    """Return a place (2,) for the query to start at: deep inside one class, so it is easy."""
    # Look at the neighbourhoods of the first 100 points. Each holds a twelfth of the data, and at
    # least 12 points. Its purity is the fraction of them that have the class of its nearest one.
    count = max(12, len(task.points) // 12)
    neighbours = task.classifier(Rule(count)).neighbours(task.points[:100])
    labels = task.targets[neighbours]
    around = task.points[neighbours]
    purity = (labels == labels[:, :1]).mean(axis=1)
    width = np.ptp(around, axis=1).max(axis=1)
    best = np.lexsort([width, -purity.round(1)])[0]  # the narrowest of the purest
    place: Floats = around[best].mean(axis=0)
    return place
