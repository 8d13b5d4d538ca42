"""The ball fills almost none of its cube, and its own points keep away from its centre."""

from decimal import Decimal

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.curse.ball import (
    SAMPLES,
    AroundCentre,
    ball_share,
    ball_sweep,
    inscribed_sweep,
    log_ball_share,
    median_nearest,
)
from knngui.model.curse.cube import share_with_error
from knngui.model.curse.dimensions import DIMENSIONS
from knngui.scene.base import Box
from knngui.scene.curse import CurseSettings
from knngui.ui.panels.common.classes import DIAMOND
from knngui.ui.panels.curse import charts, common, sweeps
from knngui.ui.panels.curse.common import DIGITS, wide_number
from knngui.ui.panels.curse.solid import THIN, solid_at
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import CardTable, Dots, Formula, Key, Shape, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import number, with_spread

_ANGLES = np.linspace(0, 2 * np.pi, 120, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_MARKERS = (DIAMOND, 0)
"""For a point outside the ball or the median's circle, and for a point inside."""
_TABLE = (2, 3, 10, 100)
_SHARE_FORMULA = r"\frac{\pi^{d/2}}{2^d\,\Gamma(d/2 + 1)}"
_NEAREST_FORMULA = r"(1 - 2^{-1/n})^{1/d}"


def draw_share(settings: CurseSettings, page: Page) -> None:
    """Uniform points of the cube, and the share of them that lie in its inscribed ball."""
    colours, n = page.theme.colours, settings.n
    now, d = common.begin(page, settings)
    samples = sweeps.ask_sweep(page, "curse inscribed ball", d, inscribed_sweep, n, settings.seed)
    found = {at: share_with_error(sample.radii <= 1) for at, sample in samples.items()}
    simulated = {at: _simulated_share(*found[at], len(samples[at].radii)) for at in found}
    exact = {at: _share_text(at) for at in (*_TABLE, now)}
    page.headline("share", "Ball's share of the cube", exact[now], colours.accent)
    common.headline_d(page)
    page.headline("simulated", "Of the points, simulated", simulated.get(now), colours.ink)
    page.note(f"The cube has d = {now:,}. Its {n:,} points are simulated.")

    # The corners are √d radii from the centre. They stay at the rim, and so the ball shrinks.
    plot, radius = _plane(page, d, "The square and its ball"), d**-0.5
    _draw_ball(plot, d, radius)
    if d < 3:
        square = _flattened(radius * _SQUARE, d)
        plot.add(Shape(square, outline=colours.ink, opacity=min(3 - d, 1), width=2))
    if d > 2:
        plot.add(Shape(_CIRCLE, outline=colours.ink, opacity=min(d - 2, 1), width=2))
        label = "the cube's corners are this far out"
        plot.add(Text((0, -1), label, colours.muted, SMALL, anchor=(0.5, 0), offset=(0, 4)))
    _draw_points(plot, samples, now, d, radius, 1.0, "in the ball")

    chart = charts.over_d(page, "share_chart", Axis("Ball's share", -0.03, 1.04), d, common.ABOVE)
    shares = {at: ball_share(at) for at in (*DIMENSIONS, now)}
    charts.trace(chart, now, found, colours.ink, "simulated", "simulation", width=2)
    charts.trace(chart, d, shares, colours.accent, "formula", "curve", width=3.5, label_at=0.2)
    chart.add(Formula((850, 0.95), _SHARE_FORMULA, colours.accent, 22, (1, 0)), layer="formula")
    _draw_table(page, "ball's share", exact, simulated, now)
    if now in samples:
        radii = samples[now].radii
        count = f"It holds {np.count_nonzero(radii <= 1):,} of {len(radii):,} random points."
        rest = "It is the whole segment." if now == 1 else "The rest lie in the corners."
        page.caption(f"The ball fills a share of {exact[now]} of its cube.\n{count} {rest}")


def draw_nearest(settings: CurseSettings, page: Page) -> None:
    """Uniform points of the unit ball, and the distance from its centre to the nearest."""
    colours, n = page.theme.colours, settings.n
    now, d = common.begin(page, settings)
    samples = sweeps.ask_sweep(page, "curse ball", d, ball_sweep, n, settings.seed)
    found = {at: sample.nearest for at, sample in samples.items()}
    simulated = {at: with_spread(*nearest) for at, nearest in found.items()}
    medians = {at: median_nearest(n, at) for at in (*DIMENSIONS, now)}
    exact = {at: number(medians[at], DIGITS) for at in (*_TABLE, now)}
    page.headline("nearest", "Median distance to the nearest", exact[now], colours.accent)
    common.headline_d(page)
    page.headline("simulated", "Simulated, ± spread", simulated.get(now), colours.ink)
    page.note(f"The ball has radius 1 and d = {now:,}. Its {n:,} points are simulated.")

    plot = _plane(page, d, "The unit ball")
    plot.add(Shape(_flattened(_CIRCLE, d), outline=colours.ink, width=2))
    _draw_ball(plot, d, float(sweeps.blend(medians, d, float)))
    points = {at: sample.points for at, sample in samples.items()}
    _draw_points(plot, points, now, d, 1.0, medians[now], "within the median")

    axis = Axis("Distance to the nearest", -0.03, 1.04)
    chart = charts.over_d(page, "nearest_chart", axis, d, common.ABOVE)
    charts.trace(chart, now, found, colours.ink, "simulated", "simulation", width=2)
    charts.trace(chart, d, medians, colours.accent, "formula", "curve", width=3.5, label_at=0.2)
    chart.add(Formula((850, 0.06), _NEAREST_FORMULA, colours.accent, 22, (1, 1)), layer="formula")
    _draw_table(page, "median distance", exact, simulated, now)
    if now in samples:
        page.caption(
            f"In half of all samples of {n:,} points, none is within {exact[now]} of the centre."
            f"\nHere the nearest is {number(points[now].radii.min(), 4)} away. "
            f"The simulated median is that of {SAMPLES} samples."
        )


def _share_text(d: int) -> str:
    return wide_number(10 ** Decimal(log_ball_share(d)))


def _simulated_share(share: float, error: float, count: int) -> str:
    """With its standard error, or as a count where the ± would reach past 0 or 1."""
    if error < share < 1 - error:
        return with_spread(share, error)
    return f"{round(share * count):,} of {count:,}"


def _plane(page: Page, d: float, title: str) -> Plot:
    """The main picture. It has this `title` where it shows the true shapes, at d = 2."""
    if d < 2:
        title = "On a line, the ball is a segment"
    elif d > 2:
        title = "Points at their true distance from the centre"
    plot = page.plane("canvas", Box(-1.05, 1.05, -1.14, 1.04), None, common.CUBE, title)
    if d > 2:
        plot.note(common.FLATTENED)
    return plot


def _flattened(outline: Floats, d: float) -> Floats:
    """An outline (m, 2) around the centre, which becomes a thin strip as d falls to 1."""
    grown, half_width = float(solid_at(d).grown[1]), np.abs(outline).max()
    strip = np.sign(outline.round(9)) * (half_width, THIN)
    flattened: Floats = grown * outline + (1 - grown) * strip
    return flattened


def _draw_ball(plot: Plot, d: float, radius: float) -> None:
    theme = plot.page.theme
    accent, outline = theme.colours.accent, _flattened(radius * _CIRCLE, d)
    plot.add(Shape(outline, theme.pale(accent, 0.16), accent, width=3), layer="ball")


def _draw_points(
    plot: Plot,
    samples: dict[int, AroundCentre],
    now: int,
    d: float,
    scale: float,
    limit: float,
    name: str,
) -> None:
    """Each point at `scale` times its distance. A point within `limit` is marked, as `name`."""
    colours = plot.page.theme.colours
    inks = colours.edge, colours.accent
    plot.page.legend(Key(name, inks[1], _MARKERS[1]), Key("outside", inks[0], _MARKERS[0]))
    if now not in samples:
        return
    radii = scale * sweeps.blend(samples, d, lambda sample: sample.radii)
    across, up = samples[now].directions.T
    on_line = np.column_stack([np.sign(across) * radii, 0.8 * THIN * up])
    grown = solid_at(d).grown[1]
    places = grown * radii[:, None] * samples[now].directions + (1 - grown) * on_line
    inside = (samples[now].radii <= limit).view(np.uint8)
    plot.add(Dots(places, inks, _MARKERS, inside, 0.9 * dot_size(len(places))), layer="points")


def _draw_table(
    page: Page, name: str, exact: dict[int, str], simulated: dict[int, str], now: int
) -> None:
    rows = [(str(d), exact[d], simulated.get(d, "…")) for d in _TABLE]
    strong = [row for row, d in enumerate(_TABLE) if d == now]
    table = CardTable(("d", name, "simulated"), rows, "rrr", strong, size=BODY)
    page.card("table_card", common.BELOW).add(table, layer="table")
