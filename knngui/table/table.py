"""A table: all the columns of a file, and the line that each row came from.

A column's *place* is its index, from 0.
"""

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
    """A named list of equally long columns.

    A table never changes, so its content is hashed only once, however often it is compared.
    """

    def __init__(
        self, name: str, columns: Sequence[Column], lines: Ints | None = None, encoding: str = ""
    ) -> None:
        # A file's name may hold characters that UTF-8 cannot write. They become "?".
        self.name = name.encode(errors="replace").decode()
        self.columns = tuple(columns)
        self.lines: Ints = np.arange(1, len(columns[0]) + 1) if lines is None else lines
        """Each row's line in its file, from 1: shape (n,)."""
        self.encoding = encoding
        """The file's text encoding, such as "utf-8". It helps to guess that of a test file."""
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
        """Return a table that has only the columns at some places."""
        return Table(
            self.name, [self.columns[place] for place in places], self.lines, self.encoding
        )

    @cached_property
    def digest(self) -> bytes:
        """A hash of the table's whole content. Equal tables have the same digest."""
        digest = hashlib.sha256(repr((self.name, self.encoding)).encode())
        digest.update(self.lines.astype(np.int64).data)
        for column in self.columns:
            cells = column.cells
            # A column of texts is hashed as its different texts, and each row's index among them.
            # `narrowest` makes equal indices have the same type, and so the same bytes.
            numbers = narrowest(cells.places) if isinstance(cells, Spellings) else cells
            description = (
                column.name,
                column.kind,
                column.notation,
                column.place,
                column.declared,
                list(column.texts),
                numbers.dtype.name,
            )
            digest.update(repr(description).encode())
            digest.update((numbers + 0).data)  # Adding 0 turns −0.0 into 0.0, which it equals.
        return digest.digest()

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Table):
            return False
        # The hash is quick and tells most tables apart, so the slow digests are seldom needed.
        return hash(self) == hash(other) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash((self.name, len(self), len(self.columns)))

    def __repr__(self) -> str:
        return f"Table({self.name!r}, {len(self)} rows, {len(self.columns)} columns)"


def number_column(name: str, values: ArrayLike, place: int = 0) -> Column:
    """Make a column from numbers (n,) that come from no text. NaN is a missing value."""
    return Column(name, np.array(values), place=place)


def word_column(name: str, words: Sequence[str], codes: ArrayLike, place: int = 0) -> Column:
    """Make a column of words. `codes` (n,) holds each row's index in `words`."""
    # `guarded` keeps a word such as NA from being read as missing. Two of the words may be equal,
    # so the codes are changed to indices among the different texts.
    texts = spellings([guarded(word) for word in words])
    cells = Spellings(texts.different, texts.places[np.array(codes, np.intp)])
    as_written = Notation(labels="keep")  # So "Red" and "red" stay two words.
    return Column(name, cells, "word", as_written, place)


def table_of(
    name: str,
    points: ArrayLike,
    targets: ArrayLike,
    titles: Sequence[str] = (),
    label: str = "label",
    classes: Sequence[str] = (),
    lines: Ints | None = None,
) -> Table:
    """Make a table of points (n, d), with their targets (n,) as its last column.

    The targets are what k-NN predicts: indices in `classes`, or numbers if there are no classes.
    `titles` names the d features, `label` names the last column, and `lines` (n,) has each row's
    line number in a file.
    """
    columns = []
    for place, values in enumerate(np.transpose(points)):
        title = titles[place] if titles else ""
        columns.append(number_column(title, values, place))
    if classes:
        label_column = word_column(label, classes, targets, place=len(columns))
    else:
        label_column = number_column(label, targets, place=len(columns))
    return Table(name, [*columns, label_column], lines)
