"""Marks a typed answer against the figure that answers a step's question.

To mark is to say whether an answer is right. A step is one screen of a lesson, and a "figure" is a
value as it is shown there, such as "B", "3 of 7" or "12.50%". A "slip" is a usual mistake, with the
wrong answer that it gives. A "place" is a digit's power of ten: in 3.14, the 4 is at place −2.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from knngui.scene.scene import Slip, Step
from knngui.table import cells
from knngui.table.errors import quoted

_COUNT = re.compile(r"(\d{1,9}) (?:out )?of ([1-9]\d{0,8})")
"""A count such as "3 of 7" or "3 out of 7"."""
_TIMES_A_POWER = re.compile(r" ?[×x*] ?10(?:\^|(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))")
"""The middle of a number such as 2 × 10^5 or 2 × 10⁵."""
_POWER_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SPREAD = re.compile(r" ?±[^%]*")
"""The "± 0.3" in a figure such as "12.5 ± 0.3%"."""
_FRACTION_BAR = re.compile("[/⁄]")
"""The usual slash, or the fraction slash of Unicode."""
_NOISE = 1e-9
"""An allowance for the rounding errors of floating-point numbers."""
_PLACE_OF_A_MILLION = 6
_MOST_DIGITS = 12
"""A typed number is compared with the answer rounded to at most so many digits."""
_LOWEST_PLACE = -300
"""Powers of ten below this are too near to the smallest float to divide by."""


class Verdict(NamedTuple):
    """The result of marking. If a usual slip gives the answer, `slip` is the sentence on it."""

    is_right: bool
    slip: str = ""


def choices(step: Step) -> tuple[str, ...]:
    """Return the classes to pick the step's answer from. There are none if the answer is typed."""
    # In a view of the playground's points, these two figures name a class: the winner of the vote,
    # and the class that would win with equal votes.
    if step.scene.uses_playground and step.answer_figure in ("answer", "equal_answer"):
        return tuple(style.name for style in step.scene.playground.classes)
    return ()


def mark(typed: str, figure: str, slips: Sequence[Slip] = ()) -> Verdict:
    """Compare an answer with the text of a figure, such as "B", "3 of 7" or "12.50%".

    A `ValueError` tells the student what to type, if `typed` cannot be an answer at all.

    If the answer is wrong, the verdict has the sentence of the first slip that gives it.
    """
    if not typed.strip():
        raise ValueError("Give an answer first.")
    if _matches(typed, figure):
        return Verdict(True)
    if _values_of(figure) and not _values_of(typed):
        raise ValueError(f"{quoted(typed.strip())} is not a number like 3, 1/3, 0.33 or 33%.")
    sentences = (slip.sentence for slip in slips if _matches(typed, slip.answer))
    return Verdict(False, next(sentences, ""))


def _matches(typed: str, figure: str) -> bool:
    """Tell whether a typed answer says the same as a figure, as a word or as a number.

    A number matches if it is within the rounding of the figure, or is the figure rounded further. A
    text may have two "readings" as a number: 1,250 is 1.25 or 1250.
    """
    if cells.folded(typed) == cells.folded(figure):  # Letter case and spacing are ignored.
        return True
    readings = _values_of(typed)
    shown = _values_of(figure)
    if match := _COUNT.fullmatch(figure):  # For "3 of 7", both 3 and the share 3/7 are right.
        count = int(match[1])
        if typed.strip().isdecimal():  # A whole number is a count, and never a rounded share.
            return bool(readings) and readings[0] == count
        return any(reading == count or _rounds_to(shown[0], reading) for reading in readings)
    if not shown:
        return False
    # The app writes commas only between thousands, and that is the last of the readings.
    value = shown[-1]
    unseen = _unseen_part(figure, value)
    return any(abs(reading - value) <= unseen or _rounds_to(value, reading) for reading in readings)


def _values_of(text: str) -> list[float]:
    """Return the numbers that a text may stand for: none, one, or two for a text such as 1,250."""
    text = _SPREAD.sub("", text)
    text = _TIMES_A_POWER.sub("e", text).translate(_POWER_DIGITS)  # 2 × 10⁵ becomes 2e5.
    text = _COUNT.sub(r"\1/\2", cells.folded(text))  # "3 of 7" becomes 3/7.
    parts = _FRACTION_BAR.split(text)
    values = _fraction_values(parts[0], parts[1]) if len(parts) == 2 else _decimal_values(text)
    return [value for value in values if math.isfinite(value)]


def _fraction_values(above: str, below: str) -> list[float]:
    """Return a list with the value of a fraction, or an empty list if it has no value."""
    # `bare` gives the value of a number with no unit, and None for any other text.
    numerator = cells.bare(above.replace(",", ""))
    denominator = cells.bare(below.replace(",", ""))
    if numerator is None or not denominator:
        return []
    return [numerator / denominator]


def _decimal_values(text: str) -> list[float]:
    """Return the values of a number or a percentage. 1,250 gives both 1.25 and 1250."""
    number = cells.number(text)
    if not number or number.unit not in ("", "%"):
        return []
    value = number.value / 100 if number.unit == "%" else number.value
    # The comma was read as a decimal mark, but it could also separate thousands.
    if number.two_ways and number.mark == ",":
        return [value, 1000 * value]
    return [value]


def _unseen_part(figure: str, value: float) -> float:
    """Return how far the true value may be from a figure, which was rounded to be shown.

    That is half a unit of the figure's last digit: 0.005 for "3.14". A figure is taken to have
    two significant digits at least.
    """
    if value == 0:
        return 0.0
    # Count only the digits before any "± 0.3" or power of ten.
    leading_number = re.split("[±×e]", figure)[0]
    digits = len(re.sub(r"\D", "", leading_number).lstrip("0"))  # The significant digits.
    last_place = _first_place(value) - max(digits, 2) + 1
    if digits < 3 and abs(value) < 100:  # Figures drop their last zeros, so 2.5 means 2.50.
        last_place = min(last_place, -2)
    return 0.5 * 10.0**last_place * (1 + _NOISE)


def _rounds_to(value: float, typed: float) -> bool:
    """Tell whether `typed` is `value`, rounded or cut off with enough of its digits left.

    Two significant digits are enough: 0.67 and 0.66 pass for 2/3, but 0.7 does not. From 0.05 up,
    rounding to two decimals is enough too: 0.07 passes for 0.0714. Digits before the point must all
    be kept, so 120 does not pass for 123, unless the value is a million or more.
    """
    if value == 0 or typed == 0:
        return value == typed
    first = _first_place(value)
    # This is the highest place at which the typed number may end.
    coarsest = first - 1 if first >= _PLACE_OF_A_MILLION else min(first - 1, 0)
    if 0.05 <= abs(value) < 0.1 and math.isclose(typed, round(value * (1 + _NOISE), 2)):
        return True
    # Try each place for the last digit. For 2/3 at place −2, `units` is 66.67, so 66 or 67 is kept.
    for place in range(coarsest, max(first - _MOST_DIGITS, _LOWEST_PLACE), -1):
        units = abs(value) / 10.0**place + _NOISE
        cut_off, rounded = math.floor(units), math.floor(units + 0.5)
        for kept in (cut_off, rounded):
            if math.isclose(typed, math.copysign(kept * 10.0**place, value)):
                return True
    return False


def _first_place(value: float) -> int:
    """Return the power of ten of a number's first digit: 0 for 3.2, and −2 for 0.04."""
    return math.floor(math.log10(abs(value)) + _NOISE)
