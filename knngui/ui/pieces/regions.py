"""k-NN's decision regions: the job that computes them, and the marks that show them."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Ints
from knngui.scene.knn import Knn
from knngui.ui.frame import Grid
from knngui.ui.marks import Areas, Boundary, Key, Wash
from knngui.ui.marks.pixels import ink_width
from knngui.ui.page import Plot
from knngui.ui.pieces.classes import Classes, class_colours
from knngui.ui.theme import Theme
from knngui.workers.pixels import SHADES, Earlier, region_pixels
from knngui.workers.pool import pool

PALEST, DEEPEST = 0.06, 0.55
HEAVY, HEAVY_NEAR_ZERO = 6_000, 600
"""Past this many points, a coarse picture comes first. Below p = ¼, regions cost far more."""


class Regions(NamedTuple):
    """One value a pixel: the class, the boundary's ink, and class and share of the vote in one."""

    grid: Grid
    labels: Bytes
    ink: Bytes | None
    shades: Bytes | None


_recent: deque[tuple[Knn, tuple[Grid, float | None, bool], Regions]] = deque(maxlen=4)
"""The last few pictures. A drag mends one of them, and Compare's pinned side finds its own."""


def _kin(knn: Knn, look: tuple[Grid, float | None, bool]) -> tuple[Knn, Regions, Ints] | None:
    """A recent picture that differs by one point's place at most, and that point's index if so."""
    for other, its_look, regions in reversed(list(_recent)):
        alike = (other[1:], its_look) == (knn[1:], look)
        if alike and np.array_equal(other.points.labels, knn.points.labels):
            moved = np.unique(np.flatnonzero(other.points.xy != knn.points.xy) // 2)
            # Below p = ½, a point's reach runs along whole rows and columns.
            if len(moved) <= (knn.p >= 0.5):
                return other, regions, moved
    return None


def regions_of(knn: Knn, grid: Grid, line: float | None = None, shaded: bool = False) -> Regions:
    """The exact regions on a grid, with a boundary `line` real pixels wide if one is wanted."""
    look, earlier = (grid, line, shaded), None
    if kin := _kin(knn, look):
        other, regions, moved = kin
        for index in moved.tolist():
            earlier = Earlier(index, other.points.xy[index], regions.labels, regions.shades)
    if earlier or not kin:
        pixels = pool.call(region_pixels, knn, grid.xs, grid.ys, line, shaded, earlier)
        regions = Regions(grid, *pixels)
    _recent.append((knn, look, regions))
    return regions


def passes(
    grid: Grid, line: float | None, shaded: bool, *knns: Knn
) -> list[tuple[Grid, float | None]]:
    """The grids to compute in turn, each with its line's width."""
    heavy = any(
        len(knn.points) > (HEAVY if knn.p >= 0.25 else HEAVY_NEAR_ZERO)
        and not _kin(knn, (grid, line, shaded))
        for knn in knns
    )
    return [(grid.coarser(5), line and line / 5)] * heavy + [(grid, line)]


def sharpening(knn: Knn, grid: Grid, line: float | None, shaded: bool) -> Iterator[Regions]:
    """The exact regions, after a coarse picture if they will take a while."""
    for pixels, width in passes(grid, line, shaded, knn):
        yield regions_of(knn, pixels, width, shaded)


def draw_regions(
    plot: Plot,
    knn: Knn,
    classes: Classes,
    fill: bool = True,
    boundary: bool = True,
    shaded: bool = False,
) -> Regions | None:
    """Put k-NN's regions on a plane, as the layer "regions", and return those that are shown."""
    if len(knn.points) == 0:
        return None
    theme = plot.page.theme
    line = ink_width(theme, plot.frame.ratio) if boundary else None
    regions = plot.page.ask(
        f"regions of {plot.name}", sharpening, knn, plot.frame.grid, line, shaded
    )
    if regions is not None:
        add_regions(plot, regions, classes, fill)
    return regions


def add_regions(plot: Plot, regions: Regions, classes: Classes, fill: bool = True) -> None:
    """Add the marks for regions that have been computed."""
    theme, (grid, labels, ink, shades) = plot.page.theme, regions
    colours = class_colours(theme, classes)
    if shades is not None:
        plot.add(Wash(grid, shades, _shading(theme, colours)), layer="regions")
    elif fill:
        plot.add(Areas(grid, labels, tuple(map(theme.pale, colours))), layer="regions")
    if ink is not None:
        plot.add(Boundary(grid, labels, theme.colours.muted, ink), layer="regions")


@lru_cache(maxsize=16)
def _shading(theme: Theme, colours: tuple[str, ...]) -> tuple[str, ...]:
    strengths = np.linspace(PALEST, DEEPEST, SHADES).tolist()
    return tuple(theme.pale(colour, strength) for colour in colours for strength in strengths)


def shading_keys(theme: Theme) -> list[Key]:
    """What pale and deep shading mean."""
    grey = theme.colours.muted
    return [
        Key("close vote", theme.pale(grey, 2 * PALEST), "area"),
        Key("all agree", theme.pale(grey, DEEPEST), "area"),
    ]
