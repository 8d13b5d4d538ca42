"""The view of what more data does: risk over n, and the nearest neighbour closing in."""

from bisect import bisect_right
from dataclasses import replace

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.bayes.convergence import CHOSEN, HALF, MORE, ONE, REPEATS, ROOT, SIZES, SMALL
from knngui.model.bayes.limits import cover_hart_bound
from knngui.model.bayes.maps import centre_of
from knngui.model.knn.rule import Rule
from knngui.scene.bayes import drawn
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.scene import Scene
from knngui.ui.controls import Note
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.bayes import common
from knngui.ui.panels.bayes.risk_over_n import RiskOverN, risk_over_n, verdict
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.common.metric import (
    WEIGHT_TEXTS,
    k_control,
    k_remark,
    rule_note,
    weights_control,
)
from knngui.ui.panels.common.probe import draw_probe, probe_place
from knngui.ui.panels.common.sampling import resample_button
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Band, Bars, Curve, Dots, InfiniteLine, Series
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import MAIN, SIDE, Page, Plot
from knngui.ui.state.timeline import Timeline
from knngui.ui.theme.numbers import number, percent, power_of_ten, with_error

_N = Axis(
    "Training points, n",
    SIZES[0] / 1.1,
    SIZES[-1] * 8,
    log=True,
    ticks=tuple((10**e, f"{10**e:,}") for e in range(1, 5)),
)
"""It leaves room for the labels at the curves' ends."""
_SHORT_N = replace(
    _N, high=SIZES[-1] * 1.8, ticks=tuple((10**e, power_of_ten(e)) for e in range(1, 5))
)
_FRAMES = sorted({*common.growing_counts(SIZES[0], SIZES[-1]), *SIZES})
_SPLIT = 0.48

CONTENTS = Contents(
    plots={
        "risk_chart": "Risk over n",
        "sample_canvas": "Growing sample",
        "distance_chart": "Distance over n",
    },
    layers={
        "risk_k": "Curve of the chosen k",
        "risk_root": "Curve of k = √n",
        "risk_half": "Curve of k = n/2",
        "twice": "Line at twice the Bayes error",
        "distance": "Curve of distance",
        "sample": "Training points",
        "probe": "Probe",
    },
    headlines={
        "risk_1": "Risk of 1-NN",
        "limit": "Limit of 1-NN",
        "bayes_error": "Bayes error",
    },
    published={
        "twice": "Twice the Bayes error",
        "k": "k",
        "n": "Number of points",
        "risk_k": "Risk at the chosen k",
        "risk_root": "Risk at k = √n",
        "risk_half": "Risk at k = n/2",
        "distance": "Distance to the nearest neighbour",
        "bound": "Bound for this many classes",
    },
)


def timeline(scene: Scene) -> Timeline:
    return Timeline("n", "bayes.size", _FRAMES, 14, lambda n: f"{SIZES[_column(n)]:,}", SIZES)


def _column(n: float) -> int:
    """The last simulated size that n has reached. The lines glide on; markers and figures wait."""
    return bisect_right(SIZES, n) - 1


def draw(scene: Scene, page: Page) -> None:
    settings, n = scene.bayes, scene.bayes.size
    rule = replace(settings.rule, p=2)
    found = page.ask("risk over n", risk_over_n, settings.mixture(), rule, settings.seed, pace=SLOW)
    page.progress = found.runs.progress if found and page.fresh("risk over n") else 0.0
    column = _column(n)
    _figures(page, found, column)
    page.note(f"The samples are simulated. The rule uses {rule_note(rule, with_k=False)}")
    _draw_risks(page, found, n)
    _draw_sample(page, scene)
    top = round_up(1.1 * np.nanmean(found.runs.distances, axis=0).max(), 1e-9) if found else 1
    y, title = Axis("Mean distance", 0, top), "Nearest neighbour"
    chart = _with_n_marked(
        page.chart("distance_chart", _SHORT_N, y, SIDE._replace(top=_SPLIT), title), n
    )
    if found is not None:
        colour = page.theme.colours.accent
        _draw_mean(chart, found.runs.distances, n, colour, "", "distance")
    page.caption(verdict(found, column) if found else "Drawing samples from P…")


def _with_n_marked(chart: Plot, n: int) -> Plot:
    """A chart over n with the present n marked. A click or a drag sets it."""

    def choose(scene: Scene, pointer: Pointer) -> Scene:
        size = SIZES[np.abs(np.log(SIZES) - np.log(max(pointer.at[0], 1))).argmin()]
        return scene.but(bayes=scene.bayes.but(size=size))

    chart.add(InfiniteLine("x", SIZES[_column(n)], chart.page.theme.colours.edge, 2.5, "solid"))
    chart.note(f"The upright line marks n = {SIZES[_column(n)]:,}.")
    chart.on_press = click_or_drag("n", choose)
    return chart


def _mean_and_spread(samples: Floats) -> tuple[Floats, Floats]:
    several = np.isfinite(samples).sum(axis=0).min() > 1
    return np.nanmean(samples, axis=0), np.nanstd(samples, axis=0, ddof=int(several))


def _figures(page: Page, found: RiskOverN | None, column: int) -> None:
    names = ("risk_1", "risk_k", "risk_root", "risk_half", "distance", "limit", "twice", "bound")
    texts: list[str | None] = [None] * len(names)
    if found is not None:
        mean, spread = _mean_and_spread(found.runs.risks[:, :, column])
        exact = (2 * found.bayes_error, cover_hart_bound(found.bayes_error, found.classes))
        distance = number(float(np.nanmean(found.runs.distances[:, column])), 2)
        simulated = [*map(with_error, mean, spread), distance]
        texts = [
            *(text if found.has_enough else None for text in simulated),
            *map(percent, (found.limit, *exact)),
        ]
    for name, text in zip(names, texts, strict=True):
        page.publish(name, text)
    accent = page.theme.colours.accent
    page.publish("n", f"{SIZES[column]:,}")
    page.publish("k", str(found.rule.k) if found else None)
    page.headline("risk_1", f"1-NN at n = {SIZES[column]:,}, simulated", texts[0], accent)
    page.headline("limit", "Its limit", page.figures["limit"], accent)
    common.headline_bayes_error(page, found.bayes_error if found else None)


def _draw_risks(page: Page, found: RiskOverN | None, n: int) -> None:
    colours, low, top = page.theme.colours, 0.0, 0.5
    curves = {
        HALF: ("k = n/2", colours.alarm, "risk_half"),
        ROOT: ("k = √n", colours.muted, "risk_root"),
        CHOSEN: (f"k = {found.rule.k}" if found else "", colours.ink, "risk_k"),
        ONE: ("k = 1", colours.accent, "risk_1"),
    }
    if found is not None:
        omitted = page.hidden_layers.omitted
        rows = [row for row, (*_, layer) in curves.items() if layer not in omitted]
        peak = np.nanmean(found.runs.risks[:, rows], axis=0).max(initial=0)
        highest = max(2.1 * found.bayes_error, 1.02 * peak, 0.01)
        top = min(1.0, np.ceil(20 * highest) / 20)
        low = max(-0.03 * top, found.bayes_error - 0.1 * top)
    y = Axis("True risk", low, top, percent=True)
    title = (
        f"Votes weighted by {WEIGHT_TEXTS[found.rule.weights]}"
        if found and found.rule.power
        else ""
    )
    chart = _with_n_marked(page.chart("risk_chart", _N, y, MAIN, title), n)
    if found is None:
        return
    bayes, limit = found.bayes_error, found.limit
    aside = 0.8 if n < 1500 else 0.2  # Away from the labels at the curves' ends.
    chart.add(common.bayes_error_line(page, bayes, aside), layer="bayes_error")
    chart.add(
        InfiniteLine("y", limit, colours.accent, 2, "dot", "limit of 1-NN", aside), layer="limit"
    )
    chart.add(
        InfiniteLine("y", 2 * bayes, colours.best, 2.5, "dot", "twice the Bayes error", aside),
        layer="twice",
    )
    if found.classes > 2:
        bound = cover_hart_bound(bayes, found.classes)
        label = f"bound for {found.classes} classes"
        chart.add(InfiniteLine("y", bound, colours.best, 1.5, "solid", label, aside), layer="twice")
    # The level lines stop short of the margin, in which the curves' labels stand.
    chart.add(Bars(1.1 * SIZES[-1], _N.high, low + 0.005 * (top - low), top, colours.paper))
    for row, (label, colour, layer) in curves.items():
        if row != CHOSEN or found.rule.k > 1:
            _draw_mean(chart, found.runs.risks[:, row], n, colour, label, layer)


def _draw_mean(chart: Plot, samples: Floats, n: int, colour: str, label: str, layer: str) -> None:
    """The mean of samples (repeats, sizes) up to n, in a band of one standard deviation.

    The marker is on the last simulated size, as the figures are.
    """
    whole = _mean_and_spread(samples)
    name = label or "mean"
    x = np.array([*(size for size in SIZES if size < n), n])
    mean, spread = (np.interp(np.log(x), np.log(SIZES), y) for y in whole)
    chart.add(
        Band(x, mean - spread, mean + spread, colour, 0.1),
        Curve(x, mean, colour, 3, label=label, label_at="end"),
        Series(name, SIZES, whole[0]),
        Series(f"{name}: spread", SIZES, whole[1]),
        Dots([(SIZES[_column(n)], whole[0][_column(n)])], colour, size=0.8),
        layer=layer,
    )


def _draw_sample(page: Page, scene: Scene) -> None:
    settings = scene.bayes
    reached = SIZES[_column(settings.size)]
    title = f"One sample of {reached:,}" + (", growing" if settings.size > reached else "")
    plot = common.mixture_plane(
        page, scene, "sample_canvas", SIDE._replace(bottom=_SPLIT), title, axes=False
    )
    points = drawn(settings.components, settings.size, settings.seed)
    size = dot_size(8 * settings.size)
    dots = class_dots(page.theme, DEFAULT_CLASSES, points.xy, points.labels, size)
    plot.add(dots, layer="sample")
    at = probe_place(plot, scene, "bayes.probe") or centre_of(settings.mixture())
    draw_probe(plot, points.task(), Rule(k=1), DEFAULT_CLASSES, at, size)


def _about_k(scene: Scene) -> str:
    return k_remark(scene.bayes.rule, SIZES[-1], len(common.possible_labels(scene.bayes)))


CONTROLS = (
    common.PRESET,
    k_control("bayes.rule.k"),
    weights_control("bayes.rule.weights"),
    Note("k_note", _about_k),
    resample_button("bayes.seed"),
    Note(
        "bands",
        lambda _: (
            f"Each curve is a mean over {REPEATS} samples, and over {MORE * REPEATS} up to"
            f" n = {SMALL}. Bands and ± show the spread between samples. Here p is always 2."
            "\n\nPress Space to let n grow, or click on a chart to set it."
        ),
    ),
)
