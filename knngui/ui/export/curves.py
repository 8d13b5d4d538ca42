"""The numbers behind a page's curves, one observation a row."""

from collections.abc import Iterator

import numpy as np

from knngui.ui.plot.marks import Bars, Curve, InfiniteLine, Mark, Series
from knngui.ui.plot.page import Page

HEADER = ("plot", "series", "x_axis", "x", "y_axis", "y")


def observations(page: Page) -> Iterator[tuple[object, ...]]:
    """Yield a row under `HEADER` for each point of each labelled curve on the page.

    A line right across a plot has only the one coordinate that it fixes.
    """
    for plot in page.plots:
        across, up = (axis.title for axis in plot.axes) if plot.axes else ("x", "y")
        # A `Series` comes last, so that it replaces what is drawn under the same label.
        marks = sorted(plot.marks, key=lambda mark: isinstance(mark, Series))
        by_label = {series.label: series for series in map(_series, marks) if series.label}
        for series in by_label.values():
            for x, y in np.broadcast(series.x, series.y):
                yield plot.id, series.label, across, x, up, y


def _series(mark: Mark) -> Series:
    """Return a mark's numbers as a series. A mark that is no curve gives one with no label."""
    match mark:
        case Series() | Curve():
            return Series(mark.label, mark.x, mark.y)
        case Bars():
            return Series(mark.label, np.add(mark.left, mark.right) / 2, mark.top)
        case InfiniteLine(axis="x"):
            return Series(mark.label, mark.value, np.nan)
        case InfiniteLine():
            return Series(mark.label, np.nan, mark.value)
    return Series("", (), ())
