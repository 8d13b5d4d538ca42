"""Reads a column of cells as words or classes, merging only what is surely one word."""

import re
from collections.abc import Sequence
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
    *("Blue", "Orange", "Green", "Pink", "Sky"),
    *("Red", "Yellow", "Violet", "Grey", "Brown"),
)
"""The app's colours. Classes that are named for them come in this order."""
COLOURS = tuple(map(folded, COLOUR_NAMES))
_MAYBE_CLASSES = ("NA", "N/A", "n/a", "null", "NULL", "-")
_LEADING_ZERO = re.compile(r"[-+−]?0\d")


class Vocabulary(NamedTuple):
    """A column's words."""

    values: Floats
    """Each cell's place in `names`, shape (n,), or NaN where it is missing."""
    names: tuple[str, ...]
    merged: list[list[str]]
    """The spellings that differ in letter case, and were taken for one word."""
    doubtful: list[list[str]]
    """The spellings that were kept apart, though they may be one word."""
    missing: list[str]
    """The texts, such as NA, that were taken for a missing value and could be a word."""


def read_words(cells: Spellings, notation: Notation, known: Sequence[str] = ()) -> Vocabulary:
    """The words in some cells, of which the `known` words come first.

    Otherwise numbers and colours keep their own order, and other words come as they first appear.
    """
    counts, keep = cells.counts, notation.labels == "keep"
    # Beside a class "+", a dash is the other class and no missing value.
    dashes = ("-", "–") if "+" in (*known, *map(str.strip, counts)) else ()

    def is_label(cell: str) -> bool:
        text = cell.strip()
        usual = text in ("", "?") if keep else is_missing(text) and text not in dashes
        return not (usual or notation.is_code(text))

    # Whoever writes 1 or 500 does not also write 1.000 for one.
    apart = any(cell.strip().isdigit() for cell in counts) or any(map(_two_ways, known))
    decimal = "." if notation.point == "decimal" and not apart else ""
    spelling = {name: _spelling(name, keep, decimal) for name in known}
    spelling |= {cell: _spelling(tidy(cell), keep, decimal) for cell in counts if is_label(cell)}
    cases: dict[str, list[str]] = {}
    for each in dict.fromkeys(spelling.values()):
        cases.setdefault(each.casefold(), []).append(each)
    mixed = [group for group in cases.values() if len(group) > 1 and not keep]
    merged = [group for group in mixed if notation.labels == "merge" or _is_one_word(group)]
    first = {each: group[0] for group in merged for each in group}
    classes: dict[str, list[str]] = {}
    for cell, each in spelling.items():
        classes.setdefault(first.get(each, each), []).append(cell)
    groups = [classes[key] for key in (classes if known else _in_order(list(classes)))]
    code_of: dict[str, float] = dict.fromkeys(counts, nan)
    code_of.update((cell, code) for code, group in enumerate(groups) for cell in group)
    names = [tidy(max(group, key=counts.__getitem__))[:MAX_NAME] for group in groups]
    if not keep and all(_whole(name, decimal) is not None for name in names):
        # 1.0, and 1.000e+00 as NumPy saves it, are called 1.
        names = [str(int(n.value)) if (n := number(name)) and n.mark else name for name in names]
    names[: len(known)] = known
    values = np.array([code_of[cell] for cell in counts], np.float64)[cells.places]
    doubtful = [group for group in mixed if group not in merged]
    missing = [c for c in counts if c not in spelling and c.strip() in _MAYBE_CLASSES and not keep]
    return Vocabulary(values, tuple(names), merged, doubtful, missing)


def _spelling(name: str, keep: bool, decimal: str) -> str:
    """What is left of a label without the differences that never mean anything."""
    if not (keep or name.isascii()):  # Letters of full or half width are the usual letters.
        plain = (normalize("NFKC", c) if east_asian_width(c) in ("F", "H") else c for c in name)
        name = normalize("NFC", "".join(plain))
    if not keep and (value := _whole(name, decimal)) is not None:
        return str(value)
    return " ".join(name.split()).replace("−", "-").removesuffix(".")


def _two_ways(name: str) -> str:
    """The mark in a name such as 1,000, which may be one or a thousand."""
    return found.mark if (found := number(name)) and found.two_ways else ""


def _whole(name: str, decimal: str) -> int | None:
    """The value of a label that is a whole number. A code such as 01 is not the number 1."""
    if _LEADING_ZERO.match(name):
        return None
    value = bare(name) if _two_ways(name) in ("", decimal) else None
    # Past 15 digits, two different codes could round to one number.
    fits = value is not None and abs(value) < 1e15 and not name.endswith(("-", ")"))
    return int(value) if value is not None and fits and value.is_integer() else None


def _is_one_word(cases: list[str]) -> bool:
    """Whether they are the same word in lower, upper and title case, unlike "AA" and "Aa"."""
    word = cases[0].lower()
    usual = (word, word.upper(), word.title(), word.capitalize())
    return (word == "no" or sum(map(str.isalpha, word)) >= 3) and set(cases) <= set(usual)


def _in_order(keys: list[str]) -> list[str]:
    if all(bare(key) is not None for key in keys):
        return sorted(keys, key=lambda key: bare(key) or 0)
    if all(folded(key) in COLOURS for key in keys):
        return sorted(keys, key=lambda key: COLOURS.index(folded(key)))
    return keys
