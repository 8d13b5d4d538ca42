"""The plane that shows most of a table's variance."""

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
        """Rows (m, d) in their own units, which may have gaps, in the plane: (m, 2)."""
        places = np.empty((len(rows), 2))
        for part in slices(len(rows), 2**18 // len(self.centre)):
            points = self.word_axes.encoded(self.task.measured(rows[part]))
            places[part] = (points - self.centre) @ self.directions
        return places


def principal_components(task: Task) -> Components:
    """The components of a task's rows as k-NN sees them: filled, scaled, and with words 1 apart.

    They are found by subspace iteration, which needs no d × d matrix.
    """
    measured = task.measured(task.points)
    word_axes = WordAxes.of(measured, WordColumns(task.words), MOST_WORDS)
    points = word_axes.encoded(measured)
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
    return Components(task, word_axes, centre, directions, variances / (total or 1.0))
