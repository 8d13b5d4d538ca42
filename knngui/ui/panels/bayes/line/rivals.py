"""The rules that are compared with the Bayes rule: the user's own, and k-NN's."""

from typing import NamedTuple

import numpy as np

from knngui.model import KNNClassifier, LineMixture
from knngui.model.bayes.line_rule import LineRule
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.line import line_sample
from knngui.scene.line_classes import LineClasses, line_mixture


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


def _scored(mixture: LineMixture, rule: LineRule) -> Rival:
    risk = mixture.risk(rule)
    return Rival(rule, risk, max(risk - mixture.bayes_error(), 0.0))


def own_rule(mixture: LineMixture, threshold: float) -> Rival:
    """The Bayes rule with its nearest threshold moved to the user's.

    If the Bayes rule has no threshold, the next likeliest class gets the right side.
    """
    best = mixture.bayes_rule()
    if len(best.thresholds) == 0:
        by_prior = np.argsort(-mixture.priors, kind="stable").tolist()
        other = next(label for label in by_prior if label != best.answers[0])
        return _scored(mixture, LineRule([threshold], [best.answers[0], other]))
    places = best.thresholds.copy()
    places[np.abs(places - threshold).argmin()] = threshold
    return _scored(mixture, LineRule(places, best.answers))


def fit_knn(classes: LineClasses, n: int, rule: Rule, seed: int) -> FittedKnn:
    """Draw a sample, and find k-NN's answers along the whole line."""
    mixture, sample = line_mixture(classes), line_sample(classes, n, seed)
    knn = KNNClassifier.of(sample.points, sample.targets, rule)
    rival = _scored(mixture, mixture.knn_rule(knn))
    return FittedKnn(rival, sample, min(rule.k, n), mixture.bayes_error(), mixture.limit_risk(1))
