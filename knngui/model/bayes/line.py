"""A known distribution P of points on a line and their labels, and the exact risks under it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.bayes import limits, line_knn
from knngui.model.bayes.densities import FAR, Density
from knngui.model.bayes.known import MAX_COMPONENTS, Mixture
from knngui.model.bayes.line_rule import LineRule, line_places
from knngui.model.bayes.thresholds import AnswerChanges, corners, find_changes
from knngui.model.knn.classifier import KNNClassifier

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(4)
_STEPS = 16
_POOLS = 2**12


class Interval(NamedTuple):
    """A stretch of the line on which a rule gives one answer."""

    low: float
    high: float
    answer: int
    error: float
    """The chance that a draw falls here and has another class: this stretch's part of the risk."""
    masses: Floats
    """The chance that a draw falls here and has each class, shape (classes,)."""


class LineMixture(Mixture):
    """P(x, y): pick one of the densities by weight, draw x from it, and take its label as y.

    Weights are relative. Points may be given with shape (m,) or (m, 1).
    """

    dimensions = 1

    def __init__(self, densities: Sequence[Density], weights: ArrayLike, labels: ArrayLike) -> None:
        self.densities = tuple(densities) if np.iterable(densities) else ()
        are_densities = all(isinstance(each, Density) for each in self.densities)
        if not are_densities or not 1 <= len(self.densities) <= MAX_COMPONENTS:
            raise ValueError(
                f"densities must be a list of 1 to {MAX_COMPONENTS} Normal or Piecewise"
            )
        super().__init__(len(self.densities), weights, labels)
        self._parts = [self.densities[index] for index in self._live]

    def reach(self, deviations: float = FAR) -> tuple[float, float]:
        """The stretch that holds P, with each bell cut off at so many standard deviations."""
        lows, highs = zip(*(part.reach(deviations) for part in self._parts), strict=True)
        return min(lows), max(highs)

    def outline(self, low: float, high: float) -> Floats:
        """Ascending places from `low` to `high`, through which the curves can be drawn.

        They include the thresholds and both sides of every jump.
        """
        bends, step = corners(self._parts), 1e-9 * (high - low)
        places = [np.linspace(low, high, 257), self.thresholds(), bends - step, bends + step]
        xs = np.unique(np.concatenate(places + [part.grid(8) for part in self._parts]))
        inside: Floats = xs[(low <= xs) & (xs <= high) & ~np.isin(xs, bends)]
        return inside

    def joint(self, points: ArrayLike) -> Floats:
        """Each class's prior times its density: (m,) -> (classes, m)."""
        joint: Floats = self._members @ np.exp(self._log_densities(self._coordinates(points)))
        return joint

    def thresholds(self) -> Floats:
        """The places where the best answer changes, from left to right."""
        middles: Floats = self._changes.ranges.mean(axis=1)
        return middles

    def threshold_ranges(self) -> Floats:
        """The lowest and the highest place that each threshold could take at no cost: (t, 2).

        The two differ where classes tie on a stretch, or where nothing is drawn. The threshold
        lies in the middle.
        """
        return self._changes.ranges.copy()

    def bayes_rule(self) -> LineRule:
        """The classifier that answers the likeliest class everywhere."""
        return LineRule(self.thresholds(), self._changes.answers)

    def best_rule_at(self, thresholds: ArrayLike) -> LineRule:
        """The best classifier that changes its answer at these places only."""
        places = np.sort(checks.finite_array("thresholds", thresholds, (None,)))
        edges = np.concatenate([[-np.inf], places, [np.inf]])
        return LineRule(places, self._masses(edges).argmax(axis=0))

    def knn_rule(self, knn: KNNClassifier) -> LineRule:
        """The answers of a fitted classifier as intervals. They are exact within `reach`."""
        self._check_classifier(knn)
        if knn.words.places:
            raise ValueError("knn must be fitted to points that hold numbers, not words")
        return line_knn.knn_rule(knn, *self.reach())

    def intervals(self, rule: LineRule | None = None) -> list[Interval]:
        """Each interval of a rule, with its part of the risk. The default is the Bayes rule."""
        rule = rule or self.bayes_rule()
        edges, masses = rule.edges.tolist(), self._masses(rule.edges)
        errors = self._errors(masses, rule.answers).tolist()
        return list(map(Interval, edges, edges[1:], rule.answers.tolist(), errors, masses.T))

    def bayes_error(self) -> float:
        """The mean of 1 − max P(y|x): the risk that no classifier beats."""
        return self.risk(self.bayes_rule())

    def risk(self, knn: KNNClassifier | LineRule) -> float:
        """The exact chance that a fitted classifier, or a `LineRule`, errs on a fresh draw."""
        rule = knn if isinstance(knn, LineRule) else self.knn_rule(knn)
        return float(self._errors(self._masses(rule.edges), rule.answers).sum())

    def limit_risk(self, k: int) -> float:
        """k-NN's risk as n → ∞, with equal votes.

        k may reach 10,001 with three classes, and 31 with more.
        """
        k = checks.whole_number("k", k)
        # P(y|x) can change quickly beside a corner, and a large vote does so beside a threshold.
        low, high = self.reach()
        steps = (high - low) * 0.5 ** np.arange(1, 32)
        sharp = np.concatenate([self.thresholds(), corners(self._parts)])[:, None]
        grids = [part.grid(_STEPS) for part in self._parts]
        edges = np.concatenate([*grids, sharp, sharp - steps, sharp + steps], axis=None)
        edges = np.unique(np.clip(edges, low, high))
        halves = np.diff(edges)[:, None] / 2
        nodes = edges[:-1, None] + halves * (1 + _NODES)
        masses = self.joint(nodes.ravel()) * (halves * _WEIGHTS).ravel()
        return limits.limit_risk(masses[self.priors > 0], k, _POOLS)

    @cached_property
    def _changes(self) -> AnswerChanges:
        return find_changes(self._parts, self.evaluate)

    def _masses(self, edges: Floats) -> Floats:
        """The chance of each class between each two edges, shape (classes, intervals)."""
        areas = np.array([part.masses(edges) for part in self._parts])
        masses: Floats = (self._members * self.shares[self._live]) @ areas
        return masses

    def _errors(self, masses: Floats, answers: Ints) -> Floats:
        """The mass of all classes but the answer, in each interval."""
        errors: Floats = masses.sum(axis=0, where=np.arange(self.classes)[:, None] != answers)
        return errors

    def _coordinates(self, points: ArrayLike) -> Floats:
        return line_places(points)[None]

    def _log_densities(self, coordinates: Floats) -> Floats:
        logs = np.array([part.log_density(coordinates[0]) for part in self._parts])
        logs += np.log(self.shares[self._live, None])
        return logs

    def _draw(self, which: Ints, share: Floats, turn: Floats) -> Floats:
        points = np.empty((len(which), 1))
        for index, part in enumerate(self._parts):
            own = which == index
            points[own, 0] = part.draw(share[own], turn[own])
        return points
