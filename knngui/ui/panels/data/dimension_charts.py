"""The two charts of the Dimensions view: the error over d, and the distances at one d."""

import numpy as np

from knngui.model.curse.concentration import histogram
from knngui.model.datasets.noise import MAX_NOISE, Contrast, Noisy, steps
from knngui.scene.scene import Scene
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.data.fitting import changed
from knngui.ui.plot.axis import Axis, round_up
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Band, Curve, Dots, InfiniteLine, Key, Segments, Series, Text
from knngui.ui.plot.page import Area, Page
from knngui.ui.state.timeline import nearest_index
from knngui.ui.theme import SMALL
from knngui.ui.theme.numbers import counted, percent

Errors = dict[int, float]
"""The error for each number of added columns that is known."""

ERRORS, _DISTANCES = Area(right=0.58), Area(left=0.58)
_EDGES = np.linspace(0, 2, 51)


def draw_errors(page: Page, noisy: Noisy, curve: Errors, added: int, error: float | None) -> None:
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
    plot = page.chart("error_chart", x, y, ERRORS, "Real columns one by one, then noise")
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


def draw_distances(page: Page, found: Contrast | None) -> None:
    colours = page.theme.colours
    x = Axis("Distance over the mean distance", _EDGES[0], _EDGES[-1])
    y = Axis("Pairs of rows, scaled to the peak", 0, 1.45, ticks=())
    title = f"Distances in {counted(found.d, 'dimension')}" if found else "Distances"
    plot = page.chart("distances_chart", x, y, _DISTANCES, title)
    if found is None:
        return
    looks = (
        ("uniform points, simulated", colours.ink, "uniform", 1.15),
        ("these data", colours.accent, "", 1.33),
    )
    for each, (label, colour, layer, height) in zip((found.uniform, found.own), looks, strict=True):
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
