"""Cuts delimited text into rows."""

import csv
import re
from itertools import compress, repeat

import numpy as np

from knngui.files.tables.cells import number
from knngui.files.tables.rows import MAX_PREAMBLE, MAX_ROWS, Rows, check_limits, spread
from knngui.files.tables.separators import find_separator, find_split

_BLANK = '\t ,;"\n\u00a0\x1a'
"""A line of these alone is empty. Excel may leave a million such below the data."""
_MOST_LINES = 2 * (MAX_ROWS + MAX_PREAMBLE)
_MOST_LINES_IN_A_ROW = 50
_LONG = 20_000
_ONE_CELL = re.compile(r'"(?:[^"]|"")*+";*|[^;",]*+,[^;"]*+;+')
"""A line that `_unwrapped` is for: all in quotes, or with commas inside and semicolons after."""


def lines_of(text: str) -> list[str]:
    """The lines of a text with any line ends."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        # Python's csv module on Windows is known for doubling the carriage return.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES and lines.pop().strip(_BLANK):
        check_limits(len(lines))
    if not lines[-1]:
        lines.pop()
    return lines


def text_rows(lines: list[str]) -> Rows:
    """The rows in lines with any of the usual separators."""
    filled = np.fromiter(map(str.lstrip, lines, repeat(_BLANK)), bool, len(lines))
    check_limits(int(filled.sum()) - MAX_PREAMBLE)
    places = np.flatnonzero(filled)
    sampled = sorted({*places[:15], *places[spread(len(places), 25)]})
    if all(_ONE_CELL.fullmatch(lines[index][:_LONG]) for index in sampled):
        lines = [_unwrapped(line) for line in lines]
    sample = [lines[index][:_LONG] for index in sampled]
    separator = find_separator(sample)
    if separator != " " and '"' in "".join(lines):
        odd = np.fromiter(map(str.count, lines, repeat('"')), np.intp, len(lines)) & 1
        for start in np.flatnonzero(odd).tolist():
            if filled[start]:
                below = lines[start : start + _MOST_LINES_IN_A_ROW]
                end = start + _lines_in_row(below, separator)
                lines[start], filled[start + 1 : end] = "\n".join(lines[start:end]), False
    records = lines if filled.all() else list(compress(lines, filled.tolist()))
    return Rows(records, np.flatnonzero(filled) + 1, separator, find_split(sample, separator))


def _unwrapped(line: str) -> str:
    """A line of a CSV file that a spreadsheet took for one cell, and saved as such."""
    line = line.rstrip(";")
    return line[1:-1].replace('""', '"') if line.startswith('"') else line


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
