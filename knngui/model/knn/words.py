"""Columns that hold words, such as "red" or "blue", and how they count in a distance.

The gap between two rows in one column is how far apart they are there. A distance is made from the
gaps of all the columns.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knngui.model import checks
from knngui.model.arrays import Floats


@dataclass(frozen=True)
class WordColumns:
    """The columns of a table that hold words. Each word is written as a whole number."""

    places: tuple[int, ...] = ()
    """The indices of those columns, from 0."""
    gap: float = 1.0
    """The gap between two different words. It is 1, unless `divided_by` has changed the unit."""

    @classmethod
    def at(cls, places: Sequence[int], columns: int) -> "WordColumns":
        """Return the word columns with these indices, each of which must be below `columns`."""
        checked = checks.row_array("words", places, columns).tolist()
        return cls(tuple(sorted(set(checked))))

    def gaps(self, differences: Floats) -> Floats:
        """Turn the differences x − x′ (..., d) into gaps, in place. Every exact gap is made here.

        Two numbers have the gap |x − x′|. Two words have the gap 1 if they differ, and else 0.
        """
        gaps = np.abs(differences, out=differences)
        for place in self.places:
            differ = gaps[..., place] > 0
            gaps[..., place] = self.gap * differ  # True counts as 1, and False as 0.
        return gaps

    def check(self, name: str, rows: Floats) -> None:
        """Refuse rows (m, d) in which a word is not written as a whole number."""
        for place in self.places:
            if (rows[:, place] != np.rint(rows[:, place])).any():
                raise ValueError(f"{name} must give the words of column {place} as whole numbers")

    def between(self, start: int, stop: int) -> "WordColumns":
        """Return the word columns of the part of a table from column `start` up to `stop`."""
        places = tuple(place - start for place in self.places if start <= place < stop)
        return WordColumns(places, self.gap)

    def divided_by(self, unit: float) -> "WordColumns":
        """Return the word columns of this table after every coordinate is divided by `unit`."""
        return WordColumns(self.places, self.gap / unit)


NO_WORDS = WordColumns()
"""The word columns of a table that holds only numbers."""
