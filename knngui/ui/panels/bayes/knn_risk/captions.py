"""The captions that tell how close k-NN comes to the best possible classifier.

The *risk* is the chance of a wrong answer on a new point from the distribution P. The *Bayes error*
is the least possible risk, and the *excess* is k-NN's risk minus the Bayes error.
"""

import numpy as np

from knngui.scene.bayes import BayesSettings
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.ui.panels.bayes import common
from knngui.ui.panels.common import metric
from knngui.ui.plot.page import Page
from knngui.ui.theme.numbers import counted


def summary(page: Page, settings: BayesSettings) -> tuple[str, str]:
    """Return the caption's two lines, which compare k-NN's risk with the Bayes error.

    The caller must first store the numbers in `page.figures`, as text such as "12.5%". The second
    line may be empty.
    """
    start = f"On {counted(settings.n, 'point')}, {metric.k_and_weights(settings.rule)}"
    # A lesson may hide these numbers to ask about them, and the caption must not give them away.
    if not (page.shows("risk") and page.shows("bayes_error")):
        return f"{start} has to find the best boundary without knowing P.", ""
    if len(common.possible_labels(settings)) == 1:
        return f"{start} never errs: P has only one class.", ""
    if page.figures["excess"] == "0.0":
        return f"{start} matches the Bayes error, to the digits shown.", ""
    # This overlay puts stripes wherever k-NN's answer differs from the best one.
    where = "the stripes" if settings.overlay == "disagreement" else "where the two disagree"
    return (
        f"{start} errs {page.figures['risk']} of the time; the best possible is"
        f" {page.figures['bayes_error']}.",
        f"The whole gap comes from {where}.",
    )


def remark(settings: BayesSettings) -> str:
    """Return a warning if the sample lacks a class, or else any remark on this k.

    A remark on k is, for example, that k is larger than the number of points. It may be "".
    """
    seen = set(np.unique(settings.points.labels).tolist())
    missed = [
        DEFAULT_CLASSES[label].name
        for label in common.possible_labels(settings)
        if label not in seen
    ]
    if missed:
        which = missed[0] if len(missed) == 1 else f"{len(missed)} classes"
        return f"The sample misses {which}, which k-NN then never answers."
    return metric.k_remark(settings.rule, settings.n, len(seen))
