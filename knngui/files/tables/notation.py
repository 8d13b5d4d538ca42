"""How a column writes its numbers: one unit and one decimal mark for all of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import nan
from typing import NamedTuple

from knngui.files.tables.cells import Number, is_missing, number


class Ambiguous(Exception):
    """The cell in `args[0]` may hold thousands or decimals, and nothing says which."""


class Notation(NamedTuple):
    """What is needed to read any cell of a column."""

    unit: str
    thousands: dict[str, bool | None]
    """Whether the mark in 1.234, and in 1,234, sets off thousands; None if that is in doubt."""

    def read(self, cells: Sequence[str]) -> list[float]:
        """The values, with NaN for each cell that is missing or unreadable."""
        # Python reads 1_0 as ten.
        plain = self.thousands["."] is False and "_" not in "".join(cells)
        values: list[float] = []
        rest = map(float if plain else self._written, cells)
        while len(values) < len(cells):
            try:
                values.extend(rest)  # It keeps what came before a failure, and goes on after it.
            except ValueError:
                values.append(self._written(cells[len(values)]))
        return values

    def _written(self, cell: str) -> float:
        found = number(cell)
        if found is None and self.thousands[","] is False:
            found = number(cell.replace(",", "."))  # As 1. is a number, so is 1, here.
        if found is None or found.unit not in (self.unit, ""):
            return nan
        grouped = found.two_ways and self.thousands[found.mark]
        if grouped is None:
            raise Ambiguous(cell)
        return round(found.value * 1000) if grouped else found.value


def usual_unit(cells: Iterable[str]) -> str | None:
    """The unit of a column of numbers, which may be empty; None if it is a column of words."""
    given = [cell for cell in cells if not is_missing(cell)]
    return shared_unit(list(filter(None, map(number, given))), len(given))


def shared_unit(numbers: list[Number], given: int) -> str | None:
    """The unit that at least half of the `given` values have as numbers, if any."""
    units = Counter(each.unit for each in numbers)
    unit, count = units.most_common(1)[0] if units else ("", 0)
    return unit if count and 2 * count >= given else None


def find_notation(numbers: list[Number], unit: str, marks: set[str], decimal: str) -> Notation:
    """From a sample of a column, the decimal `marks` in use in its table, and the user's word."""
    thousands = {
        m: m != decimal if decimal else _sets_off_thousands(m, numbers, marks) for m in ".,"
    }
    return Notation(unit, thousands)


def _sets_off_thousands(mark: str, numbers: list[Number], marks: set[str]) -> bool | None:
    """Settle 1,234 by the rest of its column, or else of the table; None if neither does."""
    sure = [n for n in numbers if not n.two_ways]
    unsure = [round(n.value * 1000) for n in numbers if n.two_ways and n.mark == mark]
    own = {n.mark for n in sure if n.mark}
    # Among values that are all small, a lone 1,234 is as likely a slip of the finger.
    large = any(abs(n.value) >= 100 for n in sure)
    if (own or marks) == {mark} == {"."}:
        return False
    # Whoever writes decimals as 3.750 does not also write 950.
    if large and not own and len(unsure) > 2 and any(value % 10 == 0 for value in unsure):
        return True
    marks = own or marks
    if marks == {mark} or (not marks and mark == "."):
        return False
    return True if len(marks) == 1 and (large or not sure) else None
