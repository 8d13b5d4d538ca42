"""All distances from a query come to look alike."""

import math

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.concentration import (
    QUERIES,
    Concentration,
    bell,
    contrast_sweep,
    distance_sweep,
    histogram,
    relative_spread,
)
from knngui.model.dimensions import DIMENSIONS, between
from knngui.scene.base import Box
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.axis import Axis
from knngui.ui.curse import ladder
from knngui.ui.marks import Bars, Curve, Dots, Key, Segments, Shape, Text
from knngui.ui.marks.dots import dot_size
from knngui.ui.numbers import number
from knngui.ui.page import Page
from knngui.ui.pieces.metric import p_text
from knngui.ui.pieces.probe import draw_query
from knngui.ui.theme import SMALL

ORDERS = {0.1: (5, 0.9), 0.5: (0, 1.0), 2.0: (2, 0.3), math.inf: (None, 0.7)}
"""The values of p that are always plotted, each with its colour and the place of its label."""
EDGES = np.linspace(0, 2.5, 126)
BELL_FROM, MOST_BELL_P = 10, 10
"""The formula is a limit for d much larger than p, so it is drawn only within these bounds."""

_CIRCLE = np.column_stack(
    [f(np.linspace(0, 2 * np.pi, 90, endpoint=False)) for f in (np.cos, np.sin)]
)


def draw(scene: Scene, page: Page) -> None:
    settings = scene.curse
    now, d = ladder.begin(page, settings)
    if need := ladder.too_few(settings.k, settings.n):
        ladder.explain(page, need)
        return
    arguments = settings.n, settings.k, settings.p, settings.seed
    sweep = page.ask("curse distances", distance_sweep, *arguments, slow=True)
    if sweep is not None:
        ladder.climbed(page, len(sweep.mean))
    here = sweep if sweep is not None and now < len(sweep.mean) else None
    _headline(page, here, now)
    (_draw_ring if settings.distances_as == "ring" else _draw_histogram)(page, here, now, d)
    _draw_contrast(page, settings, sweep, d)
    if sweep is not None:
        page.caption(_sentence(here, now) if here else ladder.waiting(len(sweep.mean)))


def _headline(page: Page, sweep: Concentration | None, now: int) -> None:
    contrast = spread = None
    if sweep is not None:
        contrast = ladder.with_spread(*(float(values[now]) for values in sweep.contrast()))
        spread = number(100 * float(sweep.relative[now].std()), 2) + "%"
    label = "Nearest ÷ farthest, simulated"
    page.headline("contrast", label, contrast, page.theme.colours.accent)
    page.headline("spread", "Spread ÷ mean", spread)


def _marked(page: Page, sweep: Concentration, d: float) -> list[tuple[str, float, str]]:
    """The name, relative distance and colour of the nearest, the k-th and the farthest."""
    colours = page.theme.colours
    nearest, kth, farthest = between(sweep.relative_marks(), d).tolist()
    marks = [("nearest", nearest, colours.accent), ("farthest", farthest, colours.alarm)]
    if sweep.k > 1:
        marks.insert(1, (f"{ladder.ordinal(sweep.k)} nearest", kth, colours.ink))
    return marks


def _draw_histogram(page: Page, sweep: Concentration | None, now: int, d: float) -> None:
    colours = page.theme.colours
    x = Axis("Distance from the query ÷ mean distance", 0, EDGES[-1])
    y = Axis("Points ÷ those in the fullest bin", 0, 1.42, ticks=((0, "0"), (0.5, "½"), (1, "1")))
    plot = page.chart("Distances", x, y, ladder.PICTURE)
    if sweep is None:
        return
    heights, density = histogram(between(sweep.relative, d), EDGES)
    fill = page.theme.pale(colours.classes[0], 0.7)
    plot.add(Bars(EDGES[:-1], EDGES[1:], 0, heights, fill, label="simulated"), layer="points")
    if DIMENSIONS[now] >= BELL_FROM and sweep.p <= MOST_BELL_P:
        spread = relative_spread(sweep.p, d)
        at = 1 + spread * np.linspace(-4, 4, 49)
        factor = number(relative_spread(sweep.p, 1), 2)
        plot.add(
            Curve(at, bell(at, spread) / density, colours.best, 2.5),
            Text((2.45, 0.5), "Formula for large d:", colours.best, SMALL, anchor=(1, 1)),
            Text((2.45, 0.5), f"spread = {factor} / √d", colours.best, bold=True, anchor=(1, 0)),
            layer="formula",
        )
    for level, (name, place, colour) in enumerate(_marked(page, sweep, d)):
        top = min(place, EDGES[-1] - 0.005), 1.31 - 0.11 * level
        text = name + (" →" if place > EDGES[-1] else "")
        plot.add(
            Segments((top[0], 0), [top], colour, 2.5),
            Text(top, text, colour, bold=True, anchor=(0, 1), offset=(-2, -1)),
            layer="marks",
        )


def _draw_ring(page: Page, sweep: Concentration | None, now: int, d: float) -> None:
    title = "Each point at its true distance ÷ mean distance"
    plot = page.plane("Around the query", Box(-1.7, 1.7, -1.7, 1.7), None, ladder.PICTURE, title)
    if sweep is not None:
        places: Floats = sweep.bearings * between(sweep.relative, d)[:, None]
        colour = page.theme.colours.classes[0]
        plot.add(Dots(places, colour, size=0.75 * dot_size(len(places))), layer="points")
        for name, radius, colour in _marked(page, sweep, d):
            plot.add(Shape(radius * _CIRCLE, outline=colour, width=2), layer="marks")
            page.legend(Key(name, colour, "line"))
    draw_query(plot, (0, 0))


def _draw_contrast(
    page: Page, settings: CurseSettings, sweep: Concentration | None, d: float
) -> None:
    colours = page.theme.colours
    y = Axis("Nearest ÷ farthest", -0.02, 1.06)
    title = f"Mean and spread of {QUERIES} simulated queries"
    plot = ladder.over_d(page, "Nearest over farthest", y, d, ladder.BESIDE, title)
    arguments = settings.n, tuple(ORDERS), settings.seed
    others = page.ask("curse contrast", contrast_sweep, *arguments, slow=True)
    for p, (mean, spread) in (others or {}).items():
        ladder.climbed(page, len(mean))
        if sweep is None or p != sweep.p:
            (shade, at), label = ORDERS[p], f"p = {p_text(p)}"
            colour = colours.muted if shade is None else colours.classes[shade]
            ladder.trace(plot, d, mean, colour, label, "other p", spread, width=2, label_at=at)
    if sweep is not None:
        mean, spread = sweep.contrast()
        label = f"p = {p_text(sweep.p)}"
        ladder.trace(plot, d, mean, colours.accent, label, "curve", spread, label_at=0.4)


def _sentence(sweep: Concentration, now: int) -> str:
    nearest, _, farthest = sweep.marks[now, :, 0].tolist()
    mean, spread, ratio = (
        float(sweep.mean[now]),
        float(sweep.relative[now].std()),
        farthest / nearest,
    )
    gap = (
        f"{number(ratio, 2)} times as far"
        if ratio >= 2
        else f"only {number(100 * (ratio - 1), 2)}% farther"
    )
    digits = 3 if ratio > 1.02 else 5
    lead = (
        f"From this query the nearest point is {number(nearest, digits)} away, and the farthest "
        f"{gap}. Distances vary by ±{number(spread * mean, 2)} around a mean of {number(mean)}"
    )
    if ratio >= 2:
        return lead + "."
    return lead + (": a small p is no cure." if sweep.p < 1 else ", so they all look alike.")
