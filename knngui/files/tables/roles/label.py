"""Guesses which column is the label, and whether it holds classes or a number to predict."""

from collections.abc import Collection
from enum import IntEnum

from knngui.files.tables.names import (
    SURE_LABEL,
    label_strength,
    names_a_trait,
    names_an_amount,
    names_remarks,
)
from knngui.files.tables.roles.reasons import is_blank, own_reason, same_classes
from knngui.table.cells import folded
from knngui.table.column import Column
from knngui.table.errors import FileError
from knngui.table.limits import MAX_CLASSES
from knngui.table.table import Table

FEW = 10
"""So many different numbers pass for classes."""
_MOST_CANDIDATES = 5


class Rank(IntEnum):
    """What speaks for a column as the label, from the strongest sign to the weakest."""

    CALLED_LABEL = 1
    CALLED_LIKE_ONE = 2
    HOLDS_CLASSES = 3
    PLAUSIBLE = 4
    """A name such as "price"; or, where classes are wanted, the classes of a trait such as sex."""
    LAST = 5
    NONE = 6


def implies_regression(column: Column) -> bool:
    """Whether a label's values are numbers to predict, and not classes."""
    if column.kind != "number":
        return column.kind == "date"
    count, rows = column.distinct, column.given
    if count > FEW and (count > MAX_CLASSES or rows < 3 * count or not column.is_whole):
        return True
    return count == rows >= 5


def holds_classes(column: Column) -> bool:
    """Whether a column has words, or a few whole numbers that repeat."""
    if column.kind == "word":
        return column.distinct <= FEW or 2 * column.distinct <= len(column)
    return column.is_whole and 1 < column.distinct <= min(FEW, column.given - 1)


def rank_labels(table: Table, taken: Collection[int], regression: bool | None) -> list[int]:
    """The likeliest label among the columns that are not `taken`, and then other likely ones."""
    columns = {at: each for at, each in enumerate(table.columns) if not is_blank(each)}
    if len(columns) < 2:
        raise FileError("It has only 1 column. A table needs a feature and a label.")
    free = [at for at in columns if at not in taken]
    free = [at for at in free if columns[at].kind != "word" or not regression]
    if not free:
        raise FileError("It has no column left that could be the label.")
    possible = [at for at in columns if could_be_label(table, at)] or list(columns)
    ends = possible[0], possible[-1]
    ranks = {at: _rank(table, at, ends, regression) for at in free if at in possible}
    ranks = ranks or dict.fromkeys(free, Rank.NONE)

    def order(at: int) -> tuple[int, ...]:
        column = columns[at]
        strength = label_strength(column.name) if ranks[at] == Rank.CALLED_LABEL else 0
        is_words = column.kind == "word"
        return -ranks[at], strength, column.distinct > 1, at == ends[1], is_words, at == ends[0], at

    best, *rest = sorted(ranks, key=order, reverse=True)
    twins = [at for at in rest if same_classes(columns[at], columns[best])]
    weakest = Rank.CALLED_LIKE_ONE if ranks[best] <= Rank.CALLED_LIKE_ONE else Rank.HOLDS_CLASSES
    likely = [at for at in rest if ranks[at] <= weakest and columns[at].distinct > 1]
    if ranks[best] != Rank.CALLED_LABEL and regression is not False:
        likely += [at for at in rest if ranks[at] == Rank.PLAUSIBLE]
        # A label seldom stands in the middle, so there the last column is a rival.
        if ends[0] not in (best, *twins):
            likely += [at for at in rest if ranks[at] == Rank.LAST]
    # Where a column spells out the classes that another numbers, the names are better.
    if columns[best].kind == "number" and label_strength(columns[best].name) <= SURE_LABEL:
        best = next((at for at in twins if columns[at].kind == "word"), best)
    return [best, *[at for at in likely if at not in twins][:_MOST_CANDIDATES]]


def could_be_label(table: Table, at: int) -> bool:
    """Whether a column may be guessed as the label, unlike an id or free text."""
    column = table.columns[at]
    if label_strength(column.name) >= SURE_LABEL:
        return True
    if column.kind == "word" and names_remarks(column.name):
        return False
    reason = own_reason(table, at, column)
    return reason is None or (reason == "many words" and column.distinct <= MAX_CLASSES)


def _rank(table: Table, at: int, ends: tuple[int, int], regression: bool | None) -> Rank:
    column, is_last = table.columns[at], at == ends[1]
    name = column.name
    if label_strength(name) >= SURE_LABEL:
        return Rank.CALLED_LABEL
    classes = not regression and holds_classes(column)
    may_be_amount = column.kind == "number" and regression is not False
    is_y = folded(name) == "y" and "x" not in map(folded, table.titles)
    is_kind = is_y or label_strength(name) > 0
    is_amount = may_be_amount and (is_kind or names_an_amount(name))
    if (classes and is_kind) or (is_last and (is_amount or column.declared == "last")):
        return Rank.CALLED_LIKE_ONE
    # Whole numbers in the middle are more often a flag or a count, unless classes are wanted.
    is_placed = at in ends or column.kind == "word" or regression is False
    if classes and is_placed and not names_a_trait(name):
        return Rank.HOLDS_CLASSES
    if is_amount or (classes and regression is False):
        return Rank.PLAUSIBLE
    return Rank.LAST if is_last else Rank.NONE
