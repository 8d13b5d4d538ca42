"""Gives the room of what an export leaves out to the plots that it keeps."""

from knngui.table.errors import FileError
from knngui.ui.plot.areas import grown
from knngui.ui.plot.marks import Hint
from knngui.ui.plot.page import WHOLE, Layout, Page, Plot


def worth_exporting(page: Page) -> list[Plot]:
    """The plots, without cards that hold nothing but an invitation."""
    return [
        plot
        for plot in page.plots
        if plot.axes or plot.title or not all(isinstance(mark, Hint) for mark in plot.marks)
    ]


def layout_of(page: Page, alone: str | None) -> Layout:
    """For the plot with that id, or else for all of them, with no corner left empty."""
    plots = {plot.id: plot for plot in worth_exporting(page)}
    areas = {id: page.areas[id] for id in plots}
    if alone in plots:
        height = plots[alone].footnote.height(page.theme, page.width)
        return Layout({alone: WHOLE}, alone, height)
    if alone is not None:
        raise FileError(f"This view shows no plot {alone!r}. Choose one of {', '.join(areas)}.")
    return Layout(grown(areas))
