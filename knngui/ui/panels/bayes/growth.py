"""The view "More data".

The student sees k-NN's *risk*, its chance of a wrong answer on a new point, as the sample size n
grows. There are four ways of choosing k. 1-NN nears a *limit* of at most twice the *Bayes error*,
which is the least possible risk. A k that grows slowly, such as √n, nears the Bayes error itself.
Beside the chart a sample grows, and the nearest neighbour comes closer.

Only the values of n in `SIZES` are simulated, and a *column* is an index into them.
"""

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

_N_AXIS = Axis(
    "Training points, n",
    SIZES[0] / 1.1,
    SIZES[-1] * 8,
    log=True,
    ticks=tuple((10**power, f"{10**power:,}") for power in range(1, 5)),
)
"""The main chart's axis. It continues past the last n, to leave room for the curves' labels."""
_SHORT_N_AXIS = replace(
    _N_AXIS,
    high=SIZES[-1] * 1.8,
    ticks=tuple((10**power, power_of_ten(power)) for power in range(1, 5)),
)
_FRAMES = sorted({*common.growing_counts(SIZES[0], SIZES[-1]), *SIZES})
"""The values of n that the animation runs through."""
_SPLIT = 0.48
"""The share of the side column's height that the growing sample takes."""
_LABELS_MOVE_AT = 1500
"""From this n on, the level lines' labels stand at the left, away from the curves' labels."""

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
    """Return the animation in which n grows. It comes to rest only on simulated sizes."""
    return Timeline(
        "n", "bayes.size", _FRAMES, seconds=14, text=lambda n: f"{SIZES[_column(n)]:,}", stops=SIZES
    )


def _column(n: float) -> int:
    """Return the index of the last simulated size that n has reached.

    The curves grow smoothly with n, but the markers and the figures stay at that size.
    """
    return bisect_right(SIZES, n) - 1


def draw(scene: Scene, page: Page) -> None:
    """Draw the risks over n, one growing sample, and the nearest neighbour's distance over n."""
    settings = scene.bayes
    n = scene.bayes.size
    # This view always uses the Euclidean distance, which is p = 2.
    rule = replace(settings.rule, p=2)
    # The simulation runs in the background. `result` is None until its first answer comes, and is
    # "fresh" if it is for the present settings.
    result = page.ask(
        "risk over n", risk_over_n, settings.mixture(), rule, settings.seed, pace=SLOW
    )
    page.progress = result.runs.progress if result and page.fresh("risk over n") else 0.0
    column = _column(n)
    _figures(page, result, column)
    page.note(f"The samples are simulated. The rule uses {rule_note(rule, with_k=False)}")
    _draw_risks(page, result, n)
    _draw_sample(page, scene)
    _draw_distance(page, result, n)
    page.caption(verdict(result, column) if result else "Drawing samples from P…")


def _draw_distance(page: Page, result: RiskOverN | None, n: int) -> None:
    """Draw how the mean distance to the nearest neighbour falls as n grows."""
    # The distances have shape (repeats, sizes). The axis ends 10% above their largest mean.
    top = (
        round_up(1.1 * np.nanmean(result.runs.distances, axis=0).max(), least=1e-9) if result else 1
    )
    y = Axis("Mean distance", 0, top)
    area = SIDE._replace(top=_SPLIT)
    chart = page.chart("distance_chart", _SHORT_N_AXIS, y, area, "Nearest neighbour")
    _with_n_marked(chart, n)
    if result is not None:
        _draw_mean(chart, result.runs.distances, n, page.theme.colours.accent, "", "distance")


def _with_n_marked(chart: Plot, n: int) -> Plot:
    """Mark the present n on a chart over n, let a click or a drag set it, and return the chart."""

    def choose(scene: Scene, pointer: Pointer) -> Scene:
        """Set n to the simulated size that is nearest to the pointer on the logarithmic axis."""
        size = SIZES[np.abs(np.log(SIZES) - np.log(max(pointer.at[0], 1))).argmin()]
        return scene.but(bayes=scene.bayes.but(size=size))

    chart.add(
        InfiniteLine("x", SIZES[_column(n)], chart.page.theme.colours.edge, width=2.5, dash="solid")
    )
    chart.note(f"The upright line marks n = {SIZES[_column(n)]:,}.")
    chart.on_press = click_or_drag("n", choose)
    return chart


def _mean_and_spread(samples: Floats) -> tuple[Floats, Floats]:
    """Return the mean and the standard deviation along the first axis, leaving out NaN.

    The standard deviation tells how much the samples differ from one another. NaN stands for a
    sample that has not been simulated.
    """
    fewest = np.isfinite(samples).sum(axis=0).min()
    # The variance is divided by (count − ddof). With only one sample, ddof = 1 would divide by 0.
    ddof = 1 if fewest > 1 else 0
    return np.nanmean(samples, axis=0), np.nanstd(samples, axis=0, ddof=ddof)


def _figures(page: Page, result: RiskOverN | None, column: int) -> None:
    """Publish the numbers at one simulated size for lessons to quote, and show three of them."""
    risk_names = ("risk_1", "risk_k", "risk_root", "risk_half")  # In the order of the risks.
    # None means "not known yet". The known values replace it below.
    for name in (*risk_names, "distance", "limit", "twice", "bound"):
        page.publish(name, None)
    if result is not None:
        page.publish("limit", percent(result.limit))
        page.publish("twice", percent(2 * result.bayes_error))
        # Cover and Hart's bound on 1-NN's limit, which is a little under twice the Bayes error.
        page.publish("bound", percent(cover_hart_bound(result.bayes_error, result.classes)))
        if result.has_enough:  # Enough samples have been simulated to give a spread.
            # The risks have shape (repeats, ways of choosing k, sizes).
            means, spreads = _mean_and_spread(result.runs.risks[:, :, column])
            for name, mean, spread in zip(risk_names, means, spreads, strict=True):
                page.publish(name, with_error(mean, spread))
            distance = float(np.nanmean(result.runs.distances[:, column]))
            page.publish("distance", number(distance, 2))
    accent = page.theme.colours.accent
    page.publish("n", f"{SIZES[column]:,}")
    page.publish("k", str(result.rule.k) if result else None)
    page.headline(
        "risk_1", f"1-NN at n = {SIZES[column]:,}, simulated", page.figures["risk_1"], accent
    )
    page.headline("limit", "Its limit", page.figures["limit"], accent)
    common.headline_bayes_error(page, result.bayes_error if result else None)


def _draw_risks(page: Page, result: RiskOverN | None, n: int) -> None:
    """Draw the four curves of risk up to n, and the levels that theory gives for n → ∞."""
    colours = page.theme.colours
    low = 0.0
    top = 0.5
    # For each row of the risks: the curve's label, its colour and its layer.
    curves = {
        HALF: ("k = n/2", colours.alarm, "risk_half"),
        ROOT: ("k = √n", colours.muted, "risk_root"),
        CHOSEN: (f"k = {result.rule.k}" if result else "", colours.ink, "risk_k"),
        ONE: ("k = 1", colours.accent, "risk_1"),
    }
    if result is not None:
        # A curve that the lesson leaves out must not set the height of the axis.
        omitted = page.hidden_layers.omitted
        rows = [row for row, (_, _, layer) in curves.items() if layer not in omitted]
        peak = np.nanmean(result.runs.risks[:, rows], axis=0).max(initial=0)
        # The axis must hold the line at twice the Bayes error and every curve, with a little room.
        highest = max(2.1 * result.bayes_error, 1.02 * peak, 0.01)
        top = min(1.0, np.ceil(20 * highest) / 20)  # Rounded up to a multiple of 5%.
        # No risk is below the Bayes error, so the axis starts just under it.
        low = max(-0.03 * top, result.bayes_error - 0.1 * top)
    y = Axis("True risk", low, top, percent=True)
    title = ""
    # `power` is 0 for equal votes, and above 0 if nearer neighbours count more.
    if result and result.rule.power:
        title = f"Votes weighted by {WEIGHT_TEXTS[result.rule.weights]}"
    chart = _with_n_marked(page.chart("risk_chart", _N_AXIS, y, MAIN, title), n)
    if result is None:
        return
    _draw_levels(chart, result, n)
    # A patch of background hides the level lines in the margin, where the curves' labels stand.
    chart.add(Bars(1.1 * SIZES[-1], _N_AXIS.high, low + 0.005 * (top - low), top, colours.paper))
    for row, (label, colour, layer) in curves.items():
        # If the chosen k is 1, its curve would only repeat the curve of 1-NN.
        if row != CHOSEN or result.rule.k > 1:
            _draw_mean(chart, result.runs.risks[:, row], n, colour, label, layer)


def _draw_levels(chart: Plot, result: RiskOverN, n: int) -> None:
    """Draw horizontal lines at the Bayes error, the limit of 1-NN, and the bounds on that limit."""
    colours = chart.page.theme.colours
    bayes_error = result.bayes_error
    label_at = 0.8 if n < _LABELS_MOVE_AT else 0.2
    chart.add(common.bayes_error_line(chart.page, bayes_error, label_at), layer="bayes_error")
    limit = InfiniteLine(
        "y",
        result.limit,
        colours.accent,
        width=2,
        dash="dot",
        label="limit of 1-NN",
        label_at=label_at,
    )
    chart.add(limit, layer="limit")
    label = "twice the Bayes error"
    twice = InfiniteLine(
        "y", 2 * bayes_error, colours.best, width=2.5, dash="dot", label=label, label_at=label_at
    )
    chart.add(twice, layer="twice")
    # The exact bound of Cover and Hart depends on the number of classes.
    if result.classes > 2:
        bound = cover_hart_bound(bayes_error, result.classes)
        label = f"bound for {result.classes} classes"
        line = InfiniteLine(
            "y", bound, colours.best, width=1.5, dash="solid", label=label, label_at=label_at
        )
        chart.add(line, layer="twice")


def _draw_mean(chart: Plot, samples: Floats, n: int, colour: str, label: str, layer: str) -> None:
    """Draw the mean of `samples` (repeats, sizes) up to n, in a band of one standard deviation.

    The marker is on the last simulated size, as the figures are.
    """
    means, spreads = _mean_and_spread(samples)
    name = label or "mean"
    column = _column(n)
    # The curve runs through the simulated sizes below n, and ends between two of them, at n.
    x = np.array([*(size for size in SIZES if size < n), n])
    mean = np.interp(np.log(x), np.log(SIZES), means)
    spread = np.interp(np.log(x), np.log(SIZES), spreads)
    chart.add(
        Band(x, mean - spread, mean + spread, colour, opacity=0.1),
        Curve(x, mean, colour, width=3, label=label, label_at="end"),
        Series(name, SIZES, means),
        Series(f"{name}: spread", SIZES, spreads),
        Dots([(SIZES[column], means[column])], colour, size=0.8),
        layer=layer,
    )


def _draw_sample(page: Page, scene: Scene) -> None:
    """Draw one sample of the present size, and the nearest neighbour of one place."""
    settings = scene.bayes
    reached = SIZES[_column(settings.size)]
    title = f"One sample of {reached:,}" + (", growing" if settings.size > reached else "")
    plot = common.mixture_plane(
        page, scene, "sample_canvas", SIDE._replace(bottom=_SPLIT), title, axes=False
    )
    points = drawn(settings.components, settings.size, settings.seed)
    # This plot is small, so its dots are sized as if there were 8 times as many.
    size = dot_size(8 * settings.size)
    dots = class_dots(page.theme, DEFAULT_CLASSES, points.xy, points.labels, size)
    plot.add(dots, layer="sample")
    # The probe is the pinned place or the cursor's. With neither, use the middle of the data.
    at = probe_place(plot, scene, "bayes.probe") or centre_of(settings.mixture())
    draw_probe(plot, points.task(), Rule(k=1), DEFAULT_CLASSES, at, size)


def _about_k(scene: Scene) -> str:
    """Return the note under the control for k, such as one on ties at an even k, or ""."""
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
