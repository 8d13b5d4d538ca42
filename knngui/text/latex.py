"""Words, numbers and tables as LaTeX that fits the page of a plain article, with no package.

A *tabular* is LaTeX's table. LaTeX is not run here, so the width of a text is only estimated, and
the estimate is an upper limit. All widths are in printer's *points*, of about 0.35 mm each.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knngui.table.errors import one_line
from knngui.text.latex_signs import latex_sign

_PAGE_WIDTH = 345
"""The width of an article's text."""
_WIDEST_CELL = 110
"""A wider cell is wrapped into several lines."""
_COLUMN_GAP = 12
"""The space between two columns of a tabular."""
_LONGEST_WORD = 90
"""A line may break inside a word that is wider than this."""
_UNKNOWN_CHARACTER_WIDTH = 60
"""The width of a text such as [U+4E2D], which stands for a character that LaTeX lacks."""
_MOST_LINES = 21
"""A tabular cannot break across pages, so it gets this many lines at most: two fit on a page."""

_POWER_OF_TEN = re.compile(r"(\d(?:\.\d+)?)e([+-]\d{2,3})")
"""A number such as 2.5e-07. The groups are the factor and the exponent."""
_PIECES = re.compile(
    rf"(?<![\w.])(?P<maths>-?{_POWER_OF_TEN.pattern}(?!\w)|-(?=\d)|1/d\^2|(?<== )inf\b)|."
)
"""One character, or else something to set as `maths`: 1e-07, a minus sign, 1/d^2, or "= inf"."""


class _Piece(NamedTuple):
    """One character or number as LaTeX, and a `width` in points that it does not exceed."""

    latex: str
    width: float


def maths(formula: str) -> str:
    """Return a formula as LaTeX for math mode, with numbers such as 1e-07 as powers of ten."""

    def power(number: re.Match[str]) -> str:
        factor = "" if number[1] == "1" else rf"{number[1]} \times "
        return f"{factor}10^{{{int(number[2])}}}"

    return _POWER_OF_TEN.sub(power, formula).replace("−", "-").replace("inf", r"\infty")


def escaped(text: str) -> str:
    """Return any text as LaTeX that prints it. A line may break inside a word that is very long."""
    parts = []
    word_width = 0.0
    for piece in _pieces(text):
        word_width = 0 if piece.latex == " " else word_width + piece.width
        if word_width > _LONGEST_WORD:
            parts.append(r"\allowbreak{}")
            word_width = piece.width
        parts.append(piece.latex)
    return "".join(parts)


def _pieces(text: str) -> Iterator[_Piece]:
    """Split a text into characters and numbers, and yield the LaTeX and the width of each."""
    for match in _PIECES.finditer(unicodedata.normalize("NFC", one_line(text))):
        original = match[0]
        if match["maths"]:
            yield _Piece(f"${maths(original)}$", _maths_width(original))
        elif sign := latex_sign(original):
            yield _Piece(sign, _character_width(original))
        else:  # The character's number in Unicode at least tells one name from another.
            yield _Piece(f"{{[}}U+{ord(original):04X}]", _UNKNOWN_CHARACTER_WIDTH)


def _maths_width(original: str) -> float:
    """Return a width in points that a number or a sign does not exceed in math mode."""
    width = 5 * len(original) + 3  # A digit is 5 points wide, and a sign is a little wider.
    if len(original) > 1:  # A number grows when its "e" becomes "× 10".
        width += 15
    return width


def _character_width(character: str) -> float:
    """Return a width in points that a character does not exceed in an article's font.

    The characters fall into groups: narrow ones, digits, most small letters, the widest letters
    (with all that are not ASCII), and the rest. Each group has one width.
    """
    if character in " .,:;ijlft()":
        return 4
    if character.isdigit():
        return 5
    if character.isascii() and character.islower() and character not in "mw":
        return 5.6
    return 10.3 if character in "MW" or not character.isascii() else 8.4


def _width(text: str) -> float:
    """Return a width in points that a text does not exceed on one line."""
    return sum(piece.width for piece in _pieces(text))


def tables(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """Return a table as one tabular, or as several if it is too wide or too long for a page.

    Each tabular repeats the header row and the first column. `sides` aligns each column: "<" left,
    or ">" right.
    """
    tabulars = []
    for columns in _columns_that_fit(rows):
        narrowed = [[row[column] for column in columns] for row in rows]
        header, body = narrowed[0], narrowed[1:]
        letters = "".join("l" if sides[column] == "<" else "r" for column in columns)
        for part in _rows_that_fit(header, body):
            lines = [rf"\begin{{tabular}}{{{letters}}}", _line(header), r"\hline"]
            lines += map(_line, part)
            tabulars.append("\n".join([r"\medskip", *lines, r"\end{tabular}", r"\medskip"]))
    return tabulars


def _columns_that_fit(rows: Sequence[Sequence[str]]) -> list[list[int]]:
    """Divide the columns into groups that fit across the page. Each begins with column 0."""
    widths = [
        min(max(map(_width, column)), _WIDEST_CELL) + _COLUMN_GAP
        for column in zip(*rows, strict=True)
    ]
    groups = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[member] for member in groups[-1]) + widths[column] > _PAGE_WIDTH:
            groups.append([0])
        groups[-1].append(column)
    return groups


def _rows_that_fit(header: list[str], body: list[list[str]]) -> list[list[list[str]]]:
    """Divide the rows into groups that are short enough for one tabular."""
    groups: list[list[list[str]]] = [[]]
    lines = _height(header)
    for row in body:
        if groups[-1] and lines + _height(row) > _MOST_LINES:
            groups.append([])
            lines = _height(header)
        groups[-1].append(row)
        lines += _height(row)
    return groups


def _height(row: list[str]) -> int:
    """Return how many lines a row may take. The lines of a wrapped cell are at least half full."""
    widest = max(map(_width, row))
    return 1 if widest <= _WIDEST_CELL else math.ceil(2 * widest / _WIDEST_CELL)


def _line(row: list[str]) -> str:
    """Return one row of a tabular as LaTeX."""
    return " & ".join(map(_cell, row)) + r" \\"


def _cell(text: str) -> str:
    """Return one cell as LaTeX. A wide text goes into a box, in which it wraps."""
    if _width(text) <= _WIDEST_CELL:
        return escaped(text)
    return rf"\parbox[t]{{{_WIDEST_CELL}pt}}{{\raggedright {escaped(text)}\strut}}"
