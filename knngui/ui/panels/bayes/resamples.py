"""The overlay of the view "k-NN against Bayes" that shows the boundaries from many samples.

The samples come from the distribution P, which is given by its Gaussian `components`. A *boundary*
is where k-NN's answer changes. The student sees k = 1 beside the chosen k. At k = 1 the boundary
changes much from one sample to the next. At a larger k the lines lie close together: the answers
have less *variance*.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes
from knngui.model.bayes.samples import disagreement
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.bayes import RESAMPLES, drawn
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.scene.mixtures import Components, mixture_of
from knngui.scene.scene import Scene
from knngui.ui.jobs.pacing import SLOW
from knngui.ui.panels.bayes import common
from knngui.ui.panels.bayes.maps import fading_palette
from knngui.ui.panels.common.classes import class_dots
from knngui.ui.panels.common.metric import rule_note
from knngui.ui.panels.common.pictures import regions_of
from knngui.ui.panels.common.regions import draw_regions
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Boundary, Key, Shading
from knngui.ui.plot.marks.context import PaintContext
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.state.timeline import Timeline
from knngui.ui.theme.numbers import counted, percent

TIMELINE = Timeline("Sample", "bayes.sample", range(1, RESAMPLES + 1), seconds=10)
_LEFT, _RIGHT = Area(right=0.5), Area(left=0.5)
_WIDTH = 2.0
_OPACITY = 0.45
"""How opaque one boundary is. Where several run together, the line gets darker."""


class Boundaries(NamedTuple):
    """The boundaries of the samples so far: one image of all, and each sample's regions.

    `ink` tells how dark each pixel is. `labels` holds each sample's answers on the grid.
    """

    grid: Grid
    ink: Bytes
    labels: tuple[Bytes, ...]


@dataclass(frozen=True)
class ResampledLines:
    """A mark for many boundaries: one image on the screen, and separate lines in SVG and PDF."""

    boundaries: Boundaries
    colour: str

    def paint(self, context: PaintContext) -> None:
        """Paint each boundary as a line in a vector file, and otherwise one image of them all."""
        grid, ink, labels = self.boundaries
        if context.vector:  # SVG or PDF.
            for answers in labels:
                # With no ink, the line is traced from the answers.
                Boundary(
                    grid, answers, self.colour, ink=None, width=_WIDTH, opacity=_OPACITY
                ).paint(context)
        else:
            Shading(grid, ink, fading_palette(self.colour)).paint(context)


def _samples(components: Components, n: int, seed: int) -> list[Task]:
    """Return `RESAMPLES` independent random samples from P, of n points each."""
    return [drawn(components, n, seed, index).task() for index in range(RESAMPLES)]


def _boundaries(
    components: Components, n: int, seed: int, rule: Rule, grid: Grid, line: float
) -> Iterator[Boundaries]:
    """Yield the picture after each further sample's boundary is laid over it."""
    # How much of the background still shows through at each pixel, from 1 down to 0.
    clear = np.ones((grid.rows, grid.columns), np.float32)
    labels: tuple[Bytes, ...] = ()
    for task in _samples(components, n, seed):
        regions = regions_of(task, rule, grid, line)
        ink = regions.ink
        labels = (*labels, regions.labels)
        assert ink is not None
        # `ink` is 0 to 255: how much of each pixel this sample's line covers.
        clear *= 1 - ink * np.float32(_OPACITY / 255)
        yield Boundaries(grid, (255 * (1 - clear)).astype(np.uint8), labels)


def _disagreement(components: Components, n: int, seed: int, rule: Rule) -> float:
    """Return the chance that k-NN on two of the samples answers a new point differently."""
    fitted = [task.classifier(rule) for task in _samples(components, n, seed)]
    return disagreement(mixture_of(components), fitted)


def draw(scene: Scene, page: Page) -> None:
    """Draw the boundaries at k = 1 on the left, and at the chosen k on the right."""
    settings = scene.bayes
    colours = page.theme.colours
    # The plot on the right is added first, which makes it the page's main plot.
    chosen = common.mixture_plane(
        page, scene, "canvas", _RIGHT, f"k = {settings.rule.k}", axes=False
    )
    first = common.mixture_plane(page, scene, "canvas_1", _LEFT, "k = 1", axes=False)
    page.progress = 1.0  # Each side lowers this while its boundaries are still being computed.
    _draw_side(first, scene, 1, "varies_1", colours.ink)
    _draw_side(chosen, scene, settings.rule.k, "varies", colours.accent)
    if page.shows("resamples"):
        page.legend(Key(f"{RESAMPLES} simulated samples", colours.muted, "line"))
    finding = page.hint("Raise k, and watch the boundaries on the right draw together.")
    if settings.rule.k > 1:
        finding = (
            f"On a new point, two samples disagree {page.figures['varies_1']} of the time at k = 1,"
            f" and {page.figures['varies']} at k = {settings.rule.k}."
        )
    figures_shown = page.shows("varies_1") and page.shows("varies")
    page.caption(
        f"Each line is the boundary from one of {RESAMPLES} samples of"
        f" {counted(settings.n, 'point')}.\n{finding if figures_shown else ''}"
    )


def _draw_side(plot: Plot, scene: Scene, k: int, figure: str, colour: str) -> None:
    """Draw one sample under all the boundaries at this k. `figure` is the headline's id."""
    page = plot.page
    settings = scene.bayes
    sampling = (settings.components, settings.n, settings.seed)
    rule = settings.rule.but(k=k)
    plot.note(rule_note(rule))
    # The user counts the samples from 1, and their indices start at 0.
    points = drawn(*sampling, settings.sample - 1)
    draw_regions(plot, points.task(), rule, DEFAULT_CLASSES, boundary=False)
    size = 0.75 * dot_size(settings.n)
    dots = class_dots(page.theme, DEFAULT_CLASSES, points.xy, points.labels, size, opacity=0.6)
    plot.add(dots, layer="sample")
    if page.shows("resamples"):
        name = f"boundaries on {plot.id}"
        line = ink_width(page.theme, page.ratio, _WIDTH)
        boundaries = page.ask(name, _boundaries, *sampling, rule, plot.frame.grid, line, pace=SLOW)
        # "Fresh" means that the result is for the present settings, not for earlier ones.
        if boundaries is not None and page.fresh(name):
            plot.add(ResampledLines(boundaries, colour))
            page.show_progress(len(boundaries.labels) / RESAMPLES)
    share = page.ask(f"disagreement on {plot.id}", _disagreement, *sampling, rule, pace=SLOW)
    label = f"Samples disagree at k = {k}"
    page.headline(figure, label, None if share is None else percent(share, 0), colour)
