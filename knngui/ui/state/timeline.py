"""An animation, as a view describes it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from knngui.ui.theme.numbers import number


@dataclass(frozen=True)
class Timeline:
    """An animation: the field at `path` runs through ascending `values` in `seconds`.

    If the field is fleeting, playing makes no undo step; otherwise a whole run makes one.
    """

    label: str
    path: str
    values: Sequence[float]
    seconds: float
    text: Callable[[float], str] = number
    stops: Sequence[float] = ()
    """If given, stepping, scrubbing and pausing come to rest on these values only."""
    rest: float | None = None
    """A value on the way at which the view opens. From there, as from the end, play starts over."""


def nearest_index(values: Sequence[float], value: float) -> int:
    """The position of the entry of ascending `values` that is nearest to `value`."""
    above = min(bisect_left(values, value), len(values) - 1)
    closer_below = above > 0 and value - values[above - 1] < values[above] - value
    return above - 1 if closer_below else above
