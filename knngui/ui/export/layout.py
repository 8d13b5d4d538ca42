"""Gives the room of what an export leaves out to the plots that it keeps."""

from knngui.files.errors import FileError
from knngui.ui.plot.marks import Hint
from knngui.ui.plot.page import WHOLE, Area, Layout, Page, Plot


def worth_exporting(page: Page) -> list[Plot]:
    """The plots, without cards that hold nothing but an invitation."""
    return [
        plot
        for plot in page.plots
        if plot.axes or plot.title or not all(isinstance(mark, Hint) for mark in plot.marks)
    ]


def layout_of(page: Page, alone: str | None) -> Layout:
    """For the plot with that id, or else for all of them, with no corner left empty."""
    areas = {plot.id: page.areas[plot.id] for plot in worth_exporting(page)}
    if alone in areas:
        return Layout({alone: WHOLE}, alone)
    if alone is not None:
        raise FileError(f"This view shows no plot {alone!r}. Choose one of {', '.join(areas)}.")
    for id in reversed(areas):  # Side plots fill their column before the main one can take it.
        areas[id] = _grown(areas[id], [area for other, area in areas.items() if other != id])
    return Layout(areas)


def _grown(area: Area, others: list[Area]) -> Area:
    """Up and down, and then sideways, as far as the next area or the page's edge."""
    column = [other for other in others if other.left < area.right and area.left < other.right]
    top = max((other.bottom for other in column if other.top < area.top), default=0.0)
    bottom = min((other.top for other in column if other.top > area.top), default=1.0)
    row = [other for other in others if other.top < bottom and top < other.bottom]
    left = max((other.right for other in row if other.left < area.left), default=0.0)
    right = min((other.left for other in row if other.left > area.left), default=1.0)
    return Area(left, top, right, bottom)
