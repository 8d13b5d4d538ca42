"""The true risk of a fitted classifier, as the Bayes error plus what its own answers add."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices

_BATCH = 2**16


class RiskNodes(NamedTuple):
    """Places of equal probability under P, and what each answer costs there.

    Only the excess over the best answer is summed. It is 0 wherever a classifier agrees with the
    Bayes classifier, so few places suffice, and no risk comes out below the Bayes error.
    """

    points: Floats
    """Shape (m, 2)."""
    excess: Floats
    """max P(y|x) − P(answer|x), shape (classes + 1, m); the last row is for any label not in P."""
    bayes_error: float

    def risk(self, answers: Ints) -> Floats:
        """The risk of answers of shape (m,), or of each column of answers of shape (m, K)."""
        places, last = np.arange(len(self.points)), len(self.excess) - 1
        total = np.zeros(answers.shape[1:])
        for batch in slices(len(places), _BATCH // total.size):
            rows = np.minimum(answers[batch].T, last, dtype=np.intp)
            total += self.excess.take(rows * len(places) + places[batch]).sum(axis=-1)
        return self.bayes_error + total / len(places)
