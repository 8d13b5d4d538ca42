"""Splits a row that is typed whole, such as (1, 2) A, into its cells."""

import re

from knngui.table.typed_numbers import typed_number

_SEPARATOR_BESIDE_DECIMAL_COMMAS = r"[\s;()\[\]]+"
"""Spaces, semicolons and brackets: what stands between the cells of (0,5; 1,5) A."""
_USUAL_SEPARATOR = r"[\s,()\[\]]+"
"""Spaces, commas and brackets: what stands between the cells of (0.5, 1.5) A."""


def is_number(text: str) -> bool:
    """Tell whether a typed text can be read as a number, as 1.5, 1/2 and √6 can."""
    try:
        typed_number(text)
    except ValueError:
        return False
    return True


def cells_of(text: str, axes: int) -> list[str]:
    """Split a typed row into the numbers at its start, and then its name.

    "(1, 2) dark red" gives ["1", "2", "dark red"]. `axes` is how many coordinates the table has.
    The row may have more cells than that table has room for.
    """
    rest = text.strip()
    if "\t" in rest:
        return [cell.strip() for cell in rest.split("\t")]
    rest = rest.lstrip("([ ")
    has_decimal_commas = _has_decimal_commas(rest, axes)
    separator = _SEPARATOR_BESIDE_DECIMAL_COMMAS if has_decimal_commas else _USUAL_SEPARATOR
    cells = []
    while rest:
        parts = re.split(separator, rest, maxsplit=1)
        first = parts[0]
        if not is_number(first):
            break
        cells.append(first.rstrip(","))
        rest = parts[1] if len(parts) > 1 else ""
    if "(" not in rest and "[" not in rest:
        rest = rest.rstrip(")]")  # The bracket closes the row, and is no part of the name.
    names = [name.strip() for name in re.split("[,;]", rest)]
    return cells + [name for name in names if name]


def _has_decimal_commas(row: str, axes: int) -> bool:
    """Tell whether a row's commas are decimal marks, as in "0,5; 1,5" or "0,5 1,5 A".

    They are if semicolons, or spaces alone, separate the coordinates.
    """
    if ";" in row:
        return True
    pieces = row.split()
    if len(pieces) < 2:
        return False
    first, second = pieces[:2]
    if first.endswith(",") or not is_number(first):
        return False
    if "," in first and "." in first:  # 1,234.5 is two cells, for its decimal mark is the point.
        return False
    return axes == 1 or is_number(second.rstrip(",)]"))
