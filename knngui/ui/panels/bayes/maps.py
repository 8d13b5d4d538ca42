"""Pictures of P over the plane: the jobs that shade it, and the Bayes boundary."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats
from knngui.model.bayes.maps import (
    Evaluation,
    best_answers,
    evaluate_grid,
    refined_answers,
    typical_peak,
)
from knngui.model.bayes.mixture import GaussianMixture
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.common.pictures import Regions
from knngui.ui.panels.common.regions import add_regions
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Boundary, Key, Shading
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import Page, Plot
from knngui.workers.ink import boundary_ink
from knngui.workers.pixels import SHADES

LINE = 3.2
DEEPEST = 0.8
"""The opacity of the deepest shade."""
QUICK = 250_000
"""Pixels times components that can be shaded in a few milliseconds."""


class Map(NamedTuple):
    """The Bayes classifier's regions, and one kind of shading as layers of steps."""

    best: Regions
    shading: str
    grid: Grid
    layers: dict[int, Bytes]
    bayes_error: float


def line_width(page: Page) -> float:
    """The Bayes boundary's width in real pixels."""
    return ink_width(page.theme, page.ratio, LINE)


def _outlined(grid: Grid, labels: Bytes, line: float) -> Regions:
    return Regions(grid, labels, boundary_ink(labels, line), None)


@lru_cache(maxsize=2)
def bayes_regions(mixture: GaussianMixture, grid: Grid, line: float) -> Regions:
    """The best answer at each pixel. It is kept, as k, p and the sample do not change it."""
    return _outlined(grid, best_answers(evaluate_grid(mixture, grid.xs, grid.ys).posterior), line)


def map_of(mixture: GaussianMixture, grid: Grid, line: float, shading: str, quick: bool) -> Map:
    """A map of every pixel; or, if `quick`, one with soft shading under a sharp boundary."""
    coarseness = math.sqrt(grid.columns * grid.rows * (len(mixture.means) + 4) / QUICK)
    cells = grid.coarser(max(coarseness, 1)) if quick else grid
    found = evaluate_grid(mixture, cells.xs, cells.ys)
    labels = best_answers(found.posterior)
    layers = _shade(mixture, found, labels, shading)
    if quick:
        labels = refined_answers(mixture, labels, grid.xs, grid.ys)
    return Map(_outlined(grid, labels, line), shading, cells, layers, mixture.bayes_error())


def ask_map(plot: Plot, mixture: GaussianMixture, shading: str) -> Map | None:
    """The quick map, until that has caught up with a drag and the full one is ready."""
    page = plot.page
    request = mixture, plot.frame.grid, line_width(page), shading
    quick = page.ask("quick map of P", map_of, *request, True)
    if not page.fresh("quick map of P"):
        return quick
    full = page.ask("map of P", map_of, *request, False, pace=SLOW)
    return full if page.fresh("map of P") else quick


def _shade(
    mixture: GaussianMixture, found: Evaluation, best: Bytes, shading: str
) -> dict[int, Bytes]:
    live, peak = mixture.priors.nonzero()[0], typical_peak(mixture)
    if shading == "densities":
        # The root keeps a wide component in sight beside a narrow one.
        roots = np.sqrt(found.joint[live] / peak) + 1e-9
        shares = roots * (np.tanh(roots.sum(axis=0)) / roots.sum(axis=0))
        # A lower layer is made stronger by what those above it hide, so that no class is favoured.
        above = shares.sum(axis=0) - shares.cumsum(axis=0)
        return dict(zip(live.tolist(), _steps(shares / (1 - DEEPEST * above)), strict=True))
    if shading == "posterior":
        lead = 1 - found.wrong / (1 - 1 / max(2, len(live)))
        return {0: best * np.uint8(SHADES) + _steps(lead, SHADES)}
    error = found.error_density
    return {0: _steps(error / max(error.max(), 1e-3 * peak))}


def _steps(shares: Floats, count: int = 256) -> Bytes:
    return np.clip(shares * count, 0, count - 1).astype(np.uint8)


@lru_cache(maxsize=32)
def fading_palette(colour: str) -> tuple[str, ...]:
    """A palette of 256 for a `Shading`, from clear to nearly opaque."""
    return tuple(f"#{round(DEEPEST * alpha):02x}{colour[1:]}" for alpha in range(256))


def add_map(plot: Plot, shown: Map) -> None:
    """The shading, as the layer "regions"."""
    colours, grid = plot.page.theme.colours, shown.grid
    for label, steps in shown.layers.items():
        if shown.shading == "posterior":
            add_regions(plot, Regions(grid, steps // SHADES, None, steps), DEFAULT_CLASSES)
        else:
            colour = colours.alarm if shown.shading == "error" else colours.classes[label]
            plot.add(Shading(grid, steps, fading_palette(colour), smooth=True), layer="regions")


def add_bayes_boundary(plot: Plot, best: Regions | None) -> None:
    """The line and its key, as the layer "boundary"."""
    colour = plot.page.theme.colours.best
    if plot.page.shows("boundary"):
        plot.page.legend(Key("Bayes boundary", colour, "line"))
        if best is not None:
            plot.add(Boundary(best.grid, best.labels, colour, best.ink, LINE))
