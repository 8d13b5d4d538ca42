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


def read_numbers(cells: Sequence[str], unit: str, marks: frozenset[str]) -> Floats:
    """The values, shape (n,), with NaN for each cell that is missing or unreadable.

    `marks` are the decimal marks in use elsewhere in the table.
    """
    values = None if unit or "," in marks else _plain(cells)
    if values is None:
        values = _written(cells, unit, marks)
    values[~(np.abs(values) <= MAX_COORDINATE)] = np.nan
    return values


def _plain(cells: Sequence[str]) -> Floats | None:
    """The quick way, for a column in which every number is as Python writes it."""
    if "_" in "".join(cells):  # Python reads 1_0 as ten.
        return None
    try:
        return np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        pass
    values = np.full(len(cells), np.nan)
    for index, cell in enumerate(cells):
        try:
            values[index] = float(cell)
        except ValueError:
            if number(cell):
                return None
    return values


def _written(cells: Sequence[str], unit: str, marks: frozenset[str]) -> Floats:
    found = [n if n and n.unit in (unit, "") else None for n in map(number, cells)]
    values = np.array([n.value if n else np.nan for n in found], np.float64)
    sure = [n for n in found if n and not n.two_ways]
    for mark in ".,":
        unsure = [i for i, n in enumerate(found) if n and n.two_ways and n.mark == mark]
        if unsure and _sets_off_thousands(mark, sure, marks, unsure[0]):
            values[unsure] = np.round(values[unsure] * 1000)
    return values


def _sets_off_thousands(mark: str, sure: list[Number], marks: frozenset[str], index: int) -> bool:
    """Settle 1,234 by the rest of its column, or else by the rest of the table."""
    marks = frozenset(n.mark for n in sure if n.mark) or marks
    if marks == {mark} or (not marks and mark == "."):
        return False
    # Among values that are all small, a lone 1,234 is as likely a slip of the finger.
    if len(marks) == 1 and (not sure or max(abs(n.value) for n in sure) >= 100):
        return True
    raise Ambiguous(index)
