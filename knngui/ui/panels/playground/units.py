"""The playground's controls for its axes: their factors, their scaling, and points on a line.

A *factor* multiplies one coordinate, as a change of unit does. A *scaling* brings both axes to
similar sizes: "standardised" divides each by its standard deviation, and "min-max" makes each run
from 0 to 1.
"""

from knngui.model.knn.scaling import Scaling
from knngui.scene import playground as edits
from knngui.scene.points import AXES as AXIS_NAMES
from knngui.ui.controls import (
    Number,
    Row,
    Toggle,
)
from knngui.ui.panels.playground.sections import bound


def _scaling(name: str, label: str, scaling: Scaling, tip: str) -> Toggle:
    """Return a tick box that turns one scaling on, or all scaling off."""
    target = bound(
        lambda playground: playground.scaling == scaling,
        lambda playground, on: edits.scaled(playground, scaling if on else "none"),
    )
    return Toggle(name, label, target, tip=tip)


def _factor(axis: int) -> Number:
    """Return the field for the number by which an axis (0 or 1) is multiplied."""
    name = "x" if axis == 0 else "y"
    ordinal = "first" if axis == 0 else "second"
    return Number(
        f"factor_{name}",
        f"{AXIS_NAMES[axis]} times",
        f"playground.factors.{axis}",
        limits=edits.FACTORS,
        digits=10,
        tip=f"Multiply the {ordinal} coordinate by this: 100 turns m into cm",
        visible=lambda scene: axis == 0 or not scene.playground.on_a_line,
    )


AXES = (
    Row("factors", (_factor(0), _factor(1))),
    _scaling(
        "standardise",
        "Standardise axes",
        "standardised",
        "Measure each axis in standard deviations of the present points",
    ),
    _scaling("min_max", "Min–max scaling", "min-max", "Let each axis run from 0 to 1"),
    Toggle(
        "line",
        "Points on a line",
        bound(lambda playground: playground.on_a_line, edits.on_a_line),
        tip="Keep only the first axis: the points and the query then take one number each",
    ),
)
