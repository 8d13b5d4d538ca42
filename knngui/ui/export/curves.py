"""The numbers behind a page's curves, as named columns."""

from typing import Any

import numpy as np

from knngui.ui.plot.marks import Bars, Curve, InfiniteLine
from knngui.ui.plot.page import Page


def curve_columns(page: Page) -> dict[str, list[Any]]:
    """Each curve's values, after its x values unless the column before has the same."""
    columns: dict[str, list[Any]] = {}

    def add(name: str, values: Any) -> None:
        while name in columns:
            name += "′"
        columns[name] = np.ravel(values).tolist()

    for plot in page.plots:
        across, up = (axis.title for axis in plot.axes) if plot.axes else ("x", "y")
        last_x = None
        for mark in plot.marks:
            if isinstance(mark, Curve) and mark.label:
                if last_x is None or not np.array_equal(last_x, mark.x):
                    add(across, last_x := mark.x)
                add(f"{up}: {mark.label}", mark.y)
            elif isinstance(mark, Bars) and mark.label:
                left, right, top = np.broadcast_arrays(mark.left, mark.right, mark.top)
                add(f"{across} from", left)
                add(f"{across} to", right)
                add(f"{up}: {mark.label}", top)
                last_x = None
            elif isinstance(mark, InfiniteLine) and mark.label:
                add(mark.label, mark.value)
    for name, values in page.columns.items():
        add(name, values)
    return columns
