"""A row's values as text: numbers as numbers, and words as words."""

import math
from collections.abc import Collection

from knngui.model.arrays import Floats
from knngui.model.knn.task import Task


def value_text(task: Task, column: int, value: float, digits: int = 10) -> str:
    """Return one value of the column at this index as text: its word, or else its number."""
    word = task.word(column, value)
    return f"{value + 0.0:.{digits}g}" if word is None else word  # The sum turns −0 into 0.


def row_texts(task: Task, row: Floats, filled: Collection[int] = (), digits: int = 10) -> list[str]:
    """Return each value of a row (d,) as text.

    The values in the columns `filled` were missing, and were replaced by a usual value such as the
    median. Their texts end in "(filled)". `digits` is the number of significant digits.
    """
    texts = [value_text(task, column, value, digits) for column, value in enumerate(row.tolist())]
    return [f"{text} (filled)" if column in filled else text for column, text in enumerate(texts)]


def similarity_text(similarity: float, digits: int = 6) -> str:
    """Return a cosine similarity without its rounding errors, or "none" for a row of length 0.

    The similarity is the cosine of the angle between two rows, seen as vectors. Rounding to 12
    decimals turns a value such as 6e-17 into the 0 that it should be.
    """
    if math.isnan(similarity):
        return "none"
    return f"{round(similarity, 12) + 0.0:.{digits}g}"  # The sum turns −0 into 0.
