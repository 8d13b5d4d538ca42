"""Marks a typed answer against the figure that answers a step's question."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from knngui.scene.scene import Slip, Step
from knngui.table import cells
from knngui.table.errors import quoted

_COUNT = re.compile(r"(\d{1,9}) (?:out )?of ([1-9]\d{0,8})")
_TIMES_A_POWER = re.compile(r" ?[×x*] ?10(?:\^|(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))")
_POWER_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SPREAD = re.compile(r" ?±[^%]*")
_FRACTION_BAR = re.compile("[/⁄]")
_NOISE = 1e-9


class Verdict(NamedTuple):
    """Whether an answer is right. If a usual slip gives it, `slip` is that slip's sentence."""

    is_right: bool
    slip: str = ""


def choices(step: Step) -> tuple[str, ...]:
    """The classes to pick the step's answer from. There are none if the answer is typed."""
    if step.scene.uses_playground and step.answer_figure in ("answer", "equal_answer"):
        return tuple(style.name for style in step.scene.playground.classes)
    return ()


def mark(typed: str, figure: str, slips: Sequence[Slip] = ()) -> Verdict:
    """Compare an answer with the text of a figure, such as "B", "3 of 7" or "12.50%".

    A `ValueError` tells the student what to type, if `typed` cannot be an answer at all.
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
    if cells.folded(typed) == cells.folded(figure):
        return True
    readings, shown = _values_of(typed), _values_of(figure)
    if count := _COUNT.fullmatch(figure):
        if typed.strip().isdecimal():
            return readings[:1] == [int(count[1])]
        return any(each == int(count[1]) or _rounds_to(shown[0], each) for each in readings)
    if not shown:
        return False
    value = shown[-1]  # A figure's comma always sets off thousands.
    unseen = _unseen_part(figure, value)
    return any(abs(each - value) <= unseen or _rounds_to(value, each) for each in readings)


def _values_of(text: str) -> list[float]:
    """The numbers that a text may stand for: none, one, or two for a text such as 1,250."""
    text = _TIMES_A_POWER.sub("e", _SPREAD.sub("", text)).translate(_POWER_DIGITS)
    text = _COUNT.sub(r"\1/\2", cells.folded(text))
    parts = _FRACTION_BAR.split(text)
    if len(parts) == 2:
        above, below = (cells.bare(part.replace(",", "")) for part in parts)
        values = [above / below] if above is not None and below else []
    elif (found := cells.number(text)) and found.unit in ("", "%"):
        value = found.value / 100 if found.unit else found.value
        values = [value, 1000 * value] if found.two_ways and found.mark == "," else [value]
    else:
        values = []
    return [value for value in values if math.isfinite(value)]


def _unseen_part(figure: str, value: float) -> float:
    """How far the true value may be from a figure, which has been rounded to be shown."""
    if value == 0:
        return 0.0
    digits = len(re.sub(r"\D", "", re.split("[±×e]", figure)[0]).lstrip("0"))
    last_place = _first_place(value) - max(digits, 2) + 1
    if digits < 3 and abs(value) < 100:  # Figures drop their last zeros, so 2.5 means 2.50.
        last_place = min(last_place, -2)
    return 0.5 * 10.0**last_place * (1 + _NOISE)


def _rounds_to(value: float, typed: float) -> bool:
    """Whether `typed` is `value`, rounded or cut off with enough of its digits left.

    Two digits are enough. From 0.05 up, so is rounding to two decimals. A whole part is never
    rounded, unless the value is past a million.
    """
    if value == 0 or typed == 0:
        return value == typed
    first = _first_place(value)
    coarsest = first - 1 if first >= 6 else min(first - 1, 0)
    if 0.05 <= abs(value) < 0.1 and math.isclose(typed, round(value * (1 + _NOISE), 2)):
        return True
    for place in range(coarsest, max(first - 12, -300), -1):
        units = abs(value) / 10.0**place + _NOISE
        for kept in (math.floor(units), math.floor(units + 0.5)):
            if math.isclose(typed, math.copysign(kept * 10.0**place, value)):
                return True
    return False


def _first_place(value: float) -> int:
    """The power of ten of a number's first digit: 0 for 3.2, and −2 for 0.04."""
    return math.floor(math.log10(abs(value)) + _NOISE)
