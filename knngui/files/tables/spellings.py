"""A column of text, with each different cell held once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Spellings:
    """`different` is in the order in which the cells first appear."""

    different: list[str]
    places: Ints
    """Each cell's place among the `different`, shape (n,)."""

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each comes."""
        return Counter(dict(zip(self.different, np.bincount(self.places).tolist(), strict=True)))

    def only(self, rows: Bools) -> "Spellings":
        """The cells in some rows."""
        if rows.all():
            return self
        places = self.places[rows]
        kept = list(dict.fromkeys(places.tolist()))
        renumbered = np.empty(len(self.different), np.intp)
        renumbered[kept] = np.arange(len(kept))
        return Spellings([self.different[place] for place in kept], renumbered[places])


Parsed = tuple[Floats, dict[int, Spellings]]
"""Some columns as numbers, and others as text by their places."""


def spellings(cells: Sequence[str]) -> Spellings:
    """Those of some cells."""
    place_of = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    return Spellings([*place_of], np.fromiter(map(place_of.get, cells), np.intp, len(cells)))


def concatenated(parts: Iterable[Spellings]) -> Spellings:
    """Those of a column that was read in parts."""
    place_of: dict[str, int] = {}
    places = []
    for part in parts:
        renumbered = [place_of.setdefault(cell, len(place_of)) for cell in part.different]
        places.append(np.array(renumbered)[part.places])
    return Spellings([*place_of], np.concatenate(places))
