"""The headline figures and the caption of the view "On a line".

A *figure* is a number written for the user. A rule's *risk* is its chance of a wrong answer, and
the *Bayes rule* has the least possible risk, the *Bayes error*. The *rival* is the rule that is
compared with it, and the rival's *excess* is its risk minus the Bayes error. A *threshold* is an x
at which a rule's answer changes. The *limit* is 1-NN's risk with endless data.

`page.shows(name)` is False while a lesson hides a figure. The caption must then not reveal it.
"""

import numpy as np

from knngui.model import LineMixture
from knngui.scene.line import Line
from knngui.ui.panels.bayes.common import headline_bayes_error
from knngui.ui.plot.page import Page
from knngui.ui.theme.numbers import counted, number, percent
from knngui.workers.line import FittedKnn, Rival

_LISTED = 3
"""The headline lists at most this many thresholds."""
_ROUNDING = 1e-12
"""Two risks that differ by less than this count as equal."""
_NARROWEST_TIE = 1e-6
"""Two curves are said to tie only if they are equal over an interval wider than this."""


def place_text(x: float) -> str:
    """Write a threshold to six digits. A rounding error such as 1e-17 is written as 0."""
    return number(round(x, 10), 6)


def _listed(thresholds: list[float]) -> str:
    """Write the first few thresholds for the headline, or "none"."""
    texts = [place_text(x) for x in thresholds[:_LISTED]]
    if len(thresholds) > _LISTED:
        texts.append("…")
    return ";  ".join(texts) or "none"


def add_figures(page: Page, line: Line, rival: Rival | None, fitted: FittedKnn | None) -> None:
    """Add the headline and the caption. A lesson can quote every figure, whatever is compared.

    `rival` is None if nothing is compared. `fitted` is None unless k-NN is the rival and its result
    is ready. `page.publish` stores a figure under a name, by which a lesson quotes it.
    """
    mixture = line.mixture()
    colours = page.theme.colours
    thresholds = mixture.thresholds().tolist()
    bayes_error = mixture.bayes_error()
    limit = mixture.limit_risk(1)  # For k = 1.
    risk = percent(rival.risk, 2) if rival else None
    page.publish("excess", percent(rival.excess, 2) if rival else None)
    page.publish("k", str(fitted.k if fitted else line.rule.k))
    page.publish("n", f"{len(fitted.sample.points) if fitted else line.n:,}")
    page.publish("error_sum", " + ".join(percent(part.error, 2) for part in mixture.intervals()))
    headline_bayes_error(page, bayes_error, decimals=2)
    label = "Best threshold" if len(thresholds) == 1 else "Best thresholds"
    page.headline("thresholds", label, _listed(thresholds))
    page.headline("limit", "Limit of 1-NN", percent(limit, 2))
    if line.rival == "knn":
        page.headline("risk", f"Risk of this sample's {page.figures['k']}-NN", risk, colours.accent)
        page.headline("twice", "Twice Bayes", percent(2 * bayes_error, 2), colours.best)
        page.caption(_about_knn(page, fitted) if fitted else "Drawing a sample from P…")
    elif rival:  # The user's own threshold.
        page.headline("risk", "Your risk", risk, colours.accent)
        page.caption(_about_own_rule(page, rival))
    else:
        page.caption(_about_bayes(page, mixture, bayes_error, limit))


def _risk_text(risk: float) -> str:
    """Write a risk to six digits. A rounding error such as 1e-17 is written as 0."""
    return number(round(risk, 12), 6)


def _about_bayes(page: Page, mixture: LineMixture, bayes_error: float, limit: float) -> str:
    """Return the caption for the Bayes rule alone."""
    if not page.shows("bayes_error"):
        return "Each curve is the density of one class, times the prior of that class."
    error = _risk_text(bayes_error)
    lead = "At each x, the best answer is the class whose curve is highest."
    if error == "0":
        return f"{lead}\nThe classes do not overlap, so the Bayes error is 0."
    # Each range is (lowest, highest) of the places that are equally good for one threshold. `ptp`
    # gives the range's width.
    widest_tie = np.ptp(mixture.threshold_ranges(), axis=1).max(initial=0)
    if page.shows("thresholds") and widest_tie > _NARROWEST_TIE:
        lead += " Where they tie, any threshold is as good."
    else:
        lead += page.hint(" Drag a curve by its marker.")
    area = "The green area is its risk:" if page.shows("overlap") else "Its risk is"
    verdict = f"{area} the Bayes error, {error}."
    if page.shows("limit"):
        verdict += f" As n → ∞, 1-NN's risk nears {_risk_text(limit)}."
    return f"{lead}\n{verdict}"


def _about_own_rule(page: Page, rival: Rival) -> str:
    """Return the caption that compares the user's threshold with the Bayes rule."""
    lead = "Your rule changes its answer at your threshold."
    if len(rival.rule.thresholds) > 1:
        lead = "Your threshold replaces the nearest one of the Bayes rule."
    lead += page.hint(" Drag it, and try to beat the Bayes rule.")
    if not (page.shows("risk") and page.shows("bayes_error")):
        return lead
    if rival.excess < _ROUNDING:
        return f"{lead}\nYour rule is as good as the Bayes rule. No place does better."
    where = ": the red area" if page.shows("extra") else ""
    risk = number(rival.risk, 6)
    excess = number(rival.excess, 6)
    return f"{lead}\nYour risk is {risk}. That is {excess} more than the Bayes error{where}."


def _about_knn(page: Page, fitted: FittedKnn) -> str:
    """Return the caption that compares k-NN with the Bayes error, and with twice that."""
    points = counted(len(fitted.sample.points), "point")
    lead = f"The band shows what {fitted.k}-NN answers, from this one sample of {points}."
    lead += page.hint(" Press Space to let n grow.")
    if not all(page.shows(layer) for layer in ("risk", "bayes_error", "twice")):
        return lead
    if fitted.rival.risk > 2 * fitted.bayes_error + _ROUNDING:
        return (
            f"{lead}\nThis sample's risk is above twice the Bayes error."
            " That bound holds only as n → ∞."
        )
    excess = percent(fitted.rival.excess, 2)
    where = ": the red area" if page.shows("extra") else ""
    verdict = f"Its exact risk is the Bayes error plus {excess}{where}."
    if page.shows("limit"):
        verdict += " " + _beside_the_limit(fitted)
    return f"{lead}\n{verdict}"


def _beside_the_limit(fitted: FittedKnn) -> str:
    """Return a sentence on the limit of 1-NN, or on why this sample's risk is below it."""
    if fitted.rival.risk >= fitted.limit - _ROUNDING:
        return f"As n → ∞, 1-NN's risk nears {_risk_text(fitted.limit)}."
    # k = 2 answers as k = 1 does, because a 1–1 tie is decided by the nearer neighbour.
    if fitted.k <= 2:
        return "A lucky sample beats the limit, which is for n → ∞."
    return f"A vote of {fitted.k:,} can beat the limit of 1-NN."
