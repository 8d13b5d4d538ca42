"""A known distribution P of points in the plane and their labels, and the risks under it.

P is a mixture of Gaussians, which are bell-shaped clouds. Each has a mean (its centre) and a
covariance matrix (its size and tilt). The posterior P(y|x) is the chance of each class at x.

A risk is the chance of a wrong answer on a new random point, a draw. Since P is known, it is found
by integration, and needs no test set.
"""

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.bayes import limits, quadrature, spiral
from knngui.model.bayes.gaussians import factorise
from knngui.model.bayes.known import MAX_COMPONENTS, Mixture
from knngui.model.bayes.risk import RiskNodes
from knngui.model.knn.classifier import KNNClassifier

RISK_NODES = 2**18
"""A classifier is asked at this many places to find its risk."""


class GaussianMixture(Mixture):
    """A distribution P(x, y) in the plane, made of Gaussians with weights and labels.

    To draw from it, pick one of the c components by weight, draw x from its Gaussian, and take its
    label as y. The arguments have shapes (c, 2), (c, 2, 2), (c,) and (c,). Weights are relative.
    """

    dimensions = 2

    def __init__(
        self, means: ArrayLike, covariances: ArrayLike, weights: ArrayLike, labels: ArrayLike
    ) -> None:
        self.means = checks.point_array("means", means, 2)
        count = len(self.means)
        if count > MAX_COMPONENTS:
            raise ValueError(f"means may hold at most {MAX_COMPONENTS} components, not {count}")
        self.covariances = checks.finite_array("covariances", covariances, (count, 2, 2))
        super().__init__(count, weights, labels)
        self._parts = factorise(self.means, self.covariances, self.shares, self.labels)
        self._bayes_error: float | None = None

    def bayes_error(self) -> float:
        """Return the mean of 1 − max P(y|x), which is the risk that no classifier beats.

        A quick method is tried first, and a slower one serves where that cannot be trusted.
        """
        if self._bayes_error is None:
            quick = spiral.bayes_error(self._parts)
            self._bayes_error = quadrature.bayes_error(self._parts) if quick is None else quick
        return self._bayes_error

    def risk(self, knn: KNNClassifier) -> float:
        """Return the chance that a fitted classifier is wrong on a new draw."""
        self._check_classifier(knn)
        nodes = self.risk_nodes(RISK_NODES)
        answers = knn.predict(nodes.points).astype(np.int64)
        # A negative label is not in P, so it is scored like any other label that P lacks.
        return float(nodes.risk(np.where(answers < 0, self.classes, answers)))

    def limit_risk(self, k: int) -> float:
        """Return k-NN's risk as n → ∞, with equal votes.

        k may reach 10,001 with three classes, and 31 with more.
        """
        k = checks.whole_number("k", k)
        is_drawn = self.priors > 0  # the classes that can occur
        batches = quadrature.class_masses(self._parts)
        return sum((limits.limit_risk(masses[is_drawn], k) for masses in batches), 0.0)

    def risk_nodes(self, count: int, offset: float = 0.0) -> RiskNodes:
        """Return `count` places of equal probability, at which to measure a classifier's risk.

        They lie on a spiral over each component, which covers it more evenly than random draws do.
        `offset` turns the spirals, so that the errors of several such sets cancel in their mean.
        """
        index = np.arange(count)
        # In place of two random numbers, each point gets an evenly spaced one, which sets its
        # component and radius, and an angle that grows by the golden ratio of a turn.
        points, _ = self._from_unit_square((index + 0.5) / count, index * spiral.GOLDEN + offset)
        posterior, _ = self.evaluate(points)
        # The excess is how much less likely each answer is than the best one. The extra row of
        # zeros is the posterior of a label that is not in P.
        excess = posterior.max(axis=0) - np.vstack([posterior, np.zeros(count)])
        return RiskNodes(points, excess, self.bayes_error())

    def _log_densities(self, coordinates: Floats) -> Floats:
        return self._parts.log_densities(*coordinates)

    def _draw(self, which: Ints, first: Floats, second: Floats) -> Floats:
        """Return the points (n, 2) that the components `which` make from uniform pairs."""
        # The method of Box and Muller turns two uniform numbers into two standard normal ones.
        radius = np.sqrt(-2 * np.log(first))
        angle = 2 * np.pi * second
        return self._parts.place(which, radius * np.sin(angle), radius * np.cos(angle))
