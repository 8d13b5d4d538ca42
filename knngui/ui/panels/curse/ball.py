"""The two pictures of a ball in the view "Surface and ball".

A *ball* holds all places within some distance of its centre. In the first picture, the student sees
random points of a cube, and the largest ball that fits in it. As the dimension grows, the ball
holds almost none of them. In the second, the points lie in the ball itself, and even the nearest
one ends up far from the centre. So "nearest" does not mean "near".

`whole_d` is the dimension that the numbers in the text are for. `d` is the one that is drawn, and
has a fraction during the animation. A *sweep* simulates one dimension after another in the
background, so `samples` holds only those that are done.
"""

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
from knngui.ui.panels.common.classes import CIRCLE, DIAMOND
from knngui.ui.panels.curse import charts, common, sweeps
from knngui.ui.panels.curse.common import DIGITS, FORMULA_D, wide_number
from knngui.ui.panels.curse.solid import THIN, solid_at
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import CardTable, Dots, Formula, Key, Shape, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme import BODY, SMALL
from knngui.ui.theme.numbers import number, with_spread

_ANGLES = np.linspace(0, 2 * np.pi, 120, endpoint=False)
_UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_MARKERS = (DIAMOND, CIRCLE)
"""For a point outside the ball or the median's circle, and for a point inside."""
_TABLE_DIMENSIONS = (2, 3, 10, 100)
_SHARE_FORMULA = r"\frac{\pi^{d/2}}{2^d\,\Gamma(d/2 + 1)}"
_NEAREST_FORMULA = r"(1 - 2^{-1/n})^{1/d}"


def draw_share(settings: CurseSettings, page: Page) -> None:
    """Draw random points of the cube, and the share of them in the largest ball that fits."""
    colours = page.theme.colours
    n = settings.n
    whole_d, d = common.begin(page, settings)
    samples = sweeps.ask_sweep(page, "curse inscribed ball", d, inscribed_sweep, n, settings.seed)
    # `radii` are the distances from the centre, in units of the ball's radius. For each d this
    # gives the share inside, and its standard error (how far the share may be off by chance).
    measured = {dim: share_with_error(sample.radii <= 1) for dim, sample in samples.items()}
    simulated = {
        dim: _simulated_share(share, error, len(samples[dim].radii))
        for dim, (share, error) in measured.items()
    }
    exact = {dim: _share_text(dim) for dim in (*_TABLE_DIMENSIONS, whole_d)}
    page.headline("share", "Ball's share of the cube", exact[whole_d], colours.accent)
    common.headline_d(page)
    page.headline("simulated", "Of the points, simulated", simulated.get(whole_d), colours.ink)
    page.note(f"The cube has d = {whole_d:,}. Its {n:,} points are simulated.")

    _draw_ball_in_cube(page, samples, whole_d, d)

    chart = charts.over_d(page, "share_chart", Axis("Ball's share", -0.03, 1.04), d, common.ABOVE)
    shares = {dim: ball_share(dim) for dim in (*DIMENSIONS, whole_d)}
    charts.trace(chart, whole_d, measured, colours.ink, "simulated", "simulation", width=2)
    charts.trace(chart, d, shares, colours.accent, "formula", "curve", width=3.5, label_at=0.2)
    formula = Formula((FORMULA_D, 0.95), _SHARE_FORMULA, colours.accent, size=22, anchor=(1, 0))
    chart.add(formula, layer="formula")
    _draw_table(page, "ball's share", exact, simulated, whole_d)
    if whole_d in samples:
        radii = samples[whole_d].radii
        count = f"It holds {np.count_nonzero(radii <= 1):,} of {len(radii):,} random points."
        rest = "It is the whole segment." if whole_d == 1 else "The rest lie in the corners."
        page.caption(f"The ball fills a share of {exact[whole_d]} of its cube.\n{count} {rest}")


def _draw_ball_in_cube(
    page: Page, samples: dict[int, AroundCentre], whole_d: int, d: float
) -> None:
    """Draw the ball, its cube and the points.

    Between d = 2 and 3 the square fades out, and a circle through the cube's corners fades in.
    """
    colours = page.theme.colours
    plot = _plane(page, d, "The square and its ball")
    # The cube's corners are √d times as far from the centre as the ball's surface is. They are
    # always drawn at distance 1, so the ball is drawn with radius 1/√d.
    radius = d**-0.5
    _draw_ball(plot, d, radius)
    if d < 3:
        square = _flattened(radius * _SQUARE, d)
        plot.add(Shape(square, outline=colours.ink, opacity=min(3 - d, 1), width=2))
    if d > 2:
        plot.add(Shape(_UNIT_CIRCLE, outline=colours.ink, opacity=min(d - 2, 1), width=2))
        label = "the cube's corners are this far out"
        plot.add(Text((0, -1), label, colours.muted, SMALL, anchor=(0.5, 0), offset=(0, 4)))
    _draw_points(plot, samples, whole_d, d, scale=radius, limit=1.0, name="in the ball")


def draw_nearest(settings: CurseSettings, page: Page) -> None:
    """Draw random points of a ball of radius 1, and the distance from its centre to the nearest.

    The distance that is shown is the median: half of all samples give a smaller one.
    """
    colours = page.theme.colours
    n = settings.n
    whole_d, d = common.begin(page, settings)
    samples = sweeps.ask_sweep(page, "curse ball", d, ball_sweep, n, settings.seed)
    measured = {dim: sample.nearest for dim, sample in samples.items()}
    simulated = {dim: with_spread(*nearest) for dim, nearest in measured.items()}
    medians = {dim: median_nearest(n, dim) for dim in (*DIMENSIONS, whole_d)}
    exact = {dim: number(medians[dim], DIGITS) for dim in (*_TABLE_DIMENSIONS, whole_d)}
    page.headline("nearest", "Median distance to the nearest", exact[whole_d], colours.accent)
    common.headline_d(page)
    page.headline("simulated", "Simulated, ± spread", simulated.get(whole_d), colours.ink)
    page.note(f"The ball has radius 1 and d = {whole_d:,}. Its {n:,} points are simulated.")

    plot = _plane(page, d, "The unit ball")
    plot.add(Shape(_flattened(_UNIT_CIRCLE, d), outline=colours.ink, width=2))
    _draw_ball(plot, d, float(sweeps.blend(medians, d, float)))
    points = {dim: sample.points for dim, sample in samples.items()}
    _draw_points(
        plot, points, whole_d, d, scale=1.0, limit=medians[whole_d], name="within the median"
    )

    axis = Axis("Distance to the nearest", -0.03, 1.04)
    chart = charts.over_d(page, "nearest_chart", axis, d, common.ABOVE)
    charts.trace(chart, whole_d, measured, colours.ink, "simulated", "simulation", width=2)
    charts.trace(chart, d, medians, colours.accent, "formula", "curve", width=3.5, label_at=0.2)
    formula = Formula((FORMULA_D, 0.06), _NEAREST_FORMULA, colours.accent, size=22, anchor=(1, 1))
    chart.add(formula, layer="formula")
    _draw_table(page, "median distance", exact, simulated, whole_d)
    if whole_d in samples:
        page.caption(
            f"In half of all samples of {n:,} points,"
            f" none is within {exact[whole_d]} of the centre."
            f"\nHere the nearest is {number(points[whole_d].radii.min(), 4)} away. "
            f"The simulated median is that of {SAMPLES} samples."
        )


def _share_text(d: int) -> str:
    """Write the ball's exact share of its cube. A float would round it to 0 at a large d.

    So the share comes as its base-10 logarithm, and becomes a `Decimal`, which can be far smaller.
    """
    return wide_number(10 ** Decimal(log_ball_share(d)))


def _simulated_share(share: float, error: float, count: int) -> str:
    """Write a simulated share with ± its standard error, which is how far off it may be.

    If share ± error would reach 0 or 1, write a count instead, such as "0 of 1,000".
    """
    if error < share < 1 - error:
        return with_spread(share, error)
    return f"{round(share * count):,} of {count:,}"


def _plane(page: Page, d: float, title: str) -> Plot:
    """Add the main picture. It has this `title` only at d = 2, where it shows the true shapes."""
    if d < 2:
        title = "On a line, the ball is a segment"
    elif d > 2:
        title = "Points at their true distance from the centre"
    plot = page.plane(
        "canvas", Box(-1.05, 1.05, -1.14, 1.04), titles=None, area=common.CUBE, title=title
    )
    if d > 2:  # Warn that a flat picture cannot show the true distances between the points.
        plot.note(common.FLATTENED)
    return plot


def _flattened(outline: Floats, d: float) -> Floats:
    """Return an outline (m, 2) around the centre, pressed into a thin strip as d falls to 1."""
    # How much of the second axis is drawn: 0 at d = 1, and 1 from d = 2 on.
    grown = float(solid_at(d).grown[1])
    half_width = np.abs(outline).max()
    # Each place moves to the strip's corner on its side. Rounding gives a tiny error the sign 0.
    strip = np.sign(outline.round(9)) * (half_width, THIN)
    flattened: Floats = grown * outline + (1 - grown) * strip
    return flattened


def _draw_ball(plot: Plot, d: float, radius: float) -> None:
    """Draw a filled ball around the centre, as the layer "ball"."""
    theme = plot.page.theme
    accent = theme.colours.accent
    outline = _flattened(radius * _UNIT_CIRCLE, d)
    plot.add(Shape(outline, theme.pale(accent, 0.16), accent, width=3), layer="ball")


def _draw_points(
    plot: Plot,
    samples: dict[int, AroundCentre],
    whole_d: int,
    d: float,
    scale: float,
    limit: float,
    name: str,
) -> None:
    """Draw each point at `scale` times its true distance from the centre.

    A point whose true distance is within `limit` stands out. The legend calls such points `name`.
    """
    colours = plot.page.theme.colours
    plot.page.legend(Key(name, colours.accent, CIRCLE), Key("outside", colours.edge, DIAMOND))
    if whole_d not in samples:
        return
    sample = samples[whole_d]
    radii = scale * sweeps.blend(samples, d, lambda result: result.radii)
    # At d = 1 the points are spread over a thin strip, so that they do not hide one another.
    across, up = sample.directions.T
    on_line = np.column_stack([np.sign(across) * radii, 0.8 * THIN * up])
    grown = solid_at(d).grown[1]  # It runs from 0 at d = 1 to 1 at d = 2.
    places = grown * radii[:, None] * sample.directions + (1 - grown) * on_line
    inside = (sample.radii <= limit).view(np.uint8)  # 0 or 1 picks the colour and the marker.
    inks = colours.edge, colours.accent
    size = 0.9 * dot_size(len(places))
    plot.add(Dots(places, inks, _MARKERS, labels=inside, size=size), layer="points")


def _draw_table(
    page: Page, name: str, exact: dict[int, str], simulated: dict[int, str], whole_d: int
) -> None:
    """Draw the exact and the simulated figure at a few dimensions. `name` heads the exact one."""
    rows = [(str(d), exact[d], simulated.get(d, "…")) for d in _TABLE_DIMENSIONS]
    strong = [row for row, d in enumerate(_TABLE_DIMENSIONS) if d == whole_d]
    table = CardTable(("d", name, "simulated"), rows, align="rrr", strong=strong, size=BODY)
    page.card("table_card", common.BELOW).add(table, layer="table")
