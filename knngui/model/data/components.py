"""Principal components: the plane in which a table's rows spread most widely, for drawing a map.

Its two directions have the largest variances: they are the top eigenvectors of the covariance
matrix. They are found by subspace iteration: take a few random directions, multiply them by that
matrix, make them perpendicular again, and repeat. Each round stretches them towards the largest
variances. The product is computed from the rows, so the matrix itself is never needed.

A column of words, such as "red", gets one axis for each word, so the d columns become D axes.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.chunks import slices
from knngui.model.fast.one_hot import WordAxes
from knngui.model.knn.task import Task
from knngui.model.knn.words import WordColumns

TRIED = 12
"""How many directions are refined together. The more, the sooner the first two settle."""
MOST_ROUNDS = 30
"""The iteration stops after this many rounds, even if it has not settled."""
_SETTLED = 1e-7
"""The iteration has settled when the variances change by at most this share of the largest."""
_MOST_VALUES = 2**18
"""The most values of the table that are copied at once."""
MOST_WORDS = 50
"""The map tells this many words of a column apart. Rarer words hardly add to any one direction."""


class Components(NamedTuple):
    """The first two principal components. With one dimension, the second is 0."""

    task: Task
    word_axes: WordAxes
    centre: Floats  # (D,) on the axes of the numbers and the words
    directions: Floats  # (D, 2)
    shares: Floats  # (2,) of the whole variance

    def project(self, rows: Floats) -> Floats:
        """Return the places (m, 2) in the plane of rows (m, d), which may have missing values."""
        places = np.empty((len(rows), 2))
        for part in slices(len(rows), _MOST_VALUES // len(self.centre)):
            points = self.word_axes.encoded(self.task.measured(rows[part]))
            places[part] = (points - self.centre) @ self.directions
        return places


def principal_components(task: Task) -> Components:
    """Return the principal components of a task's rows, as k-NN sees those rows.

    So missing values are filled, columns are scaled, and two different words are 1 apart.
    """
    measured = task.measured(task.points)
    word_axes = WordAxes.of(measured, WordColumns(task.words), MOST_WORDS)
    points = word_axes.encoded(measured)
    n, d = points.shape
    # A constant column gets exactly its own value as its centre, and not a rounded mean.
    varies = (points != points[0]).any(axis=0)
    centre = points[0] + np.where(varies, points.mean(axis=0) - points[0], 0.0)
    # Start from random directions. Each round replaces them by their product with the matrix.
    products = np.random.default_rng(0).standard_normal((d, min(d, TRIED)))
    variances = np.zeros(2)  # These and the total are sums over the rows, not divided by n.
    for _ in range(MOST_ROUNDS):
        basis = np.linalg.qr(products).Q  # perpendicular directions of length 1
        products = np.zeros_like(products)
        total = 0.0
        for rows in slices(n, _MOST_VALUES // d):
            offsets = points[rows] - centre
            products += offsets.T @ (offsets @ basis)
            total += float(np.vdot(offsets, offsets))
        # The best mixes of the basis directions, in ascending order of their variances.
        values, mixes = np.linalg.eigh(basis.T @ products)
        previous = variances
        variances = np.append(values[::-1], 0)[:2].clip(0)  # The 0 is needed if d = 1.
        if np.abs(variances - previous).max() <= _SETTLED * variances[0]:
            break
    # Take the two with the most variance. The column of zeros is needed if d = 1.
    directions = np.column_stack([basis @ mixes[:, ::-1], np.zeros(d)])[:, :2]
    # A direction could point either way. Always choose the same way, so the map does not flip.
    directions *= np.where(directions.sum(axis=0) < 0, -1, 1)
    shares = variances / total if total else variances
    return Components(task, word_axes, centre, directions, shares)
