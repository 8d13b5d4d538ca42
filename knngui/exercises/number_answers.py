"""Helpers for the exercises whose answer is a number.

A "slip" is a usual mistake, with the wrong answer that it gives.
"""

from collections.abc import Iterable
from fractions import Fraction

from knngui.scene.scene import Slip

WrongNumber = tuple[float, str]
"""The number that a slip gives, and the sentence that explains the slip."""
_LEAST_GAP = Fraction(1, 6)
"""A slip must miss the answer by more than this fraction of it, so the two never round alike."""


def as_fraction(value: float) -> Fraction:
    """Return the simple fraction that a computed value stands for, such as 1/3 for 0.33333333.

    The limit on the denominator removes the rounding error of the float.
    """
    return Fraction(value).limit_denominator(100_000)


def exact_text(value: float) -> str:
    """Return an answer as a fraction and in decimals, such as "4", "5/2 = 2.5" or "7/3 ≈ 2.333"."""
    fraction = as_fraction(value)
    if fraction.denominator == 1:
        return f"{fraction.numerator:,}"
    decimals = f"{value:.4g}"
    sign = "=" if Fraction(decimals) == fraction else "≈"
    return f"{fraction} {sign} {decimals}"


def are_far_from(answer: float, wrong: Iterable[WrongNumber]) -> bool:
    """Tell whether every wrong number is too far from the answer to be marked as right."""
    least = _LEAST_GAP * as_fraction(answer)
    return all(abs(as_fraction(value) - as_fraction(answer)) > least for value, _ in wrong)


def number_slips(answer: float, wrong: Iterable[WrongNumber]) -> tuple[Slip, ...]:
    """Return a `Slip` for each wrong number that is too far from the answer to be marked right."""
    clear = [slip for slip in wrong if are_far_from(answer, [slip])]
    return tuple(Slip(f"{value:.10g}", sentence) for value, sentence in clear)
