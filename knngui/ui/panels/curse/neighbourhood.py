"""The cube that holds k of n points grows until it fills the space."""

import math

import numpy as np

from knngui.model.curse.cube import (
    CubeSample,
    count_spread,
    edge_length,
    points_needed,
)
from knngui.model.curse.dimensions import DIMENSIONS, around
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
_SIMULATED = (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)

Samples = dict[int, CubeSample]
Edges = dict[int, float]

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
    k, n, colours = settings.rule.k, settings.n, page.theme.colours
    now, d = common.begin(page, settings)
    if need := common.too_few(k, n):
        common.explain(page, need)
        return
    page.note(f"k = {k:,}, n = {n:,} and d = {now:,}. The points are simulated.")
    edges = {each: edge_length(k, n, each) for each in (*DIMENSIONS, now)}
    samples = sweeps.ask_cube(page, "curse cube", now, n, settings.seed)
    inside = int(samples[now].inside(edges[now]).sum()) if now in samples else None
    page.headline("edge", "Edge ℓ of the cube", _edge_text(edges[now]), colours.accent)
    common.headline_d(page)
    held = None if inside is None else f"{inside:,} of {n:,}"
    page.headline("inside", "Points inside, simulated", held)
    page.headline("needed", "n needed for ℓ = 0.1", _needed_text(k, now))
    names = (f"inside in all {now:,}", "outside in some") if now > 3 else ("inside", "outside")
    page.legend(*map(Key, names, (colours.accent, colours.edge)))
    _draw_cube(page, samples, edges, k, now, d)
    _draw_curve(page, samples, edges, k, d)
    _draw_table(page, settings, edges, now)
    if inside is not None:
        page.caption(_sentence(page, k, n, now, edges[now], inside))


def _draw_cube(page: Page, samples: Samples, edges: Edges, k: int, now: int, d: float) -> None:
    colours, sample = page.theme.colours, samples.get(now)
    plot = cube_plot(page, d, f"Two of the cube's {now:,} coordinates")
    solid, edge = solid_at(d), float(sweeps.blend(edges, d, float))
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
        inside = {at: samples[at].inside(edges[at]) for at in around(d)[:2] if at in samples}
        before, after, way = sweeps.pair(inside, d)
        size = np.interp(edge, (0.2, 0.5), (0.55, 1.1)) * dot_size(4 * k)
        for held, opacity in (
            (before & ~after, 1 - way),
            (after & ~before, way),
            (before & after, 1),
        ):
            dots = Dots(places[held], colours.accent, size=round(float(size), 1), opacity=opacity)
            plot.add(dots, layer="inside")


def _draw_curve(page: Page, samples: Samples, edges: Edges, k: int, d: float) -> None:
    colours = page.theme.colours
    plot = charts.over_d(page, "edge_chart", Axis("Edge ℓ", -0.03, 1.06), d, common.ABOVE)
    charts.trace(plot, d, edges, colours.accent, "formula", "curve", label_at=0.3)
    some = [at for at in _SIMULATED if at in samples and (page.shows("ahead") or at <= d)]
    if some and len(samples[some[0]].first) > k:
        found = [(at, samples[at].edge_holding(k)) for at in some]
        plot.add(Dots(found, colours.ink, size=0.6, hollow=True), layer="simulation")
        plot.legend(Key("simulated edge", colours.ink, hollow=True))
    plot.add(
        Formula((850, 0.06), r"\ell = (k/n)^{1/d}", colours.accent, 24, (1, 1)), layer="formula"
    )


def _draw_table(page: Page, settings: CurseSettings, edges: Edges, now: int) -> None:
    k, known = settings.rule.k, sweeps.ask_distances(page, settings, TABLE[-1])
    header = ("d", "edge ℓ", f"{ordinal(k)} nearest*", "n for ℓ = 0.1")
    rows = [
        (
            f"{d:,}",
            _edge_text(edges[d]),
            with_spread(*known[d].kth_distance) if d in known else "…",
            _needed_text(k, d),
        )
        for d in TABLE
    ]
    card = page.card("table_card", common.BELOW)
    strong = [row for row, d in enumerate(TABLE) if d == now]
    note = f"* Its distance at p = {p_text(settings.rule.p)}, simulated, ± spread"
    corner = 0, card.frame.height
    card.add(
        Table(header, rows, "rrrr", strong, size=BODY),
        Text(corner, note, page.theme.colours.muted, SMALL - 1, anchor=(0, 1)),
        layer="table",
    )


def _digits(edge: float) -> int:
    """As many as it takes to tell the edge from 1."""
    return max(2, 1 - math.floor(math.log10(1 - edge)))


def _edge_text(edge: float) -> str:
    return number(edge, _digits(edge))


def _needed_text(k: int, d: int) -> str:
    return f"{points_needed(k, d):,}" if d <= 5 else f"{k} × {power_of_ten(d)}"


def _sentence(page: Page, k: int, n: int, d: int, edge: float, inside: int) -> str:
    span = number(100 * edge, _digits(edge)) + "%"
    expected = f"{k} ± {number(count_spread(k, n), 2)}"
    lead = f"To hold {k} of {n:,} points, the cube spans {span} of every axis."
    far = edge >= 0.5 and d > 2
    more = "“Near” is no longer near." if far else page.hint("Play to add dimensions.")
    held = f"This one holds {inside:,} (expected: {expected})."
    return f"{lead}\n{held} {more}"
