"""The rules that are compared with the Bayes rule: the user's own, and k-NN's."""

import numpy as np

from knngui.model import LineMixture
from knngui.model.bayes.line_rule import LineRule
from knngui.model.knn.rule import Rule
from knngui.scene.line import line_sample
from knngui.scene.line_classes import LineClasses, line_mixture
from knngui.workers.line import FittedKnn, Rival, fitted_to, scored
from knngui.workers.pool import pool


def own_rule(mixture: LineMixture, threshold: float) -> Rival:
    """Return the user's rule and its risk: the Bayes rule, with its nearest threshold moved.

    If the Bayes rule has no threshold, the next likeliest class gets the right side.
    """
    best = mixture.bayes_rule()
    if len(best.thresholds) == 0:
        by_prior = np.argsort(-mixture.priors, kind="stable").tolist()
        other = next(label for label in by_prior if label != best.answers[0])
        return scored(mixture, LineRule([threshold], [best.answers[0], other]))
    places = best.thresholds.copy()
    places[np.abs(places - threshold).argmin()] = threshold
    return scored(mixture, LineRule(places, best.answers))


def fit_knn(classes: LineClasses, n: int, rule: Rule, seed: int) -> FittedKnn:
    """Draw a sample, and find k-NN's answers along the whole line."""
    return pool.call(fitted_to, line_sample(classes, n, seed), rule, line_mixture(classes))
