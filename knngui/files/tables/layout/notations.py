"""Finds how a column writes its numbers: its unit, and what its *marks* (points and commas) mean.

Some countries write 1,234.5 and others 1.234,5. The *decimal mark* is the one before the fraction,
and the other mark separates thousands. So 1,234 reads in *two ways*: as 1234, or as a little
over 1. Other numbers, such as 1,5 or 1.25, are *sure*, and help to decide.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from knngui.files.tables.options import Options
from knngui.table.cells import WrittenNumber, is_missing, number
from knngui.table.notation import Meaning, Notation

_LARGE = 100
"""Beside a number of this size, it is believable that others are in the thousands."""


def usual_unit(cells: Iterable[str]) -> str | None:
    """Return the unit of a column's cells: "" for numbers with no unit, and None for words."""
    return shared_unit(Counter(cell for cell in cells if not is_missing(cell)))


def shared_unit(counts: Mapping[str, int]) -> str | None:
    """Return the unit that at least half the cells have, or None. `counts` counts each text."""
    units: Counter[str] = Counter()
    for cell, count in counts.items():
        if parsed := number(cell):
            units[parsed.unit] += count
    unit, count = units.most_common(1)[0] if units else ("", 0)
    return unit if count and 2 * count >= sum(counts.values()) else None


def sure_marks(numbers: Iterable[WrittenNumber]) -> set[str]:
    """Return the decimal marks that some numbers show beyond doubt, as 1,5 does but not 1,234."""
    return {parsed.mark for parsed in numbers if parsed.mark and not parsed.two_ways}


def marks_of_table(numbers: list[WrittenNumber], separator: str) -> set[str]:
    """Return the decimal marks that are in use in a table, given all its numbers."""
    marks = sure_marks(numbers)
    if not marks and separator == ";":  # Files with semicolons usually have decimal commas.
        return {parsed.mark for parsed in numbers if parsed.mark} | {","}
    return marks


def find_notation(numbers: list[WrittenNumber], marks: set[str], options: Options) -> Notation:
    """Decide what the marks in a column's numbers mean, given its table's decimal `marks`."""

    def meaning(mark: str) -> Meaning:
        """Follow the user's choice of decimal mark, if there is one. Otherwise guess."""
        if options.decimal:
            return "decimal" if mark == options.decimal else "thousands"
        return _meaning(mark, numbers, marks)

    return Notation(
        point=meaning("."), comma=meaning(","), missing=options.missing, labels=options.labels
    )


def _meaning(mark: str, numbers: list[WrittenNumber], table_marks: set[str]) -> Meaning:
    """Decide what the mark in 1,234 or 1.234 means, by its column or else by the whole table.

    `numbers` are the column's numbers, and `table_marks` are the decimal marks of the whole table.
    The rules are tried in order, and the first that applies decides.
    """
    column_marks = sure_marks(numbers)
    decimal_marks = column_marks or table_marks
    if mark == "." and decimal_marks == {"."}:  # 1.234 beside 1.5.
        return "decimal"

    sure_sizes = [abs(parsed.value) for parsed in numbers if not parsed.two_ways]
    # These are the values that the unclear numbers have if the mark separates thousands.
    as_thousands = [
        round(parsed.value * 1000) for parsed in numbers if parsed.two_ways and parsed.mark == mark
    ]
    has_large = max(sure_sizes, default=0) >= _LARGE
    # Take a column with 950 and several numbers such as 3.750. If the last zero were only padding
    # of the decimals, 950 would be written as 950.000. So 3.750 means 3750.
    ends_in_zero = any(value % 10 == 0 for value in as_thousands)
    if has_large and not column_marks and len(as_thousands) > 2 and ends_in_zero:
        return "thousands"

    all_are_sure = len(sure_sizes) == len(numbers)
    if not decimal_marks and has_large and all_are_sure and min(sure_sizes) >= _LARGE:
        # The column has no mark yet. Beside 950 and 1100, a later 1.250 is no decimal.
        return "thousands" if max(sure_sizes) >= 1000 else "in doubt"

    # The mark is known to be the decimal one. With no evidence at all, a point is taken for it.
    if decimal_marks == {mark} or (not decimal_marks and mark == "."):
        return "decimal"
    # Beside 950.5, 1,234 has thousands. Beside only small values, it may be a typing error.
    if len(decimal_marks) == 1 and (has_large or not sure_sizes):
        return "thousands"
    return "in doubt"
