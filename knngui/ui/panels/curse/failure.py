"""The view "k-NN fails".

The student sees data in a plane, one query's neighbours, and k-NN's error over the number of
coordinates d. Further coordinates of pure noise raise the error to the *baseline*, the error of
always guessing the commonest class. Yet the *Bayes error*, the least that is possible, stays the
same. If they only bend the plane into a curved sheet, called "surface" in the settings, the error
stays low: what counts is the dimension of the data.
"""

import numpy as np

from knngui.model.curse.padded_error import error_sweep
from knngui.model.curse.padding import Padding
from knngui.scene.playground import why_optimistic
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_key
from knngui.ui.panels.common.loss_curve import caveat
from knngui.ui.panels.common.metric import rule_note
from knngui.ui.panels.curse import charts, common, sweeps
from knngui.ui.panels.curse.experiment import Experiment, ask_experiment, with_padding
from knngui.ui.panels.curse.query import CANVAS, draw_data
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.marks import InfiniteLine
from knngui.ui.plot.page import Page
from knngui.ui.theme.numbers import counted, percent, with_error

Errors = dict[int, tuple[float, float]]
"""For each d that is known, the error and its standard error: how far off it may be by chance."""

_AXIS_HEADROOM = 0.1
"""How far the axis reaches above the error of guessing, unless a curve goes higher."""

CONTENTS = Contents(
    plots={
        "canvas": "Neighbours in the plane",
        "error_chart": "Error over d",
        "need_card": "What is needed",
    },
    layers={
        "sheet": "The sheet",
        "points": "Points",
        "neighbours": "Neighbours and their vote",
        "noise": "Curve with noise",
        "surface": "Curve on the sheet",
        "ahead": "Curves beyond the present d",
    },
    headlines={
        "d": "d",
        "error": "Error",
        "bayes_error": "Bayes error",
        "baseline": "Error of guessing the commonest class",
    },
    published={
        "k": "k",
        "p": "p",
        "n": "Number of points",
        "vote": "Vote at the query",
        "wins": "Draws of noise that keep the answer",
    },
)


def draw(scene: Scene, page: Page) -> None:
    """Draw the data with one query's neighbours, and beside them the error over d."""
    settings = scene.curse
    whole_d, _ = common.begin(page, settings, least=2)
    if need := _need(scene):
        common.explain(page, need)
        return
    experiment = ask_experiment(scene, page)
    # Until the background job ends, there are no data, or earlier data that may be too few for k.
    if experiment is None or settings.rule.k >= len(experiment.task):
        page.headline("error", "Error, simulated", None)
        common.headline_d(page)
        page.card(CANVAS, common.PICTURE)  # It holds the keyboard's focus until the data come.
        return
    on_sheet = settings.extra == "surface"
    page.note(rule_note(settings.rule), f"The errors are simulated, and d = {whole_d:,}.")
    # Warn that the error looks too low, if the two axes were picked because they suit the data.
    page.note(why_optimistic(scene.picked_from))

    # The sheet's curve is always shown beside the curve with noise, for comparison.
    kinds = ("surface", "noise") if on_sheet else ("noise",)
    data = {}
    curves = {}
    for kind in kinds:
        # The padding is the further coordinates. The first argument tells if they form a sheet.
        padding = Padding(kind == "surface", settings.spread, settings.seed)
        padded = page.ask(f"curse data with {kind}", with_padding, experiment, padding)
        if padded:
            data[kind] = padded
            curves[kind] = sweeps.ask_searches(
                page, f"curse {kind}", max(settings.d, 2), error_sweep, padded, settings.rule
            )
    draw_data(page, settings, experiment, data.get(settings.extra))
    _draw_errors(page, experiment, curves, whole_d)

    shown = curves.get(settings.extra, {})
    _headline(scene, page, experiment, shown.get(whole_d))
    page.legend(*(class_key(page.theme, experiment.classes[label]) for label in experiment.present))
    if whole_d in shown:
        page.caption(_caption(page, experiment, shown, whole_d, on_sheet))
    elif shown:
        page.caption(sweeps.waiting(shown))


def _headline(
    scene: Scene, page: Page, experiment: Experiment, measured: tuple[float, float] | None
) -> None:
    """Show the figures. `measured` is k-NN's error and its standard error, once they are known."""
    colours = page.theme.colours
    error = None if measured is None else with_error(*measured)
    # The playground's points have no known distribution, so each is tested against all the others.
    label = "Leave-one-out error" if experiment.bayes_error is None else "Error"
    colour = colours.accent if scene.curse.extra == "surface" else colours.alarm
    page.headline("error", f"{label}, simulated{caveat(scene)}", error, colour)
    common.headline_d(page)
    if experiment.bayes_error is not None:
        page.headline("bayes_error", "Bayes error", percent(experiment.bayes_error), colours.best)
    page.headline("baseline", "Guessing", percent(experiment.baseline), colours.muted)
    page.publish("n", f"{len(experiment.task):,}")


def _need(scene: Scene) -> str:
    """Return what the user must change before the experiment can run, or "" if nothing."""
    k = scene.curse.rule.k
    labels = scene.playground.points.labels
    if scene.curse.source != "playground":
        return common.too_few(k, scene.curse.n)
    if len(labels) <= k:
        lower = ", or lower k" if len(labels) > 1 else ""
        has = f"The playground has {counted(len(labels), 'point')}"
        return f"{has}, and k = {k} needs at least {k + 1}. Place more there{lower}."
    if labels.min() == labels.max():
        return "The playground's points are all of one class. Place some of another class there."
    return ""


def _axis_top(baseline: float, curves: dict[str, Errors]) -> float:
    """Return the top of the error axis, which moves only if a curve would pass it."""
    # With enough noise, k-NN's answer is like the label of a random point. That is wrong at most
    # twice as often as always answering the commonest class.
    expected = min(2 * baseline, baseline + _AXIS_HEADROOM)
    top = min(round_up(expected), 1.0)
    peak = max((error for known in curves.values() for error, _ in known.values()), default=0.0)
    if peak <= top:
        return top
    return min(round_up(peak), 1.02)


def _draw_errors(page: Page, experiment: Experiment, curves: dict[str, Errors], d: float) -> None:
    """Draw the error over d, between the levels of guessing and of the Bayes error."""
    colours = page.theme.colours
    top = _axis_top(experiment.baseline, curves)
    y = Axis("Error", -0.02 * top, top, percent=True)
    plot = charts.over_d(page, "error_chart", y, d, common.BESIDE, "Error, simulated")
    guess = InfiniteLine("y", experiment.baseline, colours.muted, label="guessing", label_at=0)
    plot.add(guess, layer="baseline")
    if experiment.bayes_error is not None:
        plot.add(
            InfiniteLine("y", experiment.bayes_error, colours.best, label="Bayes error"),
            layer="bayes_error",
        )
    looks = {
        "noise": (colours.alarm, "with noise", 0.4),
        "surface": (colours.accent, "on the sheet", 0.7),
    }
    for kind, known in curves.items():
        colour, label, label_at = looks[kind]
        charts.trace(plot, d, known, colour, label, kind, label_at=label_at)


def _caption(
    page: Page, experiment: Experiment, known: Errors, whole_d: int, on_sheet: bool
) -> str:
    """Return the caption, which compares the error at this d with the error at d = 2."""
    added = whole_d - 2
    start, start_standard_error = known[2]
    error, standard_error = known[whole_d]
    # The standard error of a difference is √(a² + b²), which `hypot` computes. A change of less
    # than twice that may be only chance.
    margin = 2 * float(np.hypot(start_standard_error, standard_error))
    if added == 0:
        invitation = "bend the sheet" if on_sheet else "add coordinates of pure noise"
        lead = f"On the data's own two coordinates, k-NN errs {percent(start)} of the time.\n"
        return lead + page.hint(f"Raise d to {invitation}. Click to move the query.")
    if abs(error - start) <= margin:
        change = f"the error stays near {percent(start, 0)}"
    else:
        verb = "rises" if error > start else "falls"
        change = f"the error {verb} from {percent(start, 0)} to {percent(error, 0)}"
    if on_sheet:
        lead = f"On a curved sheet inside {whole_d:,} dimensions, {change}."
        no_worse = error - start <= margin
        more = "What counts is the dimension of the data, not of the space." if no_worse else ""
    else:
        like_guessing = error > start + margin and error >= experiment.baseline - margin
        lead = f"With {counted(added, 'noise coordinate')}, {change}."
        more = "That is no better than guessing, yet" if like_guessing else "Nothing was lost:"
        more += f" the Bayes error is still {percent(experiment.bayes_error or 0)}."
    if experiment.bayes_error is None:
        more = "These points come from no known P, so they have no Bayes error."
    return f"{lead}\n{more}"
