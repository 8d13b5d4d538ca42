"""k-NN on a line with its exact risk, as it follows a drag."""

from typing import NamedTuple

from knngui.model import KNNClassifier, LineMixture
from knngui.model.bayes.line_rule import LineRule
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task


class Rival(NamedTuple):
    """A rule on the line, with its exact risk and the part of that above the Bayes error."""

    rule: LineRule
    risk: float
    excess: float


class FittedKnn(NamedTuple):
    """k-NN fitted to a sample, and the figures that its risk is set beside."""

    rival: Rival
    sample: Task
    k: int
    bayes_error: float
    limit: float
    """The risk of 1-NN as n → ∞."""


def scored(mixture: LineMixture, rule: LineRule) -> Rival:
    """A rule with its risk under the mixture."""
    risk = mixture.risk(rule)
    return Rival(rule, risk, max(risk - mixture.bayes_error(), 0.0))


def fitted_to(sample: Task, rule: Rule, mixture: LineMixture) -> FittedKnn:
    """k-NN's answers along the whole line, and their risk under the mixture."""
    knn = KNNClassifier.of(sample.points, sample.targets, rule)
    rival, k = scored(mixture, mixture.knn_rule(knn)), min(rule.k, len(sample.points))
    return FittedKnn(rival, sample, k, mixture.bayes_error(), mixture.limit_risk(1))
