"""How a column is written, and so how any cell of that column is to be read."""

from decimal import Decimal
from math import nan
from typing import Literal, NamedTuple

from knngui.table.cells import WrittenNumber, bare, is_missing, number
from knngui.table.dates import Order, days, reads_both_ways
from knngui.table.limits import MAX_COORDINATE

Meaning = Literal["decimal", "thousands", "in doubt"]
PER_CENT = "%"


class Notation(NamedTuple):
    """All that is needed to read a cell, whether it comes from a file or is typed."""

    unit: str = ""
    point: Meaning = "decimal"
    """What the mark in 1.234 means. In 1.5 or 1.234,5 it speaks for itself."""
    comma: Meaning = "decimal"
    """What the mark in 1,234 means."""
    shares: bool = False
    """Whether all the numbers lie within ±1, so that 10% can stand among them."""
    dates: Order = "in doubt"
    """Whether 3/4/2020 begins with the day or with the month."""
    missing: str = ""
    """The user's own spelling of a missing value."""
    labels: str = ""
    """Either "keep", to take words as written, or "merge", to ignore their letter case."""

    def is_code(self, cell: str) -> bool:
        """Whether a cell is the user's spelling of a missing value: −999 is also −999.0."""
        if not self.missing:
            return False
        code = bare(self.missing)
        return cell.strip() == self.missing.strip() or (code is not None and bare(cell) == code)

    def is_gap(self, cell: str) -> bool:
        """Whether a cell says that its value is missing."""
        return is_missing(cell) or self.is_code(cell)

    def meaning_of(self, mark: str) -> Meaning:
        """What a point or a comma means before the last three digits of a number."""
        return self.point if mark == "." else self.comma

    def number(self, cell: str) -> float:
        """A cell's value, with 10% as 0.1. It is NaN if the cell is missing or unreadable."""
        found = number(cell)
        if found is None and self.comma == "decimal":
            found = number(cell.replace(",", "."))  # As 1. is a number, so is 1, here.
        if found is None or self.is_code(cell) or not self.takes_unit_of(found):
            return nan
        value = found.value
        if found.two_ways and self.meaning_of(found.mark) == "thousands":
            value = round(value * 1000)
        if found.unit == PER_CENT:
            value = float(Decimal(repr(value)) / 100)  # In floats, 1.1 / 100 is not 0.011.
        return value if abs(value) <= MAX_COORDINATE else nan

    def day(self, cell: str) -> float:
        """A cell's date in days since 1970. It is NaN if the cell is missing or unreadable."""
        return nan if self.is_code(cell) else days(cell, self.dates)

    def takes_unit_of(self, found: WrittenNumber) -> bool:
        """Whether a number is surely in the same unit as the column."""
        if found.unit.casefold() == self.unit.casefold():
            return True
        if found.unit == PER_CENT:
            return self.shares and not self.unit
        # Among per cents, a bare 0.5 could be 0.5% or 50%.
        return not found.unit and (self.unit != PER_CENT or found.value == 0)

    def leaves_number_open(self, cell: str) -> bool:
        """Whether a cell such as 1,234 may mean thousands or decimals."""
        found = number(cell)
        return found is not None and found.two_ways and self.meaning_of(found.mark) == "in doubt"

    def leaves_date_open(self, cell: str) -> bool:
        """Whether a cell such as 3/4/2020 may begin with the day or with the month."""
        return self.dates == "in doubt" and reads_both_ways(cell)

    def written(self, value: float) -> str:
        """A number as a text that `number` reads back exactly."""
        unit = PER_CENT if self.unit == PER_CENT else ""
        shown = float(Decimal(repr(value)) * 100) if unit else value
        text = repr(shown + 0.0).removesuffix(".0")
        found = number(text)
        if found and found.two_ways and self.point != "decimal":
            text += "0"  # Unlike 1.234, 1.2340 cannot be taken for thousands.
        return text + unit
