"""Turns the text cells of a table into columns, each with a kind and a notation.

The *kind* is number, word or date. The *notation* says how a column is written: its unit, and what
its *marks* (points and commas) mean. A *gap* is a missing value, and a *place* is a column's index.

`Spellings` store a column's texts, with each `different` text held once. To save time and memory, a
large table keeps only the values of its *plain* columns, which hold simple numbers such as 1.5.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, cast

import numpy as np

from knngui.files.tables.formats.rows import spread
from knngui.files.tables.layout.notations import (
    find_notation,
    marks_of_table,
    shared_unit,
    sure_marks,
)
from knngui.files.tables.layout.parsing import Plain, parse
from knngui.files.tables.names import label_strength
from knngui.table.cells import WrittenNumber, bare, is_missing, number
from knngui.table.column import Column, Kind, Numbers
from knngui.table.dates import Order, is_date, order_of
from knngui.table.limits import MAX_CLASSES
from knngui.table.notation import Notation
from knngui.table.spellings import Spellings, spellings

if TYPE_CHECKING:
    from knngui.files.tables.layout.cells import Cells

FEW_WORDS = 20
"""A column with more different words than this is no feature, unless the user chooses it."""
FEW_CELLS = 50_000
"""A table of up to so many cells keeps the text of every one."""
_PLAIN = re.compile(
    r"\s*[-+]?(?:(?:0|[1-9][0-9]*)(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?\s*"
)
"""A plain number such as 12, -0.5, 1,5 or 2e-3. 007, 4 cm and 1,234.5 are not plain."""
_LONGEST_WHOLE = 15
"""A float holds every whole number of up to so many digits exactly."""


def typed_columns(cells: "Cells", as_texts: Collection[int] = ()) -> list[Column]:
    """Make all the columns of a table. Those at the places `as_texts` always keep their texts."""
    is_large = len(cells) * len(cells.header) > FEW_CELLS
    # A small table gets no sample, and so has no plain columns: it keeps all its texts.
    sample = _sample(cells) if is_large else []
    plain = _plain_columns(cells, sample, as_texts)
    while True:
        columns = _read_columns(cells, sample, plain)
        # 1.250 may have meant 1250, which only the text can show. Such a column is read again.
        unsure = [place for place, style in plain.items() if _may_be_misread(columns[place], style)]
        if not unsure:
            return columns
        plain = {place: style for place, style in plain.items() if place not in unsure}


def _read_columns(
    cells: "Cells", sample: Sequence[Spellings], plain: Mapping[int, Plain]
) -> list[Column]:
    """Parse every column. The notation of a `plain` one is found from its `sample` of texts."""
    parsed = parse(cells.rows, len(cells.header), cells.fitted, plain)
    text_counts = []
    for place, contents in enumerate(parsed):
        texts = contents if isinstance(contents, Spellings) else sample[place]
        text_counts.append(_count_texts(texts, cells.options.missing))
    numbers = [_numbers(counts) for counts in text_counts]
    marks = marks_of_table(list(chain.from_iterable(numbers)), cells.rows.separator)
    columns = []
    for place, contents in enumerate(parsed):
        notation = find_notation(numbers[place], marks, cells.options)
        columns.append(_column(cells, place, contents, text_counts[place], notation))
    return columns


def kind_of(counts: Mapping[str, int]) -> Kind:
    """Decide a column's kind, from how often each of its texts comes. Gaps are not among them.

    A few words among many numbers, as in 1.5, 2.5, oops, 3.5, are taken for typing errors.
    """
    total = sum(counts.values())
    not_numbers = {text: count for text, count in counts.items() if number(text) is None}
    dates = sum(count for text, count in not_numbers.items() if is_date(text))
    if total and dates >= total / 2:
        return "date"
    if sum(not_numbers.values()) > total / 2 or _has_a_level(counts):
        return "word"
    return "number"


def _has_a_level(counts: Mapping[str, int]) -> bool:
    """Tell whether a column of few values has a *level*: one that repeats and is no number.

    An example is 3+ in the column 1, 2, 3+, 1, 3+.
    """
    # This is a quick way out. Texts such as "1" and " 1" are one value, but with three times as
    # many texts as the limit, the column is taken to have too many values.
    if len(counts) > 3 * FEW_WORDS:
        return False
    values: Counter[str] = Counter()
    for text, count in counts.items():
        values[text.strip()] += count
    numbers = {text: parsed for text in values if (parsed := number(text))}
    levels = [text for text in values if text not in numbers]
    # In 2, 3, 4, 5more, the last seems to be a number with the unit "more", but is a level.
    with_unit = [text for text, parsed in numbers.items() if parsed.unit]
    has_bare_number = any(parsed.value != 0 and not parsed.unit for parsed in numbers.values())
    if len(with_unit) == 1 and has_bare_number:
        levels += with_unit
    return len(values) <= FEW_WORDS and any(values[text] > 1 for text in levels)


def _sample(cells: "Cells") -> list[Spellings]:
    """Return each column's texts in 50 to 200 rows from all over the table: about 4,000 cells."""
    size = min(200, max(50, 4_000 // len(cells.header)))
    rows = [cells.fitted(cells.rows[index]) for index in spread(len(cells), size)]
    return [spellings(column) for column in zip(*rows, strict=True)]


def _plain_columns(
    cells: "Cells", sample: Sequence[Spellings], as_texts: Collection[int]
) -> dict[int, Plain]:
    """Find the plain columns of a large table: those whose texts say no more than their values."""
    plain = {}
    for place, column in enumerate(sample):
        texts = [text for text in column.different if not is_missing(text)]
        # The file itself may say that a column holds words or dates.
        if place in as_texts or cells.declared[place].kind not in ("", "number"):
            continue
        if not texts or not all(map(_PLAIN.fullmatch, texts)):
            continue
        # A column that may be the label keeps its texts: as classes, 3.1 and 3.10 differ.
        has_label_name = label_strength(cells.header[place]) > 0  # Such as "class" or "species".
        is_likely_label = place in (0, len(sample) - 1) or has_label_name
        # It may hold classes if it has few different texts, and they repeat.
        if is_likely_label and len(texts) <= min(MAX_CLASSES, len(column) // 2):
            continue
        mark = "," if any("," in text for text in texts) else "."
        # A comma must surely be a decimal mark, as in 1,5. In 1,234 it may separate thousands.
        if mark == "." or sure_marks(_numbers(texts)) == {","}:
            is_whole = all(
                text.lstrip(" -").isdecimal() and len(text) <= _LONGEST_WHOLE for text in texts
            )
            has_gaps = len(texts) < len(column.different)
            plain[place] = Plain(mark, has_gaps, is_whole)
    return plain


def _may_be_misread(column: Column, style: Plain) -> bool:
    """Tell whether a plain column was read with decimals, though its mark may mean thousands.

    If all its values are whole, then no cell such as 1.250 was read as 1.25.
    """
    # A column that still has its texts has lost nothing.
    if column.texts or column.notation.meaning_of(style.mark) == "decimal":
        return False
    return not column.is_whole


def _count_texts(cells: Spellings, missing: str) -> dict[str, int]:
    """Count how often each text comes, without the gaps. `missing` is the user's text for a gap."""
    is_gap = Notation(missing=missing).is_gap
    return {text: count for text, count in cells.counts.items() if not is_gap(text)}


def _numbers(texts: Collection[str]) -> list[WrittenNumber]:
    """Read those of the texts that are numbers, and leave out the rest."""
    return list(filter(None, map(number, texts)))


def _column(
    cells: "Cells",
    place: int,
    contents: Spellings | Numbers,
    counts: Mapping[str, int],
    notation: Notation,
) -> Column:
    """Make one column from its texts or its plain numbers, and complete its notation.

    `counts` says how often each text comes that is no gap.
    """
    declared = cells.declared[place]
    kind: Kind = "number"
    if isinstance(contents, Spellings):
        kind = declared.kind if declared.kind in ("number", "word") else kind_of(counts)
        order = cast(Order, cells.options.dates or order_of(counts))
        notation = notation._replace(unit=shared_unit(counts) or "", dates=order)
        sizes = (abs(value) for value in map(notation.number, counts))
        # Shares are numbers within ±1, among which 10% can stand for 0.1.
        shares = kind == "number" and not any(size > 1 for size in sizes)
    else:
        # The user may have named a number, such as −999, that means a missing value.
        if (code := bare(notation.missing)) is not None:
            contents = np.where(contents == code, np.nan, contents)
        shares = not ((contents > 1).any() or (contents < -1).any())
    notation = notation._replace(shares=shares)
    return Column(cells.header[place], contents, kind, notation, place, declared.role)
