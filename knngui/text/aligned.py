"""Rows of cells as plain text, in columns."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from knngui.table.errors import one_line


def aligned(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """Return a line of text for each row. `sides` aligns each column: "<" left, or ">" right.

    For example, `sides` is "<>" for a column of names and a column of numbers.
    """
    rows = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = []
        for cell, side, width in zip(row, sides, widths, strict=True):
            spaces = " " * (width - _width(cell))
            padded.append(cell + spaces if side == "<" else spaces + cell)
        lines.append("  ".join(padded).rstrip())
    return lines


def _width(text: str) -> int:
    """Return how many columns of a terminal a text takes. A wide letter, as in Chinese, takes 2."""
    return sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in text)
