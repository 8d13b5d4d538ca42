"""The numbers behind a page's curves, as rows for a CSV file with one point in each row.

A *page* holds the plots of one tab. A *mark* is one thing on a plot, such as a curve or some bars.
A `Series` is a mark that is never painted, and holds numbers only for this file.
"""

from collections.abc import Iterator

import numpy as np

from knngui.ui.plot.marks import Bars, Curve, InfiniteLine, Mark, Series
from knngui.ui.plot.page import Page

HEADER = ("plot", "series", "x_axis", "x", "y_axis", "y")


def observations(page: Page) -> Iterator[tuple[object, ...]]:
    """Yield a row under `HEADER` for each point of each labelled curve on the page.

    A vertical line has only an x, and a horizontal line only a y. The other coordinate is NaN.
    """
    for plot in page.plots:
        across, up = (axis.title for axis in plot.axes) if plot.axes else ("x", "y")
        # A `Series` comes last, so that it replaces what is drawn under the same label.
        marks = sorted(plot.marks, key=lambda mark: isinstance(mark, Series))
        all_series = [_series(mark) for mark in marks]
        by_label = {series.label: series for series in all_series if series.label}
        for series in by_label.values():
            # x and y are each an array (n,) or one number. `broadcast` pairs them in any case.
            for x, y in np.broadcast(series.x, series.y):
                yield plot.id, series.label, across, x, up, y


def _series(mark: Mark) -> Series:
    """Return a mark's numbers as a series. A mark that is no curve gives one with no label."""
    match mark:
        case Series() | Curve():
            return Series(mark.label, mark.x, mark.y)
        case Bars():
            middles = np.add(mark.left, mark.right) / 2
            return Series(mark.label, middles, mark.top)
        case InfiniteLine(axis="x"):
            return Series(mark.label, mark.value, np.nan)
        case InfiniteLine():
            return Series(mark.label, np.nan, mark.value)
    return Series("", (), ())
