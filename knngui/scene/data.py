"""The settings of the Real data panel, and the edits that change several at once.

The "roles" of a table say which columns are the features and which is the label. They may also name
a split column, which says of each row whether it is for training or for testing.

The rule is k-NN's k, weights and p, the exponent of the distance. To choose k, training rows are
held out from the vote in turn: one at a time (leave-one-out), or in nearly equal parts (folds). The
error on the test rows is "covered", which means hidden, until the user asks for it, so that it does
not help to choose k. `Settings` in base.py explains `fleeting`.
"""

from typing import Annotated, Any, Literal, Self

import numpy as np
from msgspec import Meta

from knngui.model.arrays import Floats
from knngui.model.data.noise import MAX_NOISE
from knngui.model.knn.holding_out import HoldOut, Setup
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaling
from knngui.scene.base import HasRule, Seed, Spot
from knngui.scene.tables import BUILT_IN, built_in
from knngui.table.checks import check_roles, check_test
from knngui.table.column import Column
from knngui.table.limits import MAX_CLASSES
from knngui.table.queries import typed_value
from knngui.table.roles import Place, Roles, Share, columns_of, offered, plain_roles
from knngui.table.table import Table
from knngui.table.tasks import RowSets, held_out_task, rows_of, task_of

OWN = "own"
"""The `source` that stands for the user's own table."""
MAX_FOLDS = 100
MAX_SHIFT = 4
MAX_DRAWN = 5_000
"""How many places the strokes of a drawing may pass through."""
_COVER_THE_TEST = ("test", "test_share", "split_seed", "roles", "scaling", "cosine")
"""A change to one of these fields makes another experiment, whose test error is covered again."""
_KEPT_FOR_ANOTHER_TABLE = ("rule", "scaling", "cosine", "folds", "split_seed", "spread", "seed")

Class = Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]
Shift = Annotated[int, Meta(ge=-MAX_SHIFT, le=MAX_SHIFT)]
Strokes = tuple[Annotated[tuple[Spot, ...], Meta(min_length=1)], ...]


class DataSettings(HasRule, frozen=True):
    """The panel's settings: one table, its roles and one rule, and what each view adds."""

    fleeting = ("row", "typed", "shift", "cell", "first_listed", "cancelled", "added")

    source: str = "digits"
    """One of `BUILT_IN`, or `OWN`."""
    own: Table | None = None
    test: Table | None = None
    """Rows to test on, with a column for each column of the table on show."""
    to_answer: Table | None = None
    """Rows that need no label and are to be answered, with the same columns as `test`."""
    roles: Roles | None = None
    """The roles in the table on show. With None, the last column is the label."""
    own_roles: Roles | None = None
    """The roles in the user's own table, which wait here while another table is on show."""
    rule: Rule = Rule(3)
    scaling: Scaling = "none"
    cosine: bool = False
    """Whether each row is scaled to length 1 after the columns, so that only its angle counts."""
    as_images: bool = True
    """Whether rows that can be square images are shown as such."""

    strokes: Strokes = ()
    """The strokes on the drawing pad, which are the query if there are any. y runs downward."""
    typed: tuple[str, ...] = ()
    """The query if nothing is drawn: a text for each of the table's columns, "" if it is unused."""
    row: Place = 0
    """The index of the training row that is the query, if nothing is drawn or typed."""
    shift: tuple[Shift, Shift] = (0, 0)
    """The pixels by which an image is moved right and down."""

    test_share: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    """The fraction of each class that is the test set, unless there is a test table."""
    split_seed: Seed = 0
    """The seed that picks the rows of `test_share` and of the folds."""
    uncovered: Rule | None = None
    """The rule at which the user asked to see the test error."""
    measure: Literal["leave-one-out", "folds"] = "leave-one-out"
    """How the training rows are held out to choose k."""
    folds: Annotated[int, Meta(ge=2, le=MAX_FOLDS)] = 5
    cell: tuple[Class, Class] | None = None
    """The true class and the answer whose rows are listed. None lists all mistakes."""
    first_listed: Place = 0
    cancelled: bool = False
    """Whether the errors are not to be measured, as that can take minutes."""

    added: Annotated[int, Meta(ge=-(10**6), le=MAX_NOISE)] = 0
    """How many columns of noise follow the real ones. With −3, three real ones are left out."""
    spread: Annotated[float, Meta(ge=0.01, le=10)] = 1.0
    """The size of the noise, as a multiple of how much the real columns vary."""
    seed: Seed = 0

    def __post_init__(self) -> None:
        """Raise a `ValueError` if the fields do not fit the table or each other."""
        super().__post_init__()
        shows_own_table = self.source == OWN and self.own is not None
        if self.source not in BUILT_IN and not shows_own_table:
            raise ValueError(f"there is no table called {self.source!r}")
        if self.own and self.own_roles:
            check_roles(self.own, self.own_roles)
        if self.roles or self.source == OWN:
            check_roles(self.table, self.roles_in_use)
        for other in (self.test, self.to_answer):
            if other and len(other.columns) != len(self.table.columns):
                raise ValueError("the test table must have the columns of the other")
        if not 0 <= self.test_share < 1:
            raise ValueError("the share of test rows must be from 0 to below 1")
        if self.cosine and self.rule.p != 2:
            raise ValueError("the cosine is a Euclidean distance, so p must be 2")
        if self.typed:
            self.typed_values(self.roles_in_use.features)  # A text that is no value is refused.
        if sum(map(len, self.strokes)) > MAX_DRAWN:
            raise ValueError("the drawing pad is full: clear it")

    def but(self, **changes: Any) -> Self:
        """Return a checked copy with some fields changed.

        A change to one of `_COVER_THE_TEST` hides the test error again, unless `changes` sets
        `uncovered` too.
        """
        if any(changes[name] != getattr(self, name) for name in _COVER_THE_TEST if name in changes):
            changes.setdefault("uncovered", None)
        return super().but(**changes)

    @property
    def table(self) -> Table:
        """The table on show, with all its columns."""
        return self.own if self.own and self.source == OWN else built_in(self.source)

    @property
    def roles_in_use(self) -> Roles:
        """The roles in the table on show, also where none were chosen, with the test share."""
        has_share = self.test_share > 0 and self.test is None
        share = Share(self.test_share, self.split_seed) if has_share else None
        roles = self.roles or plain_roles(self.table)
        return roles.but(share=share)

    @property
    def columns(self) -> tuple[Column, ...]:
        """All the columns of the table on show, each read as the roles say: as numbers or words."""
        return columns_of(self.table, self.roles_in_use)

    @property
    def offered(self) -> tuple[int, ...]:
        """The indices of the columns that are features, or could be."""
        return offered(self.table, self.roles_in_use)

    @property
    def rows(self) -> RowSets:
        """Which of the table's rows train, test, have no label or are skipped."""
        return rows_of(self.table, self.roles_in_use)

    @property
    def tables(self) -> list[Table]:
        """The user's tables that these settings hold, on show or not."""
        return [table for table in (self.own, self.test, self.to_answer) if table]

    @property
    def title(self) -> str:
        """The name of the table on show."""
        return self.own.name if self.own and self.source == OWN else BUILT_IN[self.source].title

    @property
    def has_test_rows(self) -> bool:
        """Whether a test table, a share or a split column gives rows to test on."""
        return len(rows_of(self.table, self.roles_in_use, self.test).test) > 0

    @property
    def is_uncovered(self) -> bool:
        """Whether the user has asked to see the test error for exactly these settings."""
        return self.uncovered == self.rule and self.has_test_rows

    @property
    def hold_out(self) -> HoldOut:
        """Which rows are held out: by folds or leave-one-out to choose k, and any test rows.

        The test rows are included even while their error is covered.
        """
        folds = min(self.folds, len(self.rows.training))
        by_folds = self.measure == "folds" and folds > 1
        hold_out = HoldOut(folds, self.split_seed) if by_folds else HoldOut()  # Leave-one-out.
        if not self.has_test_rows:
            return hold_out
        return hold_out._replace(test=held_out_task(self.table, self.roles_in_use, self.test))

    @property
    def setup(self) -> Setup:
        """The training rows with the rule, and the rows that are held out."""
        task = task_of(self.table, self.roles_in_use, self.scaling, self.cosine)
        return Setup(task, self.rule, self.hold_out)

    def typed_values(self, places: tuple[int, ...]) -> Floats:
        """Return the typed query's values in the columns at these indices. NaN means missing."""
        columns = self.columns
        if len(self.typed) != len(columns):
            raise ValueError("a typed query needs a text for each column")
        return np.array([typed_value(columns[place], self.typed[place]) for place in places])

    def with_source(
        self, source: str, own: Table | None = None, roles: Roles | None = None
    ) -> "DataSettings":
        """Return settings that show another table, or a new one of the user's `own` with `roles`.

        The rule stays, and all that refers to the rows or columns of the last table goes.
        """
        if source == self.source and own is None:
            return self
        # The user's table stays. Its roles are in `roles` while it is on show, and in `own_roles`
        # while a built-in table is.
        if own is None:
            own = self.own
            roles = self.roles if self.source == OWN else self.own_roles
        kept = {name: getattr(self, name) for name in _KEPT_FOR_ANOTHER_TABLE}
        if source != OWN:
            return DataSettings(source, own, own_roles=roles, **kept)
        return DataSettings(source, own, roles=roles, **kept)

    def with_roles(self, roles: Roles) -> "DataSettings":
        """Return the settings with other roles, and reset the fields that lose their meaning."""
        before = self.roles_in_use
        check_roles(self.table, roles)
        for other in filter(None, (self.test, self.to_answer)):
            check_test(self.table, roles, other)
        changes: dict[str, object] = {}
        # A newly chosen split column picks the test rows, so `test_share` is turned off.
        if roles.split is not None and roles.split != before.split:
            changes["test_share"] = 0.0
        same_label = (roles.label, roles.regression) == (before.label, before.regression)
        # `kinds` lists the columns that the user reads in another way, such as numbers as words.
        if not same_label or roles.kinds != before.kinds:
            changes |= {"typed": (), "cell": None, "first_listed": 0}
        # The share is stored in `test_share` alone, and `roles_in_use` puts it back.
        return self.but(roles=roles.but(share=None), **changes)

    def with_test(self, test: Table) -> "DataSettings":
        """Return settings that test on a table, in place of any share or split column."""
        return self.with_share(0.0).but(test=test)

    def with_share(self, share: float) -> "DataSettings":
        """Return settings whose only test rows are this fraction of each class.

        Any test table or split column is dropped. With a share of 0, all rows train.
        """
        roles = self.roles.but(split=None) if self.roles else None
        return self.but(test=None, test_share=share, roles=roles, cell=None, first_listed=0)

    def with_cosine(self, cosine: bool) -> "DataSettings":
        """Return the settings with the cosine turned on or off. Turning it on sets p to 2."""
        return self.but(cosine=cosine, rule=self.rule.but(p=2) if cosine else self.rule)

    def uncovering(self) -> "DataSettings":
        """Return settings that show the test error, until the rule changes."""
        return self.but(uncovered=self.rule)

    def asking(self, row: int | None = None, typed: tuple[str, ...] = ()) -> "DataSettings":
        """Return the settings with a row or some typed texts as the query, and nothing drawn."""
        return self.but(row=self.row if row is None else row, typed=typed, strokes=())
