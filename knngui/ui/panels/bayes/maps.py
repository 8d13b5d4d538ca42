"""Pictures of the distribution P over the plane: its shading, and the Bayes boundary.

P is the distribution that the points come from, given as a `mixture` of Gaussians. The *Bayes
classifier* answers with the likeliest class, and the *Bayes boundary* is where that changes. The
boundary is `line` pixels wide, and its *ink* tells how much of each pixel it covers.

The *shading* shows how common each class is ("densities"), how sure the best answer is
("posterior"), or where its errors fall ("error").
"""

from functools import lru_cache
from typing import NamedTuple

from knngui.model.arrays import Bytes
from knngui.model.bayes.maps import (
    best_answers,
    evaluate_grid,
)
from knngui.model.bayes.mixture import GaussianMixture
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.ui.jobs.pacing import PICTURE
from knngui.ui.panels.common.pictures import Regions
from knngui.ui.panels.common.regions import add_regions
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Boundary, Key, Shading
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import Page, Plot
from knngui.workers.ink import boundary_ink
from knngui.workers.maps import DEEPEST, map_pixels
from knngui.workers.pixels import SHADES
from knngui.workers.pool import pool

LINE = 3.2
"""The width of the Bayes boundary, in pixels at scale 1."""


class BayesMap(NamedTuple):
    """A picture of P: the Bayes classifier's regions, and one kind of shading.

    `layers` holds the shading's images on `grid`, by class. Their values are indices into a
    palette.
    """

    best: Regions
    shading: str
    grid: Grid
    layers: dict[int, Bytes]
    bayes_error: float


def line_width(page: Page) -> float:
    """Return the Bayes boundary's width in the screen's real pixels."""
    return ink_width(page.theme, page.ratio, LINE)


@lru_cache(maxsize=4)
def bayes_regions(mixture: GaussianMixture, grid: Grid, line: float) -> Regions:
    """Return the best answer on a grid. It is cached, as k, p and the sample do not change it."""
    labels = best_answers(evaluate_grid(mixture, grid.xs, grid.ys).posterior)
    return Regions(grid, labels, boundary_ink(labels, line, grid.step), shades=None)


def map_of(
    mixture: GaussianMixture, grid: Grid, line: float, shading: str, step: int = 1
) -> BayesMap:
    """Compute a map of every pixel, or during a drag a quick draft, sampled every `step` pixels."""
    cells = grid.at_step(step)
    # Even in a draft, the boundary is computed at every second pixel where it can be. That costs
    # little, and a coarser line would look uneven.
    fine = cells._replace(step=2) if cells.step % 2 == 0 else cells
    axes = (fine.xs, fine.ys), (cells.xs, cells.ys)
    steps = fine.step, cells.step
    labels, ink, layers, error = pool.call(map_pixels, mixture, *axes, steps, line, shading)
    return BayesMap(Regions(fine, labels, ink, shades=None), shading, cells, layers, error)


def ask_map(plot: Plot, mixture: GaussianMixture, shading: str) -> BayesMap | None:
    """Return the latest map that fills the plot, or None until there is one."""
    request = mixture, plot.frame.grid, line_width(plot.page), shading
    return plot.page.ask("map of P", map_of, *request, pace=PICTURE)


@lru_cache(maxsize=32)
def fading_palette(colour: str) -> tuple[str, ...]:
    """Return 256 shades of a colour as "#aarrggbb", from clear to nearly opaque.

    `colour` is "#rrggbb". The two digits "aa" put before it are the opacity, in hexadecimal.
    """
    return tuple(f"#{round(DEEPEST * alpha):02x}{colour[1:]}" for alpha in range(256))


def add_map(plot: Plot, shown: BayesMap) -> None:
    """Add the map's shading to the plot, as the layer "regions"."""
    colours = plot.page.theme.colours
    grid = shown.grid
    for label, indices in shown.layers.items():
        if shown.shading == "posterior":
            # Each value is class × SHADES + shade, so `//` gives the class.
            add_regions(
                plot, Regions(grid, indices // SHADES, ink=None, shades=indices), DEFAULT_CLASSES
            )
        else:
            colour = colours.alarm if shown.shading == "error" else colours.classes[label]
            if plot.page.theme.printed:  # The grey of a light class would not show at all.
                colour = colours.muted
            plot.add(Shading(grid, indices, fading_palette(colour)), layer="regions")


def add_bayes_boundary(plot: Plot, best: Regions | None) -> None:
    """Add the Bayes boundary and its key in the legend, as the layer "boundary"."""
    colour = plot.page.theme.colours.best
    if plot.page.shows("boundary"):
        plot.page.legend(Key("Bayes boundary", colour, "line"))
        if best is not None:
            plot.add(Boundary(best.grid, best.labels, colour, best.ink, LINE))
