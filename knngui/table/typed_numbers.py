"""Reads a number that a person types: in a field, a cell, a query or on the command line."""

import math
import re
import unicodedata

from knngui.table.cells import bare

_INFINITY = re.compile(r"(?P<sign>[-+]?)(?:inf|infinity|∞)")
"""Infinity, as in inf or -∞."""
_WITH_FRACTION_SIGN = re.compile(r"([-+]?)(\d*) ?([¼-¾⅐-⅞])")
"""A number such as ½ or -1¾. The groups are the sign, the whole part and the fraction."""
_ROOT = re.compile(
    r"(?P<factor>[^√]*?) *[*·×]? *√ *(?:\((?P<bracketed>[^()√]*)\)|(?P<bare>[^()√/]+))"
)
"""A square root that may have a factor before it: √6, 2√3 or 2 * √(2/3)."""
_DIVISION = re.compile(r"/(?![^(]*\))")
"""A slash that is not inside brackets, such as the second one in √(2/3)/2."""
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
"""A whole number with commas between its thousands: 1,000 or 2,500,000."""


def typed_number(text: str, whole: bool = False) -> float:
    """Read 0.5, 0,5, −1/2, 1½, 1e-3, sqrt(6), √6 or inf. Other text raises `ValueError`.

    The comma in 1,000 is a decimal mark, unless a `whole` number is wanted. The caller checks the
    range, and so decides whether infinity is allowed.
    """
    text = text.strip().lower().replace("−", "-").replace("sqrt", "√")
    if match := _INFINITY.fullmatch(text):
        return -math.inf if match["sign"] == "-" else math.inf
    if match := _WITH_FRACTION_SIGN.fullmatch(text):
        sign, units, fraction = match.groups()
        size = float(units or 0) + unicodedata.numeric(fraction)
        return -size if sign == "-" else size
    if whole and _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    parts = _DIVISION.split(text, maxsplit=1)
    if len(parts) == 1:
        return _term(text)
    above, below = parts
    divisor = _term(below)
    # 1/2√3 could mean (1/2)·√3 or 1/(2·√3), so a root after the slash may have nothing before it.
    is_unclear = "√" in below.strip()[1:]
    if divisor == 0 or math.isinf(divisor) or is_unclear:
        raise ValueError("That is not a number.")
    return _term(above) / divisor


def _term(text: str) -> float:
    """Return the value of a decimal number, or of a square root such as √6, -√(2/3) or 2√3."""
    root = _ROOT.fullmatch(text.strip())
    if root is None:
        return _decimal(text)
    square = typed_number(root["bracketed"] or root["bare"] or "")
    if square < 0:
        raise ValueError("A negative number has no square root.")
    factor = root["factor"]
    if factor in ("", "+", "-"):  # -√2 is -1 times √2.
        factor += "1"
    value = _decimal(factor) * math.sqrt(square)
    if not math.isfinite(value):
        raise ValueError("That is not a number.")
    return value


def _decimal(text: str) -> float:
    """Return the value of a number as a table may write it, such as 1,5 or 1 234.5.

    A comma at the end is ignored. A number with a unit, such as 4 cm, raises `ValueError`.
    """
    value = bare(text.removesuffix(","))
    # Brackets are refused: accountants write −12 as (12), but a person who types it may mean 12.
    if value is None or "(" in text:
        raise ValueError("That is not a number.")
    return value
