"""Words as coordinates, so that a scan at p = 2 is still one matrix product.

Each word gets an axis, and a row lies √½ along the axis of its word. Two different words are then
1 apart. Only shortlists are drawn up in this way: their close calls are ranked by the true gaps.
"""

from functools import cached_property

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.fast.rough import Table, table_for
from knngui.model.fast.tiles.scores import extent_of
from knngui.model.knn.words import Words

AXES_FOR_A_COLUMN = 40
"""A matrix product gets through about this many axes while one column is compared directly."""
MOST_CELLS = 2**25
"""The words' axes may take up this many floats."""


class OneHot:
    """Points (n, d) with an axis for each of their words, and one in each column for new words."""

    def __init__(self, points: Floats, words: Words) -> None:
        self._own = points
        self._codes = {place: np.unique(points[:, place]) for place in words.places}
        self._numbers = np.delete(np.arange(points.shape[1]), words.places)
        self._word_axes = sum(len(codes) + 1 for codes in self._codes.values())

    @property
    def pays(self) -> bool:
        """Whether the words are few enough for their axes to save time, and to fit in memory."""
        n, d = self._own.shape
        return self._word_axes <= min(AXES_FOR_A_COLUMN * d, MOST_CELLS // n)

    @cached_property
    def points(self) -> Floats:
        """The points on the new axes."""
        return self.encoded(self._own)

    @cached_property
    def table(self) -> Table | None:
        """The points on the new axes, prepared for a scan."""
        return table_for(self.points, extent_of(self.points))

    def encoded(self, rows: Floats) -> Floats:
        """Rows (m, d) on the new axes: first their numbers, and then their words."""
        start = len(self._numbers)
        encoded = np.zeros((len(rows), start + self._word_axes))
        encoded[:, :start] = rows[:, self._numbers]
        for place, codes in self._codes.items():
            is_known = np.isin(rows[:, place], codes)
            axes = np.where(is_known, codes.searchsorted(rows[:, place]), len(codes))
            encoded[np.arange(len(rows)), start + axes] = np.sqrt(0.5)
            start += len(codes) + 1
        return encoded
