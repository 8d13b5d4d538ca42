"""Reads a column that says which rows are for training, and which are the test set."""

import numpy as np

from knngui.model.arrays import Bools
from knngui.table.cells import folded, words
from knngui.table.column import Column

_NAMES = (["train"], ["test"], ["is", "train"], ["is", "test"])
_TRUE = {"true", "t", "yes", "y", "1", "1.0"}
_FALSE = {"false", "f", "no", "n", "0", "0.0"}


def is_split(column: Column) -> bool:
    """Whether a column holds just train and test, or is called so and holds true and false."""
    is_named = words(column.name) in _NAMES
    if not (is_named or column.kind == "word") or not 1 <= column.distinct <= 2:
        return False
    held = {folded(word) for word in column.as_kind("word").words}
    return held == {"train", "test"} or (is_named and held <= _TRUE | _FALSE)


def is_test_row(column: Column) -> Bools:
    """Whether each row (n,) of a split column is in the test set. A row with a gap is not."""
    marks_test = {"test"} | (_TRUE if "test" in words(column.name) else _FALSE)
    cells = column.spellings
    return np.array([folded(text) in marks_test for text in cells.different])[cells.places]
