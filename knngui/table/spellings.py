"""Stores a column of texts compactly, with each different text (a *spelling*) held only once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knngui.model.arrays import Ints


@dataclass(frozen=True, eq=False)
class Spellings:
    """A column of texts, stored as its `different` texts and each row's index (n,) among them.

    The cells "b", "a", "b" are stored as the texts ["b", "a"] and the `places` [0, 1, 0].
    """

    different: Sequence[str]
    places: Ints

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def counts(self) -> Counter[str]:
        """How many rows hold each text."""
        counts = np.bincount(self.places, minlength=len(self.different))
        return Counter(dict(zip(self.different, counts.tolist(), strict=True)))


def spellings(cells: Sequence[str]) -> Spellings:
    """Store cells as `Spellings`. The texts come in the order in which they first appear."""
    different = list(dict.fromkeys(cells))
    place_of = {cell: place for place, cell in enumerate(different)}
    places = np.fromiter(map(place_of.get, cells), np.intp, len(cells))
    return Spellings(different, places)


def concatenated(parts: Iterable[Spellings]) -> Spellings:
    """Join the parts of a column that was read a block of rows at a time.

    Each part numbers its own texts from 0, so the parts are renumbered to share one list of texts.
    """
    place_of: dict[str, int] = {}
    places = []
    for part in parts:
        # For each text of this part, find its index in the joined list. A text that no earlier part
        # had gets the next free index.
        renumbered = [place_of.setdefault(cell, len(place_of)) for cell in part.different]
        places.append(np.array(renumbered)[part.places])
    return Spellings(list(place_of), np.concatenate(places))
