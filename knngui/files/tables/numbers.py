"""Reads a column of cells as numbers, with one decimal mark and one unit for all of it."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from knngui.files.tables.cells import Number, is_missing, number
from knngui.model.arrays import Floats
from knngui.scene.base import MAX_COORDINATE


class Ambiguous(Exception):
    """The cell at `index` may hold thousands or decimals, and nothing says which."""

    def __init__(self, index: int) -> None:
        self.index = index


def usual_unit(cells: Iterable[str]) -> str | None:
    """The unit of a column of numbers, which may be empty; None if it is a column of words."""
    found = [number(cell) for cell in cells if not is_missing(cell)]
    units = Counter(each.unit for each in found if each)
    unit, count = units.most_common(1)[0] if units else ("", 0)
    return unit if count and 2 * count >= len(found) else None


def shown_marks(cells: Iterable[str]) -> frozenset[str]:
    """The decimal marks that some of the cells leave beyond doubt."""
    return frozenset(n.mark for n in map(number, cells) if n and n.mark and not n.two_ways)


def read_numbers(cells: Sequence[str], unit: str, marks: frozenset[str], decimal: str) -> Floats:
    """The values, shape (n,), with NaN for each cell that is missing or unreadable.

    `marks` are the decimal marks in use in the table. `decimal` is the user's word on it.
    """
    text = "".join(cells)
    commas = "." not in text and decimal != "." and shown_marks(cells[:50]) == {","}
    points = "." not in text or (marks == {"."} and decimal != ",")
    values = None
    if not unit and "_" not in text and (commas or points):  # Python reads 1_0 as ten.
        values = _plain([cell.replace(",", ".") for cell in cells] if commas else cells, cells)
    if values is None:
        values = _written(cells, unit, marks, decimal)
    values[~(np.abs(values) <= MAX_COORDINATE)] = np.nan
    return values


def _plain(cells: Sequence[str], originals: Sequence[str]) -> Floats | None:
    """The quick way; None unless every number in the column is as Python writes it."""
    values: list[float] = []
    rest = map(float, cells)
    while len(values) < len(cells):
        try:
            values.extend(rest)  # It keeps what came before a failure, and goes on after it.
        except ValueError:
            if number(originals[len(values)]):
                return None
            values.append(np.nan)
    return np.array(values)


def _written(cells: Sequence[str], unit: str, marks: frozenset[str], decimal: str) -> Floats:
    found = [n if n and n.unit in (unit, "") else None for n in map(number, cells)]
    values = np.array([n.value if n else np.nan for n in found], np.float64)
    sure = [n for n in found if n and not n.two_ways]
    for mark in ".,":
        unsure = [i for i, n in enumerate(found) if n and n.two_ways and n.mark == mark]
        if not unsure:
            continue
        thousands = np.round(values[unsure] * 1000)
        grouped = mark != decimal if decimal else _sets_off_thousands(mark, thousands, sure, marks)
        if grouped is None:
            raise Ambiguous(unsure[0])
        if grouped:
            values[unsure] = thousands
    return values


def _sets_off_thousands(
    mark: str, thousands: Floats, sure: list[Number], marks: frozenset[str]
) -> bool | None:
    """Settle 1,234 by the rest of its column, or else of the table; None if neither does."""
    own = frozenset(n.mark for n in sure if n.mark)
    # Among values that are all small, a lone 1,234 is as likely a slip of the finger.
    large = any(abs(n.value) >= 100 for n in sure)
    # Whoever writes decimals as 3.750 does not also write 950.
    if large and not own and len(thousands) > 2 and (thousands % 10 == 0).any():
        return True
    marks = own or marks
    if marks == {mark} or (not marks and mark == "."):
        return False
    return True if len(marks) == 1 and (large or not sure) else None
