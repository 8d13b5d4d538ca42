"""The sentence under the regression."""

from knngui.scene.loss import Regression
from knngui.ui.loss.regression.jobs import AVERAGES, OTHER, Curves, Fit, Probe
from knngui.ui.loss.regression.probe import worked
from knngui.ui.numbers import counted, number
from knngui.ui.page import Page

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
    remark = f"k = {k} is more than the {counted(n, 'pair')}, so all count and h is flat." * (k > n)
    if probe is not None and page.shows("probe"):
        finding, more = _at_probe(probe, settings.both)
        return f"{finding} {remark or more}"
    whose = f"{AVERAGES[settings.loss]} y of the {min(k, n)} pairs" if min(k, n) > 1 else ""
    rule = f"The model h(x) is the {whose or 'y of the pair'} nearest in x."
    if fit is not None and fit.other is not None and not remark:
        gap = number(abs(fit.steps.levels - fit.other.levels).max(), 2)
        remark = (
            f"Mean and median differ by up to {gap}. Drag a pair far from the rest: the mean "
            "follows it, and the median does not."
        )
        if min(k, n) < 3:
            remark = "Mean and median are the same until three or more pairs count."
    return f"{rule} {remark or _against_floor(curves, k) * page.shows('floor') or page.hint(_HOW)}"


def _at_probe(probe: Probe, both: bool) -> tuple[str, str]:
    figures, count = worked(probe), len(probe.neighbours)
    x, y, answer = figures["x"], figures["y"], figures["answer"]
    whose = f"the {count} nearest pairs have {AVERAGES[probe.loss]}" if count > 1 else ""
    finding = f"At x = {x}, {whose or 'the nearest pair has'} y = {answer}"
    if both and count > 1:
        other = OTHER[probe.loss]
        finding += f", and {AVERAGES[other]} {number(probe.answers[other])}"
    return (
        f"{finding}.",
        f"If the true y is {y}, answering {answer} has {probe.loss} loss {figures['probe_loss']}.",
    )


def _against_floor(curves: Curves | None, k: int) -> str:
    if curves is None or curves.floor is None:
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
    return f"No model's risk is under the noise floor, {number(floor)}. {_HOW}"
