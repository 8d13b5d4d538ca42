"""Noise coordinates make k-NN fail, and the same data on a surface escape."""

from dataclasses import replace

import numpy as np

from knngui.model.curse.dimensions import DIMENSIONS, position
from knngui.model.curse.padding import Padding
from knngui.model.knn.voting import tie_steps
from knngui.scene.base import put
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.probe import MOST_SPOKES, draw_query, score
from knngui.ui.panels.common.steering import steering
from knngui.ui.panels.curse import charts, common, sweeps
from knngui.ui.panels.curse.experiment import (
    Errors,
    Experiment,
    Neighbours,
    ask_experiment,
    errors,
    neighbours,
)
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import InfiniteLine, Segments, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme.numbers import counted, percent, with_error

CANVAS = "canvas"

CONTENTS = Contents(
    plots={
        "canvas": "Neighbours in the plane",
        "error_chart": "Error over d",
        "need_card": "What is needed",
    },
    layers={
        "points": "Points",
        "neighbours": "Neighbours and their vote",
        "noise": "Curve with noise",
        "surface": "Curve on a surface",
        "ahead": "Curves beyond the present d",
    },
    headlines={
        "d": "d",
        "error": "Error",
        "bayes_error": "Bayes error",
        "baseline": "Error of the commonest class",
    },
    published={"k": "k", "p": "p", "n": "Number of points", "vote": "Vote at the query"},
)


def draw(scene: Scene, page: Page) -> None:
    settings, colours = scene.curse, page.theme.colours
    now, d = common.begin(page, settings, least=2)
    if need := _need(scene):
        common.explain(page, need)
        return
    experiment = ask_experiment(scene, page)
    if experiment is None or settings.k >= len(experiment.trial.points):
        page.headline("error", "Error, simulated", None)
        page.card(CANVAS, common.PICTURE)  # It holds the keyboard's focus until the data come.
        return
    trial, surface = experiment.trial, settings.extra == "surface"
    padding = Padding(surface, settings.spread, settings.seed)
    vote = _draw_plane(page, settings, experiment, padding, now, d)

    curves = {}
    for extra in ("surface", "noise") if surface else ("noise",):
        job = experiment, settings.k, settings.p, replace(padding, surface=extra == "surface")
        if known := sweeps.ask_sweep(page, f"curse {extra}", errors, *job):
            curves[extra] = known
            sweeps.climbed(page, len(known.error))
    _draw_errors(page, experiment, curves, d)

    shown = curves.get(settings.extra)
    here = shown is not None and now < len(shown.error)
    error = with_error(shown.error[now], shown.standard_error[now]) if shown and here else None
    label = "Leave-one-out error" if trial.bayes_error is None else "Error"
    page.headline(
        "error", f"{label}, simulated", error, colours.accent if surface else colours.alarm
    )
    if trial.bayes_error is not None:
        page.headline("bayes_error", "Bayes error", percent(trial.bayes_error), colours.best)
    page.headline("baseline", "Always the commonest class", percent(trial.baseline))
    page.publish("n", f"{len(trial.points):,}")
    page.publish("vote", vote)
    page.legend(*(class_key(page.theme, experiment.classes[label]) for label in experiment.present))
    if shown is not None:
        sentence = _sentence(page, experiment, shown, now, surface) if here else ""
        page.caption(sentence or sweeps.waiting(len(shown.error)))


def _need(scene: Scene) -> str:
    k, labels = scene.curse.k, scene.playground.points.labels
    if scene.curse.source != "playground":
        return common.too_few(k, scene.curse.n)
    if len(labels) <= k:
        lower = ", or lower k" if len(labels) > 1 else ""
        has = f"The playground has {counted(len(labels), 'point')}"
        return f"{has}, and k = {k} needs at least {k + 1}. Place more there{lower}."
    if labels.min() == labels.max():
        return "The playground's points are all of one class. Place some of another class there."
    return ""


def _draw_plane(
    page: Page,
    settings: CurseSettings,
    experiment: Experiment,
    padding: Padding,
    now: int,
    d: float,
) -> str | None:
    """The points, the query and its neighbours. Returns their vote, in words."""
    box, at = experiment.box, settings.query
    if at is None or not (box.left <= at[0] <= box.right and box.bottom <= at[1] <= box.top):
        at = experiment.home
    probe = page.ask("curse probe", neighbours, experiment, at, settings.k, settings.p, padding)
    if probe is not None and probe.experiment is not experiment:
        probe = None
    trial, title = experiment.trial, "The first two coordinates"
    unit = None if experiment.lopsided else (1.0, 1.0)
    plot = page.plane(CANVAS, box, experiment.axes, common.PICTURE, title, unit)

    def move(scene: Scene, pointer: Pointer) -> Scene:
        x, y = np.clip(pointer.at, box[::2], box[1::2]).tolist()
        return put(scene, "curse.query", (x, y))

    plot.on_press, plot.handles = steering("Move the query", move), [at]
    size = dot_size(len(trial.points))
    dots = class_dots(page.theme, experiment.classes, trial.points, trial.labels, size, opacity=0.4)
    plot.add(dots, layer="points")
    vote = None if probe is None else _draw_neighbours(plot, probe, now, d)
    draw_query(plot, at)
    return vote


def _draw_neighbours(plot: Plot, probe: Neighbours, now: int, d: float) -> str:
    theme, trial, classes = plot.page.theme, probe.experiment.trial, probe.experiment.classes
    below, above, way = position(d)
    before, after = probe.found[below], probe.found[above]
    stays, stayed = np.isin(before, after), np.isin(after, before)
    groups = (before[~stays], 1 - way), (after[~stayed], way), (before[stays], 1.0)
    few = len(before) <= MOST_SPOKES
    for found, opacity in groups:
        ends, width = trial.points[found], 1.6 if few else 0.8
        spokes = Segments(probe.at, ends, theme.colours.ink, width, opacity=0.8 * opacity)
        plot.add(spokes, layer="neighbours")
    for found, opacity in groups:
        xy, labels, size = trial.points[found], trial.labels[found], 1.15 if few else 0.8
        plot.add(class_dots(theme, classes, xy, labels, size, opacity=opacity), layer="neighbours")
    rounds = tie_steps(trial.labels[probe.found[now]])
    tie = f", then {score(rounds[-1])}" if len(rounds) > 1 else ""
    vote = f"{score(rounds[0])}{tie}: {classes[int(rounds[-1].argmax())].name}"
    corner = plot.frame.box.left, plot.frame.box.top
    words = Text(corner, f"Vote {vote}", bold=True, anchor=(0, 0), offset=(8, 5), backed=True)
    plot.add(words, layer="neighbours")
    return vote


def _draw_errors(page: Page, experiment: Experiment, curves: dict[str, Errors], d: float) -> None:
    colours, trial = page.theme.colours, experiment.trial
    # k-NN can do as badly as a random draw of a label, which errs at most twice as often.
    top = min(round_up(min(2 * trial.baseline, trial.baseline + 0.1)), 1.0)
    peak = max((float(known.error.max()) for known in curves.values()), default=0.0)
    top = top if peak <= top else min(round_up(peak), 1.02)
    y = Axis("Error", -0.02 * top, top, percent=True)
    plot = charts.over_d(page, "error_chart", y, d, common.BESIDE, "Simulated, ± standard error")
    guess = InfiniteLine(
        "y", trial.baseline, colours.muted, label="always the commonest class", label_at=0
    )
    plot.add(guess, layer="baseline")
    if trial.bayes_error is not None:
        plot.add(
            InfiniteLine("y", trial.bayes_error, colours.best, label="Bayes error"),
            layer="bayes_error",
        )
    looks = {
        "noise": (colours.alarm, "with noise", 0.6),
        "surface": (colours.accent, "on a surface", 1),
    }
    for extra, (error, spread) in curves.items():
        colour, label, at = looks[extra]
        charts.trace(plot, d, error, colour, label, extra, spread, label_at=at, first=1)


def _sentence(page: Page, experiment: Experiment, known: Errors, now: int, surface: bool) -> str:
    trial, added = experiment.trial, DIMENSIONS[now] - 2
    start, error = float(known.error[1]), float(known.error[now])
    margin = 2 * float(np.hypot(known.standard_error[1], known.standard_error[now]))
    unknown = " These points come from no known P, so they have no Bayes error."
    if added == 0:
        kind = "coordinates that bend the plane into a surface" if surface else "noise coordinates"
        lead = f"On the data's own two coordinates, k-NN errs {percent(start)} of the time."
        return lead + page.hint(f" Raise d to add {kind}; click to move the query.")
    if abs(error - start) <= margin:
        change = f"the error stays near {percent(start, 0)}"
    else:
        verb = "rises" if error > start else "falls"
        change = f"the error {verb} from {percent(start, 0)} to {percent(error, 0)}"
    if surface:
        lead = f"On a two-dimensional surface inside {added + 2:,} dimensions, {change}"
        escaped = error - start <= margin
        lead += ": what counts is the dimension of the data, not of the space." if escaped else "."
    else:
        lead = f"With {counted(added, 'noise coordinate')}, {change}"
        lost = error > start + margin and error >= trial.baseline - margin
        lead += ", no better than always answering the commonest class." if lost else "."
    if trial.bayes_error is None:
        return lead + unknown
    kept = (
        f" Nothing about the class was lost: the Bayes error is still {percent(trial.bayes_error)}."
    )
    return lead + ("" if surface else kept)
