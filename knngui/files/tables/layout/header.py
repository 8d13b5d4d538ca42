"""Tells a table's data rows from what surrounds them: titles, a header, units, comments and totals.

    Lab results, May        a title
    mass,height,class       the header
    kg,cm,                  units
    61,170,a                data
    72,181,b                data
    Total,133,351           a total

Titles, units and totals are called *asides*. A `Body` describes the usual data row. Its `width` is
the number of cells, and its `filled_width` leaves out the empty columns at the right. A *word* is a
cell that is not a number, and `bare(cell)` is the value of a number with no unit, or else None.
"""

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
"""A cell in a row of units or types under the header: (kg), cm, %, numeric, or Markdown's :---:."""
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"})
"""The words with which a row of totals begins."""
_MOST_FOOTER_ROWS = 20
"""Totals and notes are looked for among so many rows at the end of a table."""
_COMMENT_START_BYTES = 9
"""The # of a comment is looked for among so many bytes at the start of a row."""
_PROSE = "It holds no table: its lines do not split into the same columns."


@dataclass(frozen=True)
class TableLayout:
    """The data rows of a table, with its header and whatever else the file says of its columns."""

    rows: Rows
    header: list[str]
    """The columns' names, as far as the file gives any."""
    width: int
    """How many cells a data row usually has."""
    filled_width: int = 0
    """The width without the empty columns at the right, or 0 if that is not known."""
    asides: list[int] = field(default_factory=list)
    """The lines outside the data that are neither the header nor comments."""
    declared: dict[int, Declared] = field(default_factory=dict)
    """What the file says about its columns, by their places."""


def find_layout(rows: Rows, guide: Guide | None = None, pasted: bool = False) -> TableLayout:
    """Find the data rows and the columns' names. A `guide` gives hints from a similar file."""
    if not len(rows):
        raise FileError("It holds no rows.")
    body = Body(rows, guide, pasted)
    start = _first_data_row(rows, body)
    above = [index for index in range(start) if not body.is_comment(rows[index])]
    header_index = _header_row(rows, above, body)
    if header_index is None:
        header = _commented_header(rows[start - 1], body) if start else []
    else:
        header = _aligned(rows, header_index, start, body)
        # A broken row under the header stays with the data, so that the user is told about it.
        for index in range(header_index + 1, start):
            if _was_meant_as_data(rows[index], body):
                start = index
                break
    end = _end_of_data(rows, start, body)
    asides = [index for index in above if index != header_index and index < start]
    asides += [index for index in range(end, len(rows)) if not body.is_comment(rows[index])]
    data = _without_comments(rows.part(slice(start, end)), body)
    _refuse_prose(data, len(asides), body, header)
    # Under the header ",0,1,2" of the library pandas, the first column only numbers the rows.
    declared = {0: Declared(role="id")} if has_index_column(header) else {}
    left_out = rows.lines[asides].tolist()
    return TableLayout(data, header, body.width, body.filled_width, left_out, declared)


def _end_of_data(rows: Rows, start: int, body: Body) -> int:
    """Return the index just past the last data row, above any totals and notes."""
    earliest = max(start + 1, len(rows) - _MOST_FOOTER_ROWS)
    end = len(rows)
    while end > earliest and _is_footer(rows[end - 1], body):
        end -= 1
    return end


def _without_comments(rows: Rows, body: Body) -> Rows:
    """Leave out the comments between the data rows, such as "# second day"."""
    if b"#" not in rows.text:
        return rows
    kept = []
    for index, start in enumerate(rows.starts.tolist()):
        # A look at the bytes is much quicker than splitting every row.
        may_be_comment = b"#" in rows.text[start : start + _COMMENT_START_BYTES]
        if not (may_be_comment and body.is_comment(rows[index])):
            kept.append(index)
    return rows.part(kept)


def _refuse_prose(data: Rows, asides: int, body: Body, header: list[str]) -> None:
    """Refuse an ordinary text, such as a letter, that is no table.

    Some lines of any text happen to split into equally many cells. In a table, most do.
    """
    sample = [data[index] for index in spread(len(data), most=30)]
    widest = max(body.width, len(header))
    fits = [len(row) >= body.filled_width and len(trimmed(row)) <= widest for row in sample]
    # Estimate from the sample how many of all the rows have the right width.
    fitting_rows = len(data) * sum(fits) / max(len(fits), 1)
    stray_rows = len(data) - fitting_rows + asides
    # The more the rows look like sentences, the more each stray row counts against them.
    if body.all_words:  # No column holds numbers.
        stray_weight = 3
    elif data.separator == " ":
        stray_weight = 1
    else:
        stray_weight = 0
    # Refuse if under half of the rows fit, or if the weighted stray rows outnumber those that fit.
    if fitting_rows < len(data) / 2 or fitting_rows <= stray_weight * stray_rows - 1:
        raise FileError(_PROSE)


def _first_data_row(rows: Rows, body: Body) -> int:
    """Return the index of the first row that is data, and no title, comment or header."""
    is_past_header = False
    for index in range(min(len(rows), MAX_PREAMBLE)):
        row = rows[index]
        # scikit-learn's files begin with their row count: "150,4,setosa,versicolor,virginica".
        is_row_count = index == 0 and len(row) > body.width and row[0] == str(len(rows) - 1)
        if is_row_count or body.is_comment(row):
            continue
        if body.is_data(row) and (is_past_header or not _heads_the_data(rows, index, body)):
            return index
        # A full row that is not data must be the header, so no later row can be one.
        if len(trimmed(row)) >= body.filled_width:
            is_past_header = True
    raise FileError("It has one row of words and no data rows." if len(rows) == 1 else _PROSE)


def _heads_the_data(rows: Rows, index: int, body: Body) -> bool:
    """Tell whether a row that looks like data is a header, or a title such as "Lab 3 2020"."""
    if (sure := body.surely_heads(rows[index])) is not None:
        return sure
    if body.all_words:  # With no numbers to judge by, a header is a row whose words do not repeat.
        return not body.has_usual_class(rows[index])
    if body.is_numbered_header(rows[index]):
        return True
    # A row with a word among its numbers is a title, if a header follows within three rows.
    _, words = body.tally(rows[index])  # This counts only in the columns of numbers.
    following = range(index + 1, min(index + 4, len(rows)))
    return words > 0 and any(_has_only_names(rows[later], body) for later in following)


def _has_only_names(row: list[str], body: Body) -> bool:
    """Tell whether a full row has several words and no number in the columns of numbers."""
    numbers, words = body.tally(row)
    return len(row) == body.width and numbers == 0 and words > 1


def _header_row(rows: Rows, above: list[int], body: Body) -> int | None:
    """Return the index of the likeliest header among the rows `above` the data, or None.

    Titles and sentences are skipped. Each other row gets a score, and the best score wins. In a
    tie, the row nearest to the data wins.
    """
    if 0 not in above and rows[0][:1] == ["#"] and len(rows[0]) == body.width:
        above = [0, *above]  # "#,x,y" is no comment: the first column is called "#".
    scores = {}
    for index in above:
        row = [cell.strip() for cell in rows[index]]
        names = [cell for cell in row if not is_missing(cell)]
        # This is −1 in files from the language R, which gives its column of row names no heading.
        extra_cells = len(row) - body.width
        if body.surely_heads(row):
            return index
        # `margin` counts the empty columns to the left of the table.
        if _is_title(row[body.margin :], names) or _is_counts(row, body):
            continue
        is_a_sentence = rows.separator == " " and extra_cells not in (0, -1)
        # A header needs three cells, or all of them in a narrower table.
        if is_a_sentence or len(row) < min(3, body.width):
            continue
        is_wide_enough = extra_cells >= -1
        is_units = all(_UNIT.fullmatch(name) for name in names)
        different_names = min(len(set(names)), body.width)
        numbers, _ = body.tally(row)
        # Tuples are compared from the left, so the first sign is the strongest.
        scores[index] = (
            is_wide_enough,
            not is_units,
            different_names,
            not body.has_usual_class(row),
            numbers == 0,
            index,
        )
    return max(scores, key=lambda index: scores[index], default=None)


def _is_title(row: list[str], names: list[str]) -> bool:
    """Tell whether a row is just a title ("Results,,") or one detail ("Source:,UCI,").

    `names` are the row's cells that are not empty.
    """
    if not names:
        return True
    if not row or row[0] != names[0]:
        return False
    most_names = 2 if row[0].endswith(":") else 1
    return len(names) <= most_names


def _is_counts(row: list[str], body: Body) -> bool:
    """Tell whether a row starts with two counts, as scikit-learn's "150,4,setosa,…" does."""
    return all(bare(cell) is not None for cell in row[:2]) and not body.is_numbered_header(row)


def _commented_header(row: list[str], body: Body) -> list[str]:
    """Return the names in a comment such as NumPy's "# x y label", if they match the columns."""
    if not row or not row[0].startswith("#") or any(":" in cell for cell in row):
        return []
    # In "# of rooms,price", the # means "number" and is part of the name.
    first = row[0] if row[0].startswith("# of ") else row[0].lstrip("# ")
    names = [first, *row[1:]] if first else row[1:]
    if len(names) == 1:  # The comment may have spaces between its names where the data has commas.
        names = names[0].split()
    return names if len(names) == body.width and not body.is_data(names) else []


def _aligned(rows: Rows, header_index: int, start: int, body: Body) -> list[str]:
    """Return the header's names, each above its column. `start` is the first data row's index.

    If the header is too short and the reason is unknown, this raises a `FileError`. In a file that
    is split at spaces it returns no names instead, because the line may be only a title.
    """
    header = rows[header_index]
    if len(header) >= body.filled_width:
        return header
    # R gives its row names no heading: "x y" stands above "1 0.5 0.7" and "2 0.1 0.9".
    firsts = [row[0] for row in body.sample]
    all_differ = len(set(firsts)) == len(firsts)
    has_fractions = any((bare(cell) or 0) % 1 != 0 for cell in firsts)
    if len(header) == body.filled_width - 1 and all_differ and not has_fractions:
        return ["", *header]
    if rows.separator == " ":
        return []
    hint = (
        " If commas also mark decimals, save it with semicolons." if rows.separator == "," else ""
    )
    raise FileError(
        f"Line {rows.lines[header_index]} names {len(header)} columns, but line "
        f"{rows.lines[start]} has {body.filled_width} values. Give each column a name.{hint}"
    )


def _was_meant_as_data(row: list[str], body: Body) -> bool:
    """Tell whether a row is a broken data row ("?,?,?" or "1.5,oops"), unlike units ("kg,cm")."""
    # A row of only dashes is a line drawn under the header, and not a row of missing values.
    is_all_missing = all(map(is_missing, row)) and any(cell.strip(" -–—") for cell in row)
    # A "usual class" is a word that other rows have in the same column.
    return (
        is_all_missing or body.has_usual_class(row) or any(bare(cell) is not None for cell in row)
    )


def _is_footer(row: list[str], body: Body) -> bool:
    """Tell whether a row at the end of a table is a total ("Sum,12,34"), a note or a comment."""
    first = next((place for place, cell in enumerate(row[: body.width]) if cell.strip()), None)
    # With four sample rows or fewer, a class may well come only once, so this test is not used.
    if first is not None and _says_total(row[first]) and len(body.sample) > 4:
        # If other rows have the word too, as they may have "average", it is a class.
        return body.columns[first].count(row[first]) <= 1
    return body.is_comment(row) or not (body.is_data(row) or _was_meant_as_data(row, body))


def _says_total(cell: str) -> bool:
    """Tell whether a cell is a word such as "Total:" or "Mean"."""
    return folded(cell).removesuffix(":") in _TOTALS
