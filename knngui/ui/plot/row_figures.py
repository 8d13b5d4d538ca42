"""The distance and the vote of one row of a working, as the window writes them."""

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
    """A number of places, such as 3, ⅔ or 1½; with decimals where there is no such fraction."""
    whole, part = divmod(places + 1e-10, 1)
    for value, sign in _FRACTIONS.items():
        if math.isclose(part, value, abs_tol=1e-9):
            return f"{whole:,.0f}{sign}" if whole or not sign else sign
    return f"{places:,.2f}" if whole else number(places)


def vote_text(working: Working, row: WorkingRow) -> str:
    """A row's vote, if it has one: such as 1, ⅔, 0.354 or, for a share of a weight, ⅔ × 0.354."""
    if row.rank is None:
        return ""
    if not working.weighted:
        return share_text(row.vote)
    if row.share == 1:
        return number(row.vote)
    return f"{share_text(row.share)} × {number(row.vote / row.share)}"


def distance_text(value: float, p: float, digits: int = 3) -> str:
    """A distance with this many digits. At p = 0 it is a count, and has no decimals."""
    if math.isinf(value):  # Near p = 0 the root outgrows every float, though the order is known.
        return "huge"
    return f"{value:#.{digits}g}" if p > 0 and 1e-3 <= value < 99 else number(value, digits)


def name_text(name: int | str) -> str:
    """A row's id, or its number such as 1,204."""
    return name if isinstance(name, str) else f"{name:,}"
