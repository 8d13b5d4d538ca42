"""Pictures of P over the plane: the jobs that shade it, and the Bayes boundary."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats
from knngui.model.bayes_maps import Survey, best_answers, survey, typical_peak
from knngui.model.mixture import GaussianMixture
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.ui.frame import Grid
from knngui.ui.marks import Boundary, Key, Wash
from knngui.ui.marks.pixels import ink_width
from knngui.ui.marks.tracing import boundary_ink
from knngui.ui.page import Page, Plot
from knngui.ui.pieces.regions import SHADES, Regions, add_regions

LINE = 3.2
BANDS = 9
"""Densities are shaded in steps, whose edges read as contour lines."""
QUICK = 1_500_000
"""Pixels times components that can be shaded within a frame. Past it, a coarse map comes first."""


class Map(NamedTuple):
    """The Bayes classifier's regions, and one kind of shading as layers of steps."""

    best: Regions
    shading: str
    layers: dict[int, Bytes]
    bayes_error: float


def line_width(page: Page) -> float:
    """The Bayes boundary's width in real pixels."""
    return ink_width(page.theme, page.ratio, LINE)


def _regions(grid: Grid, found: Survey, line: float) -> Regions:
    labels = best_answers(found.posterior)
    return Regions(grid, labels, boundary_ink(labels, line), None)


@lru_cache(maxsize=2)
def bayes_regions(world: GaussianMixture, grid: Grid, line: float) -> Regions:
    """The best answer at each pixel. It is kept, as k, p and the sample do not change it."""
    return _regions(grid, survey(world, grid.xs, grid.ys), line)


def maps_of(world: GaussianMixture, grid: Grid, line: float, shading: str) -> Iterator[Map]:
    """A map with a value for every pixel, after a coarse one if that will take a while."""
    coarseness = math.sqrt(grid.columns * grid.rows * (len(world.means) + 2) / QUICK)
    if coarseness > 1.2:
        yield _map(world, grid.coarser(coarseness), line / coarseness, shading)
    yield _map(world, grid, line, shading)


def _map(world: GaussianMixture, grid: Grid, line: float, shading: str) -> Map:
    found = survey(world, grid.xs, grid.ys)
    best, live, peak = _regions(grid, found, line), world.priors.nonzero()[0], typical_peak(world)
    if shading == "densities":
        joint = found.joint
        # The root keeps a wide component in sight beside a narrow one.
        layers = {int(c): _steps(np.sqrt(joint[c] / (1.3 * peak)), BANDS) for c in live}
    elif shading == "posterior":
        lead = 1 - found.wrong / (1 - 1 / max(2, len(live)))
        layers = {0: best.labels * np.uint8(SHADES) + _steps(lead, SHADES)}
    else:
        error = found.error_density
        layers = {0: _steps(error / max(error.max(), 1e-3 * peak), 256)}
    return Map(best, shading, layers, world.bayes_error())


def _steps(shares: Floats, count: int) -> Bytes:
    return np.clip(shares * count, 0, count - 1).astype(np.uint8)


@lru_cache(maxsize=32)
def fading(colour: str, steps: int, deepest: float) -> tuple[str, ...]:
    """A palette for a `Wash`, from clear to `deepest` opacity."""
    return tuple(
        f"#{round(a):02x}{colour[1:]}" for a in np.linspace(0, 255 * deepest, steps).tolist()
    )


def add_map(plot: Plot, shown: Map) -> None:
    """The shading, as the layer "regions"."""
    colours, grid = plot.page.theme.colours, shown.best.grid
    for label, steps in shown.layers.items():
        if shown.shading == "posterior":
            add_regions(plot, shown.best._replace(ink=None, shades=steps), DEFAULT_CLASSES)
        elif shown.shading == "densities":
            wash = Wash(grid, steps, fading(colours.classes[label], BANDS, 0.62))
            plot.add(wash, layer="regions")
        else:
            plot.add(Wash(grid, steps, fading(colours.alarm, 256, 0.9), True), layer="regions")


def add_bayes_boundary(plot: Plot, best: Regions | None) -> None:
    """The line and its key, as the layer "boundary"."""
    colour = plot.page.theme.colours.best
    if plot.page.shows("boundary"):
        plot.page.legend(Key("Bayes boundary", colour, "line"))
        if best is not None:
            plot.add(Boundary(best.grid, best.labels, colour, best.ink, LINE))
