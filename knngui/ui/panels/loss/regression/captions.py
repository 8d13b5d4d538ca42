"""The sentence under the regression."""

from knngui.scene.loss import Regression
from knngui.ui.panels.loss.regression.jobs import AVERAGES, OTHER, Curves, Fit, Probe
from knngui.ui.panels.loss.regression.probe import worked
from knngui.ui.plot.page import Page
from knngui.ui.theme.numbers import counted, number

_HOW = "Click to add a pair, drag to move one, right-click to delete."


def caption(
    page: Page, settings: Regression, fit: Fit | None, probe: Probe | None, curves: Curves | None
) -> str:
    """The probe's sum or else the rule; then what the losses show, or what would puzzle."""
    n, k = len(settings.points), settings.k
    if n == 0:
        return "There are no pairs yet, so there is no model."
    if not page.shows("model"):
        return f"The data are {counted(n, 'pair')} (x, y), and each label y is a real number."
    remark = _too_few(k, n)
    if probe is not None and page.shows("probe"):
        finding, more = _at_probe(probe, settings.both)
        return f"{finding} {remark or more}"
    count = min(k, n)
    which = f"{AVERAGES[settings.loss]} y of the {count} pairs" if count > 1 else "y of the pair"
    more = remark or _mean_and_median(page, fit, count) or _against_floor(page, curves, k)
    return f"The model h(x) is the {which} nearest in x. {more or page.hint(_HOW)}"


def _too_few(k: int, n: int) -> str:
    if k <= n:
        return ""
    who = "all count" if n > 1 else "it alone counts"
    return f"k = {k} is more than the {counted(n, 'pair')}, so {who} and h is flat."


def _mean_and_median(page: Page, fit: Fit | None, count: int) -> str:
    if fit is None or fit.other is None:
        return ""
    if count < 3:
        return "Mean and median are the same until three or more pairs count."
    gap = number(abs(fit.steps.levels - fit.other.levels).max(), 2)
    invitation = " Drag a pair far from the rest: the mean follows it, and the median does not."
    return f"Mean and median differ by up to {gap}.{page.hint(invitation)}"


def _at_probe(probe: Probe, both: bool) -> tuple[str, str]:
    figures, count = worked(probe), len(probe.neighbours)
    x, y, answer = figures["x"], figures["y"], figures["answer"]
    several = f"the {count} nearest pairs have {AVERAGES[probe.loss]}"
    finding = f"At x = {x}, {several if count > 1 else 'the nearest pair has'} y = {answer}"
    if both and count > 1:
        other = OTHER[probe.loss]
        finding += f", and {AVERAGES[other]} {number(probe.answers[other])}"
    return (
        f"{finding}.",
        f"If the true y is {y}, answering {answer} has {probe.loss} loss {figures['probe_loss']}.",
    )


def _against_floor(page: Page, curves: Curves | None, k: int) -> str:
    if not page.shows("floor") or curves is None or curves.floor is None:
        return ""
    (training, test), floor = curves.at(k), curves.floor
    if floor == 0:
        return "With no noise the floor is 0: all the loss comes from the model."
    if test is not None and test.mean < floor:
        return "No model's risk is under the noise floor; this test loss is so by luck of the draw."
    if training < floor:
        return (
            f"Its training loss, {number(training)}, is under the noise floor, {number(floor)}, "
            "since each pair helps to predict itself. No model's risk can be."
        )
    return f"No model's risk is under the noise floor, {number(floor)}. {page.hint(_HOW)}"
