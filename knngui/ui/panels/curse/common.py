"""What the four views of the curse share: the layout, the animation of d, and the headline.

d is the number of coordinates of each point. Its *round values* are those in `DIMENSIONS`, for
which results are simulated in advance. While the animation plays, d lies between two of them. So a
view works with two numbers: `whole_d`, which the captions and the large figures of the *headline*
are for, and `d`, which may have a fraction and lets the picture change smoothly.
"""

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

# Where the plots lie. A view has CUBE with ABOVE and BELOW at its right, or PICTURE with BESIDE.
CUBE = Area(right=0.52)
ABOVE = Area(left=0.52, bottom=0.65)
BELOW = Area(left=0.52, top=0.65)
PICTURE = Area(right=0.56)
BESIDE = Area(left=0.56)

FORMULA_D = 850
"""The d at which a formula ends on a chart over d, which is near the right edge."""

DIGITS = 6
"""How many digits the answer to an exercise is given to."""
SECONDS = 20
"""How long the animation of d takes."""
FRAMES = 1400
"""How many values of d the animation runs through."""
_MOVING_SHARE = 0.6
"""The share of the time from one small d to the next in which the picture moves."""
DWELL_BELOW = 6
"""Up to this d the picture rests on each whole number, then moves smoothly to the next."""
FLATTENED = "The picture is flat, so the gaps in it are not the true distances between points."


def _frames() -> tuple[float, ...]:
    """Return the values of d in the animation, evenly spaced on a logarithmic scale."""
    frames = np.geomspace(1, MAX_D, FRAMES)
    # The frame nearest to each round value is moved onto it, so that no round value is missed.
    nearest_frames = np.abs(np.log(frames[:, None] / DIMENSIONS)).argmin(axis=0)
    frames[nearest_frames] = DIMENSIONS
    return tuple(frames.tolist())


_TIMELINE = Timeline(
    "d", "curse.d", _frames(), SECONDS, lambda d: f"{whole(d):,}", tuple(map(float, DIMENSIONS))
)


def timeline(scene: Scene) -> Timeline:
    """Return the animation of d, which comes to rest only on round values.

    A d that the user typed is added as a stop, so that a step from it skips no round value.
    """
    d = float(whole(scene.curse.d))
    if d in DIMENSIONS:
        return _TIMELINE
    return replace(_TIMELINE, stops=sorted((*_TIMELINE.stops, d)))


def with_d(scene: Scene, d: float) -> Scene:
    """Return the scene at d if that is whole, and otherwise at the nearest round value."""
    return put(scene, "curse.d", float(whole(min(max(d, 1), MAX_D))))


def eased(d: float) -> float:
    """Return the d to draw at a moment of the animation, which rests on each small whole d.

    The result has the same nearest round value as `d`.
    """
    below, above, progress = around(d)
    if d >= DWELL_BELOW:
        return d
    # `progress` runs from 0 to 1 between two round values. `moved` stays at 0 at first, rises to 1
    # during the middle `_MOVING_SHARE` of that time, and then stays at 1.
    moved = min(max((progress - 0.5) / _MOVING_SHARE + 0.5, 0.0), 1.0)
    smoothed = moved * moved * (3 - 2 * moved)  # This curve starts and ends slowly.
    # This goes from `below` to `above` on a logarithmic scale.
    return float(below * (above / below) ** smoothed)


def begin(page: Page, settings: CurseSettings, least: int = 1) -> tuple[int, float]:
    """Start a view's page: let lessons quote d, k, n and p, and return `whole_d` and the d to draw.

    A d below `least` counts as `least`.
    """
    d = max(settings.d, least)
    page.publish("d", f"{whole(d):,}")
    page.publish("k", f"{settings.rule.k:,}")
    page.publish("n", f"{settings.n:,}")
    page.publish("p", p_text(settings.rule.p))
    return whole(d), eased(d)


def headline_d(page: Page) -> None:
    """Show d in the headline. Call this after the view's main figure, which stands first."""
    page.headline("d", "Dimensions d", page.figures["d"])


def explain(page: Page, need: str) -> None:
    """Show `need`, a sentence on what the user must change, in place of the pictures."""
    headline_d(page)
    page.card("need_card", Area()).add(Hint(need))
    page.caption(need)


def too_few(k: int, n: int) -> str:
    """Return a sentence that asks for more points if k is at least n, or else ""."""
    if k >= n:
        return f"k = {k} takes in all {n} points. Raise n above {k}, or lower k."
    return ""


def wide_number(value: Decimal) -> str:
    """Write a positive number to `DIGITS` digits, even if no float can hold it.

    A `Decimal` can be far larger or smaller than a float. The text is like "0.25" or "3.5×10⁻⁴⁰⁰".
    """
    mantissa, exponent = f"{value:.{DIGITS - 1}e}".split("e")
    if -4 <= int(exponent) < 7:  # From 0.0001 up to millions, it needs no power of ten.
        return number(float(value), DIGITS)
    power = power_of_ten(int(exponent))
    return power if float(mantissa) == 1 else f"{float(mantissa):g}×{power}"
