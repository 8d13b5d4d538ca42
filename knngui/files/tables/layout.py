"""Tells the data from what surrounds it: titles, the header, units, comments and totals."""

import re
from collections import Counter
from dataclasses import dataclass

from knngui.files.errors import FileError
from knngui.files.tables.cells import bare, folded, is_missing, number, tidy
from knngui.files.tables.names import label_strength
from knngui.files.tables.numbers import usual_unit
from knngui.files.tables.rows import MAX_PREAMBLE, Rows, check_width, spread, trimmed

_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?[mgsl]|%|°[CF]?|:?-+:?|years?|none|text|numeric|string")
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"})


@dataclass(frozen=True)
class Layout:
    """Rows `start` to `end` are the data, and `header` names its columns, if any row does."""

    start: int
    end: int
    header: list[str]
    asides: list[int]
    """The rows outside the data that are neither the header nor comments."""
    body: "Body"


class Body:
    """What a data row is like, as a sample of the rows shows it."""

    def __init__(self, rows: Rows) -> None:
        check_width(widest := max(len(rows[index]) for index in spread(len(rows), 5)))
        sample = [rows[index] for index in spread(len(rows), max(30, 3_000 // (widest + 1)))]
        numeric = [row for row in sample if sum(number(cell) is not None for cell in row) >= 2]
        # Of two widths that are equally common, the later is the data's.
        self.width: int = Counter(map(len, reversed(numeric or sample))).most_common(1)[0][0]
        check_width(self.width)
        self.sample = [row for row in numeric or sample if len(row) == self.width]
        self.filled_width = max(len(trimmed(row)) for row in self.sample)
        self.columns = list(zip(*self.sample, strict=True))
        self.units = [usual_unit(column) for column in self.columns]

    def is_comment(self, row: list[str]) -> bool:
        """Whether a row is a code fence or a remark, unlike "#N/A,2,a" or "#ff0000,1,2"."""
        first = row[0].lstrip() if row else ""
        if not first.startswith(("#", "```")):
            return False
        switched_off = self.units[:1] != [None] and number(first[1:]) is not None
        return first.split()[0] == "#" or switched_off or not self.is_data(row)

    def is_data(self, row: list[str]) -> bool:
        """Whether a row is a data row, though perhaps a faulty one."""
        if not self.filled_width <= len(row) and len(row) != self.width:
            return False
        numbers = words = 0
        for cell, unit in zip(row, self.units, strict=False):
            if unit is not None and not is_missing(cell):
                found = number(cell)
                fits = found is not None and found.unit in (unit, "")
                numbers, words = numbers + fits, words + (not fits)
        return numbers > words or (numbers >= words - 1 and self.has_usual_class(row))

    def has_usual_class(self, row: list[str]) -> bool:
        """Whether one of a row's words is in the same column of other rows."""
        own = row in self.sample
        return any(
            unit is None and not is_missing(cell) and column.count(cell) > own
            for cell, unit, column in zip(row, self.units, self.columns, strict=False)
        )

    def is_numbered_header(self, row: list[str]) -> bool:
        """Whether a row that passes for data names its columns 0, 1, 2 or by year."""
        values = {at: value for at, cell in enumerate(row) if (value := bare(cell)) is not None}
        if len(row) != self.width or len(values) < 2 or self.has_usual_class(row):
            return False
        if not all(row[at].strip().isdigit() for at in values):
            return False
        others = [other for other in self.sample if other != row]
        texts = [cell for cell in row if bare(cell) is None and cell.strip()]
        if any(label_strength(cell) == 2 for cell in texts):
            return True
        below = [bare(other[at]) for other in others for at in values]
        if all(1900 <= value <= 2100 for value in values.values()):
            return len(others) > 2 and not any(1000 <= (value or 0) <= 3000 for value in below)
        counting = list(values.values()) in ([*range(len(values))], [*range(1, len(values) + 1)])
        unlike = sum(value is None or value % 1 != 0 for value in below)
        named_numbers = any(self.units[row.index(cell)] is not None for cell in texts)
        return counting and (named_numbers or (not texts and 4 * unlike > len(below)))


def find_layout(rows: Rows) -> Layout:
    """Where the data is, and what its columns are called."""
    if not len(rows):
        raise FileError("It holds no rows.")
    body = Body(rows)
    start = _first_data_row(rows, body)
    above = [index for index in range(start) if not body.is_comment(rows[index])]
    at = _header_row(rows, above, body)
    if at is None:
        header = _commented_header(rows[start - 1], body) if start else []
    else:
        header = _aligned(rows, at, start, body)
        start = next((i for i in range(at + 1, start) if _was_meant_as_data(rows[i])), start)
    end = len(rows)
    while end > max(start + 1, len(rows) - 20) and _is_footer(rows[end - 1], body):
        end -= 1
    below = [index for index in range(end, len(rows)) if not body.is_comment(rows[index])]
    asides = [index for index in above if index != at and index < start] + below
    return Layout(start, end, [tidy(name) for name in header], asides, body)


def _first_data_row(rows: Rows, body: Body) -> int:
    named = False
    for index in range(min(len(rows), MAX_PREAMBLE)):
        row = rows[index]
        counts = index == 0 and len(row) > body.width and row[0] == str(len(rows) - 1)
        if counts or body.is_comment(row):
            continue
        if body.is_data(row) and (named or not body.is_numbered_header(row)):
            return index
        named = named or len(trimmed(row)) >= body.filled_width
    if len(rows) == 1:
        raise FileError("It has one row of words and no data rows.")
    raise FileError("It has no two columns of numbers. Choose a table with an x, a y and a label.")


def _header_row(rows: Rows, above: list[int], body: Body) -> int | None:
    """Of the rows above the data, the last that has the most different names."""
    if rows.records and (above == [] or above[0] > 0) and rows[0][:1] == ["#"]:
        above = [0, *above] if len(rows[0]) == body.width else above  # A column called "#".
    scores = {}
    for index in above:
        row = [cell.strip() for cell in rows[index]]
        names = [cell for cell in row if not is_missing(cell)]
        spare = len(row) - body.width
        if len(names) < 2 or (len(names) == 2 and row[0].endswith(":")) or _is_counts(row, body):
            continue
        if (rows.separator == " " and spare not in (0, -1)) or len(row) < min(3, body.width):
            continue
        units = all(_UNIT.fullmatch(name) for name in names)
        scores[index] = (spare >= -1, not units, min(len(set(names)), body.width), index)
    return max(scores, key=scores.__getitem__, default=None)


def _is_counts(row: list[str], body: Body) -> bool:
    """Whether a row starts with figures, as scikit-learn's "150,4,setosa,…" does."""
    return all(bare(cell) is not None for cell in row[:2]) and not body.is_numbered_header(row)


def _commented_header(row: list[str], body: Body) -> list[str]:
    """The names in a comment such as NumPy's "# x y label", if they match the columns."""
    if not row or not row[0].startswith("#") or any(":" in cell for cell in row):
        return []
    first = row[0] if row[0].startswith("# of ") else row[0].lstrip("# ")
    names = [first, *row[1:]] if first else row[1:]
    names = names[0].split() if len(names) == 1 else names
    return names if len(names) == body.width and not body.is_data(names) else []


def _aligned(rows: Rows, at: int, start: int, body: Body) -> list[str]:
    """The header's names, each above its column."""
    header = rows[at]
    if len(header) >= body.filled_width:
        return header
    firsts = [row[0] for row in body.sample]
    row_names = len(set(firsts)) == len(firsts) and not any((bare(c) or 0) % 1 for c in firsts)
    if len(header) == body.filled_width - 1 and row_names:  # R gives its row names no heading.
        return ["", *header]
    if rows.separator == " ":
        return []
    hint = " If commas also mark decimals, save it with semicolons." * (rows.separator == ",")
    raise FileError(
        f"Line {rows.lines[at]} names {len(header)} columns, but line {rows.lines[start]} has "
        f"{body.filled_width} values. Give each column a name.{hint}"
    )


def _was_meant_as_data(row: list[str]) -> bool:
    """Whether a row under the header is a broken data row, unlike a row of units."""
    gaps = all(map(is_missing, row)) and any(cell.strip(" -–—") for cell in row)
    return gaps or any(bare(cell) is not None for cell in row)


def _is_footer(row: list[str], body: Body) -> bool:
    if body.has_usual_class(row) and not any(map(_says_total, row)):
        return False
    for cell, column in zip(row, body.columns, strict=False):
        if _says_total(cell) and column.count(cell) <= 1 and len(body.sample) > 4:
            return True
    return body.is_comment(row) or not (body.is_data(row) or _was_meant_as_data(row))


def _says_total(cell: str) -> bool:
    return folded(cell).removesuffix(":") in _TOTALS
