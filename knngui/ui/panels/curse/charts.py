"""Charts over d, and the curves on them."""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.curse.dimensions import DIMENSIONS, between, position
from knngui.ui.panels.common.steering import steering
from knngui.ui.panels.curse.common import RUNGS, whole, with_d
from knngui.ui.plot.axis import Axis
from knngui.ui.plot.marks import Band, Curve, Dots, Segments
from knngui.ui.plot.page import Area, Page, Plot

_LEFT = 0.88
_TICKS = tuple((d, f"{d:,}") for d in (1, 10, 100, 1000))


def over_d(
    page: Page, id: str, y: Axis, d: float, area: Area, title: str = "", margin: float = 0.035
) -> Plot:
    """A chart over d, with the present d marked. A click or a drag on it sets d.

    `margin` is the share of its width that lies beyond the last d.
    """
    right = _LEFT * (DIMENSIONS[-1] / _LEFT) ** (1 / (1 - margin))
    ticks = _TICKS if margin < 0.3 else _TICKS[::3]
    x, d = Axis("Dimensions d", _LEFT, right, log=True, ticks=ticks), whole(d)
    plot = page.chart(id, x, y, area, title)
    # Not an InfiniteLine, which would push the curves' labels about as it passes them.
    plot.add(Segments((d, y.low), [(d, y.high)], page.theme.colours.edge, 2.5))

    plot.on_press = steering("d", lambda scene, pointer: with_d(scene, pointer.at[0]))
    return plot


def trace(
    plot: Plot,
    d: float,
    values: Floats,
    colour: str,
    label: str,
    layer: str,
    spread: Floats | None = None,
    *,
    width: float = 3.0,
    label_at: float | None = 1.0,
    first: int = 0,
) -> None:
    """A share for each rung from `first` on: strong up to d, and thin in the layer "ahead".

    The marker is on the rung that the figures are for, even while the picture is between two.
    With no `label_at`, the label names only the curve's column in a CSV file.
    """
    page, x, d = plot.page, RUNGS[: len(values)], whole(d)
    if not page.shows(layer):
        return
    ahead, behind = page.shows("ahead"), slice(first, position(d, len(values))[0] + 1)
    shown = slice(first, None) if ahead else behind
    if label_at is None:
        page.columns |= {"Dimensions d": x[first:], label: values[first:]}
    if spread is not None:
        low, high = np.clip([values - spread, values + spread], 0, 1)[:, shown]
        plot.add(Band(x[shown], low, high, colour, 0.14))
        page.columns[f"± {label}"] = spread[first:]
    name, at = ("", 1.0) if label_at is None else (label, label_at)
    if ahead:
        plot.add(Curve(x[shown], values[shown], colour, 1.0, label=name, label_at=at))
    now = min(d, x[-1]), float(between(values, d))
    way = np.append(x[behind], now[0]), np.append(values[behind], now[1])
    plot.add(Curve(*way, colour, width, label="" if ahead else name, label_at=at))
    plot.add(Dots([now], colour, size=0.3 + width / 6))
