"""A known distribution P of points in the plane and their labels, and the risks under it."""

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


class GaussianMixture(Mixture):
    """P(x, y): pick a component by weight, draw x from its Gaussian, and take its label as y.

    The arguments have shapes (c, 2), (c, 2, 2), (c,) and (c,). Weights are relative.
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
        """The mean of 1 − max P(y|x), by integration: the risk that no classifier beats."""
        if self._bayes_error is None:
            quick = spiral.bayes_error(self._parts)
            self._bayes_error = quadrature.bayes_error(self._parts) if quick is None else quick
        return self._bayes_error

    def risk(self, knn: KNNClassifier) -> float:
        """The chance that a fitted classifier errs on a fresh draw, by integration."""
        self._check_classifier(knn)
        nodes = self.risk_nodes(RISK_NODES)
        answers = knn.predict(nodes.points).astype(np.int64)
        return float(nodes.risk(np.where(answers < 0, self.classes, answers)))

    def limit_risk(self, k: int) -> float:
        """k-NN's risk as n → ∞, with equal votes.

        k may reach 10,001 with three classes, and 31 with more.
        """
        k = checks.whole_number("k", k)
        live = self.priors > 0
        return sum(
            (limits.limit_risk(m[live], k) for m in quadrature.class_masses(self._parts)), 0.0
        )

    def risk_nodes(self, count: int, offset: float = 0.0) -> RiskNodes:
        """Places of equal probability, spread over each component in a golden-angle spiral.

        `offset` turns the spirals, so that the errors of sets used side by side cancel.
        """
        index = np.arange(count)
        points, _ = self._from_unit_square((index + 0.5) / count, index * spiral.GOLDEN + offset)
        posterior, _ = self.evaluate(points)
        excess = posterior.max(axis=0) - np.vstack([posterior, np.zeros(count)])
        return RiskNodes(points, excess, self.bayes_error())

    def _log_densities(self, coordinates: Floats) -> Floats:
        return self._parts.log_densities(*coordinates)

    def _draw(self, which: Ints, share: Floats, turn: Floats) -> Floats:
        radius, angle = np.sqrt(-2 * np.log(share)), 2 * np.pi * turn
        return self._parts.place(which, radius * np.sin(angle), radius * np.cos(angle))
