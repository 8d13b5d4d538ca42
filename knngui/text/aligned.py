"""Rows of cells as plain text, in columns."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from knngui.table.errors import one_line


def aligned(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """A line for each row. `sides` has "<" or ">" for each column: where its cells lean."""
    rows = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = zip(row, sides, widths, strict=True)
        padded = (f"{cell:{side}{width + len(cell) - _width(cell)}}" for cell, side, width in cells)
        lines.append("  ".join(padded).rstrip())
    return lines


def _width(text: str) -> int:
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)
