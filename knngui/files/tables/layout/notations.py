"""Finds how a column writes its numbers: its unit, and what its points and commas mean."""

from collections import Counter
from collections.abc import Iterable, Mapping

from knngui.files.tables.options import Options
from knngui.table.cells import WrittenNumber, is_missing, number
from knngui.table.notation import Meaning, Notation


def usual_unit(cells: Iterable[str]) -> str | None:
    """The unit of a column of numbers, which may be empty; None if it is a column of words."""
    return shared_unit(Counter(cell for cell in cells if not is_missing(cell)))


def shared_unit(counts: Mapping[str, int]) -> str | None:
    """The unit that at least half of some cells have as numbers, if any."""
    units: Counter[str] = Counter()
    for cell, count in counts.items():
        if found := number(cell):
            units[found.unit] += count
    unit, count = units.most_common(1)[0] if units else ("", 0)
    return unit if count and 2 * count >= sum(counts.values()) else None


def sure_marks(numbers: Iterable[WrittenNumber]) -> set[str]:
    """The decimal marks that some numbers show beyond doubt."""
    return {each.mark for each in numbers if each.mark and not each.two_ways}


def marks_of_table(numbers: list[WrittenNumber], separator: str) -> set[str]:
    """The decimal marks that are in use in a table, given all its numbers."""
    marks = sure_marks(numbers)
    if not marks and separator == ";":  # Semicolons speak for the decimal comma.
        return {each.mark for each in numbers if each.mark} | {","}
    return marks


def find_notation(numbers: list[WrittenNumber], marks: set[str], options: Options) -> Notation:
    """What the marks in a column's numbers mean, given its table's decimal `marks`."""

    def meaning(mark: str) -> Meaning:
        if options.decimal:
            return "decimal" if mark == options.decimal else "thousands"
        return _meaning(mark, numbers, marks)

    return Notation(
        point=meaning("."), comma=meaning(","), missing=options.missing, labels=options.labels
    )


def _meaning(mark: str, numbers: list[WrittenNumber], marks: set[str]) -> Meaning:
    """Settle 1,234 by the rest of its column, or else by the rest of the table."""
    own = sure_marks(numbers)
    if (own or marks) == {mark} == {"."}:
        return "decimal"
    sure = [abs(each.value) for each in numbers if not each.two_ways]
    unsure = [round(n.value * 1000) for n in numbers if n.two_ways and n.mark == mark]
    # Among values that are all small, a lone 1,234 is as likely a slip of the finger.
    large = max(sure, default=0) >= 100
    # Whoever writes decimals as 3.750 does not also write 950.
    if large and not own and len(unsure) > 2 and any(value % 10 == 0 for value in unsure):
        return "thousands"
    marks = own or marks
    if not marks and large and len(sure) == len(numbers) and min(sure) >= 100:
        # The column has no mark yet. Beside 950 and 1100, a later 1.250 is no decimal.
        return "thousands" if max(sure) >= 1000 else "in doubt"
    if marks == {mark} or (not marks and mark == "."):
        return "decimal"
    return "thousands" if len(marks) == 1 and (large or not sure) else "in doubt"
