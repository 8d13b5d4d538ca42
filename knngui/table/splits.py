"""Reads a split column, which says which rows are for training and which are the test set."""

import numpy as np

from knngui.model.arrays import Bools
from knngui.table.cells import folded, words
from knngui.table.column import Column

_NAMES = (["train"], ["test"], ["is", "train"], ["is", "test"])
"""The names of a split column, as lists of words: "is_train" and "isTrain" are the third."""
_TRUE = {"true", "t", "yes", "y", "1", "1.0"}
_FALSE = {"false", "f", "no", "n", "0", "0.0"}


def is_split(column: Column) -> bool:
    """Tell whether a column marks rows as training or test rows.

    Such a column holds just the words "train" and "test". Or it has a name such as "is_train",
    and holds true and false.
    """
    is_named = words(column.name) in _NAMES
    if not is_named and column.kind != "word":
        return False
    # A split column has two different values, or only one if all its rows are in the same set.
    if column.distinct not in (1, 2):
        return False
    # `folded` removes differences of letter case and spacing.
    values = {folded(word) for word in column.as_kind("word").words}
    return values == {"train", "test"} or (is_named and values.issubset(_TRUE | _FALSE))


def is_test_row(column: Column) -> Bools:
    """Tell for each row (n,) of a split column whether it is a test row. An empty cell is not."""
    # A test row has true in the column "is_test", but false in the column "is_train".
    flags = _TRUE if "test" in words(column.name) else _FALSE
    test_values = {"test"} | flags
    # Each different text is judged once. `places` (n,) then gives each row the result for its text.
    cells = column.spellings
    text_means_test = np.array([folded(text) in test_values for text in cells.different])
    return text_means_test[cells.places]
