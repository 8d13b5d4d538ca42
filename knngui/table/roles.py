"""What each column of a table is used for."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from knngui.table.column import Column, Kind
from knngui.table.table import Table

Place = Annotated[int, Meta(ge=0, le=10**9)]


class Share(NamedTuple):
    """The part of each class that is the test set, and the seed from which its rows are drawn."""

    size: float
    seed: int = 0


class Roles(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Columns are given by their places in the table, from 0. All others are unused."""

    features: tuple[Place, ...]
    label: Place
    regression: bool = False
    """Whether the label is a number to predict, and not a class."""
    id: Place | None = None
    """The column that names the rows."""
    split: Place | None = None
    """The column that says which rows are for training, and which are the test set."""
    share: Share | None = None
    """The share of the rows that is the test set. It goes before a split column."""
    kinds: tuple[tuple[Place, Kind], ...] = ()
    """The columns that are read as another kind than the file shows."""
    skip_gaps: bool = False
    """Whether a row with a gap is skipped. Otherwise the gap is filled."""
    guessed: bool = False
    """Whether neither the user nor the file named the label."""
    candidates: tuple[Place, ...] = ()
    """If the label was guessed, the other columns that it may be, likeliest first."""
    picked_from: Place = 0
    """If the features were picked because they part the classes best: from how many columns."""

    def but(self, **changes: Any) -> "Roles":
        """A copy of the roles with some fields changed."""
        return msgspec.structs.replace(self, **changes)

    @property
    def others(self) -> tuple[int, ...]:
        """The places of the label, and of any id and split column."""
        return tuple(at for at in (self.label, self.id, self.split) if at is not None)

    @property
    def used(self) -> tuple[int, ...]:
        """The places of all the columns that have a role, from left to right."""
        return tuple(sorted({*self.features, *self.others}))

    def among(self, kept: Sequence[int]) -> "Roles":
        """The same roles in a table that has only the columns `kept`, which include all `used`."""
        new = {old: at for at, old in enumerate(kept)}
        return self.but(
            features=tuple(new[at] for at in self.features),
            label=new[self.label],
            id=None if self.id is None else new[self.id],
            split=None if self.split is None else new[self.split],
            kinds=tuple((new[at], kind) for at, kind in self.kinds if at in new),
            candidates=tuple(new[at] for at in self.candidates if at in new),
        )


def plain_roles(table: Table) -> Roles:
    """The roles in which the last column is the label, and all others are features."""
    last = len(table.columns) - 1
    return Roles(tuple(range(last)), last, table.columns[last].kind != "word")


def offered(table: Table, roles: Roles) -> tuple[int, ...]:
    """The places of the columns that are features or could be: all but the label, id and split."""
    others = roles.others
    return tuple(at for at in range(len(table.columns)) if at not in others)


@lru_cache(maxsize=4)
def columns_of(table: Table, roles: Roles) -> tuple[Column, ...]:
    """All of a table's columns, each as the kind that the roles take it for."""
    kinds = dict(roles.kinds)
    if not roles.regression:
        kinds[roles.label] = "word"
    elif kinds.get(roles.label, table.columns[roles.label].kind) == "word":
        kinds[roles.label] = "number"
    return tuple(each.as_kind(kinds.get(at, each.kind)) for at, each in enumerate(table.columns))
