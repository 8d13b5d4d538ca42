"""Draws k-NN's decision regions: each place in the colour of the class that wins there.

The regions depend on the *task* (the training points) and the *rule* (k, the distance and the
weights). With *shading*, the colour is deeper where the winner has a larger share of the vote. In
print, patterns of lines, called *hatching*, take the place of colours.
"""

from functools import lru_cache

import numpy as np

from knngui.model.arrays import Bools, Ints
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.ui.jobs.pacing import EAGER, Pace
from knngui.ui.panels.common.classes import Classes, class_colours
from knngui.ui.panels.common.pictures import Regions, regions_of
from knngui.ui.plot.frame import Grid
from knngui.ui.plot.marks import Areas, Boundary, Key, Shading
from knngui.ui.plot.marks.hatching import ClassHatching
from knngui.ui.plot.marks.pixels import ink_width
from knngui.ui.plot.page import Plot
from knngui.ui.theme import Theme
from knngui.workers.pixels import SHADES

# How strong a class's colour is, from 0 to 1, in the closest vote and where all voters agree.
PALEST = 0.06
DEEPEST = 0.55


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

    They fill the plot, unless they are given a `grid`. They are computed in the background, and
    `pace` says how soon that starts again after a change. The result is None if there are no
    points, or no picture yet.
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
        pace=pace._replace(drafts=True),  # Allow coarser pictures if exact ones are too slow.
    )
    if regions is not None:
        add_regions(plot, regions, classes, fill)
    return regions


def add_regions(plot: Plot, regions: Regions, classes: Classes, fill: bool = True) -> None:
    """Add the marks for regions that have been computed.

    The areas are shaded if the regions have `shades`, and otherwise get flat colours if `fill` is
    set. The boundary is added if they have `ink`, which is the image of that line.
    """
    theme = plot.page.theme
    grid, labels, ink, shades = regions
    colours = class_colours(theme, classes)
    if shades is not None:
        plot.add(Shading(grid, shades, _shading(theme, colours)), layer="regions")
        if theme.printed:
            plot.add(ClassHatching(grid, labels, colours), layer="regions")
    elif fill:
        add_class_areas(plot, grid, labels, classes)
    if ink is not None:
        plot.add(Boundary(grid, labels, theme.colours.muted, ink), layer="regions")


def add_class_areas(plot: Plot, grid: Grid, labels: Ints | Bools, classes: Classes) -> None:
    """Fill each class's area with its pale colour, or in print with its hatching."""
    theme = plot.page.theme
    colours = class_colours(theme, classes)
    if theme.printed:
        # A faint tint shows the islands that are too small to hold a line of hatching.
        tints = tuple(theme.pale(colour, 0.1) for colour in colours)
        plot.add(Areas(grid, labels, tints), ClassHatching(grid, labels, colours), layer="regions")
    else:
        plot.add(Areas(grid, labels, tuple(map(theme.pale, colours))), layer="regions")


@lru_cache(maxsize=16)
def _shading(theme: Theme, colours: tuple[str, ...]) -> tuple[str, ...]:
    """Return the palette for shaded regions: `SHADES` strengths of each class's colour in turn."""
    if theme.printed:  # Hatching tells the class, so one grey means one share in every class.
        colours = (theme.colours.muted,) * len(colours)
    strengths = np.linspace(PALEST, DEEPEST, SHADES).tolist()
    return tuple(theme.pale(colour, strength) for colour in colours for strength in strengths)


def shading_keys(theme: Theme) -> list[Key]:
    """Return the legend's keys that say what pale and deep shading mean."""
    grey = theme.colours.muted
    return [
        Key("close vote", theme.pale(grey, 2 * PALEST), "area"),
        Key("all agree", theme.pale(grey, DEEPEST), "area"),
    ]
