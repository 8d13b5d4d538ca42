"""The view "Surface and ball".

The student sees a cube of edge 1 that is cut into equal sub-cubes, of which some are *picked* at
random. Or it holds random points, and a thin *shell* under its surface is marked. As the dimension
grows, the *share* (fraction) at the surface nears 1, and almost nothing is deep inside. The view's
two pictures of a ball are in ball.py.

`whole_d` is the dimension that the numbers in the text are for. `d` is the one that is drawn, and
has a fraction during the animation.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats
from knngui.model.curse.cube import (
    CubeSample,
    share_with_error,
    shell_share,
    surface_count,
    surface_share,
)
from knngui.model.curse.dimensions import DIMENSIONS
from knngui.scene.curse import MAX_PICKS, CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import CIRCLE, DIAMOND
from knngui.ui.panels.curse import ball, charts, common, sweeps
from knngui.ui.panels.curse.solid import Solid, cube_plot, solid_at
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import CardTable, Dots, Formula, Key, Shape, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme import BODY, Theme
from knngui.ui.theme.numbers import counted, number, with_error

MARKERS = (DIAMOND, CIRCLE)
"""For what is deep inside, and for what is at the surface."""

CONTENTS = Contents(
    plots={
        "canvas": "Surface",
        "share_chart": "Share over d",
        "nearest_chart": "Nearest over d",
        "table_card": "Table of shares",
    },
    layers={
        "shell": "Shell",
        "ball": "Ball",
        "points": "Points and sub-cubes",
        "curve": "Exact curve",
        "simulation": "Simulated curve",
        "formula": "Formula",
        "table": "Table",
        "ahead": "Curves beyond the present d",
    },
    headlines={
        "d": "d",
        "share": "Share at the surface, or in the ball",
        "nearest": "Median distance to the nearest",
        "simulated": "Simulated figure",
    },
    published={
        "k": "k",
        "p": "p",
        "n": "Number of points",
        "cuts": "Parts of an edge",
        "inner": "Inner parts of an edge",
    },
)


class _Words(NamedTuple):
    """The words in which the picture of sub-cubes differs from that of the shell."""

    exact: str  # the label of the exact share
    simulated: str  # the label of the simulated share
    key: str  # what the legend says of a marker at the surface
    things: str  # what the markers stand for


_SUB_CUBE_WORDS = _Words("Touching the surface", "Of those picked", "touches the surface", "Picks")
_SHELL_WORDS = _Words("Volume in the shell", "Of the points", "in the shell", "Points")


def draw(scene: Scene, page: Page) -> None:
    """Draw whichever of the four pictures the settings name."""
    settings = scene.curse
    if settings.near_surface == "ball":
        ball.draw_share(settings, page)
    elif settings.near_surface == "nearest":
        ball.draw_nearest(settings, page)
    else:
        _draw_cube(settings, page)


def _draw_cube(settings: CurseSettings, page: Page) -> None:
    """Draw the sub-cubes or the shell, with a chart and a table of the share at the surface.

    The sub-cubes that touch the surface make a shell that is one sub-cube thick. So both pictures
    count the random points in a shell.
    """
    colours = page.theme.colours
    whole_d, d = common.begin(page, settings)
    sub_cubes = settings.near_surface == "cubes"
    dimensions = (*DIMENSIONS, whole_d)
    if sub_cubes:
        exact = surface_share(settings.cuts, dimensions)
        thickness = 1 / settings.cuts
        samples = sweeps.ask_cube(page, "curse picks", whole_d, MAX_PICKS, settings.seed)
        words = _SUB_CUBE_WORDS
        page.note(f"Each edge is cut into {settings.cuts}. The picks are simulated.")
    else:
        exact = shell_share(settings.thickness, dimensions)
        thickness = settings.thickness
        samples = sweeps.ask_cube(page, "curse cube", whole_d, settings.n, settings.seed)
        words = _SHELL_WORDS
        page.note(f"The shell is {thickness:g} thick. The points are simulated.")
    shares = dict(zip(dimensions, exact.tolist(), strict=True))
    page.headline("share", words.exact, _share_text(shares[whole_d]), colours.alarm)
    common.headline_d(page)
    page.publish("cuts", str(settings.cuts))
    page.publish("inner", str(settings.cuts - 2))
    page.note(f"The cube has d = {whole_d:,}.")
    deep_ink, surface_ink = _inks(page.theme)
    page.legend(Key(words.key, surface_ink, CIRCLE), Key("deep inside", deep_ink, DIAMOND))

    plot = cube_plot(page, d, f"{words.things} at their true distance from the surface")
    solid = solid_at(d)
    axis = Axis("Share at the surface", -0.03, 1.04, percent=True)
    chart = charts.over_d(page, "share_chart", axis, d, common.ABOVE)
    if whole_d in samples:  # The simulation in the background has reached this dimension.
        # The first three coordinates of each random point: shape (n, 3).
        spots = samples[whole_d].first
        if sub_cubes:
            spots = spots[: settings.picks]
        at_surface = _show_simulated(
            chart, samples, thickness, len(spots), words.simulated, whole_d
        )
        if sub_cubes:
            # Move each marker halfway to its sub-cube's middle, so that it is clearly inside.
            middles = (np.floor(spots * settings.cuts) + 0.5) / settings.cuts
            spots = (spots + middles) / 2
            _draw_sub_cubes(plot, solid, settings.cuts, spots, at_surface, whole_d)
        else:
            _draw_shell(plot, solid, thickness)
        places = _places(samples, spots, solid, d)
        size = 0.9 if sub_cubes else 0.9 * dot_size(len(places))
        labels = at_surface.view(np.uint8)  # 0 or 1 picks the colour and the marker.
        plot.add(Dots(places, (deep_ink, surface_ink), MARKERS, labels, size), layer="points")
        page.caption(_caption(settings, whole_d, shares[whole_d], at_surface))
    else:
        page.headline("simulated", f"{words.simulated}, simulated", None)
    plot.add(*solid.outline(1, colours.ink, width=2))

    charts.trace(chart, d, shares, colours.alarm, "formula", "curve", width=3.5, label_at=0.2)
    inner_edge = f"{settings.cuts - 2}/{settings.cuts}" if sub_cubes else "1 - 2t"
    latex = f"1 - ({inner_edge})^d"
    formula = Formula((common.FORMULA_D, 0.06), latex, colours.alarm, size=22, anchor=(1, 1))
    chart.add(formula, layer="formula")
    _draw_table(page, settings, shares, whole_d)


def _draw_sub_cubes(
    plot: Plot, solid: Solid, cuts: int, spots: Floats, at_surface: Bools, whole_d: int
) -> None:
    """Draw the cuts and shade the sub-cubes. The picked ones are those that hold `spots` (n, 3)."""
    colours = plot.page.theme.colours
    if whole_d != 3:
        _draw_shell(plot, solid, 1 / cuts)
    plot.add(solid.lattice(cuts, colours.edge))
    if whole_d == 3:  # In the solid, shading the whole shell would hide the inner sub-cubes.
        _draw_picks(plot, solid, cuts, spots, at_surface)
    elif whole_d > 3:
        picks = counted(len(at_surface), "pick")
        words = f"deep inside:\n{np.count_nonzero(~at_surface)} of {picks}"
        text = Text((0.5, 0.5), words, colours.muted, size=20, bold=True, backed=True)
        plot.add(text, layer="points")


def _inks(theme: Theme) -> tuple[str, str]:
    """Return the colour of what is deep inside, and the colour of what is at the surface."""
    return theme.colours.edge, theme.colours.alarm


def _show_simulated(
    chart: Plot,
    samples: dict[int, CubeSample],
    thickness: float,
    count: int,
    name: str,
    whole_d: int,
) -> Bools:
    """Show the share of the first `count` points in the shell, as a figure and as a curve.

    Return for each of those points whether it is in the shell at `whole_d`.
    """
    at_surface = {d: sample.in_shell(thickness)[:count] for d, sample in samples.items()}
    # For each d: the share, and its standard error (how far the share may be off by chance).
    measured = {d: share_with_error(hits) for d, hits in at_surface.items()}
    share, error = measured[whole_d]
    ink = chart.page.theme.colours.ink
    text = with_error(share, error)
    if not error < share < 1 - error:  # The ± would reach past 0 or 100%.
        text = f"{at_surface[whole_d].sum():,} of {count:,}"
    chart.page.headline("simulated", f"{name}, simulated", text, ink)
    charts.trace(chart, whole_d, measured, ink, "simulated", "simulation", width=2)
    return at_surface[whole_d]


def _places(samples: dict[int, CubeSample], spots: Floats, solid: Solid, d: float) -> Floats:
    """Return where the points are drawn, as places (n, 2).

    Up to d = 3 they are at `spots` (n, 3). From d = 4 on, each is as far from the square's rim as
    it really is from the cube's surface.
    """
    if d <= 3:
        return solid.flat(spots)
    deep = sweeps.blend(samples, d, CubeSample.at_true_depth)[: len(spots)]
    # From d = 3 to 4, `depth` falls from 1 to 0, so the points glide from one place to the other.
    return solid.depth * solid.flat(spots) + (1 - solid.depth) * deep


def _draw_shell(plot: Plot, solid: Solid, thickness: float) -> None:
    """Shade the whole cube, and then clear the core that lies deeper than `thickness`."""
    theme = plot.page.theme
    core = 1 - 2 * thickness
    deep_ink, surface_ink = _inks(theme)
    plot.add(
        solid.fill(1, theme.pale(surface_ink, 0.2)),
        solid.fill(core, theme.colours.paper),
        *solid.outline(core, deep_ink, 2),
        layer="shell",
    )


def _draw_picks(plot: Plot, solid: Solid, cuts: int, spots: Floats, at_surface: Bools) -> None:
    """Draw the sub-cubes in which `spots` (n, 3) lie, each of them once."""
    theme = plot.page.theme
    deep_ink, surface_ink = _inks(theme)
    cells = np.floor(spots * cuts)  # Each sub-cube's position along each axis, from 0.
    # Along an axis that is not drawn yet, all the sub-cubes count as being at one position.
    cells[:, solid.grown <= 0] = 0
    # Sorting by (−z, y, x) goes from back to front, so that nearer sub-cubes cover farther ones.
    sort_keys = cells[:, ::-1] * (-1, 1, 1)
    _, picked = np.unique(sort_keys, axis=0, return_index=True)
    all_faces = solid.faces(cells[picked] / cuts, (cells[picked] + 1) / cuts)
    faces_by_cube = all_faces.reshape(len(picked), -1, 4, 2)
    for faces, touches in zip(faces_by_cube, at_surface[picked].tolist(), strict=True):
        colour = surface_ink if touches else deep_ink
        opacity = 1 - solid.depth * (0.35 if touches else 0.1)  # The inner ones show through.
        fill = theme.pale(colour, 0.35)
        plot.add(Shape(faces, fill, colour, opacity, width=1.0), layer="points")


def _draw_table(
    page: Page, settings: CurseSettings, shares: dict[int, float], whole_d: int
) -> None:
    """Draw the exact share at the surface for a few dimensions, with counts of sub-cubes."""
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    if settings.near_surface == "cubes":
        header = ("d", "touch", "of all", "share")
        shown = [1, 2, 3, 10]
        rows = []
        for d in shown:
            touching, total = surface_count(settings.cuts, d)
            rows.append((str(d), f"{touching:,}", f"{total:,}", _share_text(shares[d])))
    else:
        header = "d", f"within t = {number(settings.thickness)} of the surface"
        shown = [2, 3, 10, 100]
        rows = [(str(d), _share_text(shares[d])) for d in shown]
    strong = [row for row, d in enumerate(shown) if d == whole_d]
    table = CardTable(header, rows, align="rrrr", strong=strong, size=BODY)
    page.card("table_card", common.BELOW).add(table, layer="table")


def _share_text(share: float) -> str:
    """Write a share as a percentage, but never as 100%: some volume is always left inside."""
    if share > 0.999999:
        return "over 99.9999%"
    # Each further 9 needs one more digit, or the share would be rounded to 100%.
    if share < 0.999:
        digits = 3
    elif share < 0.9999:
        digits = 4
    elif share < 0.99999:
        digits = 5
    else:
        digits = 6
    return number(100 * share, digits) + "%"


def _caption(settings: CurseSettings, d: int, share: float, at_surface: Bools) -> str:
    """Return the caption, which gives the exact share and then the simulated count."""
    hits = int(at_surface.sum())
    total = len(at_surface)
    if settings.near_surface == "cubes":
        lead = f"{_share_text(share)} of the sub-cubes touch the surface"
        tried = f"{total} picked at random"
    else:
        depth = number(settings.thickness)
        lead = f"{_share_text(share)} of the volume lies within {depth} of the surface"
        tried = counted(total, "random point")
    more = f" Staying inside takes luck on all {d:,} axes." if d > 2 else ""
    verb = "does" if hits == 1 else "do"
    return f"{lead.capitalize()}.\nOf {tried}, {hits:,} {verb}.{more}"
