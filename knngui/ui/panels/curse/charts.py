"""Charts over d, and the curves on them."""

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
_TICKS = tuple((d, f"{d:,}") for d in (1, 10, 100, 1000))


def over_d(
    page: Page, id: str, y: Axis, d: float, area: Area, title: str = "", margin: float = 0.035
) -> Plot:
    """A chart over d, with the present d marked. A click or a drag on it sets d.

    `margin` is the share of its width that lies beyond the last d.
    """
    right = _LEFT * (MAX_D / _LEFT) ** (1 / (1 - margin))
    ticks = _TICKS if margin < 0.3 else _TICKS[::3]
    x, d = Axis("Dimensions d", _LEFT, right, log=True, ticks=ticks), whole(d)
    plot = page.chart(id, x, y, area, title)
    plot.note(f"The upright line marks d = {d:,}.")
    # Not an InfiniteLine, which would push the curves' labels about as it passes them.
    plot.add(Segments((d, y.low), [(d, y.high)], page.theme.colours.edge, 2.5))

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
    """A share for each dimension, perhaps with a spread: strong up to d, and thin in the layer
    "ahead". The curve ends where the sweep has got to.

    The marker is at the d that the figures are for, even while the picture is between two.
    """
    page, d, end = plot.page, whole(d), reached(known)
    if not page.shows(layer) or not known:
        return
    x = np.array(sorted(known))
    values, *spreads = np.array([known[each] for each in x.tolist()]).reshape(len(x), -1).T
    ahead, behind = page.shows("ahead"), x <= min(d, end)
    shown = x <= end if ahead else behind
    plot.add(Series(label, x, values))
    for spread in spreads:
        low, high = np.clip([values - spread, values + spread], 0, 1)[:, shown]
        plot.add(Band(x[shown], low, high, colour, 0.14), Series(f"{label}: spread", x, spread))
    if ahead:
        plot.add(Curve(x[shown], values[shown], colour, 1.0, label=label, label_at=label_at))
    way = x[behind], values[behind]
    plot.add(Curve(*way, colour, width, label="" if ahead else label, label_at=label_at))
    marked = x == (d if d in known else end)
    plot.add(Dots(np.column_stack([x, values])[marked], colour, size=0.3 + width / 6))
