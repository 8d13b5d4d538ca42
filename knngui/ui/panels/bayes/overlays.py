"""k-NN's regions under the Bayes boundary: where the two disagree, and how k-NN's varies."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Bytes
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.bayes.samples import training_sample
from knngui.scene.bayes import BayesSettings
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.knn import Knn
from knngui.scene.points import Points
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.bayes.maps import (
    add_bayes_boundary,
    bayes_regions,
    fading_palette,
    line_width,
)
from knngui.ui.panels.common.pictures import Regions, regions_of
from knngui.ui.panels.common.regions import add_regions
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Hatch, Key, Shading
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import Plot

RESAMPLES = 20


class Comparison(NamedTuple):
    """k-NN's regions and the Bayes classifier's on one grid, and where they differ."""

    knn: Regions
    best: Regions
    differs: Bools


def comparison(
    mixture: GaussianMixture, knn: Knn, grid: Grid, thin: float, thick: float
) -> Comparison:
    """Both at once, so that the stripes always belong to the picture under them."""
    own, best = regions_of(knn, grid, thin), bayes_regions(mixture, grid, thick)
    return Comparison(own, best, own.labels != best.labels)


class Boundaries(NamedTuple):
    """The boundaries of some resamples, laid over each other in translucent ink."""

    grid: Grid
    ink: Bytes
    resamples: int


def resampled(
    mixture: GaussianMixture, knn: Knn, seed: int, grid: Grid, line: float
) -> Iterator[Boundaries]:
    """One more boundary each time, from a new sample as large as that of `knn`."""
    clear = np.ones((grid.rows, grid.columns), np.float32)
    for resample in range(1, RESAMPLES + 1):
        points = Points(*training_sample(mixture, len(knn.points), seed, resample))
        ink = regions_of(knn._replace(points=points), grid, line).ink
        assert ink is not None
        clear *= 1 - ink * np.float32(0.4 / 255)
        yield Boundaries(grid, (255 * (1 - clear)).astype(np.uint8), resample)


def draw_overlays(plot: Plot, settings: BayesSettings) -> None:
    """The layers "regions", "disagreement" or "resamples", and "boundary"."""
    page, mixture, knn, grid = plot.page, settings.mixture(), settings.knn(), plot.frame.grid
    colours, thin = page.theme.colours, ink_width(page.theme, page.ratio)
    both = page.ask(
        "k-NN and Bayes regions", comparison, mixture, knn, grid, thin, line_width(page)
    )
    if both is not None:
        add_regions(plot, both.knn, DEFAULT_CLASSES)
    if settings.overlay == "disagreement" and page.shows("disagreement"):
        page.legend(Key("k-NN disagrees", colours.alarm, "hatch"))
        if both is not None:
            plot.add(Hatch(both.knn.grid, both.differs, colours.alarm))
    if settings.overlay == "resamples" and page.shows("resamples"):
        page.legend(Key("other samples", colours.muted, "line"))
        many = page.ask(
            "resampled boundaries", resampled, mixture, knn, settings.seed, grid, thin, pace=SLOW
        )
        if many is not None and page.fresh("resampled boundaries"):
            plot.add(Shading(many.grid, many.ink, fading_palette(colours.ink)))
            page.progress = many.resamples / RESAMPLES
    add_bayes_boundary(plot, both.best if both else None)
