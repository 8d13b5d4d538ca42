"""The rows of a text or a sheet, before anything is known of what they mean."""

import csv
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

from knngui.files.errors import FileError
from knngui.files.tables.separators import splitter
from knngui.scene.base import MAX_POINTS

MAX_ROWS = MAX_POINTS
MAX_PREAMBLE = 1_000
MAX_COLUMNS = 5_000
MAX_CELLS = 25_000_000


@dataclass(frozen=True)
class Rows:
    """The rows that are not empty. They are split on demand, so that a refusal comes early."""

    records: Sequence[Any]
    lines: Sequence[int]
    """Where each record starts in the file, from 1."""
    split: Callable[[Any], list[str]]
    separator: str = ""
    """What sets off the cells: a space for any white space, and nothing in a workbook."""

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, index: int) -> list[str]:
        return self.split(self.records[index])

    def regular_cells(self, part: slice, width: int) -> list[str] | None:
        """All the cells of some rows at one go, if each plainly has `width` and is no comment."""
        records, separator = self.records[part], self.separator
        if separator not in (",", ";", "\t") or self.split is not splitter(separator):
            return None
        if set(map(str.count, records, repeat(separator))) != {width - 1}:
            return None
        text = separator.join(records)
        if "#" in text:
            return None
        if '"' not in text:
            return text.split(separator)
        try:
            rows = csv.reader(records, delimiter=separator, skipinitialspace=True, strict=True)
            cells = list(chain.from_iterable(rows))
        except csv.Error:
            return None
        return cells if len(cells) == width * len(records) else None


def check_rows(count: int, allowance: int = 0) -> None:
    """Refuse more rows than the limit, plus an allowance for those that may not be data."""
    if count > MAX_ROWS + allowance:
        raise FileError(f"It has more rows than the limit of {MAX_ROWS:,}. Keep a sample of them.")


def check_width(columns: int, rows: int = 1) -> None:
    """Refuse a table too wide to hold."""
    if columns > MAX_COLUMNS or columns * rows > MAX_CELLS:
        raise FileError(
            f"It passes the limit of {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. "
            "Keep only the columns and rows that you need."
        )


def spread(count: int, most: int) -> list[int]:
    """Up to `most` ascending indices below `count`, at steps too uneven to follow a pattern."""
    if count <= most:
        return list(range(count))
    golden = (5**0.5 - 1) / 2
    return sorted({int((step + step * golden % 1) * count / most) for step in range(most)})


def trimmed(row: list[str]) -> list[str]:
    """A row without the empty cells at its end."""
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]
