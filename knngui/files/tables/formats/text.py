"""Cuts a text such as CSV into lines, and finds how to split those into rows of cells."""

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
from knngui.model.arrays import Bools
from knngui.table.cells import number

_BLANK = '\t ,;"\n\u00a0\x1a'
"""A line with only these characters is empty. Excel may write a million such lines at the end."""
_IN_A_BLANK = np.isin(np.arange(256), list(_BLANK.encode()))
"""For each of the 256 bytes, whether it can be part of an empty line."""
_MOST_LINES_IN_A_ROW = 50
"""A row with line breaks inside its quoted cells may go on for so many lines."""
_LONG = 20_000
"""Only so many characters of a sample line are looked at."""
_ONE_CELL = re.compile(r'"(?:[^"]|"")*+";*|[^;",]*+,[^;"]*+;+')
"""A CSV line that a spreadsheet saved as one cell: "1,2,a" with its quotes, or 1,2,a;; without."""


def lines_of(text: str) -> Rows:
    """Cut a text into lines, whatever its line ends are, and leave out the empty ones."""
    text = text.removeprefix("\ufeff")  # Some editors start a file with this invisible character.
    if "\r" in text:
        # Python's csv module on Windows is known for doubling the carriage return.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # If the last 99 characters are all blank, the text may end in very many empty lines. Cut them
    # off in one step, but keep the rest of the last line that has a value.
    if not text[-99:].strip(_BLANK):
        last = len(text.rstrip(_BLANK))
        text = text[:last] + text[last:].partition("\n")[0]
    content = (text if text.endswith("\n") else text + "\n").encode(errors="ignore")
    codes = np.frombuffer(content, np.uint8)
    breaks = codes == ord("\n")
    # Refuse a huge file early. Only half of its lines are counted, because every second line may be
    # empty, and up to MAX_PREAMBLE lines may be titles. The exact check follows below.
    check_limits(int(np.count_nonzero(breaks)) // 2 - MAX_PREAMBLE)
    # `edges` has the position at which each line starts, and then the end of the text.
    edges = np.append(0, np.flatnonzero(breaks) + 1)
    lines = Rows(content, edges[:-1], edges[1:], np.arange(1, len(edges)))
    filled = _are_filled(lines)
    check_limits(int(filled.sum()) - MAX_PREAMBLE)
    return lines if filled.all() else lines.part(filled)


def _are_filled(lines: Rows) -> Bools:
    """Tell for each line whether it holds a value, unlike ",,," or a line of spaces."""
    codes = np.frombuffer(lines.text, np.uint8)
    # Nearly every line has a value in its first, middle or second byte, which NumPy checks quickly.
    # Only the other lines are then read in full.
    filled: Bools = ~_IN_A_BLANK[codes[lines.starts]]
    if not filled.all():
        middles = (lines.starts + lines.ends - 1) // 2
        seconds = np.minimum(lines.starts + 1, lines.ends - 1)
        filled |= ~_IN_A_BLANK[codes[middles]]
        filled |= ~_IN_A_BLANK[codes[seconds]]
    for index in np.flatnonzero(~filled).tolist():
        filled[index] = bool(lines.written(index).strip(_BLANK))
    return filled


def text_rows(lines: Rows, guide: Guide | None = None) -> Rows:
    """Find the separator of some lines, and return them as rows that split at it.

    A `guide` knows another file with the same columns. It may say that each line is one cell, as
    "1,5" is if it means 1.5.
    """
    # The sample has the first lines, where a header would be, and some from all over the text.
    first_lines = range(min(15, len(lines)))
    sampled = sorted({*first_lines, *spread(len(lines), most=25)})
    if all(_ONE_CELL.fullmatch(lines.written(index)[:_LONG]) for index in sampled):
        lines = lines_of("\n".join(map(_unwrapped, lines.text.decode().split("\n"))))
    sample = [lines.written(index)[:_LONG] for index in sampled if index < len(lines)]
    separator = find_separator(sample)
    if guide and guide.is_one_column(sample, separator):
        return lines
    rows = replace(lines, separator=separator, split=find_split(sample, separator))
    return rows if separator == " " or b'"' not in rows.text else _with_long_cells(rows)


def _with_long_cells(lines: Rows) -> Rows:
    """Join the lines of each row that has a line break inside a quoted cell.

    The lines 1,"dark and red",a are then one row of three cells.
    """
    ends = lines.ends.copy()
    kept = np.ones(len(lines), bool)
    file = io.BytesIO(lines.text)
    # Such a row starts on a line with an odd number of quotes. `is_quote` is 1 for each quote, so
    # the XOR of a line's bytes is 1 just if that number is odd.
    is_quote = (np.frombuffer(lines.text, np.uint8) == ord('"')).view(np.uint8)
    bounds = np.column_stack([lines.starts, ends - 1]).ravel()
    # `bounds` is start, end, start, end, and so on. `reduceat` combines the bytes from each bound
    # to the next. Every second result is for the bytes between two lines, and is dropped.
    has_odd_quotes = np.bitwise_xor.reduceat(is_quote, bounds)[::2]
    for index in np.flatnonzero(has_odd_quotes).tolist():
        if kept[index]:
            file.seek(lines.starts[index])
            next_lines = map(bytes.decode, islice(file, _MOST_LINES_IN_A_ROW))
            if _is_one_row(next_lines, lines.separator):
                ends[index] = file.tell()  # The check has read just the lines of that row.
                # Drop the following lines that are part of this row.
                kept[index + 1 : lines.starts.searchsorted(file.tell())] = False
    rows = replace(lines, ends=ends)
    return rows if kept.all() else rows.part(kept)


def _unwrapped(line: str) -> str:
    """Restore a CSV line that a spreadsheet took for one cell: "1,2,a";; becomes 1,2,a."""
    line = line.rstrip(";")
    return line[1:-1].replace('""', '"') if line.startswith('"') else line


def _is_one_row(lines: Iterable[str], separator: str) -> bool:
    """Read the lines of the first row, and tell whether they really form one row.

    They do not if a cell of several lines holds two numbers or more. Then a stray quote, as in
    1,"a, has swallowed the rows below it.
    """
    try:
        row = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    for cell in row:
        if "\n" in cell:
            pieces = re.split(f"[\n{separator}]", cell)
            if sum(number(piece) is not None for piece in pieces) >= 2:
                return False
    return True
