"""What the four views share: the animation of d, and charts over d."""

import math

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.dimensions import DIMENSIONS, between, position, rung
from knngui.scene.base import put
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.axis import Axis
from knngui.ui.marks import Band, Curve, Dots, Hint, Segments
from knngui.ui.numbers import number
from knngui.ui.page import Area, Page, Plot
from knngui.ui.pieces.metric import p_text
from knngui.ui.pieces.steering import steering
from knngui.ui.view import Timeline

CUBE, PICTURE, BESIDE = Area(right=0.52), Area(right=0.56), Area(left=0.56)
ABOVE, BELOW = Area(left=0.52, bottom=0.65), Area(left=0.52, top=0.65)

RUNGS = np.array(DIMENSIONS, dtype=np.float64)
SECONDS, FRAMES = 20, 1400
DWELL_BELOW = 6
"""Up to this d the picture rests on each whole number, then eases on to the next."""

_LEFT = 0.88
_TICKS = tuple((d, f"{d:,}") for d in (1, 10, 100, 1000))


def whole(d: float) -> int:
    """The rung's d that stands for any d."""
    return DIMENSIONS[rung(d)]


def _frames() -> tuple[float, ...]:
    even = np.geomspace(1, DIMENSIONS[-1], FRAMES)
    even[np.abs(np.log(even[:, None] / RUNGS)).argmin(axis=0)] = RUNGS
    return tuple(even.tolist())


_TIMELINE = Timeline(
    "d", "curse.d", _frames(), SECONDS, lambda d: f"{whole(d):,}", tuple(RUNGS.tolist())
)


def timeline(scene: Scene) -> Timeline:
    return _TIMELINE


def with_d(scene: Scene, d: float) -> Scene:
    """The scene at the rung nearest to d."""
    return put(scene, "curse.d", float(whole(d)))


def eased(d: float) -> float:
    """The d to draw at a moment of the animation. Its nearest rung is that of `d`."""
    below, above, way = position(d)
    if d >= DWELL_BELOW:
        return d
    way = min(max((way - 0.5) / 0.6 + 0.5, 0.0), 1.0)
    return float(RUNGS[below] * (RUNGS[above] / RUNGS[below]) ** (way * way * (3 - 2 * way)))


def begin(page: Page, settings: CurseSettings, least: int = 1) -> tuple[int, float]:
    """Head the page with d. Returns the rung that the figures are for, and the d to draw."""
    d = max(settings.d, least)
    page.headline("d", "Dimensions d", f"{whole(d):,}")
    page.publish("k", f"{settings.k:,}")
    page.publish("n", f"{settings.n:,}")
    page.publish("p", p_text(settings.p))
    return rung(d), eased(d)


def explain(page: Page, need: str) -> None:
    """Say what is needed, in place of the pictures."""
    page.card("What is needed", Area()).add(Hint(need))
    page.caption(need)


def too_few(k: int, n: int) -> str:
    """What is needed if k takes in every point, or else nothing."""
    return f"k = {k} takes in all {n} points. Raise n above {k}, or lower k." if k >= n else ""


def ordinal(k: int) -> str:
    """Such as 1st, 12th and 23rd."""
    ending = "th" if 11 <= k % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(k % 10, "th")
    return f"{k}{ending}"


def with_spread(value: float, spread: float) -> str:
    """Such as 3.54 ± 0.07: both to the place of the spread's first digit, or second if it is 1."""
    if not 1e-4 < value < 1e4:
        return f"{number(value, 2)} ± {number(100 * spread / value, 1)}%"
    decimals = min(max(-math.floor(math.log10(max(spread, 1e-9) / 2)), 0), 4)
    return f"{value:,.{decimals}f} ± {spread:,.{decimals}f}"


def over_d(
    page: Page, name: str, y: Axis, d: float, area: Area, title: str = "", margin: float = 0.035
) -> Plot:
    """A chart over d, with the present d marked. A click or a drag on it sets d.

    `margin` is the share of its width that lies beyond the last d.
    """
    right = _LEFT * (DIMENSIONS[-1] / _LEFT) ** (1 / (1 - margin))
    ticks = _TICKS if margin < 0.3 else _TICKS[::3]
    x, d = Axis("Dimensions d", _LEFT, right, log=True, ticks=ticks), whole(d)
    plot = page.chart(name, x, y, area, title)
    # Not a Rule, which would push the curves' labels about as it passes them.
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
