"""A column of text, with each different cell held once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knngui.model.arrays import Ints


@dataclass(frozen=True, eq=False)
class Spellings:
    """The `different` texts of a column, and each row's place (n,) among them."""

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
    """The spellings of some cells, in the order in which they first appear."""
    place_of = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    return Spellings([*place_of], np.fromiter(map(place_of.get, cells), np.intp, len(cells)))


def concatenated(parts: Iterable[Spellings]) -> Spellings:
    """The spellings of a column that was read in parts."""
    place_of: dict[str, int] = {}
    places = []
    for part in parts:
        renumbered = [place_of.setdefault(cell, len(place_of)) for cell in part.different]
        places.append(np.array(renumbered)[part.places])
    return Spellings([*place_of], np.concatenate(places))
