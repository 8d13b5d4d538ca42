"""Writes numbers as the app shows them."""

import math
import re

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# The spaces at both sides of a sign such as = or ±, and the space in a pair such as (x, y).
_GAPS_IN_FORMULAS = re.compile(r" (?=[=±→×÷−+≤≥|] )|(?<= [=±→×÷−+≤≥|]) |(?<=\(\w,) ")
# The places after a |, after the slash in n/2, and after the hyphen in k-NN.
_BREAKS_IN_FORMULAS = re.compile(r"(?<=\|)|(?<=\b\w/)(?=\w)|(?<=-)(?=NN)")


def power_of_ten(exponent: int) -> str:
    """Write a power of ten with a raised exponent, such as 10⁻³."""
    return "10" + str(exponent).translate(_RAISED)


def number(value: float, digits: int = 3) -> str:
    """Write a number with at most `digits` significant digits, such as 0.125 or 12,345.

    Digits before the point are all kept, but tiny and huge numbers get a power of ten: 1.5×10⁻⁶.
    """
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value != 0 and not 1e-4 <= abs(value) < 1e7:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):g}×{power_of_ten(int(exponent))}"
    elif abs(value) >= 10 ** (digits - 1):
        text = f"{value:,.0f}"
    else:
        text = f"{value + 0.0:.{digits}g}"  # Adding 0.0 turns −0.0 into 0.0.
    return text.replace("-", "−")


def percent(share: float, decimals: int = 1) -> str:
    """Write a share from 0 to 1 as a percentage, such as 12.5%."""
    return f"{100 * share:.{decimals}f}%"


def with_error(share: float, error: float) -> str:
    """Write a fraction and how far it may be off by chance, such as 16.2 ± 0.4%.

    Both are given from 0 to 1. An `error` of 2% or more leaves no decimals, and a tiny one is
    written as 0.1, never as 0.0. If it is 0 or NaN, as when all trials agree or there is only one,
    the ± is left out.
    """
    if not error > 0:  # This is true of NaN too.
        return percent(share)
    decimals = 0 if error >= 0.02 else 1
    return f"{100 * share:.{decimals}f} ± {max(100 * error, 0.1):.{decimals}f}%"


def with_spread(value: float, spread: float) -> str:
    """Write a mean and its spread, such as 3.54 ± 0.07. The mean must not be negative.

    Both are rounded at the spread's first digit, or at its second if the first is 1. A huge or tiny
    mean gets its spread in per cent.
    """
    if spread <= 1e-9 * value:  # So small a spread is only a rounding error.
        return f"{number(value)} ± 0"
    if not 1e-4 < value < 1e4:
        return f"{number(value, 2)} ± {number(100 * spread / value, 1)}%"
    # Halving moves a first digit of 1 one place down: 0.07 gets two decimals, and so does 0.15.
    decimals = max(-math.floor(math.log10(spread / 2)), 0)
    return f"{value:,.{decimals}f} ± {spread:,.{decimals}f}"


def ordinal(k: int) -> str:
    """Write a rank, such as 1st, 12th or 23rd."""
    # 11, 12 and 13 are exceptions: 11th, and not 11st.
    if 11 <= k % 100 <= 13:
        return f"{k}th"
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{k}{endings.get(k % 10, 'th')}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Write a count with its noun, such as "1 point" or "1,200 points"."""
    if count == 1:
        return f"{count:,} {noun}"
    if not plural:
        plural = noun + "s"
    return f"{count:,} {plural}"


def unbroken(text: str) -> str:
    """Protect short formulas, such as "k = 3", "P(y|x)", "n/2" and "k-NN", from line breaks.

    Their spaces become spaces at which no line breaks. A word joiner, which is an invisible
    character, forbids a break in the other places.
    """
    text = _GAPS_IN_FORMULAS.sub("\N{NO-BREAK SPACE}", text)
    return _BREAKS_IN_FORMULAS.sub("\N{WORD JOINER}", text)


def typed(value: float, digits: int = 6) -> str:
    """Write a number for a field that can be edited, so that `typed_number` can read it back."""
    if math.isinf(value):
        return number(value)
    return f"{value + 0.0:.{digits}g}"  # Adding 0.0 turns −0.0 into 0.0.
