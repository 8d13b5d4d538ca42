"""The plane that shows most of a table's variance."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.chunks import slices

TRIED = 12
"""How many directions are refined together. The more, the sooner the first two settle."""
MOST_ROUNDS = 30


class Components(NamedTuple):
    """The first two principal components. With one dimension, the second is 0."""

    centre: Floats  # (d,)
    directions: Floats  # (d, 2)
    shares: Floats  # (2,) of the whole variance

    def project(self, points: Floats) -> Floats:
        """Points (n, d) in the plane, as (n, 2)."""
        parts = slices(len(points), 2**18 // len(self.centre))
        return np.vstack([(points[rows] - self.centre) @ self.directions for rows in parts])


def principal_components(points: Floats) -> Components:
    """Those of points (n, d), by subspace iteration, which needs no d × d matrix."""
    n, d = points.shape
    centre = points[0] + (points.mean(axis=0) - points[0]) * (points != points[0]).any(axis=0)
    images = np.random.default_rng(0).standard_normal((d, min(d, TRIED)))
    variances = np.zeros(2)
    for _ in range(MOST_ROUNDS):
        basis, images, total = np.linalg.qr(images)[0], np.zeros_like(images), 0.0
        for rows in slices(n, 2**18 // d):
            offsets = points[rows] - centre
            images += offsets.T @ (offsets @ basis)
            total += float(np.vdot(offsets, offsets))
        values, turn = np.linalg.eigh(basis.T @ images)
        before, variances = variances, np.append(values[::-1], 0)[:2].clip(0)
        if np.abs(variances - before).max() <= 1e-7 * variances[0]:
            break
    directions = np.column_stack([basis @ turn[:, ::-1], np.zeros(d)])[:, :2]
    directions *= np.where(directions.sum(axis=0) < 0, -1, 1)
    return Components(centre, directions, variances / (total or 1.0))
