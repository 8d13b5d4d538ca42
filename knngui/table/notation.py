"""How a column is written, and so how any cell of that column is to be read.

A *mark* is the point or the comma in a number. A *gap* is a missing value. A *code* is the user's
own way to write a gap, such as −999.
"""

from decimal import Decimal
from math import nan
from typing import Literal, NamedTuple

from knngui.table.cells import WrittenNumber, bare, is_missing, number
from knngui.table.dates import Order, days, reads_both_ways
from knngui.table.limits import MAX_COORDINATE

Meaning = Literal["decimal", "thousands", "in doubt"]
"""What a mark before three last digits means: 1.234 is a little over 1, or 1234, or is unclear."""
PER_CENT = "%"


class Notation(NamedTuple):
    """The rules for reading the cells of one column, whether they come from a file or are typed."""

    unit: str = ""
    point: Meaning = "decimal"
    """What the mark in 1.234 means. Only such numbers can be read in `two_ways`, unlike 1.5."""
    comma: Meaning = "decimal"
    """What the mark in 1,234 means."""
    shares: bool = False
    """Whether all the numbers lie within ±1, so that 10% can stand among them."""
    dates: Order = "in doubt"
    """Whether 3/4/2020 begins with the day or with the month."""
    missing: str = ""
    """The user's code for a missing value, such as "-999", or "" if there is none."""
    labels: str = ""
    """Either "keep", to take words as written, or "merge", to ignore their letter case.

    If this is empty, only words that are surely the same are merged, such as "Red" and "red".
    """

    def is_code(self, cell: str) -> bool:
        """Tell whether a cell is the user's code for a missing value. −999 is also −999.0."""
        if not self.missing:
            return False
        if cell.strip() == self.missing.strip():
            return True
        # `bare` gives the value of a number with no unit, and None for any other text.
        code = bare(self.missing)
        return code is not None and bare(cell) == code

    def is_gap(self, cell: str) -> bool:
        """Tell whether a cell says that its value is missing, in a usual way or by the code."""
        return is_missing(cell) or self.is_code(cell)

    def meaning_of(self, mark: str) -> Meaning:
        """Return what a point or a comma means before the last three digits of a number."""
        return self.point if mark == "." else self.comma

    def number(self, cell: str) -> float:
        """Return a cell's value, with 10% as 0.1, or NaN if the cell is missing or unreadable."""
        parsed = number(cell)
        if parsed is None and self.comma == "decimal":
            parsed = number(cell.replace(",", "."))  # This reads "1," as "1." is read.
        if parsed is None or self.is_code(cell) or not self.takes_unit_of(parsed):
            return nan
        value = parsed.value
        # A number such as 1,234 was parsed as 1.234, but may mean 1234.
        if parsed.two_ways and self.meaning_of(parsed.mark) == "thousands":
            value = round(value * 1000)
        if parsed.unit == PER_CENT:
            value = float(Decimal(repr(value)) / 100)  # In floats, 1.1 / 100 is not 0.011.
        return value if abs(value) <= MAX_COORDINATE else nan

    def day(self, cell: str) -> float:
        """Return a cell's date in days since 1970, or NaN if it is missing or unreadable."""
        return nan if self.is_code(cell) else days(cell, self.dates)

    def takes_unit_of(self, parsed: WrittenNumber) -> bool:
        """Tell whether a number is surely in the same unit as the column."""
        if parsed.unit.casefold() == self.unit.casefold():
            return True
        if parsed.unit == PER_CENT:  # 10% can stand among 0.2 and 0.35.
            return self.shares and not self.unit
        if parsed.unit:
            return False
        # A number with no unit is taken to have the column's unit. Per cents are the exception,
        # because there 0.5 may mean 0.5% or 50%. Only 0 is the same in both readings.
        return self.unit != PER_CENT or parsed.value == 0

    def leaves_number_open(self, cell: str) -> bool:
        """Tell whether these rules cannot decide if a cell such as 1,234 is 1234 or 1.234."""
        parsed = number(cell)
        if parsed is None or not parsed.two_ways:
            return False
        return self.meaning_of(parsed.mark) == "in doubt"

    def leaves_date_open(self, cell: str) -> bool:
        """Tell whether these rules cannot decide if a cell such as 3/4/2020 is April or March."""
        return self.dates == "in doubt" and reads_both_ways(cell)

    def written(self, value: float) -> str:
        """Write a value as a text that `number` reads back exactly.

        In a column of per cents, 0.1 is written as 10%. Any other unit is left out.
        """
        unit = PER_CENT if self.unit == PER_CENT else ""
        shown = float(Decimal(repr(value)) * 100) if unit else value
        text = repr(shown + 0.0).removesuffix(".0")  # Adding 0.0 turns −0.0 into 0.0.
        parsed = number(text)
        if parsed and parsed.two_ways and self.point != "decimal":
            text += "0"  # Unlike 1.234, 1.2340 cannot be taken for thousands.
        return text + unit
