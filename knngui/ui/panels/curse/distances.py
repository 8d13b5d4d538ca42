"""The view "Distances look alike".

The student sees the distances from a new point to n random points, as a histogram or as a ring. A
*relative* distance is one divided by their mean, and their *spread* is their standard deviation. A
chart shows the *contrast*: the nearest distance divided by the farthest. As the dimension grows,
the contrast nears 1 for every exponent p of the distance. So the nearest point is hardly nearer
than any other.

`whole_d` is the dimension that the numbers in the text are for. `d` is the one that is drawn, and
has a fraction during the animation. `sweeps.blend` mixes the results of the two simulated
dimensions around d.
"""

import math
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.curse.concentration import (
    QUERIES,
    Concentration,
    bell,
    contrast_sweep,
    histogram,
    relative_spread,
)
from knngui.scene.base import Box
from knngui.scene.curse import MAX_N, CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.metric import p_text, rule_note
from knngui.ui.panels.common.probe import draw_query
from knngui.ui.panels.curse import charts, common, sweeps
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import Bars, Curve, Dots, Segments, Shape, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import number, ordinal, with_spread

ORDERS = (0.1, 0.5, 2.0, math.inf)
"""The values of p that are always plotted."""
BIN_EDGES = np.linspace(0, 2.5, 126)
"""The edges of the histogram's bars, in units of the mean distance."""
ALIKE = 1.6
"""Distances look alike once the farthest is less than this many times the nearest."""
# The bell's formula is a limit for d much larger than p, so it is drawn only within these bounds.
BELL_FROM = 10
"""The least d at which the bell curve is drawn."""
MOST_BELL_P = 10
"""The largest p at which the formula is shown."""

_TOP = 1.42
"""The top of the histogram's axis. The tallest bar has height 1, and the names stand above it."""
_ROOM_FOR_A_NAME = 0.3
"""The least radius of the inner ring in which the words "new point" fit."""
_LEADING = 1.25
"""The height of a line of text, divided by the size of its font."""
_TURNS = np.linspace(0, 2 * np.pi, 90, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
# Each point is turned from the one before by the golden angle, about 137.5°, as in a sunflower.
_GOLDEN = np.pi * (3 - math.sqrt(5)) * np.arange(MAX_N)
_BEARINGS = np.column_stack([np.cos(_GOLDEN), np.sin(_GOLDEN)])
"""Directions that spread any number of points evenly around a circle."""

Known = dict[int, Concentration]
"""The simulation's results so far, by dimension."""

CONTENTS = Contents(
    plots={
        "distances_chart": "Distances",
        "ring_canvas": "Around the query",
        "contrast_chart": "Nearest over farthest",
        "need_card": "What is needed",
    },
    layers={
        "points": "Points or their histogram",
        "marks": "Nearest and farthest",
        "curve": "Curve of the chosen p",
        "other_p": "Curves of other p",
        "ahead": "Curves beyond the present d",
    },
    headlines={
        "d": "d",
        "contrast": "Nearest ÷ farthest",
        "spread": "Spread ÷ mean",
        "formula": "Formula for large d",
    },
    published={"k": "k", "p": "p", "n": "Number of points"},
)


def draw(scene: Scene, page: Page) -> None:
    """Draw the distances from one query, and beside them the contrast over d."""
    settings = scene.curse
    whole_d, d = common.begin(page, settings)
    if need := common.too_few(settings.rule.k, settings.n):
        common.explain(page, need)
        return
    page.note(
        rule_note(settings.rule), f"The {settings.n:,} points are simulated, at d = {whole_d:,}."
    )
    known = sweeps.ask_distances(page, settings, whole_d)
    _headline(page, known.get(whole_d), whole_d, settings.rule.p)
    if settings.distances_as == "ring":
        _draw_ring(page, known, whole_d, d)
    else:
        _draw_histogram(page, known, whole_d, d)
    _draw_contrast(page, settings, known, whole_d)
    if whole_d in known:
        page.caption(_caption(known[whole_d]))
    elif known:
        page.caption(sweeps.waiting(known))


def _headline(page: Page, result: Concentration | None, whole_d: int, p: float) -> None:
    """Show the figures above the plots. `result` is None until the simulation reaches d."""
    contrast = spread = None
    if result is not None:
        contrast = with_spread(*result.contrast)
        spread = number(100 * float(result.relative.std()), 2) + "%"
    label = "Nearest ÷ farthest, simulated"
    page.headline("contrast", label, contrast, page.theme.colours.accent)
    common.headline_d(page)
    page.headline("spread", "Spread ÷ mean", spread)
    if p <= MOST_BELL_P:
        label = f"Formula for large d: {number(relative_spread(p, 1), 2)} ÷ √d"
        limit = number(100 * relative_spread(p, whole_d), 2) + "%"
        page.headline("formula", label, limit)


def _flags(page: Page, known: Known, k: int, d: float) -> list[tuple[str, float, str]]:
    """Return the histogram's flags, which mark the nearest, the k-th and the farthest point.

    Each flag is (name, relative distance, colour).
    """
    colours = page.theme.colours
    # `marks` (3, queries) holds each query's distance to its nearest, k-th and farthest point. The
    # picture is of the first query, which is column 0.
    relative = sweeps.blend(known, d, lambda result: result.marks[:, 0] / result.mean)
    nearest, kth, farthest = relative.tolist()
    flags = [("nearest", nearest, colours.accent), ("farthest", farthest, colours.ink)]
    if k > 1:
        flags.insert(1, (f"{ordinal(k)} nearest", kth, colours.muted))
    return flags


def _draw_histogram(page: Page, known: Known, whole_d: int, d: float) -> None:
    """Draw how many points lie at each distance, under the bell curve that theory predicts."""
    colours = page.theme.colours
    x = Axis("Distance from the query ÷ the mean", 0, BIN_EDGES[-1])
    y = Axis("How many points", 0, _TOP, ticks=((0, "none"), (1, "most")))
    plot = page.chart("distances_chart", x, y, common.PICTURE)
    if whole_d not in known:
        return
    rule = known[whole_d].rule
    relative = sweeps.blend(known, d, lambda result: result.relative)
    # The tallest bar gets height 1. `density` is its true height, which scales the bell to match.
    heights, density = histogram(relative, BIN_EDGES)
    fill = page.theme.pale(colours.accent, 0.5)
    plot.add(
        Bars(BIN_EDGES[:-1], BIN_EDGES[1:], 0, heights, fill, label="simulated"), layer="points"
    )
    if whole_d >= BELL_FROM and rule.p <= MOST_BELL_P:
        spread = relative_spread(rule.p, d)
        xs = 1 + spread * np.linspace(-4, 4, 49)  # Four standard deviations each way.
        plot.add(Curve(xs, bell(xs, spread) / density, colours.ink, width=2), layer="formula")
    _draw_flags(plot, _flags(page, known, rule.k, d), heights)


def _draw_flags(plot: Plot, flags: list[tuple[str, float, str]], heights: Floats) -> None:
    """Draw each flag as a pole with a name. A pole starts at its bar's top, so it hides no bar.

    `flags` come from `_flags`. `heights` are those of the histogram's bars.
    """
    # The height of a line of text on the axis, for each unit of type size. Pixels count downward.
    line_height = -_LEADING * plot.page.theme.scale * float(plot.frame.pixel[1])
    size_that_fits = (_TOP - 1) / (len(flags) * line_height)
    size = float(np.clip(size_that_fits, 0.8 * SMALL, BODY))
    for level, (name, distance, colour) in enumerate(flags, start=1):
        # A flag whose distance is beyond the axis stands just inside the axis's end.
        x = min(distance, BIN_EDGES[-1] - 0.005)
        y = _TOP - level * size * line_height
        bar = np.searchsorted(BIN_EDGES[1:], x)
        foot = min(float(heights[bar]), y)
        text = f"{name} →" if distance > BIN_EDGES[-1] else name
        plot.add(
            Segments((x, foot), [(x, y)], colour, width=1.5),
            Text((x, y), text, colour, size, bold=True, anchor=(0, 1), offset=(-2, 0)),
            layer="marks",
        )


def _draw_ring(page: Page, known: Known, whole_d: int, d: float) -> None:
    """Draw each point at its true distance from the query, in a direction that means nothing.

    Two circles pass through the nearest point and the farthest.
    """
    title = "Each point at its distance from a new point"
    box = Box(-1.03, 1.03, -1.03, 1.03)
    plot = page.plane("ring_canvas", box, titles=None, area=common.PICTURE, title=title)
    plot.note("Only the distances from the centre are true, and not those between points.")
    if whole_d in known:
        relative = sweeps.blend(known, d, lambda result: result.relative)
        colours = page.theme.colours
        radii = relative / relative.max()
        places = _BEARINGS[: len(radii)] * radii[:, None]
        plot.add(Dots(places, colours.edge, size=0.85 * dot_size(len(places))), layer="points")
        for name, radius, side in (("nearest", radii.min(), -1), ("farthest", 1.0, 1)):
            corner = 0.86 * side, 0.86  # The name's place. Side −1 is the left, and 1 the right.
            end = radius * np.array([side, 1]) / math.sqrt(2)
            plot.add(
                Shape(radius * _CIRCLE, outline=colours.ink, width=2),
                Segments(corner, [end], colours.ink, width=2),
                Dots([end], colours.ink, size=0.6),
                Text(corner, name, colours.ink, BODY, bold=True, anchor=(0.5, 1)),
                layer="marks",
            )
        if radii.min() > _ROOM_FOR_A_NAME:
            plot.add(
                Text(
                    (0, 0),
                    "new point",
                    colours.accent,
                    BODY,
                    bold=True,
                    anchor=(0.5, 0),
                    offset=(0, 14),
                )
            )
    draw_query(plot, (0, 0))


class _ContrastCurve(NamedTuple):
    """The curve of one p: the contrast's mean and spread by dimension, and how it is drawn."""

    contrast: dict[int, tuple[float, float]]
    colour: str
    width: float
    layer: str


def _draw_contrast(page: Page, settings: CurseSettings, known: Known, d: int) -> None:
    """Draw the contrast over d: for the chosen p in colour, and for `ORDERS` in grey."""
    colours = page.theme.colours
    y = Axis("Nearest ÷ farthest", -0.02, 1.06)
    title = f"Mean over {QUERIES} new points"
    # The curves' labels get 80 pixels at the right, but at most 55% of the chart's width.
    room = (1 - common.BESIDE.left) * page.width - page.theme.px(80)
    margin = min(page.theme.px(80) / max(room, 1), 0.55)
    plot = charts.over_d(page, "contrast_chart", y, d, common.BESIDE, title, margin)
    arguments = settings.n, ORDERS, settings.seed
    others = sweeps.ask_sweep(page, "curse contrast", d, contrast_sweep, *arguments)
    curves: dict[float, _ContrastCurve] = {}
    if others:
        for p in ORDERS:
            contrast = {dim: by_p[p] for dim, by_p in others.items()}
            curves[p] = _ContrastCurve(contrast, colours.muted, width=2.0, layer="other_p")
    # The first result is for d = 1. It may still be for an earlier p, so read p from it.
    if 1 in known:
        contrast = {dim: result.contrast for dim, result in known.items()}
        curves[known[1].rule.p] = _ContrastCurve(contrast, colours.accent, width=3.5, layer="curve")
    for p in sorted(curves):
        contrast, colour, width, layer = curves[p]
        label = f"p = {p_text(p)}"
        charts.trace(plot, d, contrast, colour, label, layer, width=width, label_at="end")


def _caption(result: Concentration) -> str:
    """Return the caption, which compares the farthest point with the nearest."""
    nearest, _, farthest = result.marks[:, 0].tolist()
    mean = result.mean
    ratio = farthest / nearest
    comparison = f"{number(ratio, 2)} times as far"
    ending = "."
    if ratio < ALIKE:
        comparison = f"only {number(100 * (ratio - 1), 2)}% farther"
        ending = ": a small p is no cure." if result.rule.p < 1 else ", so they all look alike."
    spread = number(float(result.relative.std()) * mean, 2)
    return (
        f"The nearest point is {number(nearest)} away, and the farthest {comparison}.\n"
        f"Distances vary by ±{spread} around a mean of {number(mean)}{ending}"
    )
