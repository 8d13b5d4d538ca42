"""Guesses which column is the label, and which are measurements."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from knngui.table.errors import FileError
from knngui.table.cells import folded
from knngui.files.tables.layout.cells import Cells
from knngui.files.tables.names import SURE_LABEL, label_strength, names_a_trait, names_an_amount
from knngui.files.tables.parsing import parse
from knngui.files.tables.profile import FEW, Profile

MOST_EMPTY = 1 / 5


def suggest_labels(table: Cells, taken: Collection[int], regression: bool | None) -> list[int]:
    """The likeliest label, and then the other candidates if it is in doubt."""
    columns = [c for c in table.columns if c.filled or c.name]
    free = [c for c in columns if c.index not in taken and (c.numeric or not regression)]
    if len(columns) < 2:
        raise FileError("It has only 1 column. A table needs a feature and a label.")
    if not free:
        raise FileError("It has no column left that could be the label.")
    said = (c for c in reversed(columns) if c.filled > 0.5 and (c.numeric or c.distinct > 1))
    last = next((c for c in said if not c.is_id), None)
    ranks = {column.index: _rank(column, columns, column is last, regression) for column in free}
    best, *rest = sorted(free, key=lambda column: ranks[column.index], reverse=True)
    top = ranks[best.index]
    # Where a column spells out the classes that another numbers, the names are better.
    twins = {column.index: column for column in rest if _same_classes(column, best)}
    if best.numeric and not top.declared and top.sure < 2:
        best = next((twin for twin in twins.values() if not twin.numeric), best)

    def is_rival(column: Profile) -> bool:
        rank = ranks[column.index]
        if top.declared or column.index in twins or not rank.usable:
            return False
        unsure = not (top.sure or top.last_attribute or top.named)
        at_an_end = rank.first or rank.last
        plausible = unsure and rank.likely and (rank.words or (best.numeric and at_an_end))
        return rank.sure > 0 or rank.named or plausible

    return [best.index, *(column.index for column in rest if is_rival(column))]


class _Rank(NamedTuple):
    """What speaks for a column as the label. Each field only breaks the ties of those before."""

    declared: bool
    usable: bool
    sure: int
    named: bool
    last_attribute: bool
    likely: bool
    classes: bool
    named_amount: bool
    one_word: bool
    last_of_few: bool
    repeated: bool
    words: bool
    last: bool
    first: bool
    place: int


def _rank(column: Profile, columns: list[Profile], last: bool, regression: bool | None) -> _Rank:
    name, numeric, distinct = column.name, column.numeric, column.distinct
    first = column is columns[0]
    few = distinct <= FEW or (not numeric and column.repeats and (first or last))
    classes = few and (column.whole or not numeric) and distinct > 1 and not regression
    classes &= column.filled > 0.5
    # In a wide table, a number to predict at the end is likelier than a flag in the middle.
    amounts = regression or (regression is None and len(columns) > 5)
    amount = bool(amounts and numeric and last and distinct > 1)
    placed = first or last or not (numeric and amounts)
    is_y = folded(name) == "y" and not any(folded(c.name) == "x" for c in columns)
    kind = is_y or label_strength(name) > 0
    return _Rank(
        declared=column.role == "label",
        usable=not column.is_id,
        sure=max(0, label_strength(name) - SURE_LABEL + 1),
        last_attribute=column.role == "last",
        named=(classes and kind) or (amount and (kind or names_an_amount(name))),
        likely=amount or (classes and placed and not names_a_trait(name)),
        classes=classes,
        named_amount=numeric and (kind or names_an_amount(name)),
        one_word=distinct == 1 and not numeric,
        last_of_few=last and classes and (not numeric or (distinct <= 3 and column.repeats)),
        repeated=not classes or distinct < len(column.values),
        words=classes and not numeric,
        last=last,
        first=first,
        place=column.index,
    )


def suggest_features(table: Cells, label: int, least: int = 0) -> tuple[int, ...]:
    """The columns of numbers that are no ids and seldom empty; or else such columns of words.

    If they are fewer than `least`, those that are often empty are taken too.
    """
    target = table.columns[label]
    free = [
        column
        for column in table.columns
        if column is not target and not column.is_id and column.filled
        if not (label_strength(column.name) and _same_classes(column, target))
    ]
    numeric = [column for column in free if column.numeric]
    if len(full := _seldom_empty(table, numeric)) >= least:
        numeric = full
    words = [
        column
        for column in free
        if not column.numeric and column.filled >= 1 - MOST_EMPTY
        if column.repeats or column.distinct <= min(FEW, len(column.values) - 1)
    ]
    measured = [column for column in numeric if not column.like_id]
    if len(measured) > 1 or (words and not measured and not least):
        numeric = measured
    if not (found := numeric or words or free):
        raise FileError(f"Besides ids and the label, {target.mention}, it has no column to use.")
    if [folded(column.name) for column in found] == ["y", "x"]:
        found.reverse()
    return tuple(column.index for column in found)


def _seldom_empty(table: Cells, columns: list[Profile]) -> list[Profile]:
    """The sample decides, but for columns so near the line that all their rows must be counted."""
    empty = {column.index: 1 - column.filled for column in columns}
    sampled = len(table.columns[0].values)
    doubt = 3 * (MOST_EMPTY * (1 - MOST_EMPTY) / sampled) ** 0.5 if len(table) > sampled else 0
    if near := [at for at, share in empty.items() if abs(share - MOST_EMPTY) < doubt]:
        empty.update(zip(near, np.isnan(parse(table, near)[0]).mean(axis=0), strict=True))
    return [column for column in columns if empty[column.index] <= MOST_EMPTY + 1e-9]


def _same_classes(a: Profile, b: Profile) -> bool:
    same_size = not a.is_id and 1 < a.distinct == b.distinct < len(a.values)
    return same_size and len({*zip(a.values, b.values, strict=True)} - {("", "")}) == a.distinct
