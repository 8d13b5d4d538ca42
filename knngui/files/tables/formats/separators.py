"""Finds the way to split lines that gives a consistent table."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from functools import cache

from knngui.table.cells import bare, is_missing, number

Split = Callable[[str], list[str]]

STORED = "\x1f"
"""Sets off the cells of a workbook or an ARFF file, in which a quote is just a letter."""

_SEPARATORS = "\t;|, "
_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_DEBRIS = {
    " ": r"[,;]",
    ",": r"\d[;\t]|[;\t]\d|^\d+ ",
    "": r"\d[,;\t]|[,;\t]\d|^[,;]$|^[-\d.]+ +[-\d.]+$",
}
"""What a split at the wrong separator leaves in a cell, as "4;3" in "5,4;3,7" split at commas."""
_ENOUGH = 200
"""The start of a line shows its separator as well as the whole would."""


def find_separator(lines: list[str]) -> str:
    """The separator of some sample lines; a space stands for any white space."""
    votes = {each: _votes([line[:_ENOUGH] for line in lines], each) for each in _SEPARATORS}
    for tier in range(3):
        best = max(counts[tier] for counts in votes.values())
        if 5 * best >= len(lines) or best > 3:  # Fewer may be just a title.
            return next((each for each in votes if 2 * votes[each][tier] > best), ",")
    return ","


def find_split(lines: list[str], separator: str) -> Split:
    """Of the ways to split at a separator, the one that gives the most lines the same width."""
    if separator not in " \t":
        return splitter(separator)
    ways = [splitter(separator), _at_wide_gaps]
    rows = [row for row in map(_at_spaces, lines) if separator == " " and _count_numbers(row) > 1]
    # Rows that are all one longer than the header may start with R's row names instead.
    if len(set(map(len, rows))) > 1 or any((bare(row[0]) or 0) % 1 for row in rows):
        ways.append(_at_spaces_before_phrase)

    def agreement(split: Split) -> int:
        rows = [split(line) for line in lines]
        widths = Counter(len(row) for row in rows if len(row) > 2 and _count_numbers(row) >= 2)
        usual = widths.most_common(1)[0][0] if widths else None
        return sum(len(row) == usual for row in rows)

    return max(ways, key=agreement)


@cache
def splitter(separator: str) -> Split:
    """Splits a line at each separator outside quotes. A line that cannot be split has no cells."""

    def split(line: str) -> list[str]:
        # A quote without a partner is just a letter.
        if '"' not in line or line.count('"') % 2 or separator == STORED:
            return line.split(separator)
        try:
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            return []

    if separator == "|":
        return lambda line: split(line.strip().removeprefix("|").removesuffix("|"))
    return _at_spaces if separator == " " else split


def _votes(lines: list[str], separator: str) -> tuple[int, int, int]:
    """How many lines split cleanly with a number, into two numbers at all, and into anything."""
    if separator == " ":  # Spaces inside quotes between commas set off nothing.
        lines = [line for line in lines if not re.search('"[,;]|[,;]"', line)]
    rows = [row for row in map(splitter(separator), lines) if len(row) > 1]
    debris = re.compile(_DEBRIS.get(separator, _DEBRIS[""])).search
    counts = list(map(_count_numbers, rows))
    clean = sum(
        count > 0 and not any(debris(cell.strip()) for cell in row if not number(cell))
        for row, count in zip(rows, counts, strict=True)
    )
    return clean, sum(count > 1 for count in counts), len(rows)


def _count_numbers(row: list[str]) -> int:
    return sum(number(cell) is not None for cell in row[:30])


def _at_spaces(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [word or quoted.replace('""', '"') for quoted, word in _WORD.findall(line)]


def _at_wide_gaps(line: str) -> list[str]:
    return [cell.strip('"') for cell in re.split(r"\s{2,}|\t", line.strip())]


def _at_spaces_before_phrase(line: str) -> list[str]:
    """The words after the last number are one cell, as in "5.1 3.5 Iris setosa"."""
    row = _at_spaces(line)
    end = len(row)
    while end and number(row[end - 1]) is None and not is_missing(row[end - 1]):
        end -= 1
    return row if end in (0, len(row)) or '"' in line else [*row[:end], " ".join(row[end:])]
