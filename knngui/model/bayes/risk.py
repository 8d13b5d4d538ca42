"""The true risk of a classifier: its chance of a wrong answer on a new point from a known P.

The distribution P gives the chance P(y|x) of each class at each place x. Always answering the
likeliest class has the least risk, the Bayes error. Any other answer adds an excess: where the
classes have the chances 0.7 and 0.3, answering the second has an excess of 0.4.

Only the excess is averaged over some places, the nodes. It is 0 wherever a classifier gives the
likeliest class, so few nodes are enough, and no risk comes out below the Bayes error.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices

_BATCH = 2**16
"""The most answers that are scored at once."""


class RiskNodes(NamedTuple):
    """A set of places of equal probability under P, with the cost of each answer there."""

    points: Floats
    """Shape (m, 2)."""
    excess: Floats
    """max P(y|x) − P(answer|x), shape (classes + 1, m); the last row is for any label not in P."""
    bayes_error: float

    def risk(self, answers: Ints) -> Floats:
        """Return the risk of answers (m,) at the nodes, or of each column of answers (m, K)."""
        count = len(self.points)
        nodes = np.arange(count)
        last_row = len(self.excess) - 1
        total = np.zeros(answers.shape[1:])
        for batch in slices(count, _BATCH // total.size):
            # The row of `excess` for each answer. A label that P does not have gets the last row.
            rows = np.minimum(answers[batch].T, last_row, dtype=np.intp)
            # This is excess[rows, nodes], which `take` reads faster as one long row.
            total += self.excess.take(rows * count + nodes[batch]).sum(axis=-1)
        return self.bayes_error + total / count
