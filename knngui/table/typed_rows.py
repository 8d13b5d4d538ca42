"""Splits a row that is typed whole, such as (1, 2) A, into its cells."""

import re

from knngui.table.typed_numbers import typed_number

_GAP = r"[\s;()\[\]]+"
_GAP_OR_COMMA = r"[\s,()\[\]]+"


def is_number(text: str) -> bool:
    try:
        typed_number(text)
    except ValueError:
        return False
    return True


def cells_of(text: str, axes: int) -> list[str]:
    """Each number at the start of a row, and then its name, which may have several words.

    A row of a table with so many `axes` may have more cells than that table has room for.
    """
    rest = text.strip()
    if "\t" in rest:
        return [cell.strip() for cell in rest.split("\t")]
    rest = rest.lstrip("([ ")
    between = _GAP if _has_decimal_commas(rest, axes) else _GAP_OR_COMMA
    cells = []
    while rest:
        first, *others = re.split(between, rest, maxsplit=1)
        if not is_number(first):
            break
        cells.append(first.rstrip(","))
        rest = "".join(others)
    if "(" not in rest and "[" not in rest:
        rest = rest.rstrip(")]")  # The bracket closes the row, and is no part of the name.
    names = [name.strip() for name in re.split("[,;]", rest)]
    return cells + [name for name in names if name]


def _has_decimal_commas(row: str, axes: int) -> bool:
    """Whether semicolons or bare spaces set off the coordinates, as in 0,5 1,5 A."""
    if ";" in row:
        return True
    first, *others = row.split() or [""]
    if not others or first.endswith(",") or not is_number(first):
        return False
    if "," in first and "." in first:  # 1,234.5 is two cells, for its decimal mark is the point.
        return False
    return axes == 1 or is_number(others[0].rstrip(",)]"))
