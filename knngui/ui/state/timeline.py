"""An animation, as a view describes it."""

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
    """If given, stepping, scrubbing and pausing come to rest on these values only."""
    rest: float | None = None
    """A value on the way at which the view opens. Play starts over from there, as at the end."""


def nearest_index(values: Sequence[float], value: float) -> int:
    """Return the index of the entry of ascending `values` that is nearest to `value`."""
    above = min(bisect_left(values, value), len(values) - 1)
    closer_below = above > 0 and value - values[above - 1] < values[above] - value
    return above - 1 if closer_below else above
