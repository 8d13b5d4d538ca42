"""One column of a table: its cells as they were written, and the values that they stand for.

Cells of text are stored as `Spellings`, which hold each `different` text once, and in `places` each
row's index among those texts. A *gap* is a cell whose value is missing or cannot be read. A word's
*code* is its index in the column's list of different words.
"""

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
    """A named column of numbers, words or dates.

    A column is compared by identity, and works out its values only when they are asked for.
    """

    name: str
    """The name is empty where the file gives none."""
    cells: Spellings | Numbers
    """The cells' texts. To save memory, a large table holds plain numbers (n,) instead."""
    kind: Kind = "number"
    """What the cells are read as. "word" is for categories, such as red, green and blue."""
    notation: Notation = field(default_factory=Notation)
    """How the cells are written, such as their unit and their decimal mark."""
    place: int = 0
    """Where the column stands in its file, from 0."""
    declared: str = ""
    """The role that the file gives the column: "label", "id", "last", or "" for none.

    "last" marks the last column of an ARFF file (the format of the program Weka), which is usually
    the label.
    """

    def __post_init__(self) -> None:
        """Store plain numbers in their smallest type, and make them read-only."""
        if not isinstance(self.cells, Spellings):
            # The dataclass is frozen, so a plain assignment would fail.
            object.__setattr__(self, "cells", narrowest(self.cells))
            self.cells.flags.writeable = False

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def title(self) -> str:
        """The column's name, or "column 3" for a third column that has none."""
        return self.name or f"column {self.place + 1}"

    @property
    def mention(self) -> str:
        """The column's title for use in a message, where a name stands in quotes."""
        return quoted(self.name) if self.name else self.title

    def as_kind(self, kind: Kind) -> "Column":
        """Return a column that reads these cells as another kind, such as numbers as words."""
        if kind == self.kind:
            return self
        if kind not in self._other_kinds:
            self._other_kinds[kind] = replace(self, kind=kind)
        return self._other_kinds[kind]

    @cached_property
    def _other_kinds(self) -> dict[Kind, "Column"]:
        """The columns that `as_kind` has made, kept so that each works out its values once."""
        return {}

    @cached_property
    def spellings(self) -> Spellings:
        """The cells as texts, also where the column holds only their numbers."""
        if isinstance(self.cells, Spellings):
            return self.cells
        values, places = np.unique(self.cells, return_inverse=True)
        texts = ["" if isnan(value) else self.notation.written(value) for value in values.tolist()]
        return Spellings(texts, places)

    @cached_property
    def as_words(self) -> Vocabulary:
        """The cells as words, with notes on texts such as "Red" and "red" that may be one word."""
        return read_words(self.spellings, self.notation)

    @property
    def words(self) -> tuple[str, ...]:
        """The words in the order of their codes. A column of another kind has none."""
        return self.as_words.names if self.kind == "word" else ()

    @cached_property
    def values(self) -> Numbers:
        """Each row's number, its date in days since 1970, or its word's code.

        The shape is (n,), with NaN for a gap. Whole numbers may come in a small type such as uint8,
        which overflows easily, so convert them before any arithmetic.
        """
        if self.kind == "word":
            return self.as_words.values
        if self.kind == "number" and not isinstance(self.cells, Spellings):
            return self.cells
        read = self.notation.number if self.kind == "number" else self.notation.day
        value_of_each_text = np.array([read(text) for text in self.spellings.different])
        return value_of_each_text[self.spellings.places]

    @cached_property
    def gaps(self) -> Ints:
        """The indices of the rows whose cell is missing or unreadable."""
        if self.values.dtype.kind != "f":  # Only floats can be NaN.
            return np.empty(0, np.intp)
        return np.flatnonzero(np.isnan(self.values))

    @property
    def given(self) -> int:
        """The number of rows that have a value, and so no gap."""
        return len(self) - len(self.gaps)

    @cached_property
    def distinct(self) -> int:
        """The number of different values, not counting gaps."""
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
        if self.values.dtype.kind != "f":
            return True
        # A gap does not count as a fraction, because NaN > 0 is false.
        return not (self.values % 1 > 0).any()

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
            means_missing = self.notation.is_code(text)  # The user may have chosen −999 for that.
            written = None if means_missing else number(text)
            if written is None or written.unit.casefold() == unit:
                continue
            # A 0 with no unit fits any column, because it is the same in every unit.
            is_bare_zero = written.value == 0 and not written.unit
            if not is_bare_zero:
                return True
        return False

    def line_of(self, text: str, lines: Ints) -> int:
        """Return the file's line on which a text first comes. `lines` (n,) has each row's line."""
        holds_text = self.spellings.places == self.texts.index(text)
        first_row = np.argmax(holds_text)  # On booleans, argmax finds the first True.
        return int(lines[first_row])

    def text(self, row: int) -> str:
        """Return a row's cell as the file has it, without outer spaces."""
        if isinstance(self.cells, Spellings):
            return tidy(self.cells.different[self.cells.places[row]])
        value = float(self.cells[row])
        return "" if isnan(value) else self.notation.written(value)

    def written(self, value: float) -> str:
        """Return one of the column's `values` as a text that can be typed. A gap is "?"."""
        if isnan(value):
            return "?"
        if self.kind == "word":
            return self.words[int(value)]
        return dates.written(value) if self.kind == "date" else self.notation.written(float(value))


def narrowest(values: Numbers) -> Numbers:
    """Return an array in the smallest type that keeps every value, to save memory."""
    if values.dtype == np.uint8:
        return values
    # `initial` allows an empty array. With a NaN, both are NaN, and so no integer type fits.
    least, most = values.min(initial=0), values.max(initial=0)
    for integer_type in (np.uint8, np.int16, np.int32):
        limits = np.iinfo(integer_type)
        if limits.min <= least and most <= limits.max:
            whole = values.astype(integer_type)
            if np.array_equal(whole, values):
                return whole
            break  # Some value has a fraction, so a larger integer type would not help.
    return np.ascontiguousarray(values, np.float64)
