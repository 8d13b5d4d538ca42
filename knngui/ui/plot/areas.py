"""Gives the room of plots that are left out to those that stay."""

from collections.abc import Mapping

from knngui.ui.plot.page import Area


def grown(kept: Mapping[str, Area]) -> dict[str, Area]:
    """The areas of the plots with these ids, with no corner of the page left empty."""
    areas = dict(kept)
    for id in reversed(areas):  # Side plots fill their column before the main one can take it.
        areas[id] = _grown(areas[id], [area for other, area in areas.items() if other != id])
    return areas


def _grown(area: Area, others: list[Area]) -> Area:
    """Up and down, and then sideways, as far as the next area or the page's edge."""
    column = [other for other in others if other.left < area.right and area.left < other.right]
    top = max((other.bottom for other in column if other.top < area.top), default=0.0)
    bottom = min((other.top for other in column if other.top > area.top), default=1.0)
    row = [other for other in others if other.top < bottom and top < other.bottom]
    left = max((other.right for other in row if other.left < area.left), default=0.0)
    right = min((other.left for other in row if other.left > area.left), default=1.0)
    return Area(left, top, right, bottom)
