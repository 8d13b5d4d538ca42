"""The roles of a table's columns: which are the features, the label, the id and the split.

The *id* column names the rows. The *split* column says which rows are for training and which are
for testing. A column's *place* is its index, from 0, and its *kind* is number, word or date.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from knngui.table.column import Column, Kind
from knngui.table.table import Table

Place = Annotated[int, Meta(ge=0, le=10**9)]
"""The index of a column, from 0. The bounds are checked when a saved scene is read."""


class Share(NamedTuple):
    """A test set that is picked at random from the rows of the table.

    `size` is the fraction of each class that is picked, such as 0.2. The same `seed` picks the same
    rows again.
    """

    size: float
    seed: int = 0


class Roles(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A choice of what each column of a table is used for. Any column not named here is unused."""

    features: tuple[Place, ...]
    label: Place
    regression: bool = False
    """Whether the label is a number to predict, and not a class."""
    id: Place | None = None
    split: Place | None = None
    share: Share | None = None
    """The random part of the rows that is the test set. If it is set, `split` is ignored."""
    kinds: tuple[tuple[Place, Kind], ...] = ()
    """Pairs of a place and a kind, for columns that the user reads as another kind than usual."""
    skip_gaps: bool = False
    """Whether a row with a gap (a missing value) is skipped. Otherwise the gap is filled."""
    guessed: bool = False
    """Whether neither the user nor the file named the label."""
    candidates: tuple[Place, ...] = ()
    """If the label was guessed, the other columns that it may be, likeliest first."""
    picked_from: Place = 0
    """How many columns were compared to pick the features that separate the classes best.

    Such a pick makes errors look too low, so the app warns of it. This is 0 if there was no pick.
    """

    def but(self, **changes: Any) -> "Roles":
        """Return a copy of the roles with some fields changed."""
        return msgspec.structs.replace(self, **changes)

    @property
    def others(self) -> tuple[int, ...]:
        """The places of the label, and of any id and split column."""
        return tuple(place for place in (self.label, self.id, self.split) if place is not None)

    @property
    def used(self) -> tuple[int, ...]:
        """The places of all the columns that have a role, from left to right."""
        return tuple(sorted({*self.features, *self.others}))

    def among(self, kept: Sequence[int]) -> "Roles":
        """Renumber the roles for a table that has only the columns `kept`.

        `kept` holds places in the present table, and must include all that are `used`.
        """
        new_place = {old: index for index, old in enumerate(kept)}
        return self.but(
            features=tuple(new_place[place] for place in self.features),
            label=new_place[self.label],
            id=None if self.id is None else new_place[self.id],
            split=None if self.split is None else new_place[self.split],
            kinds=tuple((new_place[old], kind) for old, kind in self.kinds if old in new_place),
            candidates=tuple(new_place[place] for place in self.candidates if place in new_place),
        )


def plain_roles(table: Table) -> Roles:
    """Return the roles in which the last column is the label, and all others are features.

    The task is regression (to predict a number) unless the last column holds words.
    """
    last = len(table.columns) - 1
    regression = table.columns[last].kind != "word"
    return Roles(features=tuple(range(last)), label=last, regression=regression)


def offered(table: Table, roles: Roles) -> tuple[int, ...]:
    """Return the places of the columns that could be features: all but the label, id and split."""
    others = roles.others
    return tuple(place for place in range(len(table.columns)) if place not in others)


@lru_cache(maxsize=4)
def columns_of(table: Table, roles: Roles) -> tuple[Column, ...]:
    """Return all of a table's columns, each read as the kind that the roles ask for."""
    kinds = dict(roles.kinds)
    label_kind = kinds.get(roles.label, table.columns[roles.label].kind)
    if not roles.regression:
        kinds[roles.label] = "word"  # Classes are words, even if they are written as 0 and 1.
    elif label_kind == "word":
        kinds[roles.label] = "number"
    return tuple(
        column.as_kind(kinds.get(place, column.kind)) for place, column in enumerate(table.columns)
    )
