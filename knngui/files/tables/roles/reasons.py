"""The reasons for which a column is no feature, unless the user chooses it."""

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

MANY_ROWS = 30
"""In so many rows or fewer, a run of numbers or a match with the label may be chance."""


def is_blank(column: Column) -> bool:
    """Whether a column has neither a name nor a value, as a sheet's margin has."""
    return not (column.name or column.given)


def is_named_id(table: Table, at: int) -> bool:
    """Whether a column's name, or the lack of one, calls it an id, and most values differ."""
    column = table.columns[at]
    if column.declared == "id":
        return True
    is_first = not column.name and all(map(is_blank, table.columns[:at]))
    is_index = is_first and any(each.name for each in table.columns)
    if not (is_index or names_an_id(column.name)):
        return False
    return (column.kind == "word" or column.is_whole) and 2 * column.distinct > len(column)


def looks_like_id(column: Column) -> bool:
    """Whether a column's whole numbers all differ, and form a run or have seven digits or more."""
    if not (column.is_whole and column.distinct == len(column)):
        return False
    least, most = float(column.values.min()), float(column.values.max())
    return most - least == len(column) - 1 or least >= 1e6


def own_reason(table: Table, at: int, column: Column) -> Reason | None:
    """The reason that a column gives by itself, whatever the label and the other columns are."""
    if is_split(column):
        return "split"
    if is_named_id(table, at):
        return "id"
    if column.has_mixed_units:
        return "mixed units"
    if 2 * column.given < len(column):
        return "empty"
    if column.kind == "date":
        return "date"
    if column.kind == "word":
        none_repeats = len(column) >= 5 and column.distinct == column.given
        if column.distinct > FEW_WORDS or none_repeats:
            return "many words"
    return None


def same_classes(a: Column, b: Column) -> bool:
    """Whether the values of two columns match one to one, in the rows that have both."""
    if not 1 < a.distinct == b.distinct < len(a):
        return False
    pairs = np.delete(a.values + 1j * b.values, np.union1d(a.gaps, b.gaps))
    both = np.unique(pairs)
    return len(both) == len(np.unique(both.real)) == len(np.unique(both.imag)) == a.distinct


def reasons(table: Table, roles: Roles) -> dict[int, Reason]:
    """The reason of each column that would be no feature by default. The label has none."""
    columns = columns_of(table, roles)
    others = [at for at, each in enumerate(columns) if at != roles.label and not is_blank(each)]
    found = {at: reason for at in others if (reason := own_reason(table, at, columns[at]))}
    if len(table) > MANY_ROWS:
        for at in others if not roles.regression else ():
            if at not in found and same_classes(columns[at], columns[roles.label]):
                found[at] = "copy of the label"
        for at in others:
            if at not in found and len(others) - len(found) > 2 and looks_like_id(columns[at]):
                found[at] = "id"
    return dict(sorted(found.items()))


def left_out(table: Table, roles: Roles) -> dict[int, Reason]:
    """The reasons of the columns that are not among the features."""
    features = set(roles.features)
    return {at: reason for at, reason in reasons(table, roles).items() if at not in features}


def with_reason(found: dict[int, Reason], reason: Reason) -> list[int]:
    """The places of the columns that have one reason."""
    return [at for at, each in found.items() if each == reason]


def usable(table: Table, label: int, found: dict[int, Reason]) -> Sequence[int]:
    """The columns that have no reason. If there are none, copies of the label have to do."""
    others = [at for at, each in enumerate(table.columns) if at != label and not is_blank(each)]
    return [at for at in others if at not in found] or with_reason(found, "copy of the label")


def suggest_features(table: Table, label: int) -> tuple[int, ...]:
    """The columns that are features by default, beside a label of classes."""
    return tuple(usable(table, label, reasons(table, Roles((), label))))
