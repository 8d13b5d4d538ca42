"""The marks that show k-NN's decision regions."""

from functools import lru_cache

import numpy as np

from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.ui.jobs.pacing import EAGER, Pace
from knngui.ui.panels.common.classes import Classes, class_colours
from knngui.ui.panels.common.pictures import Regions, regions_of
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Areas, Boundary, Key, Shading
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import Plot
from knngui.ui.theme import Theme
from knngui.workers.pixels import SHADES

PALEST, DEEPEST = 0.06, 0.55


def draw_regions(
    plot: Plot,
    task: Task,
    rule: Rule,
    classes: Classes,
    fill: bool = True,
    boundary: bool = True,
    shaded: bool = False,
    grid: Grid | None = None,
    pace: Pace = EAGER,
) -> Regions | None:
    """Put k-NN's regions on a plane, as the layer "regions", and return those that are shown.

    They fill the plot, unless they are given a `grid`.
    """
    if len(task) == 0:
        return None
    theme = plot.page.theme
    line = ink_width(theme, plot.frame.ratio) if boundary else None
    regions = plot.page.ask(
        f"regions of {plot.id}",
        regions_of,
        task,
        rule,
        grid or plot.frame.grid,
        line,
        shaded,
        pace=pace._replace(drafts=True),
    )
    if regions is not None:
        add_regions(plot, regions, classes, fill)
    return regions


def add_regions(plot: Plot, regions: Regions, classes: Classes, fill: bool = True) -> None:
    """Add the marks for regions that have been computed."""
    theme, (grid, labels, ink, shades) = plot.page.theme, regions
    colours = class_colours(theme, classes)
    if shades is not None:
        plot.add(Shading(grid, shades, _shading(theme, colours)), layer="regions")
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
