"""What the four views share: the layout, the animation of d, and the head of the page."""

from dataclasses import replace
from decimal import Decimal

import numpy as np

from knngui.model.curse.dimensions import DIMENSIONS, MAX_D, around, whole
from knngui.scene.base import put
from knngui.scene.curse import CurseSettings
from knngui.scene.scene import Scene
from knngui.ui.panels.common.metric import p_text
from knngui.ui.plot.marks import Hint
from knngui.ui.plot.page import Area, Page
from knngui.ui.state.timeline import Timeline
from knngui.ui.theme.numbers import number, power_of_ten

CUBE, PICTURE, BESIDE = Area(right=0.52), Area(right=0.56), Area(left=0.56)
ABOVE, BELOW = Area(left=0.52, bottom=0.65), Area(left=0.52, top=0.65)

DIGITS = 6
"""How many digits the answer to an exercise is given to."""
SECONDS, FRAMES = 20, 1400
DWELL_BELOW = 6
"""Up to this d the picture rests on each whole number, then eases on to the next."""
FLATTENED = "The picture is flat, so the gaps in it are not the true distances between points."


def _frames() -> tuple[float, ...]:
    even = np.geomspace(1, MAX_D, FRAMES)
    even[np.abs(np.log(even[:, None] / DIMENSIONS)).argmin(axis=0)] = DIMENSIONS
    return tuple(even.tolist())


_TIMELINE = Timeline(
    "d", "curse.d", _frames(), SECONDS, lambda d: f"{whole(d):,}", tuple(map(float, DIMENSIONS))
)


def timeline(scene: Scene) -> Timeline:
    """A typed d is a stop while it is on show, so that a step from it skips no round value."""
    d = float(whole(scene.curse.d))
    return _TIMELINE if d in DIMENSIONS else replace(_TIMELINE, stops=sorted((*_TIMELINE.stops, d)))


def with_d(scene: Scene, d: float) -> Scene:
    """The scene at d if that is whole, and otherwise at the nearest round value."""
    return put(scene, "curse.d", float(whole(min(max(d, 1), MAX_D))))


def eased(d: float) -> float:
    """The d to draw at a moment of the animation. Its nearest round value is that of `d`."""
    below, above, way = around(d)
    if d >= DWELL_BELOW:
        return d
    way = min(max((way - 0.5) / 0.6 + 0.5, 0.0), 1.0)
    return float(below * (above / below) ** (way * way * (3 - 2 * way)))


def begin(page: Page, settings: CurseSettings, least: int = 1) -> tuple[int, float]:
    """Publish the settings. Returns the d that the figures are for, and the d to draw."""
    d = max(settings.d, least)
    page.publish("d", f"{whole(d):,}")
    page.publish("k", f"{settings.rule.k:,}")
    page.publish("n", f"{settings.n:,}")
    page.publish("p", p_text(settings.rule.p))
    return whole(d), eased(d)


def headline_d(page: Page) -> None:
    """It follows the view's result, which is the figure in large type."""
    page.headline("d", "Dimensions d", page.figures["d"])


def explain(page: Page, need: str) -> None:
    """Say what is needed, in place of the pictures."""
    headline_d(page)
    page.card("need_card", Area()).add(Hint(need))
    page.caption(need)


def too_few(k: int, n: int) -> str:
    """What is needed if k takes in every point, or else nothing."""
    return f"k = {k} takes in all {n} points. Raise n above {k}, or lower k." if k >= n else ""


def wide_number(value: Decimal) -> str:
    """A positive number to `DIGITS` digits, even if it is too small or too large for a float."""
    mantissa, exponent = f"{value:.{DIGITS - 1}e}".split("e")
    if -4 <= int(exponent) < 7:
        return number(float(value), DIGITS)
    power = power_of_ten(int(exponent))
    return power if float(mantissa) == 1 else f"{float(mantissa):g}×{power}"
