"""The true risk of a fitted classifier, as the Bayes error plus what its own answers add."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints


class RiskRule(NamedTuple):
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
        rows = np.minimum(answers.T, len(self.excess) - 1, dtype=np.intp)
        risk: Floats = self.bayes_error + self.excess[rows, np.arange(len(self.points))].mean(-1)
        return risk
