"""Draws k-NN's regions under the Bayes boundary, with stripes where the two answers differ.

A *region* is where one class is the answer. The Bayes classifier is the best possible one for the
`mixture` that the points come from, and the *Bayes boundary* is where its answer changes.
"""

from typing import NamedTuple

from knngui.model.arrays import Bools
from knngui.model.bayes.mixture import GaussianMixture
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.scene.bayes import BayesSettings
from knngui.scene.classes import DEFAULT_CLASSES
from knngui.ui.jobs.pacing import PICTURE
from knngui.ui.panels.bayes.maps import add_bayes_boundary, bayes_regions, line_width
from knngui.ui.panels.common.pictures import Regions, regions_of
from knngui.ui.panels.common.regions import add_regions
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Hatch, Key
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import Plot


class KnnAndBayes(NamedTuple):
    """A pair of pictures on one grid, k-NN's and the Bayes classifier's, and where they differ."""

    knn: Regions
    best: Regions
    differs: Bools


def comparison(
    mixture: GaussianMixture,
    task: Task,
    rule: Rule,
    grid: Grid,
    thin: float,
    thick: float,
    step: int = 1,
) -> KnnAndBayes:
    """Compute both pictures in one job, so that the stripes always fit the picture under them.

    `thin` is the width in pixels of k-NN's boundary, and `thick` that of the Bayes boundary. A
    `step` above 1 gives a quick draft, computed at places that many pixels apart.
    """
    knn = regions_of(task, rule, grid, thin, step=step)
    best = bayes_regions(mixture, knn.grid, thick)
    return KnnAndBayes(knn, best, knn.labels != best.labels)


def draw_overlays(plot: Plot, settings: BayesSettings) -> None:
    """Draw k-NN's regions, the stripes of disagreement, and the Bayes boundary on top."""
    page = plot.page
    grid = plot.frame.grid
    given = settings.mixture(), settings.points.task(), settings.rule
    colours = page.theme.colours
    thin = ink_width(page.theme, page.ratio)
    # This runs in the background. `both` is None until the first picture is ready.
    both = page.ask(
        "k-NN and Bayes regions", comparison, *given, grid, thin, line_width(page), pace=PICTURE
    )
    if both is not None:
        add_regions(plot, both.knn, DEFAULT_CLASSES)
    # The user must have chosen the stripes, and a lesson must not be hiding them.
    if settings.overlay == "disagreement" and page.shows("disagreement"):
        page.legend(Key("k-NN disagrees", colours.alarm, "hatch"))
        if both is not None:
            plot.add(Hatch(both.knn.grid, both.differs, colours.alarm))
    add_bayes_boundary(plot, both.best if both else None)
