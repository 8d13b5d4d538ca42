"""Noise coordinates make k-NN fail, and the same data on a curved sheet escape."""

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
"""For each d that is known, the error and its standard error."""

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
    settings, colours = scene.curse, page.theme.colours
    now, _ = common.begin(page, settings, least=2)
    if need := _need(scene):
        common.explain(page, need)
        return
    experiment = ask_experiment(scene, page)
    if experiment is None or settings.rule.k >= len(experiment.task):
        page.headline("error", "Error, simulated", None)
        common.headline_d(page)
        page.card(CANVAS, common.PICTURE)  # It holds the keyboard's focus until the data come.
        return
    surface = settings.extra == "surface"
    page.note(rule_note(settings.rule), f"The errors are simulated, and d = {now:,}.")
    page.note(why_optimistic(scene.picked_from))
    data, curves, d = {}, {}, max(settings.d, 2)
    for extra in ("surface", "noise") if surface else ("noise",):
        padding = Padding(extra == "surface", settings.spread, settings.seed)
        if found := page.ask(f"curse data with {extra}", with_padding, experiment, padding):
            data[extra], name = found, f"curse {extra}"
            curves[extra] = sweeps.ask_searches(page, name, d, error_sweep, found, settings.rule)
    draw_data(page, settings, experiment, data.get(settings.extra))
    _draw_errors(page, experiment, curves, now)

    shown = curves.get(settings.extra, {})
    error = with_error(*shown[now]) if now in shown else None
    label = "Leave-one-out error" if experiment.bayes_error is None else "Error"
    colour = colours.accent if surface else colours.alarm
    page.headline("error", f"{label}, simulated{caveat(scene)}", error, colour)
    common.headline_d(page)
    if experiment.bayes_error is not None:
        page.headline("bayes_error", "Bayes error", percent(experiment.bayes_error), colours.best)
    page.headline("baseline", "Guessing", percent(experiment.baseline), colours.muted)
    page.publish("n", f"{len(experiment.task):,}")
    page.legend(*(class_key(page.theme, experiment.classes[label]) for label in experiment.present))
    if now in shown:
        page.caption(_sentence(page, experiment, shown, now, surface))
    elif shown:
        page.caption(sweeps.waiting(shown))


def _need(scene: Scene) -> str:
    k, labels = scene.curse.rule.k, scene.playground.points.labels
    if scene.curse.source != "playground":
        return common.too_few(k, scene.curse.n)
    if len(labels) <= k:
        lower = ", or lower k" if len(labels) > 1 else ""
        has = f"The playground has {counted(len(labels), 'point')}"
        return f"{has}, and k = {k} needs at least {k + 1}. Place more there{lower}."
    if labels.min() == labels.max():
        return "The playground's points are all of one class. Place some of another class there."
    return ""


def _draw_errors(page: Page, experiment: Experiment, curves: dict[str, Errors], d: float) -> None:
    colours = page.theme.colours
    # k-NN can do as badly as a random draw of a label, which errs at most twice as often.
    top = min(round_up(min(2 * experiment.baseline, experiment.baseline + 0.1)), 1.0)
    peak = max((error for known in curves.values() for error, _ in known.values()), default=0.0)
    top = top if peak <= top else min(round_up(peak), 1.02)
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
    for extra, known in curves.items():
        colour, label, at = looks[extra]
        charts.trace(plot, d, known, colour, label, extra, label_at=at)


def _sentence(page: Page, experiment: Experiment, known: Errors, now: int, surface: bool) -> str:
    added = now - 2
    (start, at_start), (error, at_now) = known[2], known[now]
    margin = 2 * float(np.hypot(at_start, at_now))
    if added == 0:
        invitation = "bend the sheet" if surface else "add coordinates of pure noise"
        lead = f"On the data's own two coordinates, k-NN errs {percent(start)} of the time.\n"
        return lead + page.hint(f"Raise d to {invitation}. Click to move the query.")
    if abs(error - start) <= margin:
        change = f"the error stays near {percent(start, 0)}"
    else:
        verb = "rises" if error > start else "falls"
        change = f"the error {verb} from {percent(start, 0)} to {percent(error, 0)}"
    if surface:
        lead = f"On a curved sheet inside {now:,} dimensions, {change}."
        escaped = error - start <= margin
        more = "What counts is the dimension of the data, not of the space." if escaped else ""
    else:
        lost = error > start + margin and error >= experiment.baseline - margin
        lead = f"With {counted(added, 'noise coordinate')}, {change}."
        more = "That is no better than guessing, yet" if lost else "Nothing was lost:"
        more += f" the Bayes error is still {percent(experiment.bayes_error or 0)}."
    if experiment.bayes_error is None:
        more = "These points come from no known P, so they have no Bayes error."
    return f"{lead}\n{more}"
