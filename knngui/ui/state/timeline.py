"""An animation, as a view describes it.

A view is one picture of the app. It animates by changing one field of the scene, which is the value
that holds all settings. A path, such as "playground.rule.k", names that field.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from knngui.ui.theme.numbers import number


@dataclass(frozen=True)
class Timeline:
    """An animation: the field at `path` runs through ascending `values` in `seconds`.

    A whole run makes one undo step. It makes none if the field is *fleeting*, which means that it
    only says where the user is looking.
    """

    label: str
    path: str
    values: Sequence[float]
    seconds: float
    text: Callable[[float], str] = number
    """The function that writes a value for the user."""
    stops: Sequence[float] = ()
    """If given, the animation can be paused or moved by hand to these values only."""
    rest: float | None = None
    """The value at which the view opens, if any. Play from there begins at the first value."""


def nearest_index(values: Sequence[float], value: float) -> int:
    """Return the index of the entry of ascending `values` that is nearest to `value`."""
    # This is the first entry that is not below `value`, or else the last entry.
    above = min(bisect_left(values, value), len(values) - 1)
    closer_below = above > 0 and value - values[above - 1] < values[above] - value
    return above - 1 if closer_below else above
