"""One column of a table: its cells as they were written, and the values that they stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isnan
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Ints
from knngui.table import dates
from knngui.table.cells import number, tidy
from knngui.table.errors import quoted
from knngui.table.notation import Notation
from knngui.table.spellings import Spellings
from knngui.table.words import Vocabulary, read_words

Kind = Literal["number", "word", "date"]
Numbers = NDArray[Any]
"""Numbers of any type, whole or not."""


@dataclass(frozen=True, eq=False)
class Column:
    """A column is compared by identity, and works out its values only when they are asked for."""

    name: str
    """The name is empty where the file gives none."""
    cells: Spellings | Numbers
    """The texts. To save memory, a large table holds its plain numbers (n,) in their place."""
    kind: Kind = "number"
    notation: Notation = field(default_factory=Notation)
    place: int = 0
    """Where the column stands in its file, from 0."""
    declared: str = ""
    """The role that the file gives the column: "label", "id", or the "last" of an ARFF file."""

    def __post_init__(self) -> None:
        if not isinstance(self.cells, Spellings):
            object.__setattr__(self, "cells", narrowest(self.cells))
            self.cells.flags.writeable = False

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def title(self) -> str:
        """What to call the column."""
        return self.name or f"column {self.place + 1}"

    @property
    def mention(self) -> str:
        """The column as a message names it."""
        return quoted(self.name) if self.name else self.title

    def as_kind(self, kind: Kind) -> "Column":
        """The same cells, read as another kind."""
        if kind == self.kind:
            return self
        if kind not in self._other_kinds:
            self._other_kinds[kind] = replace(self, kind=kind)
        return self._other_kinds[kind]

    @cached_property
    def _other_kinds(self) -> dict[Kind, "Column"]:
        return {}

    @cached_property
    def spellings(self) -> Spellings:
        """The cells as texts, also where the column holds only their numbers."""
        if isinstance(self.cells, Spellings):
            return self.cells
        values, places = np.unique(self.cells, return_inverse=True)
        texts = ["" if isnan(each) else self.notation.written(each) for each in values.tolist()]
        return Spellings(texts, places)

    @cached_property
    def as_words(self) -> Vocabulary:
        """The cells as words, with the spellings that were merged or kept apart."""
        return read_words(self.spellings, self.notation)

    @property
    def words(self) -> tuple[str, ...]:
        """The words in the order of their codes. A column of another kind has none."""
        return self.as_words.names if self.kind == "word" else ()

    @cached_property
    def values(self) -> Numbers:
        """Each row's number, its day, or its word's code: shape (n,), with NaN for a gap.

        Whole numbers may come in a narrow type, so convert them before any arithmetic.
        """
        if self.kind == "word":
            return self.as_words.values
        if self.kind == "number" and not isinstance(self.cells, Spellings):
            return self.cells
        read = self.notation.number if self.kind == "number" else self.notation.day
        return np.array([read(text) for text in self.spellings.different])[self.spellings.places]

    @cached_property
    def gaps(self) -> Ints:
        """The places of the rows whose cell is missing or unreadable."""
        if self.values.dtype.kind != "f":
            return np.empty(0, np.intp)
        return np.flatnonzero(np.isnan(self.values))

    @property
    def given(self) -> int:
        """How many rows have a value."""
        return len(self) - len(self.gaps)

    @cached_property
    def distinct(self) -> int:
        """How many different values there are."""
        if self.kind == "word":
            return len(self.words)
        if self.values.dtype == np.uint8:  # Counting is much quicker than sorting.
            return int(np.count_nonzero(np.bincount(self.values)))
        return len(np.unique(np.delete(self.values, self.gaps)))

    @cached_property
    def is_whole(self) -> bool:
        """Whether the column holds numbers, and none of them has a fraction."""
        if self.kind != "number":
            return False
        return self.values.dtype.kind != "f" or not (self.values % 1 > 0).any()

    @property
    def texts(self) -> Sequence[str]:
        """The different texts that the column holds. Plain numbers in a large table have none."""
        return self.cells.different if isinstance(self.cells, Spellings) else ()

    @cached_property
    def has_mixed_units(self) -> bool:
        """Whether some numbers have a unit, and the rest none or another, as 850 and 12K."""
        if self.kind != "number" or not isinstance(self.cells, Spellings):
            return False
        unit = self.notation.unit.casefold()
        for text in self.cells.different:
            found = None if self.notation.is_code(text) else number(text)
            if found and found.unit.casefold() != unit and (found.unit or found.value):
                return True
        return False

    def line_of(self, text: str, lines: Ints) -> int:
        """The line of the first row that holds one of the `texts`."""
        return int(lines[np.argmax(self.spellings.places == self.texts.index(text))])

    def text(self, row: int) -> str:
        """A row's cell as the file has it, without outer spaces."""
        if isinstance(self.cells, Spellings):
            return tidy(self.cells.different[self.cells.places[row]])
        value = float(self.cells[row])
        return "" if isnan(value) else self.notation.written(value)

    def written(self, value: float) -> str:
        """One of the column's `values` as a text that can be typed. A gap is "?"."""
        if isnan(value):
            return "?"
        if self.kind == "word":
            return self.words[int(value)]
        return dates.written(value) if self.kind == "date" else self.notation.written(float(value))


def narrowest(values: Numbers) -> Numbers:
    """An array in the smallest type that keeps every value."""
    if values.dtype == np.uint8:
        return values
    least, most = values.min(initial=0), values.max(initial=0)
    for kind in (np.uint8, np.int16, np.int32):
        if np.iinfo(kind).min <= least and most <= np.iinfo(kind).max:
            whole = values.astype(kind)
            if np.array_equal(whole, values):
                return whole
            break
    return np.ascontiguousarray(values, np.float64)
