"""k-NN's decision regions: the job that computes them, and the marks that show them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Ints
from knngui.scene.knn import Knn
from knngui.ui.frame import Grid
from knngui.ui.marks import Areas, Boundary, Key, Wash
from knngui.ui.marks.pixels import ink_width
from knngui.ui.marks.tracing import boundary_ink
from knngui.ui.page import Plot
from knngui.ui.pieces.classes import Classes, class_colours
from knngui.ui.theme import Theme

SHADES = 25
"""Steps of shading for each class, so that ten classes fit in one byte."""
PALEST, DEEPEST = 0.06, 0.55
HEAVY = 6_000
"""Past this many points, a coarse picture comes first."""


class Regions(NamedTuple):
    """One value a pixel: the class, the boundary's ink, and class and share of the vote in one."""

    grid: Grid
    labels: Ints
    ink: Bytes | None
    shades: Bytes | None


def regions_of(knn: Knn, grid: Grid, line: float | None = None, shaded: bool = False) -> Regions:
    """The exact regions on a grid, with a boundary `line` real pixels wide if one is wanted."""
    classifier = knn.classifier()
    xs, ys = knn.scale.measured(grid.xs, 0), knn.scale.measured(grid.ys, 1)
    labels = classifier.regions(xs, ys).astype(np.uint8, copy=False)
    shades = None
    if shaded:
        k = min(knn.k, len(knn.points))
        even = 1 / max(2, knn.points.class_count)
        lead = np.clip((np.arange(k + 1) / k - even) / (1 - even), 0, 1)
        steps = np.round(lead * (SHADES - 1)).astype(np.uint8)
        shades = labels * np.uint8(SHADES) + steps.take(classifier.winning_votes(xs, ys))
    return Regions(grid, labels, boundary_ink(labels, line) if line else None, shades)


def sharpening(knn: Knn, grid: Grid, line: float | None, shaded: bool) -> Iterator[Regions]:
    """The exact regions, after a coarse picture if they will take a while."""
    if len(knn.points) > HEAVY:
        yield regions_of(knn, grid.coarser(5), line and line / 5, shaded)
    yield regions_of(knn, grid, line, shaded)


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
