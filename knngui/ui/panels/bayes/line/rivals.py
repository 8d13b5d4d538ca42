"""The rules that are compared with the Bayes rule: the user's own, and k-NN's.

Here x is one number, and a *rule* is a classifier on that line. A *threshold* is an x at which its
answer changes. The *Bayes rule* is the best possible one for the `mixture` of classes. A `Rival`
holds a rule and its *risk*, which is its chance of a wrong answer on a new point.
"""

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
        # The classes from the most common to the rarest. A prior is how common a class is.
        by_prior = np.argsort(-mixture.priors, kind="stable").tolist()
        other = next(label for label in by_prior if label != best.answers[0])
        return scored(mixture, LineRule([threshold], [best.answers[0], other]))
    places = best.thresholds.copy()
    places[np.abs(places - threshold).argmin()] = threshold
    return scored(mixture, LineRule(places, best.answers))


def fit_knn(classes: LineClasses, n: int, rule: Rule, seed: int) -> FittedKnn:
    """Take a random sample of n points, and find k-NN's answers along the whole line.

    `pool.call` does the work in another process, so that the window does not freeze.
    """
    return pool.call(fitted_to, line_sample(classes, n, seed), rule, line_mixture(classes))
