"""The settings of the Real data panel, and the edits that change several at once."""

from typing import Annotated, Literal

from msgspec import Meta

from knngui.model.datasets.dataset import MAX_CLASSES, Dataset
from knngui.model.datasets.noise import MAX_NOISE
from knngui.model.knn.rule import Rule
from knngui.scene.base import Coordinate, K, P, Seed, Settings, Spot
from knngui.scene.knn import Weights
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


class DataSettings(Settings, frozen=True):
    """One table, its ticked columns and one rule for all three views, and what each view adds."""

    fleeting = ("row", "typed", "shift", "cell", "first_listed", "cancelled", "added")

    source: str = "digits"
    """One of `BUILT_IN`, or `OWN`."""
    own: OwnTable | None = None
    test: OwnTable | None = None
    """Rows in the columns of the table on show. Its classes begin with that table's."""
    unticked: tuple[Place, ...] = ()
    k: K = 3
    p: P = 2.0
    weights: Weights = "uniform"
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
    def rule(self) -> Rule:
        return Rule(self.k, self.p, self.weights)

    def with_source(self, source: str, own: OwnTable | None = None) -> "DataSettings":
        """Showing another table. The rule stays, and all that refers to rows or columns goes."""
        if source == self.source and own is None:
            return self
        kept = "k", "p", "weights", "standardise", "folds", "spread", "seed"
        return DataSettings(source, own or self.own, **{name: getattr(self, name) for name in kept})

    def with_test(self, test: OwnTable) -> "DataSettings":
        return self.but(test=test, measure="test", cell=None, first_listed=0)

    def asking(self, row: int | None = None, typed: tuple[float, ...] = ()) -> "DataSettings":
        """With a row or some values as the query, and nothing drawn."""
        return self.but(row=self.row if row is None else row, typed=typed, strokes=())


def _suits(test: Dataset, training: Dataset) -> bool:
    same_kind = (test.columns, test.regression) == (training.columns, training.regression)
    return same_kind and test.classes[: len(training.classes)] == training.classes
