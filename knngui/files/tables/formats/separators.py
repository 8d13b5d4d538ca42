"""Finds the separator between a text's cells, and the way to split at it that gives a table."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from functools import cache

from knngui.table.cells import bare, is_missing, number

Split = Callable[[str], list[str]]

STORED = "\x1f"
"""The separator that we put between the cells of a workbook or an ARFF file.

In such rows, a quote is an ordinary character.
"""

_SEPARATORS = "\t;|, "
"""The possible separators, in order of preference."""
_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
"""A cell between spaces: either a phrase in quotes, such as "dark red", or one word."""
_WIDE_GAP = re.compile(r"\s{2,}|\t")
"""A tab, or two or more spaces, as between the cells of "New York   8.3"."""
_QUOTE_AT_A_SEPARATOR = re.compile('"[,;]|[,;]"')
"""A quote beside a comma or a semicolon, as in 1,"dark red",2."""
_DEBRIS = {
    " ": r"[,;]",  # "1," from "1, 2".
    ",": r"\d[;\t]|[;\t]\d|^\d+ ",  # "4;3" from "5,4;3,7", or "4 3" from "5,4 3,7".
    "": r"\d[,;\t]|[,;\t]\d|^[,;]$|^[-\d.]+ +[-\d.]+$",  # "1,2,a" or "1.5 2.5" as one cell.
}
"""For each separator, a pattern of the *debris* in a cell if that separator is the wrong one.

Debris is what is left of the true separator. The key "" stands for all the other separators.
"""
_ENOUGH = 200
"""So many characters at the start of a line show its separator as well as the whole would."""
_ENOUGH_CELLS = 30
"""Numbers are counted among only so many cells at the start of a row."""


def find_separator(lines: list[str]) -> str:
    """Return the separator of some sample lines. A space stands for any white space.

    Each line votes for the separators that split it, in the three rounds that `_votes` describes.
    The first round with enough votes decides. With no such round, the separator is a comma.
    """
    starts = [line[:_ENOUGH] for line in lines]
    votes = [_votes(starts, separator) for separator in _SEPARATORS]
    for votes_in_round in zip(*votes, strict=True):
        best = max(votes_in_round)
        # A round counts if the best separator splits a fifth of the lines, or more than three.
        # Fewer lines may be just a title that happens to have a comma.
        if best >= len(lines) / 5 or best > 3:
            # The first separator with over half of the best count wins, and not simply the best.
            # The reason is that a line such as "1,5;2,5" splits at its decimal commas too.
            for separator, count in zip(_SEPARATORS, votes_in_round, strict=True):
                if count > best / 2:
                    return separator
            break
    return ","


def find_split(lines: list[str], separator: str) -> Split:
    """Return the way to split at a separator that gives the most lines the same width.

    Only spaces and tabs leave a choice, since a cell may hold spaces too, as "Iris setosa" does.
    """
    if separator not in " \t":
        return splitter(separator)
    ways = [splitter(separator), _at_wide_gaps]
    if separator == " ":
        data = [row for row in map(_at_spaces, lines) if _count_numbers(row) > 1]
        widths_differ = len({len(row) for row in data}) > 1
        # `bare` gives the value of a number with no unit, and None for any other text.
        starts_with_fraction = any((bare(row[0]) or 0) % 1 != 0 for row in data)
        # Either sign suggests names with spaces, such as "Iris setosa". Without one, the extra cell
        # may instead be a row's name, which the language R writes first, with no heading.
        if widths_differ or starts_with_fraction:
            ways.append(_at_spaces_before_phrase)

    def agreement(split: Split) -> int:
        """Count the lines that this way of splitting gives the usual width of a data row."""
        rows = [split(line) for line in lines]
        # A row counts as data if it has at least two numbers and one more cell.
        widths = Counter(len(row) for row in rows if len(row) > 2 and _count_numbers(row) >= 2)
        usual = widths.most_common(1)[0][0] if widths else None
        return sum(len(row) == usual for row in rows)

    return max(ways, key=agreement)


@cache
def splitter(separator: str) -> Split:
    """Return a function that splits a line at each separator outside quotes.

    A line that cannot be split has no cells. The bars at both ends of "| 1 | 2 |" are dropped.
    """

    def split(line: str) -> list[str]:
        # With an odd number of quotes, one has no partner, so all count as ordinary characters.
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
    """Count the lines that a separator splits, by three tests from the strictest to the mildest.

    1. The cells include a number, and none has debris: a trace of another separator.
    2. The cells include two numbers.
    3. There are two cells or more.
    """
    if separator == " ":  # Spaces inside quotes between commas separate nothing.
        lines = [line for line in lines if not _QUOTE_AT_A_SEPARATOR.search(line)]
    rows = [row for row in map(splitter(separator), lines) if len(row) > 1]
    debris = re.compile(_DEBRIS.get(separator, _DEBRIS[""]))
    clean = with_two_numbers = 0
    for row in rows:
        numbers = _count_numbers(row)
        if numbers > 0 and not any(debris.search(cell.strip()) for cell in row if not number(cell)):
            clean += 1
        if numbers > 1:
            with_two_numbers += 1
    return clean, with_two_numbers, len(rows)


def _count_numbers(row: list[str]) -> int:
    """Count the numbers among the first cells of a row."""
    return sum(number(cell) is not None for cell in row[:_ENOUGH_CELLS])


def _at_spaces(line: str) -> list[str]:
    """Split a line at white space outside quotes: 1 2 "dark red" has three cells."""
    if '"' not in line:
        return line.split()
    return [word or quoted.replace('""', '"') for quoted, word in _WORD.findall(line)]


def _at_wide_gaps(line: str) -> list[str]:
    """Split a line only at tabs and at runs of spaces: "New York   8.3" has two cells."""
    return [cell.strip('"') for cell in _WIDE_GAP.split(line.strip())]


def _at_spaces_before_phrase(line: str) -> list[str]:
    """Split at spaces, but keep the words after the last number together: "5.1 3.5 Iris setosa"."""
    row = _at_spaces(line)
    end = len(row)
    while end and number(row[end - 1]) is None and not is_missing(row[end - 1]):
        end -= 1
    # Join nothing if the row has no number, has no words at its end, or uses quotes.
    if end in (0, len(row)) or '"' in line:
        return row
    return [*row[:end], " ".join(row[end:])]
