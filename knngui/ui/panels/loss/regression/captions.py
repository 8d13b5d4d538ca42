"""The caption of the view Regression.

A *pair* is one example (x, y), and the *model* h(x) is k-NN's prediction of y. The *probe* is one
x or pair whose answer is worked out. The *noise floor* is the least *risk* (mean loss on new
pairs) that any model can have, because y is noisy. `rule.power` is above 0 if nearer neighbours
count more.
"""

from knngui.model.knn.plain import ROUNDING
from knngui.model.knn.rule import Rule
from knngui.model.loss.regression import Fit, Losses
from knngui.scene.loss import Regression
from knngui.text.ties import RESTS_ON_A_TIE
from knngui.ui.panels.common.metric import WEIGHT_TEXTS
from knngui.ui.panels.common.votes import sharing_lead
from knngui.ui.panels.loss.regression.jobs import OTHER, average_name
from knngui.ui.panels.loss.regression.probe import RegressionProbe, worked
from knngui.ui.plot.page import Page
from knngui.ui.theme.numbers import counted, number

_HOW = "Click to add a pair, drag to move one, right-click to delete."


def caption(
    page: Page,
    settings: Regression,
    fit: Fit | None,
    probe: RegressionProbe | None,
    curves: Losses | None,
) -> str:
    """Return the caption: the answer at the probe or else the rule, and then one remark."""
    n = len(settings.points)
    rule = settings.rule
    if n == 0:
        return "There are no pairs yet, so there is no model."
    if not page.shows("model"):
        return f"The data are {counted(n, 'pair')} (x, y), and each label y is a real number."
    remark = _too_few(rule, n)
    if probe is not None and page.shows("probe"):
        finding, more = _at_probe(probe, settings.both)
        return f"{finding} {remark or more}"
    count = min(rule.k, n)
    average = average_name(settings.loss, rule)
    which = f"{average} y of the {count} pairs" if count > 1 else "y of the pair"
    weights = f", with weights {WEIGHT_TEXTS[rule.weights]}" if rule.power and count > 1 else ""
    more = remark or _mean_and_median(page, fit) or _against_floor(page, curves, rule)
    return f"The model h(x) is the {which} nearest in x{weights}. {more or page.hint(_HOW)}"


def _too_few(rule: Rule, n: int) -> str:
    """Return a remark if k is more than the `n` pairs, or else ""."""
    if rule.k <= n:
        return ""
    who = "all count" if n > 1 else "it alone counts"
    flat = "" if rule.power and n > 1 else " and h is flat"
    return f"k = {rule.k} is more than the {counted(n, 'pair')}, so {who}{flat}."


def _mean_and_median(page: Page, fit: Fit | None) -> str:
    """Return a remark on how the mean and the median differ if both are drawn, or else "".

    `fit.curve` is the curve for the chosen loss, and `fit.other` the one for the other loss.
    """
    if fit is None or fit.other is None:
        return ""
    difference = abs(fit.curve.y - fit.other.y).max()
    count = min(fit.rule.k, len(fit.pairs))
    if fit.rule.power and count > 1:
        return (
            "Close to a pair its weight outgrows the rest, so even the median follows an outlier."
        )
    curves_are_equal = difference <= ROUNDING * abs(fit.curve.y).max()
    if count < 3 and curves_are_equal:
        return "Mean and median are the same until three or more pairs count."
    invitation = " Drag a pair far from the rest: the mean follows it, and the median does not."
    return f"Mean and median differ by up to {number(difference, 2)}.{page.hint(invitation)}"


def _at_probe(probe: RegressionProbe, both: bool) -> tuple[str, str]:
    """Return two sentences: the answer at the probe, and its loss or a note on a tie.

    With `both`, the first sentence gives the mean and the median.
    """
    figures = worked(probe)
    count = len(probe.neighbours)
    rule = probe.working.rule
    x = figures["x"]
    y = figures["y"]
    answer = figures["answer"]
    several = f"the {count} nearest pairs have {average_name(probe.loss, rule)}"
    if sharing := sharing_lead(probe.working):  # A sentence, if equally far pairs share a vote.
        several = f"the votes give {average_name(probe.loss, rule)}"
    finding = f"At x = {x}, {several if count > 1 else 'the nearest pair has'} y = {answer}"
    if both and count > 1:
        finding += f", and {average_name(OTHER[probe.loss], rule)} {number(probe.other_answer)}"
    if not probe.paired:  # With no y there is no loss, so there is room to warn of a tie.
        return f"{sharing}{finding}.", RESTS_ON_A_TIE if probe.working.rests_on_tie else ""
    return (
        f"{sharing}{finding}.",
        f"If the true y is {y}, answering {answer} has {probe.loss} loss {figures['probe_loss']}.",
    )


def _against_floor(page: Page, curves: Losses | None, rule: Rule) -> str:
    """Return a remark that compares the losses with the noise floor, or "" if that is not shown."""
    if not page.shows("floor") or curves is None or curves.floor is None:
        return ""
    training = curves.training.error(rule.k)
    test = curves.held_out
    floor = curves.floor
    if floor == 0:
        return "With no noise the floor is 0: all the loss comes from the model."
    if test is not None and test.error(rule.k) < floor:
        return "No model's risk is under the noise floor; this test loss is so by luck of the draw."
    if training < floor:
        why = (
            "a pair at distance 0 votes alone"
            if rule.power
            else "each pair helps to predict itself"
        )
        return (
            f"Its training loss, {number(training)}, is under the noise floor, {number(floor)}, "
            f"since {why}. No model's risk can be."
        )
    return f"No model's risk is under the noise floor, {number(floor)}. {page.hint(_HOW)}"
