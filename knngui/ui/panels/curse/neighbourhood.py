"""The view "Neighbourhood".

The student sees n random points in a cube of edge 1, and the inner cube that holds k of them. Its
edge is ℓ = (k/n)^(1/d). As the dimension d grows, ℓ nears 1, so the k nearest points are spread
over almost the whole space. For exercises, the edge or the *share* k/n can be typed instead, and
the *working* shows the calculation as a student would write it.

`whole_d` is the dimension that the numbers in the text are for. `d` is the one that is drawn, and
has a fraction during the animation.
"""

from decimal import Decimal

import numpy as np

from knngui.model.arrays import Floats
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
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import number, ordinal, with_spread

TABLE_DIMENSIONS = (2, 10, 100, 1000)
"""The values of d in the lecture's table."""
_SIMULATED = (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000)
"""The values of d at which the chart marks a simulated edge."""
_MOST_D_IN_FULL = 5
"""Up to this d, the number of points needed is written with all its digits."""

Samples = dict[int, CubeSample]
"""The random points so far, by dimension."""
Edges = dict[int, float]
"""The inner cube's edge, by dimension."""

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
    """Draw the inner cube, either from k and n or from a number that was typed."""
    if scene.curse.edge_from_counts:
        _draw_from_counts(scene.curse, page)
    else:
        _draw_from_typed(scene.curse, page)


def _draw_from_counts(settings: CurseSettings, page: Page) -> None:
    """Draw the answer to the lecture's question: which edge holds k of n points?"""
    k = settings.rule.k
    n = settings.n
    colours = page.theme.colours
    whole_d, d = common.begin(page, settings)
    if need := common.too_few(k, n):
        common.explain(page, need)
        return
    page.note(f"k = {k:,}, n = {n:,} and d = {whole_d:,}. The points are simulated.")
    edges = {dim: edge_length(k, n, dim) for dim in (*DIMENSIONS, whole_d)}
    samples = sweeps.ask_cube(page, "curse cube", whole_d, n, settings.seed)
    page.headline("edge", "Edge ℓ of the cube", edge_text(edges[whole_d]), colours.accent)
    common.headline_d(page)
    inside = _headline_inside(page, samples, edges[whole_d], whole_d)
    page.headline("needed", "n needed for ℓ = 0.1", _needed_text(k, whole_d))
    _draw_cube(page, samples, edges, k, whole_d, d, edge_text(edges[whole_d]))
    _draw_curve(page, samples, edges, k, d, "(k/n)")
    if settings.working:  # The user ticked "Show the working".
        draw_working(page, solve(settings, whole_d))
    elif "edge_chart" in page.hidden_layers.omitted:  # A lesson leaves the chart out.
        _draw_large_table(page, edges, whole_d)
    else:
        _draw_table(page, settings, edges, whole_d)
    if inside is not None:
        page.caption(_caption(page, k, n, whole_d, edges[whole_d], inside))


def _draw_from_typed(settings: CurseSettings, page: Page) -> None:
    """Draw the answer to an exercise's question, in which the edge or the share is typed."""
    whole_d, d = common.begin(page, settings)
    n = settings.n
    dimensions = (*DIMENSIONS, whole_d)
    solution = solve(settings, whole_d)
    if settings.unknown == "edge":
        edges = {dim: edge_for_share(settings.share, dim) for dim in dimensions}
        edge = solution.answer
        share = given_text(settings.share)
        label = "Edge ℓ of the cube"
        given = f"The share is {share}"
    else:
        edges = dict.fromkeys(dimensions, settings.edge)
        edge = given_text(settings.edge)
        share = common.wide_number(share_for_edge(edges[whole_d], whole_d))
        label = "Share of the data in the cube"
        given = f"ℓ = {edge}"
    sentence = f"A cube of edge {edge} is expected to hold a share of {share} of the data."
    if settings.unknown == "n":
        label = f"n needed for ℓ = {edge}"
        sentence += f"\nFor that share to be k = {settings.rule.k}, n must be {solution.answer}."
        sentence += f" The picture has {n:,} points."
    page.note(f"{given} and d = {whole_d:,}. The {n:,} points are simulated.")
    samples = sweeps.ask_cube(page, "curse cube", whole_d, n, settings.seed)
    page.headline(solution.figure, label, solution.answer, page.theme.colours.accent)
    common.headline_d(page)
    _headline_inside(page, samples, edges[whole_d], whole_d)
    expected = round(n * edges[whole_d] ** whole_d)
    _draw_cube(page, samples, edges, max(expected, 1), whole_d, d, edge)
    if settings.unknown == "edge":
        _draw_curve(page, samples, edges, expected, d, r"(\text{share})")
    else:
        _draw_share_curve(page, settings.edge, whole_d, d)
    draw_working(page, solution)
    page.caption(sentence)


def _headline_inside(page: Page, samples: Samples, edge: float, whole_d: int) -> int | None:
    """Show how many of the simulated points are in the cube, and return that count."""
    count = None
    text = None
    if whole_d in samples:
        inside = samples[whole_d].inside(edge)
        count = int(inside.sum())
        text = f"{count:,} of {len(inside):,}"
    page.publish("inside", text)
    if page.shows("count"):
        page.headline("inside", "Points inside, simulated", text)
    return count


def _draw_cube(
    page: Page, samples: Samples, edges: Edges, k: int, whole_d: int, d: float, measure: str
) -> None:
    """Draw the points and the inner cube, which holds about k. `measure` is its edge as text."""
    colours = page.theme.colours
    sample = samples.get(whole_d)
    if whole_d > 3:  # A point can look inside, and be outside in a coordinate that is not drawn.
        inside_name = f"inside in all {whole_d:,}"
        outside_name = "outside in some"
    else:
        inside_name = "inside"
        outside_name = "outside"
    page.legend(Key(inside_name, colours.accent), Key(outside_name, colours.edge))
    plot = cube_plot(page, d, f"Two of the cube's {whole_d:,} coordinates")
    solid = solid_at(d)
    edge = float(sweeps.blend(edges, d, float))
    plot.add(solid.fill(edge, page.theme.pale(colours.accent, 0.16)), layer="cube")
    if sample is not None:
        places = solid.flat(sample.first)  # `first` holds each point's first three coordinates.
        plot.add(Dots(places, colours.edge, size=0.75 * dot_size(len(places))), layer="points")
    # The outer cube, whose edge is 1.
    plot.add(*solid.outline(1, colours.ink, 2))
    plot.add(*solid.outline(edge, colours.accent, 3), layer="cube")
    # The measuring line shows the edge, so it is hidden if a lesson hides the cube or the edge.
    plot.add(
        *dimension_line(solid, edge, f"ℓ = {measure}", colours.accent),
        layer="cube" if page.shows("edge") else "edge",
    )
    if sample is not None:
        # `dot_size` shrinks as the count grows, and `4 * k` makes it shrink sooner. At an edge
        # of 0.2 or less they are half as large as at an edge of 0.5 or more.
        size = np.interp(edge, (0.2, 0.5), (0.55, 1.1)) * dot_size(4 * k)
        _draw_inside(plot, samples, edges, d, places, round(float(size), 1))


def _draw_inside(
    plot: Plot, samples: Samples, edges: Edges, d: float, places: Floats, size: float
) -> None:
    """Mark the points in the inner cube. `places` (n, 2) are where all the points are drawn.

    Between two dimensions, the points that leave the cube fade out, and those that enter fade in.
    """
    below, above, _ = around(d)
    inside = {dim: samples[dim].inside(edges[dim]) for dim in (below, above) if dim in samples}
    before, after, progress = sweeps.pair(inside, d)
    leaving = before & ~after
    entering = after & ~before
    staying = before & after
    accent = plot.page.theme.colours.accent
    for group, opacity in ((leaving, 1 - progress), (entering, progress), (staying, 1)):
        plot.add(Dots(places[group], accent, size=size, opacity=opacity), layer="inside")


def _draw_curve(page: Page, samples: Samples, edges: Edges, k: int, d: float, share: str) -> None:
    """Draw the edge over d. `share` is how the formula writes the share of the data, in LaTeX."""
    colours = page.theme.colours
    plot = charts.over_d(page, "edge_chart", Axis("Edge ℓ", -0.03, 1.06), d, common.ABOVE)
    charts.trace(plot, d, edges, colours.accent, "formula", "curve", label_at=0.3)
    # A lesson can hide the layer "ahead", which is all that lies beyond the present d.
    marked = [dim for dim in _SIMULATED if dim in samples and (page.shows("ahead") or dim <= d)]
    # An edge can be simulated only if 0 < k < n. `first` has a row for each of the n points.
    if marked and 0 < k < len(samples[marked[0]].first):
        simulated = [(dim, samples[dim].edge_holding(k)) for dim in marked]
        plot.add(Dots(simulated, colours.ink, size=0.6, hollow=True), layer="simulation")
        plot.legend(Key("simulated edge", colours.ink, hollow=True))
    plot.add(
        Formula(
            (common.FORMULA_D, 0.06),
            rf"\ell = {share}^{{1/d}}",
            colours.accent,
            size=24,
            anchor=(1, 1),
        ),
        layer="formula",
    )


def _draw_share_curve(page: Page, edge: float, whole_d: int, d: float) -> None:
    """Draw how the share of the data in a cube with this edge falls as d grows."""
    accent = page.theme.colours.accent
    plot = charts.over_d(page, "share_chart", Axis("Share k/n", -0.03, 1.06), d, common.ABOVE)
    shares = {dim: float(share_for_edge(edge, dim)) for dim in (*DIMENSIONS, whole_d)}
    charts.trace(plot, d, shares, accent, "formula", "curve", label_at=0.3)
    formula = Formula((common.FORMULA_D, 0.9), r"k/n = \ell^d", accent, size=24, anchor=(1, 0))
    plot.add(formula, layer="formula")


def _draw_table(page: Page, settings: CurseSettings, edges: Edges, whole_d: int) -> None:
    """Draw the lecture's table of edges, with the k-th nearest distance and the n needed."""
    k = settings.rule.k
    known = sweeps.ask_distances(page, settings, TABLE_DIMENSIONS[-1])
    header = ("d", "edge ℓ", f"{ordinal(k)} nearest*", "n for ℓ = 0.1")
    rows = [
        (
            f"{d:,}",
            edge_text(edges[d]),
            with_spread(*known[d].kth_distance) if d in known else "…",
            _needed_text(k, d),
        )
        for d in TABLE_DIMENSIONS
    ]
    card = page.card("table_card", common.BELOW)
    strong = [row for row, d in enumerate(TABLE_DIMENSIONS) if d == whole_d]
    note = f"* Its distance at p = {p_text(settings.rule.p)}, simulated, ± spread"
    corner = 0, card.frame.height
    card.add(
        CardTable(header, rows, align="rrrr", strong=strong, size=BODY),
        Text(corner, note, page.theme.colours.muted, SMALL - 1, anchor=(0, 1)),
        layer="table",
    )


def _draw_large_table(page: Page, edges: Edges, whole_d: int) -> None:
    """Draw only the lecture's two columns, in large type, where a lesson omits the chart."""
    rows = [
        (f"{d:,}", edge_text(edges[d]) if page.shows("table") else "?") for d in TABLE_DIMENSIONS
    ]
    strong = [row for row, d in enumerate(TABLE_DIMENSIONS) if d == whole_d]
    card = page.card("table_card", common.BELOW._replace(top=0.1, bottom=0.9))
    card.add(CardTable(("dimension d", "edge ℓ"), rows, align="rr", strong=strong, size=28))


def _needed_text(k: int, d: int) -> str:
    """Write how many points are needed for a cube of edge 0.1 to hold k of them."""
    needed = points_needed(k, d)
    return f"{needed:,}" if d <= _MOST_D_IN_FULL else common.wide_number(Decimal(needed))


def _caption(page: Page, k: int, n: int, d: int, edge: float, inside: int) -> str:
    """Return the caption. `inside` counts the simulated points that are in the inner cube."""
    span = number(100 * edge, edge_digits(edge)) + "%"
    # The count inside varies by chance. The ± is its standard deviation.
    expected = f"{k} ± {number(count_spread(k, n), 2)}"
    lead = f"To hold {k} of {n:,} points, the cube spans {span} of every axis."
    far = edge >= 0.5 and d > 2
    more = "“Near” is no longer near." if far else page.hint("Play to add dimensions.")
    held = f"This one holds {inside:,} (expected: {expected})."
    return f"{lead}\n{held} {more}"
