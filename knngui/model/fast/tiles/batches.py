"""Tiles with their lists of candidates, and rectangular batches of them for NumPy."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.interrupt import checkpoint

Item = TypeVar("Item", bound=np.generic)

# Tiles are passed on once they hold this many numbers, which bounds the memory in use.
MOST_HELD = 2**21


@dataclass(frozen=True)
class Batch:
    """t tiles with their candidates padded to one width c, by repeating each tile's last."""

    state: Ints  # (t, any)
    index: Ints  # (t, c)
    padding: Bools  # (t, c)

    def of(self, values: NDArray[Item]) -> NDArray[Item]:
        """The candidates' entries (..., t, c) among those of all points (..., n)."""
        return _gathered(values, self.index)

    def barred(self, scores: Floats) -> Floats:
        """The scores (..., t, c), with ∞ written on the padding."""
        infinity = np.array(np.inf, scores.dtype).view(f"i{scores.itemsize}")
        scores += (self.padding * infinity).view(scores.dtype)
        return scores

    def marked(self, marks: Bools, pieces: Ints) -> tuple[Ints, Ints]:
        """For m `pieces`, numbered through the (f, t) of `marks` (f, t, c): how many candidates
        each has marked (m,), and those candidates, of one piece after another."""
        width = marks.shape[-1]
        slots = np.flatnonzero(marks.reshape(-1, width).take(pieces, axis=0))
        index = self.index.take(pieces % len(self.index), axis=0)
        return count(marks).take(pieces).astype(np.intp), index.take(slots)


class Tiles(NamedTuple):
    """t tiles. `members` lists the candidates of one after another, `sizes[i]` for tile i."""

    state: Ints  # (t, any): whatever else is known of each tile
    sizes: Ints  # (t,)
    members: Ints

    @classmethod
    def whole(cls, state: Ints, n: int) -> "Tiles":
        """A single tile, with all n points as its candidates."""
        return cls(state[None], np.array([n]), np.arange(n))

    def only(self, chosen: Bools) -> "Tiles":
        """Just the `chosen` (t,) tiles."""
        return Tiles(
            self.state[chosen], self.sizes[chosen], self.members[chosen.repeat(self.sizes)]
        )

    def batches(self, chosen: Bools, most: int) -> Iterator[Batch]:
        """The `chosen` (t,) tiles, in batches of about `most` numbers, of which few are padding."""
        order = np.flatnonzero(chosen)
        if not len(order):
            return
        order = order[np.argsort(-self.sizes[order])]
        starts = np.cumsum(self.sizes) - self.sizes
        while len(order):
            checkpoint()
            width = int(self.sizes[order[0]])
            sizes = self.sizes[order[: max(1, most // (width + self.state.shape[1] // 4))]]
            taken = np.searchsorted(np.cumsum(width - sizes), most // 6, side="right")
            tiles, order, last = order[:taken], order[taken:], sizes[:taken, None] - 1
            # NumPy is fastest when the longer side runs along memory, and keeps that layout.
            layout: Literal["C", "F"] = "F" if taken > width else "C"
            slots = np.minimum(np.arange(width), last, order=layout)
            slots += starts[tiles, None]
            padding = np.greater(np.arange(width), last, order=layout)
            yield Batch(self.state.take(tiles, axis=0), _gathered(self.members, slots), padding)


def merged(parts: Iterable[Tiles]) -> Iterator[Tiles]:
    """The same tiles in as few lots as memory allows."""
    waiting: list[Tiles] = []
    held = 0
    for part in parts:
        waiting.append(part)
        held += part.members.size + part.state.size
        if held > MOST_HELD:
            yield Tiles(*map(np.concatenate, zip(*waiting, strict=True)))
            waiting, held = [], 0
    if held:
        yield Tiles(*map(np.concatenate, zip(*waiting, strict=True)))


def count(marks: Bools, axis: int = -1) -> Ints:
    """How many marks lie along an axis. Narrow integers add up many times faster than wide."""
    counts: Ints = marks.view(np.uint8).sum(axis, dtype=np.min_scalar_type(marks.shape[axis]))
    return counts


def runs(starts: Ints, lengths: Ints) -> Ints:
    """The ranges of whole numbers with these starts and lengths, one after another."""
    numbers = np.repeat(starts - np.cumsum(lengths) + lengths, lengths)
    numbers += np.arange(len(numbers))
    return numbers


def _gathered(values: NDArray[Item], index: Ints) -> NDArray[Item]:
    """`values[..., index]` in the layout of `index`. `take` is several times faster."""
    if index.flags.c_contiguous:
        return values.take(index, axis=-1)
    return values.take(index.T, axis=-1).swapaxes(-1, -2)
