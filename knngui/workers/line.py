"""Fits k-NN to a sample on a line and finds its exact risk, quickly enough to follow a drag.

The sample comes from a known distribution, the *mixture*. A classifier's *risk* is its chance of a
wrong answer under that distribution, and the Bayes error is the least risk that is possible.

A `LineRule` is any classifier on the line, given as thresholds with an answer between each two.
A `Rule` is something else: k-NN's settings, which are k, p and the weights.
"""

from typing import NamedTuple

from knngui.model import KNNClassifier, LineMixture
from knngui.model.bayes.line_rule import LineRule
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task


class Rival(NamedTuple):
    """A classifier to compare with the best one: its `risk` is the Bayes error plus `excess`."""

    rule: LineRule
    risk: float
    excess: float


class FittedKnn(NamedTuple):
    """The result of fitting k-NN to a sample, with the numbers that its risk is compared to."""

    rival: Rival
    sample: Task
    k: int
    bayes_error: float
    limit: float
    """The risk of 1-NN as n → ∞."""


def scored(mixture: LineMixture, rule: LineRule) -> Rival:
    """Return the rule together with its risk under the mixture."""
    risk = mixture.risk(rule)
    # Rounding could put the risk just below the Bayes error, so the excess is kept at 0 or more.
    return Rival(rule=rule, risk=risk, excess=max(risk - mixture.bayes_error(), 0.0))


def fitted_to(sample: Task, rule: Rule, mixture: LineMixture) -> FittedKnn:
    """Compute k-NN's answers along the whole line, and their risk under the mixture."""
    knn = KNNClassifier.of(sample.points, sample.targets, rule)
    return FittedKnn(
        rival=scored(mixture, mixture.knn_rule(knn)),
        sample=sample,
        k=min(rule.k, len(sample.points)),
        bayes_error=mixture.bayes_error(),
        limit=mixture.limit_risk(k=1),
    )
