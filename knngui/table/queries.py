"""Reads a query that is typed. Each value is read as its column is written."""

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


def typed_query(text: str, columns: Sequence[Column]) -> Floats:
    """The values (d,) of a query such as "3, 2", "(1,5; 2)" or "sun, ?". NaN is a gap."""
    cells = query_cells(text, columns)
    return np.array(
        [typed_value(column, cell) for column, cell in zip(columns, cells, strict=True)]
    )


def typed_point(text: str, axes: Sequence[str]) -> Floats:
    """The coordinates (d,) of a typed point, on axes that come from no table and allow no gap."""
    columns = [number_column(axis, []) for axis in axes]
    cells = query_cells(text, columns)
    return np.array([_typed_number(each, cell) for each, cell in zip(columns, cells, strict=True)])


def query_cells(text: str, columns: Sequence[Column]) -> list[str]:
    """A typed query, cut into one text for each column."""
    inner = text.strip()
    if inner[:1] + inner[-1:] in ("()", "[]") and inner not in columns[0].words:
        inner = inner[1:-1]
    separator = next((each for each in ";\t," if each in re.sub('".*?"', "", inner)), " ")
    if len(columns) == 1 and _is_one_cell(inner, columns[0]):
        return [inner]
    line = " ".join(inner.splitlines())
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    if len(cells) > len(columns) == len(re.split(r",\s", inner)) and separator == ",":
        cells = re.split(r",\s", inner)  # In "75,000, 37", only the second comma parts two values.
    if len(cells) != len(columns):
        raise TableError(
            f"The query {quoted(text)} has {len(cells)} value{'s' * (len(cells) != 1)}, and needs "
            f"{len(columns)}: {some([column.title for column in columns])}."
        )
    return [cell.strip() for cell in cells]


def _is_one_cell(text: str, column: Column) -> bool:
    """Whether the commas and spaces in a query for one column belong to its value."""
    if column.kind != "number":
        return not text.startswith('"')
    found = number(text)
    if found is None:
        return False
    return "," not in text or found.mark == "." or any("," in each for each in column.texts)


def query_text(cells: Sequence[str]) -> str:
    """The text that `query_cells` cuts into these cells."""
    is_plain = re.compile(r'[^,;"\t(\[]*').fullmatch
    if len(cells) == 1 and is_plain(cells[0]):
        return cells[0]
    shown = [cell if is_plain(cell) else '"' + cell.replace('"', '""') + '"' for cell in cells]
    return ", ".join(shown)


def typed_value(column: Column, cell: str) -> float:
    """The value of a text that is typed for a column. NaN is a gap."""
    notation = column.notation
    if column.kind == "word":
        return _typed_word(column, cell)
    if notation.is_gap(cell):
        return nan
    if column.kind == "number":
        return _typed_number(column, cell)
    day = notation.day(cell)
    if isnan(day) or notation.leaves_date_open(cell):
        raise _refusal(column, "a date such as 2020-04-23", cell)
    return day


def _typed_word(column: Column, cell: str) -> float:
    for policy in (column.notation.labels, "merge"):
        notation = column.notation._replace(labels=policy)
        (code,) = read_words(spellings([cell]), notation, column.words).values
        if isnan(code) or code < len(column.words):
            return float(code)
    raise _refusal(column, f"one of {some([quoted(word) for word in column.words])}", cell)


def _typed_number(column: Column, cell: str) -> float:
    notation = column.notation
    if notation.leaves_number_open(cell):
        raise TableError(
            f"In the query, {quoted(cell)} for {column.title} may mean thousands or decimals. "
            "Leave out the mark, or add a 0 at the end."
        )
    is_fraction = any(sign.isnumeric() and not sign.isdigit() for sign in cell)  # As in 1½.
    if unit_clash(column, cell) and not is_fraction:
        raise _refusal(
            column, f"a number in {notation.unit}" if notation.unit else "a number", cell
        )
    # In a table (12) means −12, but a person who types it may well mean 12.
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
    return TableError(f"In the query, {column.title} must be {wanted}, not {quoted(cell.strip())}.")
