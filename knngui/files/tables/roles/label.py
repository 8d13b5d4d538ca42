"""Guesses which column is the label, and whether it holds classes or a number to predict.

A *place* is a column's index. `column.distinct` is its number of different values, and
`column.given` is how many of its cells have a value. The `label_strength` of its name is 0 for
"mass", 1 for "species", and `SURE_LABEL` or more for "label".
"""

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
"""A column with at most this many different numbers may be taken for classes."""
_MOST_CANDIDATES = 5
"""How many other likely labels are offered to the user, besides the best guess."""


class Rank(IntEnum):
    """A sign that a column is the label. A smaller number is a stronger sign."""

    CALLED_LABEL = 1
    """A name such as "label" or "class"."""
    CALLED_LIKE_ONE = 2
    """Classes under a name such as "species"; or a last column with a name such as "price"."""
    HOLDS_CLASSES = 3
    """A few values that repeat, such as red and blue."""
    PLAUSIBLE = 4
    """A name such as "price"; or, where classes are wanted, the classes of a trait such as sex."""
    LAST = 5
    """No sign but that it is the last column."""
    NONE = 6


def implies_regression(column: Column) -> bool:
    """Tell whether a label holds numbers to predict (2.5, 3.1, 4.7), and not classes (0, 1, 0)."""
    if column.kind != "number":
        return column.kind == "date"
    different, rows = column.distinct, column.given
    seldom_repeat = rows < 3 * different  # On average, a value comes fewer than three times.
    if different > FEW and (different > MAX_CLASSES or seldom_repeat or not column.is_whole):
        return True
    never_repeat = different == rows
    # In fewer than five rows, even classes may all differ by chance.
    return never_repeat and rows >= 5


def holds_classes(column: Column) -> bool:
    """Tell whether a column looks like classes, as red, blue, red and 0, 1, 0 do."""
    if column.kind == "word":
        # There are few words, or each word comes at least twice on average.
        return column.distinct <= FEW or 2 * column.distinct <= len(column)
    # There are a few whole numbers, and at least one of them repeats.
    return column.is_whole and 1 < column.distinct <= min(FEW, column.given - 1)


def rank_labels(table: Table, taken: Collection[int], regression: bool | None) -> list[int]:
    """Return the index of the likeliest label, and then those of other likely ones.

    None of them is `taken`. `regression` is True if a number to predict is wanted, False if classes
    are, and None if either will do.
    """
    columns = {place: column for place, column in enumerate(table.columns) if not is_blank(column)}
    if len(columns) < 2:
        raise FileError("It has only 1 column. A table needs a feature and a label.")
    free = [place for place in columns if place not in taken]
    if regression:
        free = [place for place in free if columns[place].kind != "word"]
    if not free:
        raise FileError("It has no column left that could be the label.")
    possible = [place for place in columns if could_be_label(table, place)] or list(columns)
    first, last = possible[0], possible[-1]
    ranks = {
        place: _rank(table, place, (first, last), regression) for place in free if place in possible
    }
    if not ranks:
        ranks = dict.fromkeys(free, Rank.NONE)

    def likelihood(place: int) -> tuple[int, ...]:
        """Return a column's key for sorting. Each entry breaks the ties of those before it."""
        column = columns[place]
        strength = label_strength(column.name) if ranks[place] == Rank.CALLED_LABEL else 0
        varies = column.distinct > 1
        is_words = column.kind == "word"
        return -ranks[place], strength, varies, place == last, is_words, place == first, place

    best, *rest = sorted(ranks, key=likelihood, reverse=True)
    # A twin has the same classes under other names, as "species" may have beside "target".
    twins = [place for place in rest if same_classes(columns[place], columns[best])]
    # Now list the other likely labels, the rivals. If the best was found by its name, a rival needs
    # such a name too.
    weakest = Rank.CALLED_LIKE_ONE if ranks[best] <= Rank.CALLED_LIKE_ONE else Rank.HOLDS_CLASSES
    likely = [place for place in rest if ranks[place] <= weakest and columns[place].distinct > 1]
    if ranks[best] != Rank.CALLED_LABEL and regression is not False:
        likely += [place for place in rest if ranks[place] == Rank.PLAUSIBLE]
        # A label is usually the first or the last column. So unless the best guess is the first (or
        # its twin), the last column is offered as a rival.
        if first != best and first not in twins:
            likely += [place for place in rest if ranks[place] == Rank.LAST]
    # Of two twins, the one with words is better than the one with numbers.
    if columns[best].kind == "number" and label_strength(columns[best].name) <= SURE_LABEL:
        best = next((place for place in twins if columns[place].kind == "word"), best)
    rivals = [place for place in likely if place not in twins]
    return [best, *rivals[:_MOST_CANDIDATES]]


def could_be_label(table: Table, place: int) -> bool:
    """Tell whether a column may be guessed as the label. An id or free text may not."""
    column = table.columns[place]
    if label_strength(column.name) >= SURE_LABEL:
        return True
    if column.kind == "word" and names_remarks(column.name):
        return False
    # A column that is left out of the features is no label either, but a label may have more words.
    reason = own_reason(table, place, column)
    return reason is None or (reason == "many words" and column.distinct <= MAX_CLASSES)


def _rank(table: Table, place: int, ends: tuple[int, int], regression: bool | None) -> Rank:
    """Return the strongest sign that a column is the label.

    `ends` holds the indices of the first and the last column that could be the label.
    """
    column = table.columns[place]
    is_last = place == ends[1]
    name = column.name
    if label_strength(name) >= SURE_LABEL:
        return Rank.CALLED_LABEL
    classes = not regression and holds_classes(column)
    may_be_amount = column.kind == "number" and regression is not False
    # Beside "x1" and "x2", "y" is the label. Beside "x", it is a coordinate.
    is_y = folded(name) == "y" and "x" not in map(folded, table.titles)
    has_label_name = is_y or label_strength(name) > 0
    is_amount = may_be_amount and (has_label_name or names_an_amount(name))
    is_label_by_custom = column.declared == "last"  # as the last column of an ARFF file is
    if (classes and has_label_name) or (is_last and (is_amount or is_label_by_custom)):
        return Rank.CALLED_LIKE_ONE
    # A column of whole numbers that is neither first nor last is more often a yes/no feature or a
    # count than the label. So it counts only if classes are wanted.
    is_placed = place in ends or column.kind == "word" or regression is False
    # A trait, such as sex or year, has few values too, but is usually a feature.
    if classes and is_placed and not names_a_trait(name):
        return Rank.HOLDS_CLASSES
    if is_amount or (classes and regression is False):
        return Rank.PLAUSIBLE
    return Rank.LAST if is_last else Rank.NONE
