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
    The row may have more cells than that table has room for. A row with tabs, as a spreadsheet
    copies it, is split only at the tabs.
    """
    rest = text.strip()
    if "\t" in rest:
        return [cell.strip() for cell in rest.split("\t")]
    rest = rest.lstrip("([ ")
    has_decimal_commas = _has_decimal_commas(rest, axes)
    separator = _SEPARATOR_BESIDE_DECIMAL_COMMAS if has_decimal_commas else _USUAL_SEPARATOR
    cells = []
    # Take numbers from the front, one at a time. Whatever is left after them is the name.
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

    Many countries write 0.5 as 0,5. The commas are decimal marks if something else separates the
    coordinates: semicolons, or spaces alone. Otherwise the commas separate cells, as in "0.5, 1.5".
    `axes` is how many coordinates the table has.
    """
    if ";" in row:
        return True
    pieces = row.split()
    if len(pieces) < 2:  # With no space, as in "1,2", only commas can separate the cells.
        return False
    first, second = pieces[:2]
    # In "1, 2" and in "1,2,dark red", the first piece shows that commas separate the cells.
    if first.endswith(",") or not is_number(first):
        return False
    # In "1,234.5" the point is the decimal mark, so the comma separates the cells 1 and 234.5.
    if "," in first and "." in first:
        return False
    # The first piece is a number such as 0,5. That is enough for a table with one axis. With more
    # axes, the second piece must be a number too: "1,2 A" is the point (1, 2) of class A.
    return axes == 1 or is_number(second.rstrip(",)]"))
