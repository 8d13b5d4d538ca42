"""Finds the way to split lines that gives a consistent table of numbers."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from functools import cache

from knngui.files.tables.cells import bare, is_missing, number

Split = Callable[[str], list[str]]

_SEPARATORS = "\t;|, "
_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_DEBRIS = re.compile(r"\d[,;\t]|[,;\t]\d|^[,;]$")
_ENOUGH = 1_000
"""The start of a line shows its separator as well as the whole would."""


def find_separator(lines: list[str]) -> str:
    """The separator of some sample lines; a space stands for any white space."""
    votes = {each: _votes([line[:_ENOUGH] for line in lines], each) for each in _SEPARATORS}
    for tier in range(3):
        best = max(counts[tier] for counts in votes.values())
        for separator, counts in votes.items():
            if 2 * counts[tier] > best:
                return separator
    return ","


def find_split(lines: list[str], separator: str) -> Split:
    """Of the ways to split at a separator, the one that gives the most lines the same width."""
    ways = [splitter(separator)]
    if separator == "\t":
        ways.append(_at_runs_of_tabs)
    elif separator == " ":
        ways.append(_at_wide_gaps)
        rows = [row for row in map(_at_spaces, lines) if _count_numbers(row) >= 2]
        # Rows that are all one longer than the header may start with R's row names instead.
        if len(set(map(len, rows))) > 1 or any((bare(row[0]) or 0) % 1 for row in rows):
            ways.append(_at_spaces_before_phrase)

    def agreement(split: Split) -> int:
        rows = [split(line) for line in lines]
        widths = Counter(len(row) for row in rows if len(row) > 2 and _count_numbers(row) >= 2)
        usual = widths.most_common(1)[0][0] if widths else None
        return sum(len(row) == usual for row in rows)

    return max(ways, key=agreement) if len(ways) > 1 else ways[0]


@cache
def splitter(separator: str) -> Split:
    """Splits a line at each separator outside quotes. A line that cannot be split has no cells."""

    def split(line: str) -> list[str]:
        if '"' not in line or line.count('"') % 2:  # A quote without a partner is just a letter.
            return line.split(separator)
        try:
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            return []

    if separator == "|":
        return lambda line: split(line.strip().removeprefix("|").removesuffix("|"))
    return _at_spaces if separator == " " else split


def _votes(lines: list[str], separator: str) -> tuple[int, int, int]:
    """How many lines split into numbers cleanly, into numbers at all, and into anything."""
    rows = list(map(splitter(separator), lines))
    numeric = [row for row in rows if _count_numbers(row) >= 2]
    clean = [row for row in numeric if not any(_is_debris(cell, separator) for cell in row)]
    return len(clean), len(numeric), sum(len(row) > 1 for row in rows)


def _count_numbers(row: list[str]) -> int:
    return sum(number(cell) is not None for cell in row[:100])


def _is_debris(cell: str, separator: str) -> bool:
    """Whether a cell looks like pieces of several, as "4;3" in "5,4;3,7" split at commas."""
    if number(cell):
        return False
    return bool(_DEBRIS.search(cell.strip()) or (separator == "," and re.match(r"\d+ ", cell)))


def _at_spaces(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [word or quoted.replace('""', '"') for quoted, word in _WORD.findall(line)]


def _at_runs_of_tabs(line: str) -> list[str]:
    return [cell for cell in splitter("\t")(line) if cell.strip()]


def _at_wide_gaps(line: str) -> list[str]:
    return [cell.strip('"') for cell in re.split(r"\s{2,}|\t", line.strip())]


def _at_spaces_before_phrase(line: str) -> list[str]:
    """The words after the last number are one cell, as in "5.1 3.5 Iris setosa"."""
    row = _at_spaces(line)
    end = len(row)
    while end and number(row[end - 1]) is None and not is_missing(row[end - 1]):
        end -= 1
    return row if end in (0, len(row)) or '"' in line else [*row[:end], " ".join(row[end:])]
