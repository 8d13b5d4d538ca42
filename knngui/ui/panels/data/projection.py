"""The map: all rows on the two principal components, and the query's true neighbours."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.data.by_class import bands
from knngui.model.data.components import Components, principal_components
from knngui.model.knn.task import Task
from knngui.scene.base import Box
from knngui.scene.points import bounds
from knngui.scene.scene import Scene
from knngui.ui.panels.common.classes import class_dots, class_key
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.common.probe import draw_query, spokes
from knngui.ui.panels.data.fitting import MOST_KEYS, band_colours, band_names, class_styles
from knngui.ui.panels.data.query import Found
from knngui.ui.plot.gesture import Pointer
from knngui.ui.plot.marks import Dots, Key, Series, Text
from knngui.ui.plot.marks.dots import dot_size
from knngui.ui.plot.page import Area, Page
from knngui.ui.theme import SMALL
from knngui.ui.theme.numbers import percent


class RowMap(NamedTuple):
    task: Task
    components: Components
    xy: Floats
    box: Box
    kinds: Ints
    """Each row's class, or the band of its value."""
    series: list[Series]
    """The rows of each kind, under its name."""


def project(task: Task) -> RowMap:
    components = principal_components(task)
    xy, kinds, names = components.project(task.points), task.targets, task.names.classes
    if task.regression:
        kinds, tops = bands(task.targets)
        names = band_names(tops)
    series = [Series(name, *xy[kinds == kind].T) for kind, name in enumerate(names)]
    return RowMap(task, components, xy, bounds(xy, 0.04), kinds.astype(np.intp), series)


def _share_text(share: float) -> str:
    """It is 100% only if nothing is lost."""
    return percent(min(share, 0.999), 1) if 0.99 < share < 1 - 1e-9 else percent(share, 0)


def draw_map(page: Page, task: Task | None, found: Found | None, area: Area) -> None:
    """It has no regions: what lies near on it need not be near."""
    shown = page.ask("data map", project, task) if task else None
    page.publish("variance", shown and _share_text(shown.components.shares.sum()))
    if not shown or not page.shows("map"):
        page.card("map", area)
        return
    theme, data, shares, box = page.theme, shown.task, shown.components.shares, shown.box
    at = None
    if found and found.task is shown.task:
        query = found.values[found.query.kept]
        x, y = at = shown.components.project(query[None])[0].tolist()
        if not (box.left <= x <= box.right and box.bottom <= y <= box.top):
            box = bounds(np.array([box[::2], box[1::2], at]), 0.04)
    titles = [f"Component {index + 1}" for index in range(2)]
    title = f"This map shows {_share_text(shares.sum())} of the variance"
    plot = page.plane("map", box, titles, area, title, unit=None)
    plot.note("The map is a projection: distances on it are not those that k-NN uses.")
    colours = band_colours(theme)

    def dots(rows: Ints | slice, size: float, opacity: float = 1.0) -> Dots:
        xy, kinds = shown.xy[rows], shown.kinds[rows]
        if data.regression:
            return Dots(xy, colours, 0, kinds, size, opacity=opacity)
        return class_dots(theme, class_styles(data.names.classes), xy, kinds, size, opacity=opacity)

    plot.add(dots(slice(None), 0.75 * dot_size(len(data)), 0.6), *shown.series)
    if found and at:
        index = found.working.index
        lines = spokes((x, y), shown.xy[index], found.working, theme.colours.ink)
        plot.add(*lines, dots(index, dot_size(4 * len(index))), layer="neighbours")
        draw_query(plot, (x, y))
        above = shown.xy[index, 1].mean() <= y  # The word keeps clear of the neighbours.
        place = (0.5, float(above)), (0, -11 if above else 11)
        plot.add(Text((x, y), "query", theme.colours.accent, SMALL, True, *place, backed=True))
    if data.regression:
        page.legend(*(Key(s.label, c) for s, c in zip(shown.series, colours, strict=False)))
    elif len(data.names.classes) <= MOST_KEYS:
        page.legend(*(class_key(theme, style) for style in class_styles(data.names.classes)))

    def pick(scene: Scene, pointer: Pointer) -> Scene:
        row = pointer.nearest(shown.xy, 40)
        return scene if row is None else scene.but(data=scene.data.asking(row))

    plot.on_press, plot.handles = click_or_drag("Pick a row", pick), shown.xy
