"""The charts that have the dimension d on their x axis, and the curves on them.

The curves show *shares*, which are fractions from 0 to 1. A share's *spread* tells how much it
varies by chance. A *layer* is a named part of a plot that a lesson can hide.
"""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from knngui.model.curse.dimensions import MAX_D, whole
from knngui.ui.panels.common.dragging import click_or_drag
from knngui.ui.panels.curse.common import with_d
from knngui.ui.panels.curse.sweeps import reached
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import Band, Curve, Dots, Segments, Series
from knngui.ui.plot.page import Area, Page, Plot

_LEFT = 0.88
"""Where the axis starts: a little before d = 1, so that a marker there is not cut off."""
_TICKS = tuple((d, f"{d:,}") for d in (1, 10, 100, 1000))
_END_TICKS = (_TICKS[0], _TICKS[-1])
_WIDE_MARGIN = 0.3
"""A margin of this share of the width leaves room only for the first tick and the last."""


def over_d(
    page: Page, id: str, y: Axis, d: float, area: Area, title: str = "", margin: float = 0.035
) -> Plot:
    """Add a chart over d, with the present d marked. A click or a drag on it sets d.

    `margin` is the share of the chart's width that lies beyond the last d.
    """
    # On a logarithmic axis, this puts `MAX_D` at the fraction 1 − margin of the width.
    right = _LEFT * (MAX_D / _LEFT) ** (1 / (1 - margin))
    ticks = _TICKS if margin < _WIDE_MARGIN else _END_TICKS
    x = Axis("Dimensions d", _LEFT, right, log=True, ticks=ticks)
    d = whole(d)
    plot = page.chart(id, x, y, area, title)
    plot.note(f"The upright line marks d = {d:,}.")
    # This is not an `InfiniteLine`, because the curves' labels avoid those, and so would jump
    # around as d changes.
    plot.add(Segments((d, y.low), [(d, y.high)], page.theme.colours.edge, width=2.5))

    plot.on_press = click_or_drag("d", lambda scene, pointer: with_d(scene, pointer.at[0]))
    return plot


def trace(
    plot: Plot,
    d: float,
    known: Mapping[int, float] | Mapping[int, tuple[float, float]],
    colour: str,
    label: str,
    layer: str,
    *,
    width: float = 3.0,
    label_at: float | Literal["end"] = 1.0,
) -> None:
    """Draw a curve over d. `known` holds a share, or a share and its spread, for each dimension.

    The curve is thick up to d. Beyond d it is thin, and a lesson can cover that part as the layer
    "ahead". The curve ends at the last d that has been simulated. The marker stays on a whole d,
    even while the animation is between two dimensions.
    """
    page = plot.page
    if not page.shows(layer) or not known:
        return
    whole_d = whole(d)
    last_d = reached(known)
    x = np.array(sorted(known))
    # One row for each dimension: the share, and then the spread if there is one.
    rows = np.array([known[dimension] for dimension in x.tolist()]).reshape(len(x), -1)
    values = rows[:, 0]
    shows_ahead = page.shows("ahead")
    passed = x <= min(whole_d, last_d)
    shown = (x <= last_d) if shows_ahead else passed

    plot.add(Series(label, x, values))
    if rows.shape[1] > 1:
        spread = rows[:, 1]
        low, high = np.clip([values - spread, values + spread], 0, 1)[:, shown]
        band = Band(x[shown], low, high, colour, opacity=0.14)
        plot.add(band, Series(f"{label}: spread", x, spread))
    if shows_ahead:
        plot.add(Curve(x[shown], values[shown], colour, width=1.0, label=label, label_at=label_at))
    thick_label = "" if shows_ahead else label  # Only one of the two lines is labelled.
    plot.add(Curve(x[passed], values[passed], colour, width, label=thick_label, label_at=label_at))
    marked_d = whole_d if whole_d in known else last_d
    # A thicker curve gets a larger marker.
    plot.add(Dots(np.column_stack([x, values])[x == marked_d], colour, size=0.3 + width / 6))
