"""The rows of a text or a sheet, before anything is known of what they mean, and their limits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from knngui.files.tables.formats.separators import STORED, Split, splitter
from knngui.model.arrays import Bools, Ints
from knngui.table.errors import FileError

MAX_BYTES = 300 * 10**6
MAX_ROWS = 1_000_000
MAX_PREAMBLE = 1_000
"""How many rows of titles and comments may stand above the data."""
MAX_COLUMNS = 10_000
MAX_CELLS = 80_000_000

_SPLIT_STORED = splitter(STORED)


@dataclass(frozen=True)
class Rows:
    """A list of the rows that are not empty. `rows[i]` gives the cells of one row.

    The rows are kept as positions in one text, because separate cells would take far more memory.
    """

    text: bytes
    """The whole text, in UTF-8."""
    starts: Ints
    """Each row's first position in `text`."""
    ends: Ints
    """The position just past each row's line break."""
    lines: Ints
    """Each row's first line in the file, from 1, as an editor or a spreadsheet counts."""
    separator: str = STORED
    """The character between cells. STORED is our own, for cells that did not come from a text."""
    split: Split = _SPLIT_STORED
    """The function that cuts a row's text into its cells."""

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: int) -> list[str]:
        return self.split(self.written(index))

    def __iter__(self) -> Iterator[list[str]]:
        spans = map(slice, self.starts.tolist(), (self.ends - 1).tolist())
        return (self.split(self.text[span].decode()) for span in spans)

    def written(self, index: int) -> str:
        """Return a row's text, before it is split into cells."""
        return self.text[self.starts[index] : self.ends[index] - 1].decode()

    def part(self, which: slice | list[int] | Bools) -> Self:
        """Return the rows that a slice, some indices or a mask choose. No text is copied."""
        starts, ends, lines = self.starts[which], self.ends[which], self.lines[which]
        return replace(self, starts=starts, ends=ends, lines=lines)

    def joined(self) -> bytes:
        """Return the text of these rows alone, without whatever lies between them."""
        # Rows that touch each other form a run, which is copied in one piece.
        breaks = np.flatnonzero(self.starts[1:] != self.ends[:-1])
        first_rows = np.append(0, breaks + 1)
        last_rows = np.append(breaks, -1)
        runs = map(slice, self.starts[first_rows], self.ends[last_rows])
        return b"".join(self.text[run] for run in runs)


def stored_rows(numbered: Iterable[tuple[int, Sequence[object]]]) -> Rows:
    """Make `Rows` from values that are already split, as a workbook's are.

    Each row comes with its line number. Empty rows are left out.
    """
    records = []
    lines = []
    for line, values in numbered:
        if values.count("") < len(values):
            records.append(f"{STORED.join(map(_text, values))}\n".encode())
            lines.append(line)
            # Some of the rows may be titles, which do not count towards the limit.
            check_limits(len(lines) - MAX_PREAMBLE, len(values))
    # `edges` has the position at which each row starts, and then the end of the text.
    edges = np.cumsum([0, *map(len, records)])
    return Rows(b"".join(records), edges[:-1], edges[1:], np.array(lines, np.intp))


def _text(value: object) -> str:
    """Write a value as the text of a cell. None becomes "?", which means missing."""
    if value is None:
        return "?"
    if not isinstance(value, float):
        return str(value).replace(STORED, " ")
    text = repr(value).removesuffix(".0")
    has_three_decimals = text[-4:-3] == "." and "e" not in text
    # Some countries write 1234 as 1.234, so that text might be misread later. 1.2340 cannot be.
    return text + "0" if has_three_decimals else text


def check_limits(rows: int = 1, columns: int = 1) -> None:
    """Refuse a table too large to hold."""
    if rows > MAX_ROWS:
        raise FileError(f"It has more rows than the limit of {MAX_ROWS:,}. Keep a sample of them.")
    if columns > MAX_COLUMNS or columns * rows > MAX_CELLS:
        raise FileError(
            f"It passes the limit of {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. "
            "Keep only the columns and rows that you need."
        )


def spread(count: int, most: int) -> list[int]:
    """Return up to `most` ascending indices below `count`, spread over that whole range.

    The range is cut into `most` equal parts, and one index is taken from each. Equal steps could
    follow a pattern in the rows: if two classes alternate, every tenth row has the same class. So
    the position inside each part varies. It is the fractional part of a multiple of the golden
    ratio, which never repeats and needs no random numbers.
    """
    if count <= most:
        return list(range(count))
    golden = (5**0.5 - 1) / 2
    return sorted({int((step + step * golden % 1) * count / most) for step in range(most)})


def trimmed(row: list[str]) -> list[str]:
    """Return a row without the empty cells at its end."""
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]
