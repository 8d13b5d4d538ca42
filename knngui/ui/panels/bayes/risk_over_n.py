"""The simulation of risk over n, and the caption that describes its curves.

The *risk* is k-NN's chance of a wrong answer on a new point from P, the distribution that the n
training points come from. The *Bayes error* is the least risk that any classifier can have.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.bayes.convergence import HALF, ONE, ROOT, Convergence, convergence
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.knn.rule import Rule
from knngui.ui.theme.numbers import percent

_HARM = 0.015
"""The caption says that k = n/2 does harm if its risk is this much above that of k = √n."""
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
        """Whether enough samples have been simulated for their mean to be shown."""
        # `samples(-1)` counts the samples that have reached the largest n.
        return self.runs.samples(-1) >= _FEW or self.runs.progress >= 1


def risk_over_n(mixture: GaussianMixture, rule: Rule, seed: int) -> Iterator[RiskOverN]:
    """Simulate the risks over n, and yield the results after each further sample."""
    # The Bayes error, the limit for k = 1, and the number of classes that can occur.
    exact = mixture.bayes_error(), mixture.limit_risk(1), int(np.count_nonzero(mixture.priors))
    for runs in convergence(mixture, rule, seed):
        yield RiskOverN(runs, rule, *exact)


def verdict(result: RiskOverN, column: int) -> str:
    """Return a caption that says what the measured curves show at one simulated size.

    `column` is the index of that size.
    """
    if not result.has_enough:
        return "Drawing samples from P…"
    # The risks have shape (samples, ways of choosing k, sizes). This is the mean over the samples.
    risks = np.nanmean(result.runs.risks[:, :, column], axis=0)
    bayes = result.bayes_error
    # The risks for k = 1, k = √n and k = n/2.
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
