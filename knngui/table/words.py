"""Reads a column of cells as words or classes, merging only what is surely one word.

"Red", "red" and " Red " are one word, and so are 1 and 1.0. But "AA" and "Aa" may be two. The user
can decide this in `notation.labels`: "keep" takes words as written, and "merge" ignores their case.

A *label* here is the text of a cell, and its *spelling* is that text without the differences that
never matter, such as extra spaces. A word's *code* is its index among the column's words. The
argument `decimal` is "." if 1.000 counts as the number 1, and otherwise "".
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import nan
from typing import NamedTuple
from unicodedata import east_asian_width, normalize

import numpy as np

from knngui.model.arrays import Floats
from knngui.table.cells import bare, folded, is_missing, number, tidy
from knngui.table.limits import MAX_NAME
from knngui.table.notation import Notation
from knngui.table.spellings import Spellings

COLOUR_NAMES = (
    "Blue",
    "Orange",
    "Green",
    "Pink",
    "Sky",
    "Red",
    "Yellow",
    "Violet",
    "Grey",
    "Brown",
)
"""The app's colours. Classes that are named for them come in this order."""
COLOURS = tuple(map(folded, COLOUR_NAMES))
"""The colours' names in lower case, for comparing."""
_MAYBE_CLASSES = ("NA", "N/A", "n/a", "null", "NULL", "-")
"""Ways to write a missing value that could also be the name of a class."""
_LEADING_ZERO = re.compile(r"[-+−]?0\d")
"""The start of a label such as 01 or 007."""
_LARGEST_EXACT = 1e15
"""Past 15 digits, two different labels could round to one number."""
_FEWEST_LETTERS = 3
"""In a shorter word, such as "AA" and "aa", letter case may tell two classes apart."""


class Vocabulary(NamedTuple):
    """The different words of a column, each cell's code, and what was guessed about them."""

    values: Floats
    """Each cell's code (its index in `names`), shape (n,), or NaN where it is missing."""
    names: tuple[str, ...]
    merged: list[list[str]]
    """The spellings that differ in letter case, and were taken for one word."""
    doubtful: list[list[str]]
    """The spellings that were kept apart, though they may be one word."""
    missing: list[str]
    """The texts, such as NA, that were taken for a missing value and could be a word."""


def read_words(cells: Spellings, notation: Notation, known: Sequence[str] = ()) -> Vocabulary:
    """Find the different words in some cells, and give each cell the code of its word.

    Any `known` words, such as a training table's, come first and so keep their codes. Without them,
    numbers and colours have their own order, and other words come as they first appear.
    """
    counts = cells.counts
    keep = notation.labels == "keep"
    decimal = _decimal_mark(counts, notation, known)

    # Cells that have the same spelling are one word.
    spelling_of = {name: _spelling(name, keep, decimal) for name in known}
    for cell in _cells_with_a_word(counts, notation, known):
        spelling_of[cell] = _spelling(tidy(cell), keep, decimal)

    # Spellings that differ only in letter case may be one word too.
    merged = []
    doubtful = []
    if not keep:
        for variants in _case_variants(spelling_of.values()):
            if notation.labels == "merge" or _is_one_word(variants):
                merged.append(variants)
            else:
                doubtful.append(variants)
    cells_of_word = _group_cells(spelling_of, merged)
    words = list(cells_of_word) if known else _in_order(list(cells_of_word))
    groups = [cells_of_word[word] for word in words]

    names = _names_of(groups, counts, keep, decimal)
    # The known words come first, and keep the names that they already have.
    names[: len(known)] = known
    missing = []
    if not keep:
        gaps = [cell for cell in counts if cell not in spelling_of]
        missing = [cell for cell in gaps if cell.strip() in _MAYBE_CLASSES]
    return Vocabulary(_codes(cells, groups), tuple(names), merged, doubtful, missing)


def _decimal_mark(texts: Iterable[str], notation: Notation, known: Sequence[str]) -> str:
    """Return "." if a label such as 1.000 stands for the number 1, and otherwise ""."""
    # If the column has a whole number without a point, such as 1 or 500, then the number one would
    # be written as 1 too. So there, 1.000 probably means a thousand.
    has_plain_whole = any(text.strip().isdigit() for text in texts)
    point_may_mean_thousands = notation.point != "decimal"
    if point_may_mean_thousands or has_plain_whole:
        return ""
    return "" if any(_unclear_mark(name) for name in known) else "."


def _cells_with_a_word(
    texts: Collection[str], notation: Notation, known: Sequence[str]
) -> Iterator[str]:
    """Yield the texts that do not stand for a missing value."""
    # A dash usually means a missing value. But if one class is "+", then "-" is the other class.
    has_plus = "+" in known or any(text.strip() == "+" for text in texts)
    for cell in texts:
        text = cell.strip()
        if notation.labels == "keep":
            is_gap = text in ("", "?")
        elif has_plus and text in ("-", "–"):
            is_gap = False
        else:
            is_gap = is_missing(text)
        # `is_code` finds the user's own sign for a missing value, such as −999.
        if not is_gap and not notation.is_code(text):
            yield cell


def _case_variants(spellings: Iterable[str]) -> list[list[str]]:
    """Return the groups of spellings that differ only in letter case, such as ["Red", "red"]."""
    groups: dict[str, list[str]] = {}
    for spelling in dict.fromkeys(spellings):
        groups.setdefault(spelling.casefold(), []).append(spelling)
    return [group for group in groups.values() if len(group) > 1]


def _group_cells(spelling_of: dict[str, str], merged: list[list[str]]) -> dict[str, list[str]]:
    """Return the cells of each word. A `merged` group is named by its first spelling."""
    word_of = {}
    for variants in merged:
        for spelling in variants:
            word_of[spelling] = variants[0]
    cells_of_word: dict[str, list[str]] = {}
    for cell, spelling in spelling_of.items():
        word = word_of.get(spelling, spelling)
        cells_of_word.setdefault(word, []).append(cell)
    return cells_of_word


def _names_of(groups: list[list[str]], counts: Counter[str], keep: bool, decimal: str) -> list[str]:
    """Name each group of cells by its most common cell.

    If all the names are whole numbers, 1.0 is shortened to 1, unless the user wants to `keep`
    labels as written.
    """
    commonest = [max(group, key=lambda cell: counts[cell]) for group in groups]
    names = [tidy(cell)[:MAX_NAME] for cell in commonest]
    if not keep and all(_whole(name, decimal) is not None for name in names):
        return [_without_decimals(name) for name in names]
    return names


def _without_decimals(name: str) -> str:
    """Shorten a whole number such as 1.0, or 1.000e+00 as NumPy saves it, to 1."""
    parsed = number(name)
    return str(int(parsed.value)) if parsed and parsed.mark else name  # A mark is "." or ",".


def _codes(cells: Spellings, groups: list[list[str]]) -> Floats:
    """Return for each row (n,) the index of the group that holds its cell, or NaN if none does."""
    code_of = {}
    for code, group in enumerate(groups):
        for cell in group:
            code_of[cell] = code
    # `counts` has each different text once, and `places` has each row's index among those texts.
    code_of_each_text = np.array([code_of.get(text, nan) for text in cells.counts], np.float64)
    return code_of_each_text[cells.places]


def _spelling(name: str, keep: bool, decimal: str) -> str:
    """Return a label without the differences that never mean anything.

    These are extra spaces, the kind of minus sign and a final full stop. Unless the user wants to
    `keep` labels as written, the width of letters goes too, and 1.0 becomes 1.
    """
    if not keep:
        if not name.isascii():
            name = normalize("NFC", "".join(map(_in_usual_width, name)))
        value = _whole(name, decimal)
        if value is not None:
            return str(value)
    return " ".join(name.split()).replace("−", "-").removesuffix(".")


def _in_usual_width(letter: str) -> str:
    """Turn a letter of full or half width, as East Asian keyboards type it, into the usual one."""
    return normalize("NFKC", letter) if east_asian_width(letter) in ("F", "H") else letter


def _unclear_mark(name: str) -> str:
    """Return the mark in a name such as 1,000, which may be one or a thousand; or else ""."""
    parsed = number(name)
    return parsed.mark if parsed and parsed.two_ways else ""


def _whole(name: str, decimal: str) -> int | None:
    """Return the value of a label that is surely a whole number, or else None.

    Labels such as 01, 1- and (1) do not count. 1.000 counts only if `decimal` is its mark.
    """
    if _LEADING_ZERO.match(name) or name.endswith(("-", ")")):
        return None
    if _unclear_mark(name) not in ("", decimal):
        return None
    value = bare(name)  # This is None for a word, and for a number with a unit.
    if value is None or abs(value) >= _LARGEST_EXACT or not value.is_integer():
        return None
    return int(value)


def _is_one_word(variants: list[str]) -> bool:
    """Tell whether spellings are surely one word, as "red" and "RED" are, unlike "AA" and "Aa"."""
    word = variants[0].lower()
    letters = sum(letter.isalpha() for letter in word)
    # "no" is short too, but "No" and "NO" are surely one answer.
    if letters < _FEWEST_LETTERS and word != "no":
        return False
    usual = (word, word.upper(), word.title(), word.capitalize())
    return all(variant in usual for variant in variants)


def _in_order(words: list[str]) -> list[str]:
    """Sort words that are all numbers by size, and colours in the app's order. Leave others."""
    if all(bare(key) is not None for key in words):
        # `bare` gives a number's value. It is never None here: "or 0" is for the type checker.
        return sorted(words, key=lambda key: bare(key) or 0)
    if all(folded(key) in COLOURS for key in words):
        return sorted(words, key=lambda key: COLOURS.index(folded(key)))
    return words
