"""The settings of the Real data panel, and the edits that change several at once."""

from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from knngui.model.arrays import Bools
from knngui.model.datasets.dataset import MAX_CLASSES, Dataset
from knngui.model.datasets.noise import MAX_NOISE
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaling
from knngui.model.knn.task import Task
from knngui.scene.base import Coordinate, HasRule, Seed, Spot
from knngui.scene.tables import BUILT_IN, OwnTable, built_in

OWN = "own"
MAX_FOLDS = 100
MAX_SHIFT = 4
MAX_DRAWN = 5_000
"""How many places the strokes of a drawing may pass through."""

Place = Annotated[int, Meta(ge=0, le=10**9)]
Class = Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]
Shift = Annotated[int, Meta(ge=-MAX_SHIFT, le=MAX_SHIFT)]
Strokes = tuple[Annotated[tuple[Spot, ...], Meta(min_length=1)], ...]


class DataSettings(HasRule, frozen=True):
    """One table, its ticked columns and one rule for all three views, and what each view adds."""

    fleeting = ("row", "typed", "shift", "cell", "first_listed", "cancelled", "added")

    source: str = "digits"
    """One of `BUILT_IN`, or `OWN`."""
    own: OwnTable | None = None
    test: OwnTable | None = None
    """Rows in the columns of the table on show. Its classes begin with that table's."""
    unticked: tuple[Place, ...] = ()
    rule: Rule = Rule(3)
    standardise: bool = False
    as_images: bool = True
    """Whether rows that can be square images are shown as such."""

    strokes: Strokes = ()
    """The query, if anything is drawn. y runs downward."""
    typed: tuple[Coordinate, ...] = ()
    """Or else the query, if it has a value for each of the table's dimensions."""
    row: Place = 0
    """Or else the query is this row."""
    shift: tuple[Shift, Shift] = (0, 0)
    """The pixels by which an image is moved right and down."""

    measure: Literal["leave-one-out", "folds", "test"] = "leave-one-out"
    folds: Annotated[int, Meta(ge=2, le=MAX_FOLDS)] = 5
    cell: tuple[Class, Class] | None = None
    """The true class and the answer whose rows are listed. None lists all mistakes."""
    first_listed: Place = 0
    cancelled: bool = False
    """Whether the errors are not to be measured, as that can take minutes."""

    added: Annotated[int, Meta(ge=-(10**6), le=MAX_NOISE)] = 0
    """How many columns of noise follow the real ones. Below 0, real ones are yet to come."""
    spread: Annotated[float, Meta(ge=0.01, le=10)] = 1.0
    """The size of the noise, in units of the real columns' spread."""
    seed: Seed = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.source not in BUILT_IN and (self.source != OWN or self.own is None):
            raise ValueError(f"there is no table called {self.source!r}")
        if self.unticked and not self.ticked:
            raise ValueError("at least one column must stay ticked")
        if self.test and not _suits(self.test.dataset, self.dataset):
            raise ValueError("the test table must have the columns and classes of the other")
        if self.measure == "test" and self.test is None:
            raise ValueError("open a test file first")
        if sum(map(len, self.strokes)) > MAX_DRAWN:
            raise ValueError("the drawing pad is full: clear it")

    @property
    def dataset(self) -> Dataset:
        """The table on show, with all its columns."""
        return self.own.dataset if self.own and self.source == OWN else built_in(self.source)

    @property
    def tables(self) -> list[OwnTable]:
        """The user's tables that these settings hold, on show or not."""
        return [table for table in (self.own, self.test) if table]

    @property
    def title(self) -> str:
        return self.own.name if self.own and self.source == OWN else BUILT_IN[self.source].title

    @property
    def ticked(self) -> tuple[int, ...]:
        """The places of the columns in use."""
        return tuple(sorted({*range(len(self.dataset.columns))} - {*self.unticked}))

    @property
    def kept(self) -> Bools:
        """Which of the table's dimensions belong to the columns in use."""
        return ~np.isin(self.dataset.column_of, self.unticked)

    @property
    def ticked_dataset(self) -> Dataset:
        """The table on show, with only the columns in use."""
        return ticked_columns(self.dataset, self.unticked)

    @property
    def scaling(self) -> Scaling:
        return "standardised" if self.standardise else "none"

    @property
    def hold_out(self) -> HoldOut:
        """The test rows, or the folds, or else leave-one-out."""
        if self.test and self.measure == "test":
            return HoldOut(test=ticked_columns(self.test.dataset, self.unticked).task())
        folds = min(self.folds, len(self.dataset))
        return HoldOut(folds if self.measure == "folds" and folds > 1 else None)

    @property
    def setup(self) -> Setup:
        return Setup(task_of(self.dataset, self.unticked, self.scaling), self.rule, self.hold_out)

    def with_source(self, source: str, own: OwnTable | None = None) -> "DataSettings":
        """Showing another table. The rule stays, and all that refers to rows or columns goes."""
        if source == self.source and own is None:
            return self
        kept = "rule", "standardise", "folds", "spread", "seed"
        return DataSettings(source, own or self.own, **{name: getattr(self, name) for name in kept})

    def with_test(self, test: OwnTable) -> "DataSettings":
        return self.but(test=test, measure="test", cell=None, first_listed=0)

    def asking(self, row: int | None = None, typed: tuple[float, ...] = ()) -> "DataSettings":
        """With a row or some values as the query, and nothing drawn."""
        return self.but(row=self.row if row is None else row, typed=typed, strokes=())


@lru_cache(maxsize=2)
def ticked_columns(dataset: Dataset, unticked: tuple[int, ...]) -> Dataset:
    """A table less some columns. The last two results are kept, as they may be large."""
    return dataset.with_columns(sorted({*range(len(dataset.columns))} - {*unticked}))


def task_of(dataset: Dataset, unticked: tuple[int, ...], scaling: Scaling) -> Task:
    """The task on a table's ticked columns. This takes a while for a large table."""
    return ticked_columns(dataset, unticked).task(scaling)


def _suits(test: Dataset, training: Dataset) -> bool:
    same_kind = (test.columns, test.regression) == (training.columns, training.regression)
    return same_kind and test.classes[: len(training.classes)] == training.classes
