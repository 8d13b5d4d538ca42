"""What kind of values each column holds, as a sample of the rows shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from knngui.table.errors import quoted
from knngui.table.cells import Number, bare, folded, is_missing, number
from knngui.files.tables.names import names_an_axis, names_an_id, names_remarks
from knngui.files.tables.notation import Notation, find_notation, shared_unit
from knngui.files.tables.options import Options

FEW = 10
"""So many different values pass for classes, whatever they are."""


@dataclass(frozen=True)
class Profile:
    """One column. `role` is what the file declares it to be, if anything."""

    index: int
    name: str
    role: str
    notation: Notation
    values: tuple[str, ...]
    """The sampled cells, without case or spacing. Those that are missing are empty."""
    numeric: bool
    whole: bool
    filled: float
    """The share of the cells that have a value of the column's kind."""
    distinct: int
    is_id: bool
    """Whether it only names the rows, or remarks on them."""
    like_id: bool
    """Whether it counts up, or holds long codes, though nothing else calls it an id."""

    @property
    def title(self) -> str:
        """What to call the column."""
        return self.name or f"column {self.index + 1}"

    @property
    def mention(self) -> str:
        """The column as a message names it."""
        return quoted(self.name) if self.name else self.title

    @property
    def repeats(self) -> bool:
        """Whether its values come at least twice each, on average."""
        return 2 * self.distinct <= len(self.values)


def profiles(
    header: Sequence[str],
    roles: dict[int, str],
    sample: dict[int, list[str]],
    separator: str,
    options: Options,
) -> list[Profile]:
    """A profile of each column, from some rows by their places in the table."""
    columns = [
        ["" if is_missing(cell) or is_code(cell, options.missing) else cell for cell in cells]
        for cells in zip(*sample.values(), strict=True)
    ]
    numbers = [list(filter(None, map(number, cells))) for cells in columns]
    marks = {n.mark for column in numbers for n in column if n.mark and not n.two_ways}
    if not marks and separator == ";":  # Semicolons speak for the decimal comma.
        marks = {n.mark for column in numbers for n in column if n.mark} | {","}
    first = next((at for at, cells in enumerate(columns) if header[at] or any(cells)), 0)
    found = []
    for index, (name, cells, read) in enumerate(zip(header, columns, numbers, strict=True)):
        n, given = len(cells), len(cells) - cells.count("")
        unit = shared_unit(read, given)
        read = [each for each in read if each.unit in (unit, "")]
        values = tuple(map(folded if unit is None else str.strip, cells))
        distinct = len(set(values) - {""})
        # A scale such as 2, 4, "more" is words.
        scale = n >= 30 and distinct <= FEW and len(read) < 0.85 * given
        numeric = (unit is not None and not scale) or not given
        whole = numeric and all(each.value % 1 == 0 for each in read)
        unique = distinct >= 0.9 * n and (whole or not numeric)
        unnamed = index == first and not name and any(header)
        named = names_an_id(name) and (whole or not numeric) and (unique or distinct > 5 * FEW)
        named |= names_remarks(name) and not numeric
        counts = index == first and _counts_up(dict(zip(sample, cells, strict=True)))
        codes = not name and n > FEW and _are_codes(read, index - first)
        found.append(
            Profile(
                index=index,
                name=name,
                role=roles.get(index, ""),
                notation=find_notation(read, unit or "", marks, options.decimal),
                values=values,
                numeric=numeric,
                whole=whole,
                filled=(len(read) if numeric else given) / n,
                distinct=distinct,
                is_id=roles.get(index) == "id" or named or (unique and unnamed),
                like_id=whole and unique and (counts or codes) and not names_an_axis(name),
            )
        )
    return found


def is_code(cell: str, missing: str) -> bool:
    """Whether a cell is the user's own spelling of a missing value: −999 is also −999.0."""
    if not missing:
        return False
    return cell.strip() == missing.strip() or None is not bare(cell) == bare(missing)


def _counts_up(cells: dict[int, str]) -> bool:
    """Whether most cells exceed the one before by just as much as their places do."""
    offsets = [value - at for at, cell in cells.items() if (value := bare(cell)) is not None]
    return len(offsets) > 2 and sum(a == b for a, b in pairwise(offsets)) > 0.7 * (len(offsets) - 1)


def _are_codes(numbers: list[Number], place: int) -> bool:
    """Whether they are long, and not rounded as amounts are. Ids come early, and mostly first."""
    long = sum(each.value > 1e5 and each.value % 1000 != 0 for each in numbers)
    return place < 3 and long > (0.95 if place else 0.7) * len(numbers)
