"""Enlarges the plots that stay on a page, when a lesson leaves other plots out.

A *page* is the part of the window that holds the plots. An `Area` is one plot's rectangle, as
fractions of the room for all plots: (0, 0) is the top left, and (1, 1) the bottom right.
"""

from collections.abc import Mapping

from knngui.ui.plot.page import Area


def grown(kept: Mapping[str, Area]) -> dict[str, Area]:
    """Return the areas of the `kept` plots, by id, grown until no corner of the page is empty."""
    areas = dict(kept)
    # The main plot is the first, and grows last. So the plots beside it can fill their own column
    # before the main plot takes that room.
    for plot_id in reversed(areas):
        others = [area for other_id, area in areas.items() if other_id != plot_id]
        areas[plot_id] = _grown_area(areas[plot_id], others)
    return areas


def _grown_area(area: Area, others: list[Area]) -> Area:
    """Grow one area up and down, and then sideways, as far as another area or the page's edge."""
    same_column = [other for other in others if other.left < area.right and area.left < other.right]
    top = max((other.bottom for other in same_column if other.top < area.top), default=0.0)
    bottom = min((other.top for other in same_column if other.top > area.top), default=1.0)
    same_row = [other for other in others if other.top < bottom and top < other.bottom]
    left = max((other.right for other in same_row if other.left < area.left), default=0.0)
    right = min((other.left for other in same_row if other.left > area.left), default=1.0)
    return Area(left, top, right, bottom)
