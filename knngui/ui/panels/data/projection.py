"""Draw the map of the view Neighbours: all rows, and lines to the query's true neighbours.

The map's axes are the two principal components: the directions in which the rows vary most. Their
share of the *variance* tells how much of the difference between the rows is still seen on the map.
If the label is a number, its range is cut into *bands*, which are coloured like classes.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.data.by_class import bands
from knngui.model.data.components import Components, principal_components
from knngui.model.knn.task import Task
from knngui.model.knn.working import Working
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
from knngui.ui.plot.page import Area, Page, Plot
from knngui.ui.theme import SMALL, Theme
from knngui.ui.theme.numbers import percent

_MARGIN = 0.04
"""The room around the rows, as a share of their extent."""
_PICK_REACH = 40
"""A click picks the nearest row within this many pixels."""


class RowMap(NamedTuple):
    """A task's rows on the map: their places `xy` (n, 2), and a `box` that holds them."""

    task: Task
    components: Components
    xy: Floats
    box: Box
    kinds: Ints
    """Each row's class, or the band of its value."""
    series: list[Series]
    """The rows of each kind, under its name."""


def project(task: Task) -> RowMap:
    """Return the map of a task's rows."""
    components = principal_components(task)
    xy = components.project(task.points)
    kinds = task.targets
    names = task.names.classes
    if task.regression:
        kinds, tops = bands(task.targets)
        names = band_names(tops)
    series = [Series(name, *xy[kinds == kind].T) for kind, name in enumerate(names)]
    return RowMap(task, components, xy, bounds(xy, _MARGIN), kinds.astype(np.intp), series)


def _share_text(share: float) -> str:
    """Return a share of the variance as a percentage, which is 100% only if nothing is lost."""
    # Above 99%, write one decimal and at most 99.9%. A share within 1e-9 of 1 counts as all.
    is_nearly_all = 0.99 < share < 1 - 1e-9
    return percent(min(share, 0.999), 1) if is_nearly_all else percent(share, 0)


def draw_map(page: Page, task: Task | None, found: Found | None, area: Area) -> None:
    """Draw the rows and the query on the map. A click makes a row the query.

    The map has no coloured regions, because rows that are near on it need not be near for k-NN.
    """
    row_map = page.ask("data map", project, task) if task else None
    page.publish("variance", _share_text(row_map.components.shares.sum()) if row_map else None)
    if not row_map or not page.shows("map"):
        page.card("map", area)
        return
    box = row_map.box
    query_place = None
    if found and found.task == row_map.task:  # One of the two may be for earlier settings.
        query = found.values[found.query.kept]  # `kept` drops any pixels that k-NN does not use.
        # `query[None]` has shape (1, d): a table with one row.
        x, y = row_map.components.project(query[None])[0].tolist()
        query_place = x, y
        if not (box.left <= x <= box.right and box.bottom <= y <= box.top):
            corners = (box.left, box.bottom), (box.right, box.top)
            box = bounds(np.array([*corners, query_place]), _MARGIN)
    title = f"This map shows {_share_text(row_map.components.shares.sum())} of the variance"
    plot = page.plane("map", box, ["Component 1", "Component 2"], area, title, unit=None)
    plot.note("The map is a projection: distances on it are not those that k-NN uses.")
    size = 0.75 * dot_size(len(row_map.task))
    # `slice(None)` picks all the rows.
    plot.add(_dots(page.theme, row_map, slice(None), size, opacity=0.6), *row_map.series)
    if found and query_place:
        _draw_neighbours(plot, row_map, found.working, query_place)
    _show_legend(page, row_map)

    def pick(scene: Scene, pointer: Pointer) -> Scene:
        """Make the row under the pointer the query."""
        row = pointer.nearest(row_map.xy, _PICK_REACH)
        return scene if row is None else scene.but(data=scene.data.asking(row))

    plot.on_press = click_or_drag("Pick a row", pick)
    plot.handles = row_map.xy


def _dots(
    theme: Theme, row_map: RowMap, rows: Ints | slice, size: float, opacity: float = 1.0
) -> Dots:
    """Return the dots of some rows, coloured by their class or by the band of their value."""
    xy = row_map.xy[rows]
    kinds = row_map.kinds[rows]
    if row_map.task.regression:
        return Dots(xy, band_colours(theme), marker=0, labels=kinds, size=size, opacity=opacity)
    styles = class_styles(row_map.task.names.classes)
    return class_dots(theme, styles, xy, kinds, size, opacity=opacity)


def _draw_neighbours(
    plot: Plot, row_map: RowMap, working: Working, query: tuple[float, float]
) -> None:
    """Mark the query at its place on the map, and join it to its neighbours in all dimensions."""
    theme = plot.page.theme
    voters = working.index  # The rows of the neighbours that vote.
    lines = spokes(query, row_map.xy[voters], working, theme.colours.ink)
    # Dots shrink as their number grows. The factor 4 makes these shrink sooner: past 20, not 80.
    dots = _dots(theme, row_map, voters, dot_size(4 * len(voters)))
    plot.add(*lines, dots, layer="neighbours")
    draw_query(plot, query)
    # The word goes above the query if the neighbours lie under it, so that it does not hide them.
    above = row_map.xy[voters, 1].mean() <= query[1]
    anchor = (0.5, 1.0) if above else (0.5, 0.0)
    offset = (0, -11) if above else (0, 11)
    plot.add(
        Text(
            query,
            "query",
            theme.colours.accent,
            SMALL,
            bold=True,
            anchor=anchor,
            offset=offset,
            backed=True,
        )
    )


def _show_legend(page: Page, row_map: RowMap) -> None:
    """Name the bands of values, or the classes unless there are too many."""
    classes = row_map.task.names.classes
    if row_map.task.regression:
        bands_and_colours = zip(row_map.series, band_colours(page.theme), strict=False)
        page.legend(*(Key(band.label, colour) for band, colour in bands_and_colours))
    elif len(classes) <= MOST_KEYS:
        page.legend(*(class_key(page.theme, style) for style in class_styles(classes)))
