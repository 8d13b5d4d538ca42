"""Reads a typed query: the point for which the user wants k-NN's answer.

A query has a value for each of d columns. Each value is read by its column's *notation*, which says
how that column is written, such as its unit and its decimal mark (point or comma). A *gap* is a
value that is left missing.
"""

import csv
import re
from collections.abc import Sequence
from math import isnan, nan

import numpy as np

from knngui.model.arrays import Floats
from knngui.table.cells import number
from knngui.table.checks import unit_clash
from knngui.table.column import Column
from knngui.table.errors import TableError, quoted, some
from knngui.table.limits import MAX_COORDINATE
from knngui.table.spellings import spellings
from knngui.table.table import number_column
from knngui.table.typed_numbers import typed_number
from knngui.table.words import read_words

_QUOTED = re.compile('".*?"')
"""A value in quotes, such as "Paris, Texas"."""
_COMMA_AND_SPACE = re.compile(r",\s")
"""The second comma in 75,000, 37, with the space after it."""
_NEEDS_NO_QUOTES = re.compile(r'[^,;"\t(\[]*')
"""A value with no separator, quote or opening bracket, such as 1.5 or light rain."""


def typed_query(text: str, columns: Sequence[Column]) -> Floats:
    """Return the values (d,) of a query such as "3, 2", "(1,5; 2)" or "sun, ?". NaN is a gap."""
    cells = query_cells(text, columns)
    return np.array(
        [typed_value(column, cell) for column, cell in zip(columns, cells, strict=True)]
    )


def typed_point(text: str, axes: Sequence[str]) -> Floats:
    """Return the coordinates (d,) of a typed point, on axes that come from no table.

    Unlike a query, a point may have no gap.
    """
    columns = [number_column(axis, []) for axis in axes]
    cells = query_cells(text, columns)
    return np.array(
        [_typed_number(column, cell) for column, cell in zip(columns, cells, strict=True)]
    )


def query_cells(text: str, columns: Sequence[Column]) -> list[str]:
    """Cut a typed query into one text for each column, or raise a `TableError`."""
    inner = text.strip()
    # This looks at the first and the last character. Slices also work on an empty text.
    is_in_brackets = inner[:1] + inner[-1:] in ("()", "[]")
    if is_in_brackets and inner not in columns[0].words:  # "(none)" may be one of the words.
        inner = inner[1:-1]
    if len(columns) == 1 and _is_one_cell(inner, columns[0]):
        return [inner]
    separator = _separator_in(inner)
    line = " ".join(inner.splitlines())
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    if separator == "," and len(cells) > len(columns):
        # In "75,000, 37", only the comma with a space after it separates two values.
        fewer_cells = _COMMA_AND_SPACE.split(inner)
        if len(fewer_cells) == len(columns):
            cells = fewer_cells
    if len(cells) != len(columns):
        noun = "value" if len(cells) == 1 else "values"
        raise TableError(
            f"The query {quoted(text)} has {len(cells)} {noun}, and needs "
            f"{len(columns)}: {some([column.title for column in columns])}."
        )
    return [cell.strip() for cell in cells]


def _separator_in(text: str) -> str:
    """Return the clearest separator that a query has outside quotes, or else a space."""
    outside_quotes = _QUOTED.sub("", text)
    for separator in (";", "\t", ","):
        if separator in outside_quotes:
            return separator
    return " "


def _is_one_cell(text: str, column: Column) -> bool:
    """Tell whether a query for a single column is one value, even if it has commas or spaces.

    A word in quotes gives False, so that the caller's CSV reader removes the quotes.
    """
    if column.kind != "number":
        return not text.startswith('"')
    parsed = number(text)
    if parsed is None:
        return False
    if "," not in text or parsed.mark == ".":  # 1 234, or 1,234.5 with its decimal point.
        return True
    # 1,5 is one number only if the column writes its numbers with commas too.
    return any("," in cell for cell in column.texts)


def query_text(cells: Sequence[str]) -> str:
    """Join cells into a query, which `query_cells` cuts into the same cells again."""
    return ", ".join(_quoted_if_needed(cell) for cell in cells)


def _quoted_if_needed(cell: str) -> str:
    """Put a cell in quotes if it has a character that `query_cells` would treat specially."""
    if _NEEDS_NO_QUOTES.fullmatch(cell):
        return cell
    return '"' + cell.replace('"', '""') + '"'  # As in CSV, a quote inside quotes is doubled.


def typed_value(column: Column, cell: str) -> float:
    """Return the text that is typed for a column as a number, or NaN for a gap.

    A date becomes its number of days since 1970, and a word its index among the column's words.
    """
    notation = column.notation
    if column.kind == "word":
        return _typed_word(column, cell)
    if notation.is_gap(cell):
        return nan
    if column.kind == "number":
        return _typed_number(column, cell)
    days_since_1970 = notation.day(cell)
    # 3/4/2020 is refused too, unless the column has shown whether the day or the month is first.
    if isnan(days_since_1970) or notation.leaves_date_open(cell):
        raise _refusal(column, "a date such as 2020-04-23", cell)
    return days_since_1970


def _typed_word(column: Column, cell: str) -> float:
    """Return a typed word's index among the column's words, or NaN for a gap.

    The word is matched as the column's own cells were, and then with its letter case ignored.
    """
    for case_rule in (column.notation.labels, "merge"):
        notation = column.notation._replace(labels=case_rule)
        (index,) = read_words(spellings([cell]), notation, column.words).values
        # A word that the column lacks gets a new index, after those of all the known words.
        if isnan(index) or index < len(column.words):
            return float(index)
    raise _refusal(column, f"one of {some([quoted(word) for word in column.words])}", cell)


def _typed_number(column: Column, cell: str) -> float:
    """Read a number as its column writes numbers, or else as a formula such as 1/2 or √6."""
    notation = column.notation
    if notation.leaves_number_open(cell):  # The column does not show if 1,234 is 1234 or 1.234.
        raise TableError(
            f"In the query, {quoted(cell)} for {column.title} may mean thousands or decimals. "
            "Leave out the mark, or add a 0 at the end."
        )
    # A sign such as ½ is numeric but is not a digit. In 1½ it could be mistaken for a unit.
    is_fraction = any(sign.isnumeric() and not sign.isdigit() for sign in cell)
    if unit_clash(column, cell) and not is_fraction:
        wanted = f"a number in {notation.unit}" if notation.unit else "a number"
        raise _refusal(column, wanted, cell)
    # Accountants write −12 as (12), but a person who types (12) may well mean 12. So brackets are
    # read as a minus only if the column's own cells have brackets.
    is_plain = "(" not in cell or any("(" in text for text in column.texts)
    value = notation.number(cell) if is_plain else nan
    if isnan(value):
        try:
            value = typed_number(cell)
        except ValueError as error:
            raise _refusal(column, "a number", cell) from error
    if abs(value) > MAX_COORDINATE:
        raise _refusal(column, f"a number within ±{MAX_COORDINATE:g}", cell)
    return value


def _refusal(column: Column, wanted: str, cell: str) -> TableError:
    """Make the error which says that a column needs the `wanted` kind of value, and not `cell`."""
    return TableError(f"In the query, {column.title} must be {wanted}, not {quoted(cell.strip())}.")
