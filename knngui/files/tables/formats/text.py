"""Cuts delimited text into rows."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

import numpy as np

from knngui.files.tables.formats.rows import MAX_PREAMBLE, Rows, check_limits, spread
from knngui.files.tables.formats.separators import find_separator, find_split
from knngui.files.tables.options import Guide
from knngui.table.cells import number

_BLANK = '\t ,;"\n\u00a0\x1a'
"""A line of these alone is empty. Excel may leave a million such below the data."""
_IN_A_BLANK = np.isin(np.arange(256), list(_BLANK.encode()))
_MOST_LINES_IN_A_ROW = 50
_LONG = 20_000
_ONE_CELL = re.compile(r'"(?:[^"]|"")*+";*|[^;",]*+,[^;"]*+;+')
"""A line that `_unwrapped` is for: all in quotes, or with commas inside and semicolons after."""


def lines_of(text: str) -> Rows:
    """The lines of a text with any line ends, but for the empty ones."""
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        # Python's csv module on Windows is known for doubling the carriage return.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text[-99:].strip(_BLANK):
        last = len(text.rstrip(_BLANK))
        text = text[:last] + text[last:].partition("\n")[0]
    content = (text if text.endswith("\n") else text + "\n").encode(errors="ignore")
    codes = np.frombuffer(content, np.uint8)
    breaks = codes == ord("\n")
    check_limits(int(np.count_nonzero(breaks)) // 2 - MAX_PREAMBLE)  # Every other may be empty.
    edges = np.r_[0, np.flatnonzero(breaks) + 1]
    lines = Rows(content, edges[:-1], edges[1:], np.arange(1, len(edges)))
    filled = ~_IN_A_BLANK[codes[lines.starts]]
    if not filled.all():  # Few lines are left for a look at every letter.
        filled |= ~_IN_A_BLANK[codes[(lines.starts + lines.ends - 1) // 2]]
        filled |= ~_IN_A_BLANK[codes[np.minimum(lines.starts + 1, lines.ends - 1)]]
    for index in np.flatnonzero(~filled).tolist():
        filled[index] = bool(lines.written(index).strip(_BLANK))
    check_limits(int(filled.sum()) - MAX_PREAMBLE)
    return lines if filled.all() else lines.part(filled)


def text_rows(lines: Rows, guide: Guide | None = None) -> Rows:
    """The rows in lines with any of the usual separators."""
    sampled = sorted({*range(min(15, len(lines))), *spread(len(lines), 25)})
    if all(_ONE_CELL.fullmatch(lines.written(index)[:_LONG]) for index in sampled):
        lines = lines_of("\n".join(map(_unwrapped, lines.text.decode().split("\n"))))
    sample = [lines.written(index)[:_LONG] for index in sampled if index < len(lines)]
    separator = find_separator(sample)
    if guide and guide.is_one_column(sample, separator):
        return lines
    rows = replace(lines, separator=separator, split=find_split(sample, separator))
    return rows if separator == " " or b'"' not in rows.text else _with_long_cells(rows)


def _with_long_cells(lines: Rows) -> Rows:
    """A quoted cell may go on over the next lines, which are then no rows of their own."""
    ends, kept, file = lines.ends.copy(), np.ones(len(lines), bool), io.BytesIO(lines.text)
    quotes = (np.frombuffer(lines.text, np.uint8) == ord('"')).view(np.uint8)
    odd = np.bitwise_xor.reduceat(quotes, np.c_[lines.starts, ends - 1].ravel())[::2]
    for index in np.flatnonzero(odd).tolist():
        if kept[index]:
            file.seek(lines.starts[index])
            if _is_one_row(map(bytes.decode, islice(file, _MOST_LINES_IN_A_ROW)), lines.separator):
                ends[index] = file.tell()
                kept[index + 1 : lines.starts.searchsorted(file.tell())] = False
    rows = replace(lines, ends=ends)
    return rows if kept.all() else rows.part(kept)


def _unwrapped(line: str) -> str:
    """A line of a CSV file that a spreadsheet took for one cell, and saved as such."""
    line = line.rstrip(";")
    return line[1:-1].replace('""', '"') if line.startswith('"') else line


def _is_one_row(lines: Iterable[str], separator: str) -> bool:
    """Take the lines of the first row. A stray quote may not swallow the rows below it."""
    try:
        row = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    pieces = (re.split(f"[\n{separator}]", cell) for cell in row if "\n" in cell)
    return all(sum(number(piece) is not None for piece in each) < 2 for each in pieces)
