"""The gaps between two rows, some of whose columns may hold words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knngui.model import checks
from knngui.model.arrays import Floats


@dataclass(frozen=True)
class WordColumns:
    """The `places` of the columns that hold words. Each word is written as a whole number."""

    places: tuple[int, ...] = ()
    gap: float = 1.0
    """The gap between two different words. It is 1, unless a search has shrunk all the points."""

    @classmethod
    def at(cls, places: Sequence[int], columns: int) -> "WordColumns":
        """The words at these places, which are checked to be among so many columns."""
        return cls(tuple(sorted(set(checks.row_array("words", places, columns).tolist()))))

    def gaps(self, differences: Floats) -> Floats:
        """Turn the differences x − x′ (..., d) into gaps, in place. Every exact gap is made here.

        Two numbers have the gap |x − x′|. Two words have the gap 1 if they differ, and else 0.
        """
        gaps = np.abs(differences, out=differences)
        for place in self.places:
            gaps[..., place] = self.gap * (gaps[..., place] > 0)
        return gaps

    def check(self, name: str, rows: Floats) -> None:
        """Refuse rows (m, d) in which a word is not written as a whole number."""
        for place in self.places:
            if (rows[:, place] != np.rint(rows[:, place])).any():
                raise ValueError(f"{name} must give the words of column {place} as whole numbers")

    def between(self, start: int, stop: int) -> "WordColumns":
        """The words of a table that has only the columns from `start` up to `stop`."""
        return WordColumns(tuple(at - start for at in self.places if start <= at < stop), self.gap)

    def divided_by(self, unit: float) -> "WordColumns":
        """The words of a table all of whose coordinates are divided by `unit`."""
        return WordColumns(self.places, self.gap / unit)


NO_WORDS = WordColumns()
