"""k-NN's error on data of the plane, as the data gain coordinates that say nothing new."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.curse.dimensions import DIMENSIONS
from knngui.model.curse.padded_search import padded_answers, padded_neighbours
from knngui.model.curse.padding import Padding
from knngui.model.fast.neighbours import nearest

TESTS = 512
"""The most queries on which an error is measured. Rows of this length fill whole cache lines."""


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


def trial_on_world(world: GaussianMixture, n: int, seed: int) -> Trial:
    """n draws from P. An answer is scored by P(y|x), so no error falls below the Bayes error."""
    points, labels = world.sample(n, seed)
    rule = world.risk_rule(TESTS)
    baseline = 1 - float(world.priors.max())
    return Trial(points, labels, rule.points, rule.excess, rule.bayes_error, baseline)


def trial_on_points(points: Floats, labels: Ints, most: int, seed: int) -> Trial:
    """Given points (n, 2), scored by leave-one-out; of too many, `most` are picked at random."""
    if len(points) > TESTS:  # The first are the queries, so they must be a fair sample.
        picked = np.random.default_rng(seed).permutation(len(points))[:most]
        points, labels = points[picked], labels[picked]
    counts = np.bincount(labels)
    wrong = np.arange(len(counts))[:, None] != labels[:TESTS]
    baseline = 1 - float(counts.max() / len(labels))
    return Trial(points, labels, wrong.shape[1], wrong.astype(np.float64), None, baseline)


def error_sweep(
    trial: Trial, k: int, p: float, padding: Padding
) -> Iterator[tuple[Floats, Floats]]:
    """The error and its standard error on the rungs reached so far. It needs k < n.

    The data have two coordinates of their own, so the rung d = 1 repeats d = 2.
    """
    m = trial.excess.shape[1]
    every = np.arange(m)
    error, standard_error = np.empty((2, len(DIMENSIONS)))
    sweep = padded_answers(trial.points, trial.labels, trial.queries, k, p, padding)
    for rung, answers in enumerate(sweep, start=1):
        costs = trial.excess[answers, every]
        rungs = slice(rung if rung > 1 else 0, rung + 1)
        mean = costs.sum() / m
        error[rungs] = (trial.bayes_error or 0.0) + mean
        standard_error[rungs] = np.sqrt(np.square(costs - mean).sum() / (m * (m - 1)))
        yield error[: rung + 1], standard_error[: rung + 1]


def probe_sweep(trial: Trial, place: Floats, k: int, p: float, padding: Padding) -> Ints:
    """The k nearest points to one query at `place` (2,), on every rung: (rungs, k)."""
    found = list(padded_neighbours(trial.points, place[None], k, p, padding))
    return np.vstack([found[0], *found])


def heartland(trial: Trial) -> Floats:
    """A place, shape (2,), deep inside one class: where k-NN ought to find the answer easy."""
    count = max(12, len(trial.points) // 12)
    found = nearest(trial.points, trial.points[:100], count, 2.0)
    labels, around = trial.labels[found], trial.points[found]
    purity = (labels == labels[:, :1]).mean(axis=1)
    width = np.ptp(around, axis=1).max(axis=1)
    place: Floats = around[np.lexsort([width, -purity.round(1)])[0]].mean(axis=0)
    return place
