"""What kind of values each column holds."""

from dataclasses import dataclass

import numpy as np

from knngui.files.tables.cells import is_missing, number
from knngui.files.tables.labels import read_labels
from knngui.files.tables.names import names_an_id
from knngui.files.tables.numbers import usual_unit
from knngui.files.tables.table import Table
from knngui.model.arrays import Ints
from knngui.scene.base import MAX_CLASSES


@dataclass(frozen=True)
class Profile:
    """What a sample of one column's cells shows."""

    index: int
    name: str
    numeric: bool
    whole: bool
    filled: float
    """The share of the cells that have a value."""
    labels: Ints
    distinct: int
    is_id: bool
    like_id: bool
    """Whether the values alone, by counting up or by being long codes, suggest an id."""

    @property
    def categorical(self) -> bool:
        """Whether the values could be classes."""
        return 0 < self.distinct <= MAX_CLASSES and (self.whole or not self.numeric)


def profiles(table: Table) -> list[Profile]:
    """A profile of each column that has a name or a value."""
    every = (_profile(table, index) for index in range(len(table.header)))
    return [column for column in every if column.filled or column.name]


def _profile(table: Table, index: int) -> Profile:
    name, cells = table.header[index], table.sample(index)
    labels, names = read_labels(cells)
    numeric = usual_unit(cells) is not None
    values = np.array([n.value if (n := number(cell)) else np.nan for cell in cells])
    known = np.isfinite(values)
    whole = numeric and bool((values[known] % 1 == 0).all())
    filled = sum(not is_missing(cell) for cell in cells) / len(cells)
    unique = len(names) >= 0.9 * len(cells)
    in_step = np.diff(values[known]) == np.diff(np.array(table.sampled)[known])
    counts_up = index == 0 and len(in_step) > 1 and in_step.mean() > 0.7
    codes = not name and index < 3 and len(cells) > 10 and bool((values[known] > 1e4).all())
    unnamed = index == 0 and not name and any(table.header)
    is_id = unique and (whole or not numeric) and (unnamed or names_an_id(name))
    like_id = whole and (names_an_id(name) or (unique and bool(counts_up or codes)))
    return Profile(index, name, numeric, whole, filled, labels, len(names), is_id, like_id)
