"""The real columns one by one, then noise: the error falls, and climbs again."""

from collections.abc import Iterator

import numpy as np

from knngui.model.curse.concentration import histogram
from knngui.model.datasets.noise import MAX_NOISE, Distances, Noisy, against_uniform, steps
from knngui.model.knn.rule import Rule
from knngui.model.knn.validation import Task
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import GROWING
from knngui.ui.jobs.run import report_progress
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.data.fitting import PUBLISHED, Fitted, ask_fitted, changed, error_text
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Band, Curve, Dots, Hint, InfiniteLine, Key, Segments, Series, Text
from knngui.ui.plot.page import Area, Page
from knngui.ui.state.timeline import Timeline, nearest_index
from knngui.ui.theme import SMALL
from knngui.ui.theme.numbers import counted, percent

Errors = dict[int, float]
"""The error for each number of added columns that is known."""

CONTENTS = Contents(
    plots={"error_chart": "Error over d", "distances_chart": "Distances between rows"},
    layers={
        "curve": "Error curve",
        "ahead": "Curve beyond the present d",
        "baseline": "Error of a constant answer",
        "uniform": "Distances of uniform points",
    },
    headlines={"error": "Error", "real": "Real columns", "noise": "Columns of noise"},
    published={
        **PUBLISHED,
        "d": "d",
        "real_error": "Error on all the real columns",
        "nearest": "Distance to the nearest row, over the mean",
        "uniform_nearest": "The same for uniform points",
    },
)

_ERRORS, _DISTANCES = Area(right=0.58), Area(left=0.58)
_EDGES = np.linspace(0, 2, 51)


def timeline(scene: Scene) -> Timeline:
    columns = len(scene.data.ticked)

    def text(added: float) -> str:
        return f"{max(columns + int(added), 1):,}"

    values = steps(columns)
    return Timeline("Columns", "data.added", values, min(16, 0.45 * len(values)), text, rest=0)


def with_noise(fitted: Fitted, spread: float, seed: int) -> Noisy:
    task = Task(fitted.knn.points, fitted.task.targets, fitted.task.regression)
    return Noisy.of(task, fitted.ticked.column_of, spread, seed)


def errors_so_far(noisy: Noisy, rule: Rule) -> Iterator[Errors]:
    known: Errors = {}
    for added in (every := steps(len(noisy.ends))):
        known = {**known, added: noisy.error(added, rule)}
        report_progress(len(known) / len(every))
        yield known


def errors_at(noisy: Noisy, rule: Rule, added: int) -> Errors:
    """There, and on all the real columns, with which it is compared."""
    return {each: noisy.error(each, rule) for each in {0, added}}


def distances_at(noisy: Noisy, added: int, p: float, seed: int) -> tuple[int, Distances, Distances]:
    return noisy.dimensions(added), *against_uniform(noisy.points(added), p, seed)


def draw(scene: Scene, page: Page) -> None:
    settings, data, colours = scene.data, scene.data.dataset, page.theme.colours
    fitted, columns = ask_fitted(page, settings), len(settings.ticked)
    added = steps(columns)[nearest_index(steps(columns), settings.added)]
    noise = settings.spread, settings.seed
    noisy = page.ask("data noise", with_noise, fitted, *noise) if fitted else None
    curve: Errors = {}
    known: Errors = {}
    distances = None
    if noisy and len(data) > 1:
        known = curve = (
            page.ask("data over d", errors_so_far, noisy, settings.rule, pace=GROWING) or {}
        )
        if not (page.fresh("data over d") and {0, added} <= curve.keys()):
            known = curve | (page.ask("data at d", errors_at, noisy, settings.rule, added) or {})
        _draw_errors(page, noisy, curve, added, known.get(added))
        distances = page.ask(
            "data distances", distances_at, noisy, added, settings.p, settings.seed
        )
        _draw_distances(page, distances)
    else:
        page.card("error_chart", _ERRORS).add(*[Hint("This needs two rows.")] * (len(data) < 2))

    name = f"Leave-one-out {'mean squared ' * data.regression}error"
    error, real = (error_text(data, known.get(each)) for each in (added, 0))
    page.headline("error", name, error, colours.alarm if added > 0 else colours.accent)
    page.headline("real", "Real columns", f"{columns + min(added, 0):,} of {columns:,}")
    page.headline("noise", "Columns of noise, simulated", f"{max(added, 0):,}")
    page.publish("d", f"{noisy.dimensions(added):,}" if noisy else None)
    page.publish("real_error", real)
    own, uniform = (percent(each.nearest, 0) for each in distances[1:]) if distances else [None] * 2
    page.publish("nearest", own)
    page.publish("uniform_nearest", uniform)
    if noisy and distances and error and real and page.shows("error"):
        rows = len(noisy.task.points)
        lead = f"On a sample of {rows:,} rows, with" if rows < len(data) else "With"
        if added > 0:
            change = f"{counted(added, 'column')} of noise the error goes from {real} to {error}"
        else:
            change = f"{counted(columns + added, 'real column')} the error is {error}"
        near = f"A row's nearest is at {own} of the mean distance; for uniform points, {uniform}"
        escapes = added <= 0 and distances[1].nearest < distances[2].nearest - 0.2
        why = ": these data lie near a surface of fewer dimensions." if escapes else "."
        page.caption(f"{lead} {change}. {near}{why}")


def _draw_errors(page: Page, noisy: Noisy, curve: Errors, added: int, error: float | None) -> None:
    colours, regression = page.theme.colours, noisy.task.regression
    real, now, baseline = noisy.dimensions(0), noisy.dimensions(added), noisy.baseline
    top = round_up(
        1.05 * max([baseline, *curve.values(), error or 0]), 1e-12 if regression else 0.1
    )
    top = top if regression else min(top, 1.04)
    x = Axis("Dimensions d", 0.9, 1.1 * noisy.dimensions(MAX_NOISE), log=True)
    y = Axis(
        "Mean squared error" if regression else "Error", -0.02 * top, top, percent=not regression
    )
    plot = page.chart("error_chart", x, y, _ERRORS, "Real columns one by one, then noise")
    plot.add(
        Band([real, x.high], y.low, y.high, colours.alarm, 0.06),
        Segments((now, y.low), [(now, y.high)], colours.edge, 2.5),
    )
    constant = "always the mean" if regression else "always the commonest class"
    plot.add(InfiniteLine("y", baseline, colours.muted, label=constant), layer="baseline")
    for label, colour, sign in (
        ("real columns", colours.accent, -1),
        ("with noise", colours.alarm, 1),
    ):
        part = np.array([each for each in curve if sign * each >= 0], int)
        ds = np.array([noisy.dimensions(each) for each in part.tolist()])
        errors, behind = np.array([curve[each] for each in part.tolist()]), part <= added
        ahead = page.shows("ahead")
        if len(part) and ahead:
            plot.add(Curve(ds, errors, colour, 1.3, label=label, label_at=0.6), layer="curve")
        if behind.any():
            way = Curve(ds[behind], errors[behind], colour, 3.5, label="" if ahead else label)
            plot.add(way, layer="curve")
    if error is not None:
        plot.add(
            Dots([(now, error)], colours.alarm if added > 0 else colours.accent), layer="curve"
        )

    def choose(scene: Scene, pointer: Pointer) -> Scene:
        every = steps(len(noisy.ends))
        place = nearest_index([noisy.dimensions(each) for each in every], pointer.at[0])
        return changed(scene, added=every[place])

    plot.on_press = click_or_drag("Columns", choose)


def _draw_distances(page: Page, found: tuple[int, Distances, Distances] | None) -> None:
    colours = page.theme.colours
    x = Axis("Distance over the mean distance", _EDGES[0], _EDGES[-1])
    y = Axis("Pairs of rows, scaled to the peak", 0, 1.45, ticks=())
    title = f"Distances in {counted(found[0], 'dimension')}" if found else "Distances"
    plot = page.chart("distances_chart", x, y, _DISTANCES, title)
    if found is None:
        return
    looks = (
        ("uniform points, simulated", colours.ink, "uniform", 1.15),
        ("these data", colours.accent, "", 1.33),
    )
    for each, (label, colour, layer, height) in zip(found[:0:-1], looks, strict=True):
        heights, middles = histogram(each.pairs, _EDGES)[0], (_EDGES[1:] + _EDGES[:-1]) / 2
        outline = _EDGES.repeat(2)[1:-1], heights.repeat(2)
        at = min(each.nearest, _EDGES[-1])
        plot.add(
            Band(outline[0], 0, outline[1], colour, 0.18),
            Curve(*outline, colour, 2),
            Series(label, middles, heights),
            Segments((at, 0), [(at, height)], colour, 2, "dash"),
            Text(
                (at, height),
                f"nearest: {percent(each.nearest, 0)}",
                colour,
                SMALL,
                True,
                (0, 1),
                backed=True,
            ),
            layer=layer,
        )
        if page.shows(layer):
            page.legend(Key(label, colour, "line"))
