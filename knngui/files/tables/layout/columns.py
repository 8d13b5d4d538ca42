"""Turns the cells of a table into columns that have a kind and a notation."""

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

FEW_WORDS = 20
"""A column with more different words than this is no feature, unless the user chooses it."""


def kind_of(counts: Mapping[str, int]) -> Kind:
    """The kind of a column, from how often each of its texts comes. Gaps are not among them."""
    given = sum(counts.values())
    others = {text: count for text, count in counts.items() if number(text) is None}
    if given and 2 * sum(count for text, count in others.items() if is_date(text)) >= given:
        return "date"
    if 2 * sum(others.values()) > given or _has_a_level(counts):
        return "word"
    return "number"


def _has_a_level(counts: Mapping[str, int]) -> bool:
    """Whether a few values include one that repeats and is no number, as 3+ or 5more is."""
    if len(counts) > 3 * FEW_WORDS:  # Outer spaces cannot make so many texts of a few values.
        return False
    values: Counter[str] = Counter()
    for text, count in counts.items():
        values[text.strip()] += count
    numbers = {text: found for text in values if (found := number(text))}
    levels = [text for text in values if text not in numbers]
    with_unit = [text for text, found in numbers.items() if found.unit]
    if len(with_unit) == 1 and any(each.value and not each.unit for each in numbers.values()):
        levels += with_unit
    return len(values) <= FEW_WORDS and any(values[text] > 1 for text in levels)


if TYPE_CHECKING:
    from knngui.files.tables.layout.cells import Cells

FEW_CELLS = 50_000
"""A table of up to so many cells keeps the text of every one."""
_PLAIN = re.compile(
    r"\s*[-+]?(?:(?:0|[1-9][0-9]*)(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?\s*"
)


def typed_columns(cells: "Cells", as_texts: Collection[int] = ()) -> list[Column]:
    """All the columns of a table. The columns `as_texts` keep their texts, however large it is."""
    width = len(cells.header)
    sample = _sample(cells) if len(cells) * width > FEW_CELLS else []
    plain = _plain_columns(cells, sample, as_texts)
    while True:
        parsed = parse(cells.rows, width, cells.fitted, plain)
        texts = [
            each if isinstance(each, Spellings) else sample[at] for at, each in enumerate(parsed)
        ]
        given = [_given(each, cells.options.missing) for each in texts]
        numbers = [_numbers(each) for each in given]
        marks = marks_of_table(list(chain(*numbers)), cells.rows.separator)
        columns = [
            _column(
                cells, at, parsed[at], given[at], find_notation(numbers[at], marks, cells.options)
            )
            for at in range(width)
        ]
        # A fraction may have been a mark of thousands, which only the texts can show.
        unsure = [at for at, how in plain.items() if _may_be_misread(columns[at], how)]
        if not unsure:
            return columns
        plain = {at: how for at, how in plain.items() if at not in unsure}


def _sample(cells: "Cells") -> list[Spellings]:
    """The texts of each column in a few rows from all over the table."""
    places = spread(len(cells), min(200, max(50, 4_000 // len(cells.header))))
    rows = [cells.fitted(cells.rows[at]) for at in places]
    return [spellings(column) for column in zip(*rows, strict=True)]


def _plain_columns(
    cells: "Cells", sample: Sequence[Spellings], as_texts: Collection[int]
) -> dict[int, Plain]:
    """The columns of a large table whose texts say no more than their numbers."""
    found = {}
    for at, column in enumerate(sample):
        texts = [text for text in column.different if not is_missing(text)]
        if at in as_texts or cells.declared[at].kind not in ("", "number"):
            continue
        if not texts or not all(map(_PLAIN.fullmatch, texts)):
            continue
        # As classes, 3.1 and 3.10 are not the same.
        is_likely_label = at in (0, len(sample) - 1) or label_strength(cells.header[at])
        if is_likely_label and len(texts) <= min(MAX_CLASSES, len(column) // 2):
            continue
        mark = "," if any("," in text for text in texts) else "."
        if mark == "." or sure_marks(_numbers(texts)) == {","}:
            is_whole = all(text.lstrip(" -").isdecimal() and len(text) < 16 for text in texts)
            found[at] = Plain(mark, len(texts) < len(column.different), is_whole)
    return found


def _may_be_misread(column: Column, how: Plain) -> bool:
    if column.texts or column.notation.meaning_of(how.mark) == "decimal":
        return False
    return not column.is_whole


def _given(cells: Spellings, missing: str) -> dict[str, int]:
    """How often each text comes that is no gap."""
    is_gap = Notation(missing=missing).is_gap
    return {text: count for text, count in cells.counts.items() if not is_gap(text)}


def _numbers(texts: Collection[str]) -> list[WrittenNumber]:
    return list(filter(None, map(number, texts)))


def _column(
    cells: "Cells", at: int, own: Spellings | Numbers, given: Mapping[str, int], notation: Notation
) -> Column:
    declared = cells.declared[at]
    kind: Kind = "number"
    if isinstance(own, Spellings):
        kind = declared.kind if declared.kind in ("number", "word") else kind_of(given)
        order = cast(Order, cells.options.dates or order_of(given))
        notation = notation._replace(unit=shared_unit(given) or "", dates=order)
        sizes = (abs(value) for value in map(notation.number, given))
        shares = kind == "number" and not any(size > 1 for size in sizes)
    else:
        if (code := bare(notation.missing)) is not None:
            own = np.where(own == code, np.nan, own)
        shares = not ((own > 1).any() or (own < -1).any())
    notation = notation._replace(shares=shares)
    return Column(cells.header[at], own, kind, notation, at, declared.role)
