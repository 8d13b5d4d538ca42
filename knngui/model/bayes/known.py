"""What every known distribution P offers, whether it lies on a line or in the plane.

Points x and their labels y are drawn at random from P, which is a mixture of c components. Each has
a weight, a label, and a density, which says how likely a draw is near each x. A component is live
if its weight is above 0.

p(x) is the density of all classes together. The prior P(y) is the chance of a class before x is
known, and the posterior P(y|x) is its chance once x is known.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from knngui.model import checks
from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.knn.classifier import KNNClassifier

MAX_COMPONENTS = 500
"""The most components, and so the most classes, that a mixture may have."""
NEGLIGIBLE = -200.0
"""A lower log of a density is replaced by this. Such a small density changes no sum, and numbers
that are almost too small for a float (underflow) are slow to compute with."""
_BATCH = 2**16
"""The most densities (components times points) that are computed at once."""

Seed = int | Sequence[int] | np.random.Generator


def sum_by_class(members: Floats, logs: Floats) -> Floats:
    """Return each class's density (classes, m), from its components' log densities (c, m).

    `members` (classes, c) is 1 where a component belongs to a class. `logs` is overwritten.
    """
    np.maximum(logs, NEGLIGIBLE, out=logs)
    return members @ np.exp(logs, out=logs)


class Mixture(ABC):
    """A distribution P(x, y) of points x and labels y, made of weighted components.

    To draw from it, pick a component by weight, draw x from its density, and take its label as y.
    """

    dimensions: int

    def __init__(self, count: int, weights: ArrayLike, labels: ArrayLike) -> None:
        self.weights = checks.finite_array("weights", weights, (count,))
        self.labels = checks.label_array("labels", labels, count)
        self.classes = int(self.labels.max()) + 1
        if self.classes > MAX_COMPONENTS:
            raise ValueError(f"labels must be below {MAX_COMPONENTS}")
        if (self.weights < 0).any() or not self.weights.any():
            raise ValueError("weights must not be negative, and at least one must be positive")
        shares = self.weights / self.weights.max()  # so that their sum cannot overflow
        self.shares: Floats = shares / shares.sum()
        """Each component's share of all draws."""
        # From here on, only the components that are ever drawn count.
        self._live = np.flatnonzero(self.shares)
        is_member = self.labels[self._live] == np.arange(self.classes)[:, None]
        self._members = is_member.astype(np.float64)  # (classes, live components)

    @property
    def priors(self) -> Floats:
        """The chance P(y) of each class, shape (classes,)."""
        priors: Floats = self._members @ self.shares[self._live]
        return priors

    def sample(self, n: int, seed: Seed) -> tuple[Floats, Ints]:
        """Draw n independent points (n, d) and labels (n,). A larger n extends a smaller one."""
        n = checks.whole_number("n", n, least=0)
        try:
            generator = np.random.default_rng(seed)
        except (TypeError, ValueError) as error:
            raise ValueError(f"seed must be a whole number from 0, not {seed!r}") from error
        first, second = generator.random((n, 2)).T
        return self._from_unit_square(first, second)

    def posterior(self, points: ArrayLike) -> Floats:
        """Return the chance P(y|x) of each class at each point: (m, d) -> (m, classes)."""
        return self.evaluate(points)[0].T

    def evaluate(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """Return P(y|x) and log p(x) at each point: (m, d) -> (classes, m), (m,).

        Where p(x) is 0, x says nothing about y, and P(y|x) is given as the priors.
        """
        coordinates = self._coordinates(points)
        count = coordinates.shape[1]
        posterior = np.empty((self.classes, count))
        log_density = np.empty(count)
        # Fewer than 8 components count as 8, which limits the number of points in a batch.
        for batch in slices(count, _BATCH // max(8, len(self.labels))):
            logs = self._log_densities(coordinates[:, batch])
            # Far from all components every density would round to 0. So at each point they are
            # taken in units of the largest one.
            top = logs.max(axis=0)
            is_empty = top == -np.inf  # No component has any density at such a point.
            logs -= np.where(is_empty, 0, top)
            # Bayes' rule: P(y|x) is the class's weighted density, over the total of all classes.
            joint = sum_by_class(self._members, logs)
            joint[:, is_empty] = self.priors[:, None]
            total = joint.sum(axis=0)
            posterior[:, batch] = joint / total
            log_density[batch] = top + np.log(total)
        return posterior, log_density

    def _check_classifier(self, knn: KNNClassifier) -> None:
        """Refuse a classifier that could not have been trained on draws from P."""
        d = knn.points.shape[1]
        if d != self.dimensions:
            wanted = "1 coordinate" if self.dimensions == 1 else f"{self.dimensions} coordinates"
            raise ValueError(f"knn must be fitted to points with {wanted}, not {d}")
        if knn.classes.dtype.kind in "USO":  # strings, bytes or objects
            raise ValueError("knn must be fitted to numbered classes, as those of P are, not words")

    def _from_unit_square(self, first: Floats, second: Floats) -> tuple[Floats, Ints]:
        """Turn pairs of uniform numbers from 0 to 1 into points and labels drawn from P.

        Each component owns a stretch of [0, 1] as long as its share, so `first` picks a component.
        Its position within that stretch is again uniform, and picks a point together with `second`.
        """
        shares = self.shares[self._live]
        ends = np.cumsum(shares)
        which = np.searchsorted(ends[:-1], first, side="right")
        just_above_zero = 1e-17  # `_draw` may take the log of `within`, and 0 has no log.
        within = np.clip((ends[which] - first) / shares[which], just_above_zero, 1)
        return self._draw(which, within, second), self.labels[self._live[which]]

    def _coordinates(self, points: ArrayLike) -> Floats:
        """Check the points, and return them with a row for each coordinate: (d, m)."""
        return np.ascontiguousarray(
            checks.finite_array("points", points, (None, self.dimensions)).T
        )

    @abstractmethod
    def _log_densities(self, coordinates: Floats) -> Floats:
        """Return the log of each live component's weighted density: (d, m) -> (c, m)."""

    @abstractmethod
    def _draw(self, which: Ints, first: Floats, second: Floats) -> Floats:
        """Return the points (n, d) that the live components `which` make from uniform pairs."""
