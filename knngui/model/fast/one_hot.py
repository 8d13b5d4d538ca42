"""Words as coordinates (one-hot encoding), for matrix products and for the map of a table's rows.

Each word gets an axis, and a row lies √½ along the axis of its word: red is (√½, 0) and blue is (0,
√½). In the Euclidean distance (p = 2), two different words are then 1 apart, as k-NN wants. That
holds only up to rounding, so a search uses it only to list the likely neighbours.

Shapes: n points or m rows, with d columns. In a column of words, each word is a number, its code.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.fast.rough import RoughPoints, table_for
from knngui.model.fast.tiles.scores import extent_of
from knngui.model.knn.words import WordColumns

AXES_FOR_A_COLUMN = 40
"""A matrix product gets through about this many axes while one column is compared directly."""
MOST_CELLS = 2**25
"""The words' axes may take up this many floats in a search."""


class WordAxes(NamedTuple):
    """The axes that stand for a table's words.

    `codes` maps the index of each column of words to the sorted codes that have an axis of their
    own. Each column has one more axis, which all its other words share.
    """

    codes: dict[int, Floats]

    @classmethod
    def of(cls, points: Floats, words: WordColumns, most: int | None = None) -> "WordAxes":
        """Give axes to all words of points (n, d), or to the `most` commonest in each column."""
        codes = {}
        for place in words.places:
            present, counts = np.unique(points[:, place], return_counts=True)
            commonest_first = np.argsort(-counts, kind="stable")
            codes[place] = np.sort(present[commonest_first[:most]])
        return cls(codes)

    @property
    def size(self) -> int:
        """How many axes the words have in all."""
        return sum(len(codes) + 1 for codes in self.codes.values())

    def encoded(self, rows: Floats) -> Floats:
        """Return rows (m, d) on the new axes: first their numbers, and then their words."""
        if not self.codes:
            return rows
        start = rows.shape[1] - len(self.codes)  # where the next column's axes begin
        encoded = np.zeros((len(rows), start + self.size))
        encoded[:, :start] = np.delete(rows, list(self.codes), axis=1)
        for place, codes in self.codes.items():
            has_axis = np.isin(rows[:, place], codes)
            # A word with no axis of its own goes to the column's last axis.
            axes = np.where(has_axis, codes.searchsorted(rows[:, place]), len(codes))
            encoded[np.arange(len(rows)), start + axes] = np.sqrt(0.5)
            start += len(codes) + 1
        return encoded


class OneHot:
    """A table of points (n, d) with words, put on the words' axes for a search at p = 2."""

    def __init__(self, points: Floats, words: WordColumns) -> None:
        self._original = points
        self.axes = WordAxes.of(points, words)

    @property
    def pays(self) -> bool:
        """Whether the words are few enough for their axes to save time, and to fit in memory."""
        n, d = self._original.shape
        return bool(self.axes.size <= min(AXES_FOR_A_COLUMN * d, MOST_CELLS // n))

    @cached_property
    def points(self) -> Floats:
        """The points on the new axes."""
        return self.axes.encoded(self._original)

    @cached_property
    def extent(self) -> float:
        """The size of the largest coordinate on the new axes."""
        return extent_of(self.points)

    @cached_property
    def table(self) -> RoughPoints | None:
        """The points on the new axes, prepared for a search that tries every point."""
        return table_for(self.points, self.extent)
