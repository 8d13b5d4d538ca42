"""All distances from a query come to look alike."""

import math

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
EDGES = np.linspace(0, 2.5, 126)
ALIKE = 1.6
"""Distances look alike once the farthest is less than this many times the nearest."""
BELL_FROM, MOST_BELL_P = 10, 10
"""The formula is a limit for d much larger than p, so it is drawn only within these bounds."""

_TOP = 1.42
_LEADING = 1.25
"""The height of a line of text, over the size of its type."""
_TURNS = np.linspace(0, 2 * np.pi, 90, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_GOLDEN = np.pi * (3 - math.sqrt(5)) * np.arange(MAX_N)
_BEARINGS = np.column_stack([np.cos(_GOLDEN), np.sin(_GOLDEN)])
"""Directions that spread any number of points evenly around a circle."""

Known = dict[int, Concentration]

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
    settings = scene.curse
    now, d = common.begin(page, settings)
    if need := common.too_few(settings.rule.k, settings.n):
        common.explain(page, need)
        return
    page.note(rule_note(settings.rule), f"The {settings.n:,} points are simulated, at d = {now:,}.")
    known = sweeps.ask_distances(page, settings, now)
    _headline(page, known.get(now), now, settings.rule.p)
    (_draw_ring if settings.distances_as == "ring" else _draw_histogram)(page, known, now, d)
    _draw_contrast(page, settings, known, now)
    if known:
        page.caption(_sentence(known[now]) if now in known else sweeps.waiting(known))


def _headline(page: Page, here: Concentration | None, now: int, p: float) -> None:
    contrast = spread = None
    if here is not None:
        contrast = with_spread(*here.contrast)
        spread = number(100 * float(here.relative.std()), 2) + "%"
    label = "Nearest ÷ farthest, simulated"
    page.headline("contrast", label, contrast, page.theme.colours.accent)
    common.headline_d(page)
    page.headline("spread", "Spread ÷ mean", spread)
    if p <= MOST_BELL_P:
        label = f"Formula for large d: {number(relative_spread(p, 1), 2)} ÷ √d"
        limit = number(100 * relative_spread(p, now), 2) + "%"
        page.headline("formula", label, limit)


def _marked(page: Page, known: Known, k: int, d: float) -> list[tuple[str, float, str]]:
    """The name, relative distance and colour of the nearest, the k-th and the farthest."""
    colours = page.theme.colours
    nearest, kth, farthest = sweeps.blend(known, d, lambda at: at.marks[:, 0] / at.mean).tolist()
    marks = [("nearest", nearest, colours.accent), ("farthest", farthest, colours.ink)]
    if k > 1:
        marks.insert(1, (f"{ordinal(k)} nearest", kth, colours.muted))
    return marks


def _draw_histogram(page: Page, known: Known, now: int, d: float) -> None:
    colours = page.theme.colours
    x = Axis("Distance from the query ÷ the mean", 0, EDGES[-1])
    y = Axis("How many points", 0, _TOP, ticks=((0, "none"), (1, "most")))
    plot = page.chart("distances_chart", x, y, common.PICTURE)
    if now not in known:
        return
    rule = known[now].rule
    heights, density = histogram(sweeps.blend(known, d, lambda at: at.relative), EDGES)
    fill = page.theme.pale(colours.accent, 0.5)
    plot.add(Bars(EDGES[:-1], EDGES[1:], 0, heights, fill, label="simulated"), layer="points")
    if now >= BELL_FROM and rule.p <= MOST_BELL_P:
        spread = relative_spread(rule.p, d)
        at = 1 + spread * np.linspace(-4, 4, 49)
        plot.add(Curve(at, bell(at, spread) / density, colours.ink, 2), layer="formula")
    _draw_marks(plot, _marked(page, known, rule.k, d), heights)


def _draw_marks(plot: Plot, marks: list[tuple[str, float, str]], heights: Floats) -> None:
    """Flags that stand on the bars and so hide none of them, with a line of text each."""
    unit = -_LEADING * plot.page.theme.scale * float(plot.frame.pixel[1])
    size = float(np.clip((_TOP - 1) / (len(marks) * unit), 0.8 * SMALL, BODY))
    for level, (name, place, colour) in enumerate(marks, start=1):
        x, y = min(place, EDGES[-1] - 0.005), _TOP - level * size * unit
        foot = min(float(heights[np.searchsorted(EDGES[1:], x)]), y)
        text = name + (" →" if place > EDGES[-1] else "")
        plot.add(
            Segments((x, foot), [(x, y)], colour, 1.5),
            Text((x, y), text, colour, size, bold=True, anchor=(0, 1), offset=(-2, 0)),
            layer="marks",
        )


def _draw_ring(page: Page, known: Known, now: int, d: float) -> None:
    title = "Each point at its distance from a new point"
    box = Box(-1.03, 1.03, -1.03, 1.03)
    plot = page.plane("ring_canvas", box, None, common.PICTURE, title)
    plot.note("Only the distances from the centre are true, and not those between points.")
    if now in known:
        relative, colours = sweeps.blend(known, d, lambda at: at.relative), page.theme.colours
        radii = relative / relative.max()
        places = _BEARINGS[: len(radii)] * radii[:, None]
        plot.add(Dots(places, colours.edge, size=0.85 * dot_size(len(places))), layer="points")
        for name, radius, side in (("nearest", radii.min(), -1), ("farthest", 1.0, 1)):
            corner = 0.86 * side, 0.86
            end = radius * np.array([side, 1]) / math.sqrt(2)
            plot.add(
                Shape(radius * _CIRCLE, outline=colours.ink, width=2),
                Segments(corner, [end], colours.ink, 2),
                Dots([end], colours.ink, size=0.6),
                Text(corner, name, colours.ink, BODY, True, (0.5, 1)),
                layer="marks",
            )
        if radii.min() > 0.3:  # There is room for it.
            plot.add(Text((0, 0), "new point", colours.accent, BODY, True, (0.5, 0), (0, 14)))
    draw_query(plot, (0, 0))


def _draw_contrast(page: Page, settings: CurseSettings, known: Known, d: int) -> None:
    colours = page.theme.colours
    y, title = Axis("Nearest ÷ farthest", -0.02, 1.06), f"Mean over {QUERIES} new points"
    # The labels keep their size in a small window, so they take more of the width there.
    room = (1 - common.BESIDE.left) * page.width - page.theme.px(80)
    margin = min(page.theme.px(80) / max(room, 1), 0.55)
    plot = charts.over_d(page, "contrast_chart", y, d, common.BESIDE, title, margin)
    arguments = settings.n, ORDERS, settings.seed
    others = sweeps.ask_sweep(page, "curse contrast", d, contrast_sweep, *arguments)
    curves = {
        p: (colours.muted, 2.0, "other_p", {at: others[at][p] for at in others})
        for p in ORDERS
        if others
    }
    if 1 in known:
        chosen = {at: known[at].contrast for at in known}
        curves[known[1].rule.p] = colours.accent, 3.5, "curve", chosen
    for p, (colour, width, layer, contrast) in sorted(curves.items()):
        label = f"p = {p_text(p)}"
        charts.trace(plot, d, contrast, colour, label, layer, width=width, label_at="end")


def _sentence(here: Concentration) -> str:
    nearest, _, farthest = here.marks[:, 0].tolist()
    mean, ratio = here.mean, farthest / nearest
    gap, moral = f"{number(ratio, 2)} times as far", "."
    if ratio < ALIKE:
        gap = f"only {number(100 * (ratio - 1), 2)}% farther"
        moral = ": a small p is no cure." if here.rule.p < 1 else ", so they all look alike."
    spread = number(float(here.relative.std()) * mean, 2)
    return (
        f"The nearest point is {number(nearest)} away, and the farthest {gap}.\n"
        f"Distances vary by ±{spread} around a mean of {number(mean)}{moral}"
    )
