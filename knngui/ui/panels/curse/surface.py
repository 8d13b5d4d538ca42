"""Nearly all of a cube lies near its surface: in sub-cubes, in a shell, and outside its ball."""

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
from knngui.ui.panels.common.classes import DIAMOND
from knngui.ui.panels.curse import ball, charts, common, sweeps
from knngui.ui.panels.curse.solid import Solid, cube_plot, solid_at
from knngui.ui.panels.view import Contents
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import CardTable, Dots, Formula, Key, Shape, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Page, Plot
from knngui.ui.theme import BODY, Theme
from knngui.ui.theme.numbers import counted, number, with_error

MARKERS = (DIAMOND, 0)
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


def draw(scene: Scene, page: Page) -> None:
    settings = scene.curse
    if settings.near_surface == "ball":
        ball.draw_share(settings, page)
    elif settings.near_surface == "nearest":
        ball.draw_nearest(settings, page)
    else:
        _draw_cube(settings, page)


def _draw_cube(settings: CurseSettings, page: Page) -> None:
    colours = page.theme.colours
    now, d = common.begin(page, settings)
    cubes, dimensions = settings.near_surface == "cubes", (*DIMENSIONS, now)
    if cubes:
        exact, thickness = surface_share(settings.cuts, dimensions), 1 / settings.cuts
        samples = sweeps.ask_cube(page, "curse picks", now, MAX_PICKS, settings.seed)
        names = "Touching the surface", "Of those picked", "touches the surface"
    else:
        exact, thickness = shell_share(settings.thickness, dimensions), settings.thickness
        samples = sweeps.ask_cube(page, "curse cube", now, settings.n, settings.seed)
        names = "Volume in the shell", "Of the points", "in the shell"
    shares = dict(zip(dimensions, exact.tolist(), strict=True))
    page.headline("share", names[0], _share_text(shares[now]), colours.alarm)
    common.headline_d(page)
    page.publish("cuts", str(settings.cuts))
    page.publish("inner", str(settings.cuts - 2))
    if cubes:
        page.note(f"Each edge is cut into {settings.cuts}. The picks are simulated.")
    else:
        page.note(f"The shell is {thickness:g} thick. The points are simulated.")
    page.note(f"The cube has d = {now:,}.")
    inks = _inks(page.theme)
    page.legend(Key(names[2], inks[1], MARKERS[1]), Key("deep inside", inks[0], MARKERS[0]))

    beyond = f"{'Picks' if cubes else 'Points'} at their true distance from the surface"
    plot, solid = cube_plot(page, d, beyond), solid_at(d)
    share = Axis("Share at the surface", -0.03, 1.04, percent=True)
    chart = charts.over_d(page, "share_chart", share, d, common.ABOVE)
    if now not in samples:
        page.headline("simulated", f"{names[1]}, simulated", None)
    else:
        spots = samples[now].first[: settings.picks if cubes else None]
        outer = _simulated(chart, samples, thickness, len(spots), names[1], now)
        if cubes:  # Nearer the middle of its sub-cube, a marker plainly belongs to it.
            spots = (spots + (np.floor(spots * settings.cuts) + 0.5) / settings.cuts) / 2
        places = _places(samples, spots, solid, d)
        if not cubes or now != 3:
            _draw_shell(plot, solid, thickness)
        if cubes:
            plot.add(solid.lattice(settings.cuts, colours.edge))
        if cubes and now == 3:  # In the solid, shading all would hide the inner ones.
            _draw_picks(plot, solid, settings.cuts, spots, outer)
        if cubes and now > 3:
            core = f"deep inside:\n{np.count_nonzero(~outer)} of {counted(len(outer), 'pick')}"
            plot.add(Text((0.5, 0.5), core, colours.muted, 20, True, backed=True), layer="points")
        size = 0.9 if cubes else 0.9 * dot_size(len(places))
        plot.add(Dots(places, inks, MARKERS, outer.view(np.uint8), size), layer="points")
        page.caption(_sentence(settings, now, shares[now], outer))
    plot.add(*solid.outline(1, colours.ink, 2))
    charts.trace(chart, d, shares, colours.alarm, "formula", "curve", width=3.5, label_at=0.2)
    inner = f"{settings.cuts - 2}/{settings.cuts}" if cubes else r"1 - 2t"
    chart.add(Formula((850, 0.06), f"1 - ({inner})^d", colours.alarm, 22, (1, 1)), layer="formula")
    _draw_table(page, settings, shares, now)


def _inks(theme: Theme) -> tuple[str, str]:
    """For what is deep inside, and for what is at the surface."""
    return theme.colours.edge, theme.colours.alarm


def _simulated(
    chart: Plot, samples: dict[int, CubeSample], thickness: float, count: int, name: str, now: int
) -> Bools:
    """Show the share of the first `count` points in the shell. Returns which they are."""
    outer = {d: sample.in_shell(thickness)[:count] for d, sample in samples.items()}
    found = {d: share_with_error(hits) for d, hits in outer.items()}
    (share, error), ink = found[now], chart.page.theme.colours.ink
    text = with_error(share, error)
    if not error < share < 1 - error:  # The ± would reach past 0 or 100%.
        text = f"{outer[now].sum():,} of {count:,}"
    chart.page.headline("simulated", f"{name}, simulated", text, ink)
    charts.trace(chart, now, found, ink, "simulated", "simulation", width=2)
    return outer[now]


def _places(samples: dict[int, CubeSample], spots: Floats, solid: Solid, d: float) -> Floats:
    """Where points are drawn: at `spots` (n, 3) up to d = 3, and from d = 4 at their depth."""
    if d <= 3:
        return solid.flat(spots)
    deep = sweeps.blend(samples, d, CubeSample.at_true_depth)[: len(spots)]
    return solid.depth * solid.flat(spots) + (1 - solid.depth) * deep


def _draw_shell(plot: Plot, solid: Solid, thickness: float) -> None:
    theme, core = plot.page.theme, 1 - 2 * thickness
    deep, outer = _inks(theme)
    plot.add(
        solid.fill(1, theme.pale(outer, 0.2)),
        solid.fill(core, theme.colours.paper),
        *solid.outline(core, deep, 2),
        layer="shell",
    )


def _draw_picks(plot: Plot, solid: Solid, cuts: int, spots: Floats, outer: Bools) -> None:
    """The sub-cubes in which `spots` (n, 3) lie."""
    theme, cells = plot.page.theme, np.floor(spots * cuts) * (solid.grown > 0)
    # From the back to the front, so that nearer sub-cubes cover farther ones.
    picked = np.unique(cells[:, ::-1] * (-1, 1, 1), axis=0, return_index=True)[1]
    faces = solid.faces(cells[picked] / cuts, (cells[picked] + 1) / cuts).reshape(
        len(picked), -1, 4, 2
    )
    for sides, touches in zip(faces, outer[picked].tolist(), strict=True):
        colour = _inks(theme)[touches]
        opacity = 1 - solid.depth * (0.35 if touches else 0.1)
        fill = theme.pale(colour, 0.35)
        plot.add(Shape(sides, fill, colour, opacity, 1.0), layer="points")


def _draw_table(page: Page, settings: CurseSettings, shares: dict[int, float], now: int) -> None:
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    if settings.near_surface == "cubes":
        header, shown = ("d", "touch", "of all", "share"), [1, 2, 3, 10]
        rows = [
            (
                str(d),
                *(f"{n:,}" for n in surface_count(settings.cuts, d)),
                _share_text(shares[d]),
            )
            for d in shown
        ]
    else:
        header = "d", f"within t = {number(settings.thickness)} of the surface"
        shown = [2, 3, 10, 100]
        rows = [(str(d), _share_text(shares[d])) for d in shown]
    strong = [row for row, d in enumerate(shown) if d == now]
    table = CardTable(header, rows, "rrrr", strong, size=BODY)
    page.card("table_card", common.BELOW).add(table, layer="table")


def _share_text(share: float) -> str:
    """Never a round 100%: some volume is always left inside."""
    if share > 0.999999:
        return "over 99.9999%"
    digits = 3 if share < 0.999 else 4 if share < 0.9999 else 5 if share < 0.99999 else 6
    return number(100 * share, digits) + "%"


def _sentence(settings: CurseSettings, d: int, share: float, outer: Bools) -> str:
    hits, total = int(outer.sum()), len(outer)
    if settings.near_surface == "cubes":
        lead = f"{_share_text(share)} of the sub-cubes touch the surface"
        tried = f"{total} picked at random"
    else:
        depth = number(settings.thickness)
        lead = f"{_share_text(share)} of the volume lies within {depth} of the surface"
        tried = counted(total, "random point")
    more = f" Staying inside takes luck on all {d:,} axes." if d > 2 else ""
    return f"{lead.capitalize()}.\nOf {tried}, {hits:,} {'does' if hits == 1 else 'do'}.{more}"
