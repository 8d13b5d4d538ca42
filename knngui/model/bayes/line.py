"""A known distribution P of points on a line and their labels, and the exact risks under it.

A density says how likely a random point (a draw) is near each place x. It is a bell (a normal
density), or straight pieces that bend or jump at corners. The posterior P(y|x) is the chance of
each class at x, and the prior is its chance overall.

On a line, a classifier (a rule) is a row of intervals with one answer each, and thresholds between
them. Its risk, the chance of a wrong answer, is a sum of areas under the densities, called masses.
Those have formulas, so the risk is exact.
"""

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
"""The Gauss–Legendre rule, which integrates over [−1, 1] from the values at four places."""
_STEPS = 16
"""`limit_risk` cuts each standard deviation, and each straight piece, into this many intervals."""
_HALVINGS = 31
"""Beside a threshold or a corner, those intervals are halved this many times."""
_POOLS = 2**12
"""`limit_risk` may treat places as one if their posteriors differ by under 1 / `_POOLS`."""
_OUTLINE_PLACES, _OUTLINE_STEPS = 257, 8
"""An outline has `_OUTLINE_PLACES` evenly spaced places. It has `_OUTLINE_STEPS` more for each
standard deviation of a bell, and for each straight piece."""
_BESIDE = 1e-9
"""An outline has a place on each side of a corner, this fraction of the outline's width away."""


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
    """A distribution P(x, y) on a line, made of densities that each have a weight and a label.

    To draw from it, pick a density by weight, draw x from that, and take its label as y. Weights
    are relative. Points may be given with shape (m,) or (m, 1).
    """

    dimensions = 1

    def __init__(self, densities: Sequence[Density], weights: ArrayLike, labels: ArrayLike) -> None:
        self.densities = tuple(densities) if np.iterable(densities) else ()
        are_densities = all(isinstance(density, Density) for density in self.densities)
        if not are_densities or not 1 <= len(self.densities) <= MAX_COMPONENTS:
            raise ValueError(
                f"densities must be a list of 1 to {MAX_COMPONENTS} Normal or Piecewise"
            )
        super().__init__(len(self.densities), weights, labels)
        self._parts = [self.densities[index] for index in self._live]  # those with a weight above 0

    def reach(self, deviations: float = FAR) -> tuple[float, float]:
        """Return the lowest and highest x of P, with each bell cut off at so many deviations."""
        reaches = [part.reach(deviations) for part in self._parts]
        return min(low for low, _ in reaches), max(high for _, high in reaches)

    def outline(self, low: float, high: float) -> Floats:
        """Return ascending places from `low` to `high`, through which to draw the curves.

        They include the thresholds and both sides of every jump.
        """
        bends = corners(self._parts)
        step = _BESIDE * (high - low)
        places = [np.linspace(low, high, _OUTLINE_PLACES), self.thresholds()]
        places += [bends - step, bends + step]
        places += [part.grid(_OUTLINE_STEPS) for part in self._parts]
        xs = np.unique(np.concatenate(places))
        inside: Floats = xs[(low <= xs) & (xs <= high) & ~np.isin(xs, bends)]
        return inside

    def joint(self, points: ArrayLike) -> Floats:
        """Return each class's prior times its density at each point: (m,) -> (classes, m)."""
        # Multiplying by `_members` adds up the parts of each class.
        joint: Floats = self._members @ np.exp(self._log_densities(self._coordinates(points)))
        return joint

    def thresholds(self) -> Floats:
        """Return the places where the best answer changes, from left to right."""
        middles: Floats = self._changes.ranges.mean(axis=1)
        return middles

    def threshold_ranges(self) -> Floats:
        """Return the lowest and highest place (t, 2) that each threshold could take at no cost.

        The two differ where classes tie on a stretch, or where nothing is drawn. The threshold lies
        in the middle.
        """
        return self._changes.ranges.copy()

    def bayes_rule(self) -> LineRule:
        """Return the classifier that answers the likeliest class everywhere."""
        return LineRule(self.thresholds(), self._changes.answers)

    def best_rule_at(self, thresholds: ArrayLike) -> LineRule:
        """Return the best classifier that changes its answer at these places only."""
        places = np.sort(checks.finite_array("thresholds", thresholds, (None,)))
        edges = np.concatenate([[-np.inf], places, [np.inf]])
        return LineRule(places, self._masses(edges).argmax(axis=0))

    def knn_rule(self, knn: KNNClassifier) -> LineRule:
        """Return a fitted classifier's answers as intervals. They are exact within `reach`."""
        self._check_classifier(knn)
        if knn.words.places:  # the columns that hold words, such as "red"
            raise ValueError("knn must be fitted to points that hold numbers, not words")
        return line_knn.knn_rule(knn, *self.reach())

    def intervals(self, rule: LineRule | None = None) -> list[Interval]:
        """Return each interval of a rule, by default the Bayes rule, with its part of the risk."""
        if rule is None:
            rule = self.bayes_rule()
        edges = rule.edges.tolist()
        masses = self._masses(rule.edges)
        errors = self._errors(masses, rule.answers).tolist()
        return [
            Interval(edges[i], edges[i + 1], answer, errors[i], masses[:, i])
            for i, answer in enumerate(rule.answers.tolist())
        ]

    def bayes_error(self) -> float:
        """Return the mean of 1 − max P(y|x), which is the risk that no classifier beats."""
        return self.risk(self.bayes_rule())

    def risk(self, knn: KNNClassifier | LineRule) -> float:
        """Return the exact chance that a classifier, or a `LineRule`, is wrong on a new draw."""
        rule = knn if isinstance(knn, LineRule) else self.knn_rule(knn)
        return float(self._errors(self._masses(rule.edges), rule.answers).sum())

    def limit_risk(self, k: int) -> float:
        """Return k-NN's risk as n → ∞, with equal votes.

        k may reach 10,001 with three classes, and 31 with more.
        """
        k = checks.whole_number("k", k)
        # Cut the line into intervals. They get ever shorter towards a corner, where P(y|x) can
        # change quickly, and towards a threshold, where the result of a large vote does.
        low, high = self.reach()
        steps = (high - low) * 0.5 ** np.arange(1, _HALVINGS + 1)
        sharp = np.concatenate([self.thresholds(), corners(self._parts)])[:, None]
        grids = [part.grid(_STEPS) for part in self._parts]
        edges = np.concatenate([*grids, sharp, sharp - steps, sharp + steps], axis=None)
        edges = np.unique(np.clip(edges, low, high))
        # Integrate by the Gauss–Legendre rule. Each interval gets four places, its nodes, and each
        # node gets the mass that it stands for.
        halves = np.diff(edges)[:, None] / 2
        nodes = edges[:-1, None] + halves * (1 + _NODES)
        masses = self.joint(nodes.ravel()) * (halves * _WEIGHTS).ravel()
        return limits.limit_risk(masses[self.priors > 0], k, _POOLS)

    @cached_property
    def _changes(self) -> AnswerChanges:
        """The changes of the best answer along the line. They are searched for only once."""
        return find_changes(self._parts, self.evaluate)

    def _masses(self, edges: Floats) -> Floats:
        """Return the chance of each class between each two edges, shape (classes, intervals)."""
        areas = np.array([part.masses(edges) for part in self._parts])
        masses: Floats = (self._members * self.shares[self._live]) @ areas
        return masses

    def _errors(self, masses: Floats, answers: Ints) -> Floats:
        """Return the mass of all classes but the answer, in each interval."""
        is_other_class = np.arange(self.classes)[:, None] != answers
        errors: Floats = masses.sum(axis=0, where=is_other_class)
        return errors

    def _coordinates(self, points: ArrayLike) -> Floats:
        return line_places(points)[None]

    def _log_densities(self, coordinates: Floats) -> Floats:
        logs = np.array([part.log_density(coordinates[0]) for part in self._parts])
        logs += np.log(self.shares[self._live, None])
        return logs

    def _draw(self, which: Ints, first: Floats, second: Floats) -> Floats:
        points = np.empty((len(which), 1))
        for index, part in enumerate(self._parts):
            chosen = which == index
            points[chosen, 0] = part.draw(first[chosen], second[chosen])
        return points
