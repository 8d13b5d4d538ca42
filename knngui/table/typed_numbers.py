"""Reads a number that a person types: in a field, a cell, a query or on the command line."""

import math
import re
import unicodedata

from knngui.table.cells import bare

_INFINITY = re.compile(r"([-+]?)(inf|infinity|∞)")
_WITH_FRACTION_SIGN = re.compile(r"([-+]?)(\d*) ?([¼-¾⅐-⅞])")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")


def typed_number(text: str, whole: bool = False) -> float:
    """The value of 0.5, 0,5, −1/2, 1½, 1e-3 or inf. Anything else raises `ValueError`.

    The comma in 1,000 is a decimal mark, unless a `whole` number is wanted. The caller checks the
    range, and so decides whether infinity is allowed.
    """
    text = text.strip().lower().replace("−", "-")
    if match := _INFINITY.fullmatch(text):
        return -math.inf if match[1] == "-" else math.inf
    if match := _WITH_FRACTION_SIGN.fullmatch(text):
        sign, units, fraction = match.groups()
        size = float(units or 0) + unicodedata.numeric(fraction)
        return -size if sign == "-" else size
    if whole and _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    above, slash, below = text.partition("/")
    if not slash:
        return _decimal(text)
    divisor = _decimal(below)
    if divisor == 0 or math.isinf(divisor):
        raise ValueError("That is not a number.")
    return _decimal(above) / divisor


def _decimal(text: str) -> float:
    """The value of a number as a table may write it, such as 1,5 or 1 234.5."""
    value = bare(text.removesuffix(","))
    # In a table (12) means −12, but a person who types it may well mean 12.
    if value is None or "(" in text:
        raise ValueError("That is not a number.")
    return value
