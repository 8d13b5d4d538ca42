"""The simulation of risk over n, and the sentence that reads its curves."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.bayes.convergence import HALF, ONE, ROOT, Convergence, convergence
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.knn.rule import Rule
from knngui.ui.theme.numbers import percent

_HARM = 0.015
"""A gap in risk that is worth a class's attention."""
_NEAR = 0.05
"""A risk is called near its limit if it differs by less than this share of the limit."""
_FEW = 4
"""With fewer samples than this, a mean has no spread worth showing beside it."""


class RiskOverN(NamedTuple):
    """The simulation so far for one chosen rule, and the exact values that it should approach.

    `limit` is the risk of 1-NN as n → ∞, and `classes` counts the classes that P can draw.
    """

    runs: Convergence
    rule: Rule
    bayes_error: float
    limit: float
    classes: int

    @property
    def has_enough(self) -> bool:
        """Whether enough samples are in to quote figures."""
        return self.runs.samples(-1) >= _FEW or self.runs.progress >= 1


def risk_over_n(mixture: GaussianMixture, rule: Rule, seed: int) -> Iterator[RiskOverN]:
    """Simulate the risks over n, and yield the results after each further sample."""
    exact = mixture.bayes_error(), mixture.limit_risk(1), int(np.count_nonzero(mixture.priors))
    for runs in convergence(mixture, rule, seed):
        yield RiskOverN(runs, rule, *exact)


def verdict(result: RiskOverN, column: int) -> str:
    """Return a caption that says what the measured curves show at one simulated size.

    `column` is the index of that size.
    """
    if not result.has_enough:
        return "Drawing samples from P…"
    risks = np.nanmean(result.runs.risks[:, :, column], axis=0)
    bayes = result.bayes_error
    one, root, half = risks[[ONE, ROOT, HALF]]
    if percent(max(one, root, half, 2 * bayes)) == percent(0):
        return "k-NN all but never errs: this P leaves no class in doubt."
    if one > 2 * bayes:
        first = "1-NN is above twice the Bayes error: that bound holds only as n → ∞."
    elif abs(one - result.limit) < _NEAR * result.limit:
        first = "1-NN is near its limit, under twice the Bayes error."
    else:
        first = "1-NN is under twice the Bayes error, but not yet at its limit."
    if half - root > _HARM:
        last = f"k = n/2 reaches for far points, and errs {percent(half)}."
    else:
        last = f"k = n/2 errs {percent(half)}: its far points do little harm."
    return f"{first}\nk = √n errs {percent(root)}. {last}"
