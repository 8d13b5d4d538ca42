"""Writes the distance, the vote and the name of one neighbour, as the window shows them.

A *working* is the record of how k-NN answered one query, with a row for each neighbour. Points that
tie for the last of the k places each get a *share* of a place, such as ⅔.
"""

import math

from knngui.model.knn.working import Working, WorkingRow
from knngui.ui.theme.numbers import number

_FRACTIONS = {
    0: "",
    1 / 2: "½",
    1 / 3: "⅓",
    2 / 3: "⅔",
    1 / 4: "¼",
    3 / 4: "¾",
    1 / 5: "⅕",
    2 / 5: "⅖",
    3 / 5: "⅗",
    4 / 5: "⅘",
    1 / 6: "⅙",
    5 / 6: "⅚",
}


def share_text(places: float) -> str:
    """Write a number of places, such as 3, ⅔ or 1½. Use decimals if there is no such fraction."""
    whole, part = divmod(places + 1e-10, 1)  # The tiny extra makes 2.999… count as 3.
    for value, fraction in _FRACTIONS.items():
        if math.isclose(part, value, abs_tol=1e-9):
            if whole == 0 and fraction:
                return fraction
            return f"{whole:,.0f}{fraction}"
    return f"{places:,.2f}" if whole else number(places)


def vote_text(working: Working, row: WorkingRow) -> str:
    """Write a row's vote, such as 1, ⅔ or 0.354, or "" if it has none.

    If nearer points weigh more, a tied point's vote is its share times its weight: ⅔ × 0.354.
    """
    if row.rank is None:  # Only the neighbours that vote have a rank.
        return ""
    if not working.weighted:  # Nearer points do not weigh more, so a vote is just the share.
        return share_text(row.vote)
    if row.share == 1:
        return number(row.vote)
    return f"{share_text(row.share)} × {number(row.vote / row.share)}"


def distance_text(value: float, p: float, digits: int = 3) -> str:
    """Write a distance with this many significant digits.

    `p` is the exponent of the distance formula. At p = 0 a distance counts the coordinates that
    differ, so it has no decimals.
    """
    # The formula raises a sum to the power 1/p. Near p = 0 the result can be too large for a float.
    # It is not truly infinite, and the neighbours are still in the right order.
    if math.isinf(value):
        return "huge"
    # Well outside this range, the format below would write "100.", "1.00e+03" or "1.00e-05".
    if p > 0 and 1e-3 <= value < 99:
        return f"{value:#.{digits}g}"  # The # keeps trailing zeros, as in 1.50.
    return number(value, digits)


def name_text(name: int | str) -> str:
    """Write a row's id as it is, or its number with commas, such as 1,204."""
    return name if isinstance(name, str) else f"{name:,}"
