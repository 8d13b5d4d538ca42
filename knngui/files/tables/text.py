"""Cuts delimited text into rows."""

import csv
import re

from knngui.files.tables.cells import number
from knngui.files.tables.rows import MAX_PREAMBLE, MAX_ROWS, Rows, check_rows, spread
from knngui.files.tables.separators import find_separator, find_split

_MOST_LINES_IN_A_ROW = 50
_LONG = 20_000
_ONE_CELL = re.compile(r'"(?:[^"]|"")*+";*|[^;",]*+,[^;"]*+;+')
"""A line that `_unwrapped` is for: all in quotes, or with commas inside and semicolons after."""


def text_rows(text: str) -> Rows:
    """The rows of a text with any line ends and any of the usual separators."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        # Python's csv module on Windows is known for doubling the carriage return.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Excel may leave a million rows of bare separators below the data.
    end = text.find("\n", len(text.rstrip("\n\t ,;\x1a")))
    text = text if end < 0 else text[:end]
    check_rows(text.count("\n"), allowance=MAX_ROWS + MAX_PREAMBLE)
    lines = text.split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip('\t ,;"\u00a0')]
    check_rows(len(filled), allowance=MAX_PREAMBLE)
    sampled = [filled[at] for at in sorted({*spread(len(filled), 80), *range(len(filled))[:20]})]
    if all(_ONE_CELL.fullmatch(lines[index][:_LONG]) for index in sampled):
        lines = [_unwrapped(line) for line in lines]
    sample = [lines[index][:_LONG] for index in sampled]
    separator = find_separator(sample)
    if '"' in text and separator != " ":
        filled = _join_quoted(lines, filled, separator)
    return Rows(
        records=[lines[index] for index in filled],
        lines=[index + 1 for index in filled],
        split=find_split(sample, separator),
        separator=separator,
    )


def _unwrapped(line: str) -> str:
    """A line of a CSV file that a spreadsheet took for one cell, and saved as such."""
    line = line.rstrip(";")
    return line[1:-1].replace('""', '"') if line.startswith('"') else line


def _join_quoted(lines: list[str], filled: list[int], separator: str) -> list[int]:
    """Join, in place, the lines of rows with a line break in quotes; return the rows' starts."""
    inside: set[int] = set()
    for start in [index for index in filled if lines[index].count('"') % 2]:
        if start not in inside:
            end = start + _lines_in_row(lines[start : start + _MOST_LINES_IN_A_ROW], separator)
            lines[start] = "\n".join(lines[start:end])
            inside.update(range(start + 1, end))
    return [index for index in filled if index not in inside] if inside else filled


def _lines_in_row(lines: list[str], separator: str) -> int:
    """How many lines the first row takes. A stray quote may not swallow the rows below it."""
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        row = next(reader)
    except csv.Error:
        return 1
    for cell in row:
        pieces = re.split(f"[\n{separator}]", cell)
        if "\n" in cell and sum(number(piece) is not None for piece in pieces) >= 2:
            return 1
    return reader.line_num
