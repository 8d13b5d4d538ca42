"""The cube that holds k of n points grows until it fills the space."""

import math
from functools import lru_cache

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.curse.concentration import Concentration
from knngui.model.curse.cube import (
    CubeSample,
    count_spread,
    cube_sample,
    edge_length,
    points_needed,
)
from knngui.model.curse.dimensions import DIMENSIONS, between, position, rung
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.metric import p_text
from knngui.ui.panels.curse import charts, common, sweeps
from knngui.ui.panels.curse.solid import cube_plot, dimension_line, solid_at
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import Dots, Formula, Key, Table, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import number, ordinal, power_of_ten, with_spread

TABLE = (2, 10, 100, 1000)
"""The values of d in the lecture's table."""
_SIMULATED = [rung(d) for d in (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)]

CONTENTS = Contents(
    plots={
        "canvas": "Neighbourhood",
        "edge_chart": "Edge over d",
        "table_card": "The lecture's table",
        "need_card": "What is needed",
    },
    layers={
        "cube": "Inner cube",
        "points": "Points",
        "curve": "Curve of the edge",
        "simulation": "Simulated edges",
        "formula": "Formula",
        "table": "Table",
        "ahead": "Curves beyond the present d",
    },
    headlines={
        "d": "d",
        "edge": "Edge of the cube",
        "inside": "Points inside",
        "needed": "Points needed",
    },
    published={"k": "k", "p": "p", "n": "Number of points"},
)


def draw(scene: Scene, page: Page) -> None:
    settings = scene.curse
    k, n, colours = settings.k, settings.n, page.theme.colours
    now, d = common.begin(page, settings)
    if need := common.too_few(k, n):
        common.explain(page, need)
        return
    edges = _edges(k, n)
    sample = page.ask("curse cube", cube_sample, n, settings.seed)
    inside = None if sample is None else int(sample.inside(edges[now], now).sum())
    page.headline("edge", "Edge ℓ of the cube", _edge_text(edges[now]), colours.accent)
    page.headline("inside", "Points inside, simulated", _inside_text(inside, n))
    page.headline("needed", "n needed for ℓ = 0.1", _needed_text(k, DIMENSIONS[now]))
    page.legend(Key("inside", colours.accent), Key("outside", colours.edge))
    _draw_cube(page, sample, edges, k, now, d)
    _draw_curve(page, sample, edges, k, d)
    _draw_table(page, settings, edges, now)
    if inside is not None:
        page.caption(_sentence(page, k, n, DIMENSIONS[now], edges[now], inside))


@lru_cache(maxsize=4)
def _edges(k: int, n: int) -> Floats:
    return np.array([edge_length(k, n, d) for d in DIMENSIONS])


def _draw_cube(
    page: Page, sample: CubeSample | None, edges: Floats, k: int, now: int, d: float
) -> None:
    colours, count = page.theme.colours, DIMENSIONS[now]
    plot = cube_plot(page, "canvas", d, f"Two of the cube's {count:,} coordinates")
    solid, edge = solid_at(d), float(between(edges, d))
    plot.add(solid.fill(edge, page.theme.pale(colours.accent, 0.16)), layer="cube")
    if sample is not None:
        places = solid.flat(sample.first)
        plot.add(Dots(places, colours.edge, size=0.75 * dot_size(len(places))), layer="points")
    plot.add(*solid.outline(1, colours.ink, 2))
    plot.add(*solid.outline(edge, colours.accent, 3), layer="cube")
    plot.add(
        *dimension_line(solid, edge, f"ℓ = {_edge_text(edges[now])}", colours.accent),
        layer="cube" if page.shows("edge") else "edge",
    )
    if sample is not None:
        below, above, way = position(d)
        before, after = (sample.inside(edges[index], index) for index in (below, above))
        size = np.interp(edge, (0.2, 0.5), (0.55, 1.1)) * dot_size(4 * k)
        for held, opacity in (
            (before & ~after, 1 - way),
            (after & ~before, way),
            (before & after, 1),
        ):
            dots = Dots(places[held], colours.accent, size=round(float(size), 1), opacity=opacity)
            plot.add(dots, layer="inside")


def _draw_curve(page: Page, sample: CubeSample | None, edges: Floats, k: int, d: float) -> None:
    colours = page.theme.colours
    plot = charts.over_d(page, "edge_chart", Axis("Edge ℓ", -0.03, 1.06), d, common.ABOVE)
    charts.trace(plot, d, edges, colours.accent, "formula", "curve", label_at=0.3)
    if sample is not None and len(sample.first) > k:
        some = [index for index in _SIMULATED if page.shows("ahead") or DIMENSIONS[index] <= d]
        found = np.column_stack([common.RUNGS[some], sample.edges_holding(k, some)])
        plot.add(Dots(found, colours.ink, size=0.6, hollow=True), layer="simulation")
        page.legend(Key("simulated edge", colours.ink, hollow=True))
    plot.add(
        Formula((850, 0.06), r"\ell = (k/n)^{1/d}", colours.accent, 24, (1, 1)), layer="formula"
    )


def _draw_table(page: Page, settings: CurseSettings, edges: Floats, now: int) -> None:
    k, sweep = settings.k, sweeps.ask_distances(page, settings)
    shown = [rung(d) for d in TABLE]
    header = ("d", "edge ℓ", f"{ordinal(k)} nearest*", "n for ℓ = 0.1")
    rows = [
        (
            f"{DIMENSIONS[index]:,}",
            _edge_text(edges[index]),
            _distance_text(sweep, index),
            _needed_text(k, DIMENSIONS[index]),
        )
        for index in shown
    ]
    card = page.card("table_card", common.BELOW)
    strong = [row for row, index in enumerate(shown) if index == now]
    note = f"* Simulated distance, not ℓ; p = {p_text(settings.p)}, ± spread"
    corner = 0, card.frame.height
    card.add(
        Table(header, rows, "rrrr", strong, size=BODY),
        Text(corner, note, page.theme.colours.muted, SMALL - 1, anchor=(0, 1)),
        layer="table",
    )


def _distance_text(sweep: Concentration | None, index: int) -> str:
    if sweep is None or index >= len(sweep.mean):
        return "…"
    return with_spread(*(float(values[index]) for values in sweep.kth_distance()))


def _digits(edge: float) -> int:
    """As many as it takes to tell the edge from 1."""
    return max(2, 1 - math.floor(math.log10(1 - edge)))


def _edge_text(edge: float) -> str:
    return number(edge, _digits(edge))


def _inside_text(inside: int | None, n: int) -> str | None:
    return None if inside is None else f"{inside:,} of {n:,}"


def _needed_text(k: int, d: int) -> str:
    return f"{points_needed(k, d):,}" if d <= 5 else f"{k} × {power_of_ten(d)}"


def _sentence(page: Page, k: int, n: int, d: int, edge: float, inside: int) -> str:
    span = number(100 * edge, _digits(edge)) + "%"
    expected = f"{k} ± {number(count_spread(k, n), 2)}"
    lead = f"To hold {k} of {n:,} points, the cube spans {span} of every axis"
    lead += ": “near” is no longer near." if edge >= 0.5 and d > 2 else "."
    held = f"It holds {inside:,} (expected: {expected})"
    hidden = "; the rest are outside on some axis."
    return f"{lead} {held}{hidden if d > 3 else page.hint('. Play to add dimensions.', '.')}"
