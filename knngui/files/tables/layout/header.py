"""Tells the data from what surrounds it: titles, the header, units, comments and totals."""

import re
from dataclasses import dataclass, field

from knngui.files.tables.formats.grid import Declared
from knngui.files.tables.formats.rows import MAX_PREAMBLE, Rows, spread, trimmed
from knngui.files.tables.layout.body import Body
from knngui.files.tables.layout.numbered import has_index_column
from knngui.files.tables.options import Guide
from knngui.table.cells import bare, folded, is_missing
from knngui.table.errors import FileError

_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?[mgsl]|%|°[CF]?|:?-+:?|years?|none|text|numeric|string")
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"})
_MOST_FOOTER_ROWS = 20
_PROSE = "It holds no table: its lines do not split into the same columns."


@dataclass(frozen=True)
class TableLayout:
    """The data rows, and what the file says about their columns."""

    rows: Rows
    header: list[str]
    """The columns' names, as far as it gives any."""
    width: int
    """How many cells a data row usually has."""
    filled_width: int = 0
    """How many of them are in use, if that is fewer."""
    asides: list[int] = field(default_factory=list)
    """The lines outside the data that are neither the header nor comments."""
    declared: dict[int, Declared] = field(default_factory=dict)
    """What the file says about its columns, by their places."""


def find_layout(rows: Rows, guide: Guide | None = None, pasted: bool = False) -> TableLayout:
    """Where the data is, and what its columns are called."""
    if not len(rows):
        raise FileError("It holds no rows.")
    body = Body(rows, guide, pasted)
    start = _first_data_row(rows, body)
    above = [index for index in range(start) if not body.is_comment(rows[index])]
    at = _header_row(rows, above, body)
    if at is None:
        header = _commented_header(rows[start - 1], body) if start else []
    else:
        header = _aligned(rows, at, start, body)
        between = range(at + 1, start)
        start = next((i for i in between if _was_meant_as_data(rows[i], body)), start)
    end = len(rows)
    while end > max(start + 1, len(rows) - _MOST_FOOTER_ROWS) and _is_footer(rows[end - 1], body):
        end -= 1
    below = [index for index in range(end, len(rows)) if not body.is_comment(rows[index])]
    asides = [index for index in above if index != at and index < start] + below
    data = _without_comments(rows.part(slice(start, end)), body)
    _refuse_prose(data, len(asides), body, header)
    declared = {0: Declared(role="id")} if has_index_column(header) else {}
    left_out = rows.lines[asides].tolist()
    return TableLayout(data, header, body.width, body.filled_width, left_out, declared)


def _without_comments(rows: Rows, body: Body) -> Rows:
    if b"#" not in rows.text:
        return rows
    marked = enumerate(b"#" in rows.text[start : start + 9] for start in rows.starts.tolist())
    return rows.part([at for at, mark in marked if not (mark and body.is_comment(rows[at]))])


def _refuse_prose(data: Rows, asides: int, body: Body, header: list[str]) -> None:
    """Some lines of any text happen to split alike. In a table, most do."""
    sample, most = [data[at] for at in spread(len(data), 30)], max(body.width, len(header))
    fits = [len(row) >= body.filled_width and len(trimmed(row)) <= most for row in sample]
    alike = len(data) * sum(fits) / max(len(fits), 1)
    strays = len(data) - alike + asides
    worth = 3 if body.all_words else 1 if data.separator == " " else 0
    if 2 * alike < len(data) or alike <= worth * strays - 1:
        raise FileError(_PROSE)


def _first_data_row(rows: Rows, body: Body) -> int:
    named = False
    for index in range(min(len(rows), MAX_PREAMBLE)):
        row = rows[index]
        counts = index == 0 and len(row) > body.width and row[0] == str(len(rows) - 1)
        if counts or body.is_comment(row):  # scikit-learn's files begin with their row count.
            continue
        if body.is_data(row) and (named or not _heads_the_data(rows, index, body)):
            return index
        named = named or len(trimmed(row)) >= body.filled_width
    raise FileError("It has one row of words and no data rows." if len(rows) == 1 else _PROSE)


def _heads_the_data(rows: Rows, index: int, body: Body) -> bool:
    """Whether a row that passes for data is a header, or a title such as "Lab 3 2020"."""
    if (sure := body.surely_heads(rows[index])) is not None:
        return sure
    if body.all_words:
        return not body.has_usual_class(rows[index])
    if body.is_numbered_header(rows[index]):
        return True
    following = [rows[at] for at in range(index + 1, min(index + 4, len(rows)))]
    return body.tally(rows[index])[1] > 0 and any(
        len(row) == body.width and not body.tally(row)[0] and body.tally(row)[1] > 1
        for row in following
    )


def _header_row(rows: Rows, above: list[int], body: Body) -> int | None:
    """Of the rows above the data, the last that has the most different names and no class."""
    if 0 not in above and rows[0][:1] == ["#"] and len(rows[0]) == body.width:
        above = [0, *above]  # It is no comment: the first column is called "#".
    scores = {}
    for index in above:
        row = [cell.strip() for cell in rows[index]]
        names = [cell for cell in row if not is_missing(cell)]
        spare = len(row) - body.width
        if body.surely_heads(row):
            return index
        if _is_title(row[body.margin :], names) or _is_counts(row, body):
            continue
        if (rows.separator == " " and spare not in (0, -1)) or len(row) < min(3, body.width):
            continue
        units = all(_UNIT.fullmatch(name) for name in names)
        different = min(len(set(names)), body.width)
        unlike_data = (not body.has_usual_class(row), not body.tally(row)[0])
        scores[index] = (spare >= -1, not units, different, unlike_data, index)
    return max(scores, key=scores.__getitem__, default=None)


def _is_title(row: list[str], names: list[str]) -> bool:
    """Whether a row holds just a title, or a detail such as "Source:" and its value."""
    return not names or (names[:1] == row[:1] and len(names) <= 1 + row[0].endswith(":"))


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


def _was_meant_as_data(row: list[str], body: Body) -> bool:
    """Whether a row under the header is a broken data row, unlike a row of units."""
    gaps = all(map(is_missing, row)) and any(cell.strip(" -–—") for cell in row)
    return gaps or body.has_usual_class(row) or any(bare(cell) is not None for cell in row)


def _is_footer(row: list[str], body: Body) -> bool:
    first = next((at for at, cell in enumerate(row[: body.width]) if cell.strip()), None)
    if first is not None and _says_total(row[first]) and len(body.sample) > 4:
        return body.columns[first].count(row[first]) <= 1
    return body.is_comment(row) or not (body.is_data(row) or _was_meant_as_data(row, body))


def _says_total(cell: str) -> bool:
    return folded(cell).removesuffix(":") in _TOTALS
