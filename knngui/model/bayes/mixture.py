"""A known distribution P of points in the plane and their labels, and the risks under it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.bayes import limits, quadrature, spiral
from knngui.model.bayes.gaussians import factorise
from knngui.model.bayes.risk import RiskNodes
from knngui.model.chunks import slices
from knngui.model.knn.classifier import KNNClassifier

MAX_COMPONENTS = 500
RISK_NODES = 2**18
_BATCH = 2**16

Seed = int | Sequence[int] | np.random.Generator


class GaussianMixture:
    """P(x, y): pick a component by weight, draw x from its Gaussian, and take its label as y.

    The arguments have shapes (c, 2), (c, 2, 2), (c,) and (c,). Weights are relative.
    """

    def __init__(
        self, means: ArrayLike, covariances: ArrayLike, weights: ArrayLike, labels: ArrayLike
    ) -> None:
        self.means = checks.point_array("means", means, 2)
        count = len(self.means)
        if count > MAX_COMPONENTS:
            raise ValueError(f"means may hold at most {MAX_COMPONENTS} components, not {count}")
        self.covariances = checks.finite_array("covariances", covariances, (count, 2, 2))
        self.weights = checks.finite_array("weights", weights, (count,))
        self.labels = checks.label_array("labels", labels, count)
        self.classes = int(self.labels.max()) + 1
        if self.classes > MAX_COMPONENTS:
            raise ValueError(f"labels must be below {MAX_COMPONENTS}")
        self._parts = factorise(self.means, self.covariances, self.weights, self.labels)
        self._bayes_error: float | None = None

    @property
    def priors(self) -> Floats:
        """P(y), shape (classes,)."""
        return self._parts.members @ self._parts.weight[:, 0]

    def sample(self, n: int, seed: Seed) -> tuple[Floats, Ints]:
        """n independent draws: points (n, 2) and labels (n,). A larger n extends a smaller one."""
        n = checks.whole_number("n", n, least=0)
        try:
            generator = np.random.default_rng(seed)
        except (TypeError, ValueError) as error:
            raise ValueError(f"seed must be a whole number from 0, not {seed!r}") from error
        share, turn = generator.random((n, 2)).T
        return self._from_unit_square(share, turn)

    def posterior(self, points: ArrayLike) -> Floats:
        """P(y|x) at each point: (m, 2) -> (m, classes)."""
        return self.evaluate(points)[0].T

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """P(y|x) and log p(x) at each point: (m, 2) -> (classes, m), (m,)."""
        x, y = np.ascontiguousarray(checks.finite_array("points", points, (None, 2)).T)
        posterior, log_density = np.empty((self.classes, len(x))), np.empty(len(x))
        for batch in slices(len(x), _BATCH // max(8, len(self.means))):
            logs = self._parts.log_densities(x[batch], y[batch])
            top = logs.max(axis=0)
            logs -= top
            joint = self._parts.by_class(logs)
            total = joint.sum(axis=0)
            posterior[:, batch], log_density[batch] = joint / total, top + np.log(total)
        return posterior, log_density

    def bayes_error(self) -> float:
        """The mean of 1 − max P(y|x), by integration: the risk that no classifier beats."""
        if self._bayes_error is None:
            quick = spiral.bayes_error(self._parts)
            self._bayes_error = quadrature.bayes_error(self._parts) if quick is None else quick
        return self._bayes_error

    def risk(self, knn: KNNClassifier) -> float:
        """The chance that a fitted classifier errs on a fresh draw, by integration."""
        if (d := knn.points.shape[1]) != 2:
            raise ValueError(f"knn must be fitted to points with 2 coordinates, not {d}")
        if knn.classes.dtype.kind in "USO":
            raise ValueError("knn must be fitted to numbered classes, as those of P are, not words")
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

    def _from_unit_square(self, share: Floats, turn: Floats) -> tuple[Floats, Ints]:
        """Map the unit square onto P: `share` picks a component and a ring of it, `turn` a spot."""
        weight = self._parts.weight[:, 0]
        ends = np.cumsum(weight)
        which = np.searchsorted(ends[:-1], share, side="right")
        outside = np.clip((ends[which] - share) / weight[which], 1e-17, 1)
        radius, angle = np.sqrt(-2 * np.log(outside)), 2 * np.pi * turn
        points = self._parts.place(which, radius * np.sin(angle), radius * np.cos(angle))
        return points, self._parts.label[which, 0]
