"""The settings of the Real data panel, and the edits that change several at once."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from knngui.model.arrays import Floats
from knngui.model.datasets.noise import MAX_NOISE
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaling
from knngui.scene.base import HasRule, Seed, Spot
from knngui.scene.tables import BUILT_IN, built_in
from knngui.table.checks import check_roles, check_test
from knngui.table.column import Column
from knngui.table.limits import MAX_CLASSES
from knngui.table.queries import typed_value
from knngui.table.roles import Place, Roles, columns_of, offered, plain_roles
from knngui.table.table import Table
from knngui.table.tasks import RowSets, held_out_task, rows_of, task_of

OWN = "own"
MAX_FOLDS = 100
MAX_SHIFT = 4
MAX_DRAWN = 5_000
"""How many places the strokes of a drawing may pass through."""

Class = Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]
Shift = Annotated[int, Meta(ge=-MAX_SHIFT, le=MAX_SHIFT)]
Strokes = tuple[Annotated[tuple[Spot, ...], Meta(min_length=1)], ...]


class DataSettings(HasRule, frozen=True):
    """One table, its roles and one rule for all the views, and what each view adds."""

    fleeting = ("row", "typed", "shift", "cell", "first_listed", "cancelled", "added")

    source: str = "digits"
    """One of `BUILT_IN`, or `OWN`."""
    own: Table | None = None
    test: Table | None = None
    """Rows to test on, with a column for each column of the table on show."""
    roles: Roles | None = None
    """The roles in the table on show. With none, the last column is the label of all others."""
    own_roles: Roles | None = None
    """The roles in the user's own table, which wait here while another table is on show."""
    rule: Rule = Rule(3)
    standardise: bool = False
    as_images: bool = True
    """Whether rows that can be square images are shown as such."""

    strokes: Strokes = ()
    """The query, if anything is drawn. y runs downward."""
    typed: tuple[str, ...] = ()
    """Or else the query, if it has a text for each of the table's columns. An unused one is ""."""
    row: Place = 0
    """Or else the query is the training row at this place."""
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
        if self.own and self.own_roles:
            check_roles(self.own, self.own_roles)
        if self.roles or self.source == OWN:
            check_roles(self.table, self.roles_in_use)
        if self.test and len(self.test.columns) != len(self.table.columns):
            raise ValueError("the test table must have the columns of the other")
        if self.measure == "test" and not self.has_test_rows:
            raise ValueError("open a test file first")
        if self.typed:
            self.typed_values(self.roles_in_use.features)  # A text that is no value is refused.
        if sum(map(len, self.strokes)) > MAX_DRAWN:
            raise ValueError("the drawing pad is full: clear it")

    @property
    def table(self) -> Table:
        """The table on show, with all its columns."""
        return self.own if self.own and self.source == OWN else built_in(self.source)

    @property
    def roles_in_use(self) -> Roles:
        """The roles in the table on show, also where none were chosen."""
        return self.roles or plain_roles(self.table)

    @property
    def columns(self) -> tuple[Column, ...]:
        """All the columns of the table on show, each as the kind that the roles take it for."""
        return columns_of(self.table, self.roles_in_use)

    @property
    def offered(self) -> tuple[int, ...]:
        """The places of the columns that are features, or could be."""
        return offered(self.table, self.roles_in_use)

    @property
    def rows(self) -> RowSets:
        """Which of the table's rows train, test, have no label or are skipped."""
        return rows_of(self.table, self.roles_in_use)

    @property
    def tables(self) -> list[Table]:
        """The user's tables that these settings hold, on show or not."""
        return [table for table in (self.own, self.test) if table]

    @property
    def title(self) -> str:
        return self.own.name if self.own and self.source == OWN else BUILT_IN[self.source].title

    @property
    def has_test_rows(self) -> bool:
        """Whether a test table, or else a split column, gives rows to test on."""
        return _has_test_rows(self.table, self.roles_in_use, self.test)

    @property
    def scaling(self) -> Scaling:
        return "standardised" if self.standardise else "none"

    @property
    def hold_out(self) -> HoldOut:
        """The test rows, or the folds, or else leave-one-out."""
        if self.measure == "test":
            return HoldOut(test=held_out_task(self.table, self.roles_in_use, self.test))
        folds = min(self.folds, len(self.rows.training))
        return HoldOut(folds if self.measure == "folds" and folds > 1 else None)

    @property
    def setup(self) -> Setup:
        task = task_of(self.table, self.roles_in_use, self.scaling)
        return Setup(task, self.rule, self.hold_out)

    def typed_values(self, places: tuple[int, ...]) -> Floats:
        """The typed query's values in the columns at some places. NaN is a gap."""
        columns = self.columns
        if len(self.typed) != len(columns):
            raise ValueError("a typed query needs a text for each column")
        return np.array([typed_value(columns[at], self.typed[at]) for at in places])

    def with_source(
        self, source: str, own: Table | None = None, roles: Roles | None = None
    ) -> "DataSettings":
        """Show another table, or a new one of the user's `own` with its `roles`.

        The rule stays, and all that refers to the rows or columns of the last table goes.
        """
        if source == self.source and own is None:
            return self
        if own is None:
            own, roles = self.own, self.roles if self.source == OWN else self.own_roles
        kept = {
            name: getattr(self, name) for name in ("rule", "standardise", "folds", "spread", "seed")
        }
        if source != OWN:
            return DataSettings(source, own, own_roles=roles, **kept)
        shown = DataSettings(source, own, roles=roles, **kept)
        return shown.but(measure="test") if shown.has_test_rows else shown

    def with_roles(self, roles: Roles) -> "DataSettings":
        """Give the columns other roles. What no longer has a meaning goes with the old ones."""
        before = self.roles_in_use
        check_roles(self.table, roles)
        if self.test:
            check_test(self.table, roles, self.test)
        changes: dict[str, object] = {}
        if self.measure == "test" and not _has_test_rows(self.table, roles, self.test):
            changes["measure"] = "leave-one-out"
        same_label = (roles.label, roles.regression) == (before.label, before.regression)
        if not same_label or roles.kinds != before.kinds:
            changes |= {"typed": (), "cell": None, "first_listed": 0}
        return self.but(roles=roles, **changes)

    def with_test(self, test: Table) -> "DataSettings":
        """Measure the error on a test table. It takes the place of any split column."""
        roles = self.roles and self.roles.but(split=None)
        return self.but(test=test, roles=roles, measure="test", cell=None, first_listed=0)

    def asking(self, row: int | None = None, typed: tuple[str, ...] = ()) -> "DataSettings":
        """With a row or some texts as the query, and nothing drawn."""
        return self.but(row=self.row if row is None else row, typed=typed, strokes=())


def _has_test_rows(table: Table, roles: Roles, test: Table | None) -> bool:
    return len(rows_of(table, roles, test).test) > 0
