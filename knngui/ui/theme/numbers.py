"""Numbers as the app writes and reads them."""

import math
import re

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_GAPS_IN_FORMULAS = re.compile(r" (?=[=±→×÷−+≤≥|] )|(?<= [=±→×÷−+≤≥|]) |(?<=\(\w,) ")
_BREAKS_IN_FORMULAS = re.compile(r"(?<=\|)|(?<=\b\w/)(?=\w)|(?<=-)(?=NN)")


def power_of_ten(exponent: int) -> str:
    """Such as 10⁻³."""
    return "10" + str(exponent).translate(_RAISED)


def number(value: float, digits: int = 3) -> str:
    """With at most `digits` significant digits, but all of a moderate whole part."""
    if math.isinf(value):
        return "∞"
    if value != 0 and not 1e-4 <= abs(value) < 1e7:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):g}×{power_of_ten(int(exponent))}"
    elif abs(value) >= 10 ** (digits - 1):
        text = f"{value:,.0f}"
    else:
        text = f"{value + 0.0:.{digits}g}"
    return text.replace("-", "−")


def percent(share: float, decimals: int = 1) -> str:
    """A share from 0 to 1, such as 12.5%."""
    return f"{100 * share:.{decimals}f}%"


def with_error(share: float, error: float) -> str:
    """Such as 16.2 ± 0.4%, with no digits that the error drowns. An error never rounds to 0.

    Draws that all agree, or a single one, show no error, and so get no ±.
    """
    if not error > 0:
        return percent(share)
    decimals = 0 if error >= 0.02 else 1
    return f"{100 * share:.{decimals}f} ± {max(100 * error, 0.1):.{decimals}f}%"


def with_spread(value: float, spread: float) -> str:
    """Such as 3.54 ± 0.07: both to the place of the spread's first digit, or second if it is 1.

    A huge or tiny value gets its spread in per cent. `value` is a mean of numbers from 0.
    """
    if spread <= 1e-9 * value:
        return f"{number(value)} ± 0"
    if not 1e-4 < value < 1e4:
        return f"{number(value, 2)} ± {number(100 * spread / value, 1)}%"
    decimals = max(-math.floor(math.log10(spread / 2)), 0)
    return f"{value:,.{decimals}f} ± {spread:,.{decimals}f}"


def ordinal(k: int) -> str:
    """Such as 1st, 12th and 23rd."""
    ending = "th" if 11 <= k % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(k % 10, "th")
    return f"{k}{ending}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 point" and "1,200 points"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def unbroken(text: str) -> str:
    """With no place for a line break inside the likes of "k = 3", "P(y|x)", "n/2" and "k-NN"."""
    text = _GAPS_IN_FORMULAS.sub("\xa0", text)
    return _BREAKS_IN_FORMULAS.sub("\N{WORD JOINER}", text)


def typed(value: float, digits: int = 6) -> str:
    """As a field shows it, and as `typed_number` reads it back."""
    return "∞" if math.isinf(value) else f"{value + 0.0:.{digits}g}"
