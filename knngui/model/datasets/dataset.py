"""A table of examples: named features, a target, and where each row came from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.knn.scaling import Scaling
from knngui.model.knn.task import Names, Task

MAX_CLASSES = 100


class Column(NamedTuple):
    """One feature. A column of numbers is one dimension; one of words is a 0/1 for each word."""

    name: str
    words: tuple[str, ...] = ()

    @property
    def dimensions(self) -> tuple[str, ...]:
        """What each of its dimensions is called."""
        return tuple(f"{self.name} = {word}" for word in self.words) or (self.name,)

    def encoded(self, values: Floats | Ints) -> Floats:
        """Numbers, or places in `words`, as (n, dimensions). A word that it lacks is all 0."""
        if not self.words:
            return values[:, None].astype(np.float64)
        return np.equal(values[:, None], np.arange(len(self.words))).astype(np.float64)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Read-only, and compared by identity, so that holding or passing one costs nothing."""

    features: Floats
    """Shape (n, d): the dimensions of each of `columns` in turn."""
    target: Ints | Floats
    """Shape (n,): places in `classes`, or numbers to predict. −1 or NaN where it is unknown."""
    lines: Ints
    """Shape (n,): each row's line in its file, from 1."""
    columns: tuple[Column, ...]
    label: str = "label"
    """What the target is called."""
    classes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        n = len(self.lines)
        if self.features.shape != (n, len(self.dimensions)) or self.target.shape != (n,):
            raise ValueError("each row needs a line, a target and a value in each dimension")
        for array in (self.features, self.target, self.lines):
            array.flags.writeable = False

    @classmethod
    def of(cls, task: Task) -> Self:
        """The rows of a task, with a column for each of its dimensions."""
        target = task.targets if task.regression else task.targets.astype(np.intp)
        columns, names = tuple(map(Column, task.names.columns)), task.names
        return cls(task.points, target, task.numbers, columns, names.label, names.classes)

    def task(self, scaling: Scaling = "none") -> Task:
        """The task of predicting the target from all the columns."""
        names = Names(self.dimensions, self.label, self.classes, "row")
        return Task(
            self.features, self.target, self.regression, scaling, names=names, lines=self.lines
        )

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def regression(self) -> bool:
        """Whether the target is a number, and no class."""
        return self.target.dtype.kind == "f"

    @property
    def names(self) -> tuple[str, ...]:
        """The columns' names."""
        return tuple(column.name for column in self.columns)

    @property
    def dimensions(self) -> tuple[str, ...]:
        """The names of the d dimensions."""
        return tuple(name for column in self.columns for name in column.dimensions)

    @property
    def column_of(self) -> Ints:
        """The column to which each dimension belongs, shape (d,)."""
        widths = [len(column.words) or 1 for column in self.columns]
        return np.repeat(np.arange(len(widths)), widths)

    @property
    def labelled(self) -> Bools:
        """Whether each row's target is known, shape (n,)."""
        return ~np.isnan(self.target) if self.regression else self.target >= 0

    @property
    def counts(self) -> dict[str, int]:
        """How many rows each class has, for those that have any."""
        if self.regression:
            return {}
        counts = np.bincount(self.target[self.labelled].astype(np.intp))
        named: Counter[str] = Counter()
        for name, count in zip(self.classes, counts.tolist(), strict=False):
            named[name] += count
        return dict(+named)

    def with_rows(self, rows: Ints | Bools) -> Self:
        """With only some rows, by index or by mask."""
        if rows.dtype == bool and rows.all():
            return self  # A copy of a large table's features would double its memory.
        return replace(
            self, features=self.features[rows], target=self.target[rows], lines=self.lines[rows]
        )

    def with_columns(self, places: Sequence[int]) -> Self:
        """With only the columns at some places, in that order."""
        if list(places) == list(range(len(self.columns))):
            return self
        owners = self.column_of
        kept = [at for place in places for at in np.flatnonzero(owners == place)]
        columns = tuple(self.columns[place] for place in places)
        return replace(self, features=self.features.take(kept, axis=1), columns=columns)
