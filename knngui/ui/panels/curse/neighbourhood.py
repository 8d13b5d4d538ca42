"""The cube that holds k of n points grows until it fills the space."""

from decimal import Decimal

import numpy as np

from knngui.model.curse.cube import (
    CubeSample,
    count_spread,
    edge_for_share,
    edge_length,
    points_needed,
    share_for_edge,
)
from knngui.model.curse.dimensions import DIMENSIONS, around
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.metric import p_text
from knngui.ui.panels.curse import charts, common, sweeps
from knngui.ui.panels.curse.equation import draw_working, edge_digits, edge_text, given_text, solve
from knngui.ui.panels.curse.solid import cube_plot, dimension_line, solid_at
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import CardTable, Dots, Formula, Key, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import number, ordinal, with_spread

TABLE = (2, 10, 100, 1000)
"""The values of d in the lecture's table."""
_SIMULATED = (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)

Samples = dict[int, CubeSample]
Edges = dict[int, float]

CONTENTS = Contents(
    plots={
        "canvas": "Neighbourhood",
        "edge_chart": "Edge over d",
        "share_chart": "Share over d",
        "working_card": "Working",
        "table_card": "The lecture's table",
        "need_card": "What is needed",
    },
    layers={
        "cube": "Inner cube",
        "points": "Points",
        "curve": "Curve of the edge or the share",
        "simulation": "Simulated edges",
        "formula": "Formula",
        "table": "Table",
        "count": "Count of the points inside",
        "working": "Two lines of working",
        "ahead": "Curves beyond the present d",
    },
    headlines={
        "d": "d",
        "edge": "Edge of the cube",
        "share": "Share of the data",
        "inside": "Points inside",
        "needed": "Points needed",
    },
    published={"k": "k", "p": "p", "n": "Number of points"},
)


def draw(scene: Scene, page: Page) -> None:
    if scene.curse.edge_from_counts:
        _draw_from_counts(scene.curse, page)
    else:
        _draw_from_typed(scene.curse, page)


def _draw_from_counts(settings: CurseSettings, page: Page) -> None:
    """The lecture's question: the edge that holds k of n points."""
    k, n, colours = settings.rule.k, settings.n, page.theme.colours
    now, d = common.begin(page, settings)
    if need := common.too_few(k, n):
        common.explain(page, need)
        return
    page.note(f"k = {k:,}, n = {n:,} and d = {now:,}. The points are simulated.")
    edges = {each: edge_length(k, n, each) for each in (*DIMENSIONS, now)}
    samples = sweeps.ask_cube(page, "curse cube", now, n, settings.seed)
    page.headline("edge", "Edge ℓ of the cube", edge_text(edges[now]), colours.accent)
    common.headline_d(page)
    inside = _headline_inside(page, samples, edges[now], now)
    page.headline("needed", "n needed for ℓ = 0.1", _needed_text(k, now))
    _draw_cube(page, samples, edges, k, now, d, edge_text(edges[now]))
    _draw_curve(page, samples, edges, k, d, "(k/n)")
    if settings.working:
        draw_working(page, solve(settings, now))
    elif "edge_chart" in page.hidden_layers.omitted:
        _draw_large_table(page, edges, now)
    else:
        _draw_table(page, settings, edges, now)
    if inside is not None:
        page.caption(_sentence(page, k, n, now, edges[now], inside))


def _draw_from_typed(settings: CurseSettings, page: Page) -> None:
    """An exercise's question, in which the edge or the share is typed."""
    now, d = common.begin(page, settings)
    n, dimensions, solution = settings.n, (*DIMENSIONS, now), solve(settings, now)
    if settings.unknown == "edge":
        edges = {each: edge_for_share(settings.share, each) for each in dimensions}
        edge, share = solution.answer, given_text(settings.share)
        label, given = "Edge ℓ of the cube", f"The share is {share}"
    else:
        edges = dict.fromkeys(dimensions, settings.edge)
        edge, share = given_text(settings.edge), common.wide_number(share_for_edge(edges[now], now))
        label, given = "Share of the data in the cube", f"ℓ = {edge}"
    sentence = f"A cube of edge {edge} is expected to hold a share of {share} of the data."
    if settings.unknown == "n":
        label = f"n needed for ℓ = {edge}"
        sentence += f"\nFor that share to be k = {settings.rule.k}, n must be {solution.answer}."
        sentence += f" The picture has {n:,} points."
    page.note(f"{given} and d = {now:,}. The {n:,} points are simulated.")
    samples = sweeps.ask_cube(page, "curse cube", now, n, settings.seed)
    page.headline(solution.figure, label, solution.answer, page.theme.colours.accent)
    common.headline_d(page)
    _headline_inside(page, samples, edges[now], now)
    expected = round(n * edges[now] ** now)
    _draw_cube(page, samples, edges, max(expected, 1), now, d, edge)
    if settings.unknown == "edge":
        _draw_curve(page, samples, edges, expected, d, r"(\text{share})")
    else:
        _draw_share_curve(page, settings.edge, now, d)
    draw_working(page, solution)
    page.caption(sentence)


def _headline_inside(page: Page, samples: Samples, edge: float, now: int) -> int | None:
    """Show how many of the simulated points are in the cube, and return that count."""
    count, text = None, None
    if now in samples:
        inside = samples[now].inside(edge)
        count = int(inside.sum())
        text = f"{count:,} of {len(inside):,}"
    page.publish("inside", text)
    if page.shows("count"):
        page.headline("inside", "Points inside, simulated", text)
    return count


def _draw_cube(
    page: Page, samples: Samples, edges: Edges, k: int, now: int, d: float, measure: str
) -> None:
    """The inner cube, which holds about k points. `measure` is its edge in writing."""
    colours, sample = page.theme.colours, samples.get(now)
    names = (f"inside in all {now:,}", "outside in some") if now > 3 else ("inside", "outside")
    page.legend(*map(Key, names, (colours.accent, colours.edge)))
    plot = cube_plot(page, d, f"Two of the cube's {now:,} coordinates")
    solid, edge = solid_at(d), float(sweeps.blend(edges, d, float))
    plot.add(solid.fill(edge, page.theme.pale(colours.accent, 0.16)), layer="cube")
    if sample is not None:
        places = solid.flat(sample.first)
        plot.add(Dots(places, colours.edge, size=0.75 * dot_size(len(places))), layer="points")
    plot.add(*solid.outline(1, colours.ink, 2))
    plot.add(*solid.outline(edge, colours.accent, 3), layer="cube")
    plot.add(
        *dimension_line(solid, edge, f"ℓ = {measure}", colours.accent),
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


def _draw_curve(page: Page, samples: Samples, edges: Edges, k: int, d: float, share: str) -> None:
    """The edge over d. `share` is how the formula writes the share of the data, in LaTeX."""
    colours = page.theme.colours
    plot = charts.over_d(page, "edge_chart", Axis("Edge ℓ", -0.03, 1.06), d, common.ABOVE)
    charts.trace(plot, d, edges, colours.accent, "formula", "curve", label_at=0.3)
    some = [at for at in _SIMULATED if at in samples and (page.shows("ahead") or at <= d)]
    if some and len(samples[some[0]].first) > k > 0:
        found = [(at, samples[at].edge_holding(k)) for at in some]
        plot.add(Dots(found, colours.ink, size=0.6, hollow=True), layer="simulation")
        plot.legend(Key("simulated edge", colours.ink, hollow=True))
    plot.add(
        Formula((850, 0.06), rf"\ell = {share}^{{1/d}}", colours.accent, 24, (1, 1)),
        layer="formula",
    )


def _draw_share_curve(page: Page, edge: float, now: int, d: float) -> None:
    accent = page.theme.colours.accent
    plot = charts.over_d(page, "share_chart", Axis("Share k/n", -0.03, 1.06), d, common.ABOVE)
    shares = {each: float(share_for_edge(edge, each)) for each in (*DIMENSIONS, now)}
    charts.trace(plot, d, shares, accent, "formula", "curve", label_at=0.3)
    plot.add(Formula((850, 0.9), r"k/n = \ell^d", accent, 24, (1, 0)), layer="formula")


def _draw_table(page: Page, settings: CurseSettings, edges: Edges, now: int) -> None:
    k, known = settings.rule.k, sweeps.ask_distances(page, settings, TABLE[-1])
    header = ("d", "edge ℓ", f"{ordinal(k)} nearest*", "n for ℓ = 0.1")
    rows = [
        (
            f"{d:,}",
            edge_text(edges[d]),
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
        CardTable(header, rows, "rrrr", strong, size=BODY),
        Text(corner, note, page.theme.colours.muted, SMALL - 1, anchor=(0, 1)),
        layer="table",
    )


def _draw_large_table(page: Page, edges: Edges, now: int) -> None:
    """The lecture's two columns alone, in the room that the curve has left."""
    rows = [(f"{d:,}", edge_text(edges[d]) if page.shows("table") else "?") for d in TABLE]
    strong = [row for row, d in enumerate(TABLE) if d == now]
    card = page.card("table_card", common.BELOW._replace(top=0.1, bottom=0.9))
    card.add(CardTable(("dimension d", "edge ℓ"), rows, "rr", strong, size=28))


def _needed_text(k: int, d: int) -> str:
    needed = points_needed(k, d)
    return f"{needed:,}" if d <= 5 else common.wide_number(Decimal(needed))


def _sentence(page: Page, k: int, n: int, d: int, edge: float, inside: int) -> str:
    span = number(100 * edge, edge_digits(edge)) + "%"
    expected = f"{k} ± {number(count_spread(k, n), 2)}"
    lead = f"To hold {k} of {n:,} points, the cube spans {span} of every axis."
    far = edge >= 0.5 and d > 2
    more = "“Near” is no longer near." if far else page.hint("Play to add dimensions.")
    held = f"This one holds {inside:,} (expected: {expected})."
    return f"{lead}\n{held} {more}"
