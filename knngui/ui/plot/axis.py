"""The description of a plot's axis, and the ticks (marked values with labels) along it.

Ticks are computed as `Decimal`, so that a label reads 0.3 and not 0.30000000000000004.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from knngui.ui.theme.numbers import number, power_of_ten

Ticks = tuple[tuple[float, str], ...]
"""The value and the label of each tick."""
RoundValues = Callable[[float, float], tuple[float, list[float]]]
"""A function that takes two ends, and returns a round step and its multiples between them."""

_LONGEST_LABEL = 6
"""The most characters in a tick's label, before the labels are shortened."""
_ROOM_FOR_TWO_TICKS = 85
_ROOM_FOR_THREE_TICKS = 155
"""The pixels that a logarithmic axis needs from one power of ten to the next, to show two ticks
(1, 3) or three ticks (1, 2, 5) there."""
_ROUND_TOPS = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)
"""Where `round_up` may end an axis, as multiples of a power of ten."""


@dataclass(frozen=True)
class Axis:
    """One axis of a plot, from `low` to `high`.

    `log` makes it logarithmic, `percent` shows shares such as 0.25 as 25%, and `whole` keeps the
    ticks on whole numbers. If `ticks` are given, exactly those are shown.
    """

    title: str
    low: float
    high: float
    log: bool = False
    percent: bool = False
    whole: bool = False
    ticks: Ticks | None = None

    def span(self) -> tuple[float, float]:
        """Return the two ends, which are never equal. A logarithmic axis gives their exponents."""
        low, high = self._position(self.low), self._position(self.high)
        if high == low:
            high = low + 1
        return float(low), float(high)

    def _position(self, value: float) -> float:
        """Return where a value lies along the axis: at itself, or at its logarithm."""
        return math.log10(value) if self.log else value

    def marked(self, round_values: RoundValues, length: float) -> tuple[Ticks, str]:
        """Return the ticks and the title, for an axis that is `length` pixels long.

        `length` is measured before any enlarging for a big window or a projector. The ticks are
        placed in the units of `span`. The title may gain an offset or a factor: see `_shortened`.
        """
        low, high = sorted(self.span())
        slack = 1e-9 * (high - low)  # Rounding must not lose a tick at the very end.
        spacing, places = round_values(low - slack, high + slack)
        title = self.title
        if self.ticks is not None:
            ticks = self.ticks
        elif self.log:
            # Here `places` are exponents. A spacing above 1 means that not every power has room.
            exponents = places if spacing > 1 else None
            ticks = self._logarithmic_ticks(exponents, pixels_per_power=length / (high - low))
        else:
            ticks, title = self._even_ticks(spacing, places)

        in_view = []
        for value, label in ticks:
            position = self._position(value)
            if low - slack <= position <= high + slack:
                in_view.append((min(max(position, low), high), label))
        return tuple(in_view), title

    def _even_ticks(self, spacing: float, places: list[float]) -> tuple[Ticks, str]:
        """Return ticks at `places`, which are multiples of `spacing`, and the title for them."""
        step = Decimal(f"{spacing:.0e}")  # One digit is kept, so 0.1 becomes exactly one tenth.
        values = [round(place / spacing) * step for place in places]
        if self.whole:
            values = [value for value in values if value == int(value)]
        ticks, title = _shortened(values, step, self.title)
        if self.percent:
            # An axis may go past 100% to leave room for the curves' labels. That part has no ticks.
            shares = [value for value in values if value <= 1]
            ticks = tuple((float(share), _plain(100 * share) + "%") for share in shares)
        return ticks, title

    def _logarithmic_ticks(self, exponents: list[float] | None, pixels_per_power: float) -> Ticks:
        """Return ticks at the powers of ten with these `exponents`.

        With no exponents, every power gets a tick, and so do some values between, if there is room.
        """
        first_digits: tuple[int, ...]
        if exponents or pixels_per_power < _ROOM_FOR_TWO_TICKS:
            first_digits = (1,)
        elif pixels_per_power < _ROOM_FOR_THREE_TICKS:
            first_digits = (1, 3)
        else:
            first_digits = (1, 2, 5)
        if not exponents:
            low, high = self.span()
            exponents = list(range(math.floor(low), math.ceil(high) + 1))
        ticks = []
        for exponent in exponents:
            for digit in first_digits:
                ticks.append(self._logarithmic_tick(digit, round(exponent)))
        return tuple(ticks)

    def _logarithmic_tick(self, digit: int, exponent: int) -> tuple[float, str]:
        """Return the value and the label of the tick at `digit` × 10 to the power `exponent`."""
        value = Decimal(digit).scaleb(exponent)
        if self.percent:
            label = _plain(100 * value) + "%"
        elif -4 < exponent < 5:  # From 0.001 to 50,000, a label is short enough to write out.
            label = number(float(value))
        elif digit == 1:
            label = power_of_ten(exponent)
        else:
            label = f"{digit}×{power_of_ten(exponent)}"
        return float(value), label


def _plain(value: Decimal) -> str:
    """Write a number with no exponent and no trailing zeros, and with a true minus sign."""
    tidy = value.normalize() + 0  # Adding 0 turns −0 into 0.
    return f"{tidy:f}".replace("-", "−")


def _any_too_long(values: list[Decimal]) -> bool:
    """Tell whether one of these values would make too long a label."""
    return any(len(_plain(value)) > _LONGEST_LABEL for value in values)


def _shortened(values: list[Decimal], step: Decimal, title: str) -> tuple[Ticks, str]:
    """Return ticks with short labels for values that are `step` apart, and the axis's title.

    Labels get long when the user zooms far in or out. Then a common offset is subtracted from them,
    or they are divided by a power of ten, and the title says so. For example, 1000.001 and 1000.002
    become 0.001 and 0.002, under the title "x − 1000".
    """
    shown = values
    if _any_too_long(values):
        step_exponent = step.adjusted()  # The power of ten of the step's first digit.
        # Far from zero, all labels begin with the same digits, which an offset can take away.
        far_from_zero = min(abs(value) for value in values) > 100 * step
        if far_from_zero:
            # The offset is the first value, rounded to the next power of ten above the step.
            # `scaleb(n)` multiplies by 10 to the power n.
            exponent = step_exponent + 1
            offset = values[0].scaleb(-exponent).to_integral().scaleb(exponent)
            shown = [value - offset for value in values]
            can_be_written_out = abs(offset.adjusted()) < 13  # Otherwise it has too many digits.
            size = _plain(abs(offset)) if can_be_written_out else f"{abs(offset):e}"
            sign = "−" if offset > 0 else "+"
            title += f" {sign} {size}"
        if _any_too_long(shown):
            shown = [value.scaleb(-step_exponent) for value in shown]
            title += f"  (×{power_of_ten(step_exponent)})"
    pairs = zip(values, shown, strict=True)
    return tuple((float(value), _plain(label)) for value, label in pairs), title


def round_up(value: float, least: float = 0.1) -> float:
    """Return a round top for an axis, at or above both `value` and `least`.

    The top seldom changes when the value does, so the axis stays still.
    """
    value = max(value, least)
    power = 10.0 ** math.floor(math.log10(value))
    nearly_the_value = value * 0.999  # A value that only just passes a top still gets that top.
    return next(top * power for top in _ROUND_TOPS if top * power >= nearly_the_value)
