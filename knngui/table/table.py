"""A table: all the columns of a file, and the line that each row came from."""

import hashlib
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from knngui.model.arrays import Ints
from knngui.table.cells import guarded
from knngui.table.column import Column, narrowest
from knngui.table.notation import Notation
from knngui.table.spellings import Spellings, spellings


class Table:
    """A table never changes. Its content is read once, however often it is compared."""

    def __init__(
        self, name: str, columns: Sequence[Column], lines: Ints | None = None, encoding: str = ""
    ) -> None:
        # Half of a surrogate pair, as a file's name may have, has no UTF-8.
        self.name = name.encode(errors="replace").decode()
        self.columns = tuple(columns)
        self.lines: Ints = np.arange(1, len(columns[0]) + 1) if lines is None else lines
        """Each row's line in its file, from 1: shape (n,)."""
        self.encoding = encoding
        """The encoding in which the file's text was read, and its test file will be."""
        if any(len(column) != len(self.lines) for column in columns):
            raise ValueError("each row needs a line, and a cell in each column")

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def size(self) -> int:
        """How many cells the table has."""
        return len(self) * len(self.columns)

    @cached_property
    def titles(self) -> tuple[str, ...]:
        """What each column is called."""
        return tuple(column.title for column in self.columns)

    def with_columns(self, places: Sequence[int]) -> "Table":
        """The table with only the columns at some places."""
        return Table(self.name, [self.columns[at] for at in places], self.lines, self.encoding)

    @cached_property
    def digest(self) -> bytes:
        """A fingerprint that equal tables share."""
        digest = hashlib.sha256(repr((self.name, self.encoding)).encode())
        digest.update(self.lines.astype(np.int64).data)
        for column in self.columns:
            cells = column.cells
            numbers = narrowest(cells.places) if isinstance(cells, Spellings) else cells
            about = column.name, column.kind, column.notation, column.place, column.declared
            digest.update(repr((*about, list(column.texts), numbers.dtype.name)).encode())
            digest.update((numbers + 0).data)  # The sum makes 0 of −0.
        return digest.digest()

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return (
            isinstance(other, Table) and hash(self) == hash(other) and self.digest == other.digest
        )

    def __hash__(self) -> int:
        return hash((self.name, len(self), len(self.columns)))

    def __repr__(self) -> str:
        return f"Table({self.name!r}, {len(self)} rows, {len(self.columns)} columns)"


def number_column(name: str, values: ArrayLike, place: int = 0) -> Column:
    """A column of numbers (n,) that come from no text. NaN is a gap."""
    return Column(name, np.array(values), place=place)


def word_column(name: str, words: Sequence[str], codes: ArrayLike, place: int = 0) -> Column:
    """A column whose rows (n,) are given by their places among some words."""
    texts = spellings([guarded(word) for word in words])  # Two classes may share a name.
    cells = Spellings(texts.different, texts.places[np.array(codes, np.intp)])
    return Column(name, cells, "word", Notation(labels="keep"), place)


def table_of(
    name: str,
    points: ArrayLike,
    targets: ArrayLike,
    titles: Sequence[str] = (),
    label: str = "label",
    classes: Sequence[str] = (),
    lines: Ints | None = None,
) -> Table:
    """A table of points (n, d), and last their targets (n,): numbers, or places in `classes`."""
    columns = [
        number_column(titles[at] if titles else "", values, at)
        for at, values in enumerate(np.transpose(points))
    ]
    d = len(columns)
    last = word_column(label, classes, targets, d) if classes else number_column(label, targets, d)
    return Table(name, [*columns, last], lines)
