"""What the exercises whose answer is a number share."""

from collections.abc import Iterable
from fractions import Fraction

from knngui.scene.scene import Slip

WrongNumber = tuple[float, str]
"""The number that a slip gives, and the sentence that explains the slip."""
_LEAST_GAP = Fraction(1, 6)
"""A slip misses the answer by this share of it at least, so no rounding confuses the two."""


def as_fraction(value: float) -> Fraction:
    """The simple fraction that a computed value stands for."""
    return Fraction(value).limit_denominator(100_000)


def exact_text(value: float) -> str:
    """Such as "4", "5/2 = 2.5" or "7/3 ≈ 2.333"."""
    fraction, decimals = as_fraction(value), f"{value:.4g}"
    if fraction.denominator == 1:
        return f"{fraction.numerator:,}"
    return f"{fraction} {'=' if Fraction(decimals) == fraction else '≈'} {decimals}"


def are_far_from(answer: float, wrong: Iterable[WrongNumber]) -> bool:
    """Whether no slip could pass for the answer."""
    least = _LEAST_GAP * as_fraction(answer)
    return all(abs(as_fraction(value) - as_fraction(answer)) > least for value, _ in wrong)


def number_slips(answer: float, wrong: Iterable[WrongNumber]) -> tuple[Slip, ...]:
    """The slips whose numbers cannot pass for the answer."""
    clear = [each for each in wrong if are_far_from(answer, [each])]
    return tuple(Slip(f"{value:.10g}", sentence) for value, sentence in clear)
