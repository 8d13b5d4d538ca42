"""The two charts of the Dimensions view: the error over d, and the distances at one d."""

import numpy as np

from knngui.model.curse.concentration import histogram
from knngui.model.data.noise import MAX_NOISE, Contrast, Noisy, steps
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.data.fitting import changed
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Band, Bars, Curve, Dots, InfiniteLine, Segments, Series, Text
from knngui.ui.plot.page import Area, Page
from knngui.ui.state.timeline import nearest_index
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import counted, percent

Errors = dict[int, float]
"""The error for each number of added columns that is known."""

ERRORS, _DISTANCES = Area(right=0.45), Area(left=0.45)
_EDGES = np.linspace(0, 2, 51)
_SHARES = tuple((fifth / 5, percent(fifth / 5, 0)) for fifth in range(6))


def draw_errors(
    page: Page, noisy: Noisy, curve: Errors, added: int, error: float | None, column: str
) -> None:
    """`column` is the word for one."""
    colours, regression = page.theme.colours, noisy.task.regression
    real, now, baseline = noisy.dimensions(0), noisy.dimensions(added), noisy.baseline
    top = round_up(
        1.05 * max([baseline, *curve.values(), error or 0]), 1e-12 if regression else 0.1
    )
    top = top if regression else min(top, 1.04)
    ahead = page.shows("ahead")
    last = noisy.dimensions(MAX_NOISE) if ahead or added > 0 else max(real, 2)
    x = Axis("Dimensions d", 0.9, 1.15 * last, log=True)
    y = Axis(
        "Mean squared error" if regression else "Error", -0.02 * top, top, percent=not regression
    )
    # With a first column that never varies, the curve starts at its worst. That needs saying.
    blank = (
        top >= 1 and not regression and not np.ptp(noisy.points(1 - noisy.columns), axis=0).any()
    )
    if blank:
        y = Axis(y.title, y.low, 1.18, ticks=_SHARES)
    title = f"Adding {column}s one by one" + ", then noise" * (ahead or added > 0)
    plot = page.chart("error_chart", x, y, ERRORS, title)
    if ahead or added > 0:
        plot.add(Band([real, x.high], y.low, y.high, colours.alarm, 0.06))
    plot.add(Segments((now, y.low), [(now, y.high)], colours.edge, 2.5))
    if blank:
        note = f"The first {column} never varies, so it tells\nnothing: all tie, and k-NN is lost"
        plot.add(
            Text((1, 1.02), note, colours.ink, SMALL, anchor=(0, 1), backed=True), layer="curve"
        )
    constant = "always the mean" if regression else "guessing"
    plot.add(InfiniteLine("y", baseline, colours.muted, label=constant), layer="baseline")
    for label, colour, sign in (
        (f"real {column}s", colours.accent, -1),
        ("with noise", colours.alarm, 1),
    ):
        part = np.array([each for each in curve if sign * each >= 0], int)
        ds = np.array([noisy.dimensions(each) for each in part.tolist()])
        errors, behind = np.array([curve[each] for each in part.tolist()]), part <= added
        if len(part) > 1 and ahead:
            plot.add(Curve(ds, errors, colour, 1.3, label=label, label_at=0.6), layer="curve")
        if behind.sum() > 1:
            way = ds[behind], errors[behind]
            plot.add(
                Curve(*way, colour, 3.5, label="" if ahead else label, label_at=0.6), layer="curve"
            )
    if error is not None:
        plot.add(
            Dots([(now, error)], colours.alarm if added > 0 else colours.accent), layer="curve"
        )

    def choose(scene: Scene, pointer: Pointer) -> Scene:
        every = steps(noisy.columns)
        place = nearest_index([noisy.dimensions(each) for each in every], pointer.at[0])
        return changed(scene, added=every[place])

    plot.on_press = click_or_drag("Columns", choose)


def draw_distances(page: Page, found: Contrast | None, name: str) -> None:
    """For the data, by their `name`, and for uniform points: a bar as long as the distance to the
    nearest, under the histogram of all distances."""
    colours, pairs = page.theme.colours, page.shows("pairs")
    x = Axis("Share of the mean distance", 0, _EDGES[-1] if pairs else 1.1, percent=True)
    title = "How far is the nearest" + (f", in {counted(found.d, 'dimension')}?" if found else "?")
    plot = page.chart("distances_chart", x, Axis("", 0, 2.1, ticks=()), _DISTANCES, title)
    if found is None:
        return
    plot.add(InfiniteLine("x", 1, colours.muted, label="mean distance"))
    looks = (
        (found.own, name, colours.accent, "", 1.25),
        (found.uniform, "Random points, simulated", colours.muted, "uniform", 0.27),
    )
    for each, label, colour, layer, foot in looks:
        top = foot + (0.15 if pairs else 0.45)
        if pairs:
            heights, middles = histogram(each.pairs, _EDGES)[0], (_EDGES[1:] + _EDGES[:-1]) / 2
            plot.add(
                Bars(_EDGES[:-1], _EDGES[1:], top, top + 0.55 * heights, colour, 0.25),
                Series(label, middles, heights),
                Text((x.high, top), "all pairs", colour, SMALL, anchor=(1, 1), offset=(-6, 0)),
                layer=layer,
            )
        words = f"{label}: {percent(each.nearest, 0)}"
        plot.add(
            Bars(0, min(each.nearest, x.high), foot, top, colour),
            Text(
                (0, foot), words, colour, BODY if pairs else 20, True, (0, 0), (6, 4), backed=True
            ),
            layer=layer,
        )
