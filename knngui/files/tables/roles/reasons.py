"""Finds the columns that are no features unless the user chooses them, each with its reason.

For example, an *id* only names the rows, and a *split* column only says which rows are the test
set. A column's *place* is its index, from 0. `column.distinct` is its number of different values,
and `column.given` is how many of its cells have a value.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from knngui.files.tables.layout.columns import FEW_WORDS
from knngui.files.tables.names import names_an_id
from knngui.table.column import Column
from knngui.table.roles import Roles, columns_of
from knngui.table.splits import is_split
from knngui.table.table import Table

Reason = Literal["id", "split", "empty", "many words", "mixed units", "date", "copy of the label"]
"""Why a column is left out. "empty" means that over half of its cells have no value."""

MANY_ROWS = 30
"""In so many rows or fewer, a run of numbers or a match with the label may be chance."""
_SEVEN_DIGITS = 1e6
_ROWS_TO_EXPECT_A_REPEAT = 5
"""If no word repeats in so many rows, the column holds names or free text."""


def is_blank(column: Column) -> bool:
    """Tell whether a column has neither a name nor a value, like the margin of a sheet."""
    return not (column.name or column.given)


def is_named_id(table: Table, place: int) -> bool:
    """Tell whether a column is called an id, and most of its values differ.

    A name such as "PassengerId" counts. So does a first column with no name beside named ones, as
    pandas writes its index.
    """
    column = table.columns[place]
    if column.declared == "id":  # The file itself marks it as an id.
        return True
    is_first = not column.name and all(map(is_blank, table.columns[:place]))
    is_index = is_first and any(other.name for other in table.columns)
    if not (is_index or names_an_id(column.name)):
        return False
    return (column.kind == "word" or column.is_whole) and column.distinct > len(column) / 2


def looks_like_id(column: Column) -> bool:
    """Tell whether a column's values look like ids, whatever its name is.

    They are whole numbers that all differ. They form a run in any order (3, 1, 2, 4), or have seven
    digits or more (1000025, 1002945).
    """
    if not (column.is_whole and column.distinct == len(column)):
        return False
    least, most = float(column.values.min()), float(column.values.max())
    return most - least == len(column) - 1 or least >= _SEVEN_DIGITS


def own_reason(table: Table, place: int, column: Column) -> Reason | None:
    """Return any reason to leave a column out that does not depend on the label."""
    if is_split(column):
        return "split"
    if is_named_id(table, place):
        return "id"
    if column.has_mixed_units:  # Numbers in different units cannot be compared.
        return "mixed units"
    if column.given < len(column) / 2:
        return "empty"
    if column.kind == "date":
        return "date"
    if column.kind == "word":
        none_repeats = len(column) >= _ROWS_TO_EXPECT_A_REPEAT and column.distinct == column.given
        if column.distinct > FEW_WORDS or none_repeats:
            return "many words"
    return None


def same_classes(a: Column, b: Column) -> bool:
    """Tell whether two columns match one to one, as 0, 1, 0 and cat, dog, cat do.

    Rows that lack either value are ignored.
    """
    classes = a.distinct
    if b.distinct != classes or not 1 < classes < len(a):
        return False
    # A complex number holds both values of a row, so `unique` finds the different pairs.
    row_pairs = np.delete(a.values + 1j * b.values, np.union1d(a.gaps, b.gaps))
    pairs = np.unique(row_pairs)
    return len(pairs) == len(np.unique(pairs.real)) == len(np.unique(pairs.imag)) == classes


def reasons(table: Table, roles: Roles) -> dict[int, Reason]:
    """Return the reason of each column that is no feature by default. The label has none."""
    columns = columns_of(table, roles)
    others = [
        place
        for place, column in enumerate(columns)
        if place != roles.label and not is_blank(column)
    ]
    reason_of = {
        place: reason for place in others if (reason := own_reason(table, place, columns[place]))
    }
    # Two more reasons need many rows. A copy of the label would give the answer away. A column that
    # only looks like an id is left out only if two features remain without it.
    if len(table) > MANY_ROWS:
        if not roles.regression:
            for place in others:
                if place not in reason_of and same_classes(columns[place], columns[roles.label]):
                    reason_of[place] = "copy of the label"
        for place in others:
            leaves_two_features = len(others) - len(reason_of) > 2
            if place not in reason_of and leaves_two_features and looks_like_id(columns[place]):
                reason_of[place] = "id"

    return dict(sorted(reason_of.items()))


def left_out(table: Table, roles: Roles) -> dict[int, Reason]:
    """Return the reasons of only those columns that are not among the chosen features."""
    features = set(roles.features)
    return {
        place: reason for place, reason in reasons(table, roles).items() if place not in features
    }


def with_reason(reason_of: dict[int, Reason], reason: Reason) -> list[int]:
    """Return the places of the columns that have a certain reason."""
    return [place for place, other in reason_of.items() if other == reason]


def usable(table: Table, label: int, reason_of: dict[int, Reason]) -> Sequence[int]:
    """Return the places of the columns that have no reason to be left out.

    If there are none, return any copies of the label, so that the table still has a feature.
    """
    others = [
        place
        for place, column in enumerate(table.columns)
        if place != label and not is_blank(column)
    ]
    return [place for place in others if place not in reason_of] or with_reason(
        reason_of, "copy of the label"
    )


def suggest_features(table: Table, label: int) -> tuple[int, ...]:
    """Return the columns that are features by default, beside a label of classes."""
    return tuple(usable(table, label, reasons(table, Roles(features=(), label=label))))
