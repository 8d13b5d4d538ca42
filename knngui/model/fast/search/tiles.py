"""Tiles: groups of nearby queries, each with the points that may still be their neighbours."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.interrupt import checkpoint

Item = TypeVar("Item", bound=np.generic)

INFINITY_BITS = np.float64(np.inf).view(np.int64)

# Tiles are passed on once they hold this many numbers, which bounds the memory in use.
MOST_HELD = 2**21


# glibc hands freed memory back to the system, and pays to fetch it again for every batch, until
# it has seen one large block freed. The block is never touched, so this costs nothing.
np.empty(30 * 2**20, dtype=np.uint8)


@dataclass(frozen=True)
class Batch:
    """t tiles with their candidates padded to one width c, by repeating each tile's last."""

    state: Ints  # (t, any)
    index: Ints  # (t, c)
    padding: Bools  # (t, c)

    def barred(self) -> Floats:
        """∞ on the padding and 0 elsewhere, to add to scores."""
        return (self.padding * INFINITY_BITS).view(np.float64)

    def children(self, state: Ints, kept: Bools) -> "Tiles":
        """The tiles into which these split, given `state` (f, t, any) and `kept` (f, t, c).

        Those that keep no candidate are left out.
        """
        sizes = count(kept).ravel()
        alive = np.flatnonzero(sizes)
        places = np.flatnonzero(kept)
        places -= places // self.index.size * self.index.size  # faster than %
        return Tiles(
            state.reshape(len(sizes), -1).take(alive, axis=0),
            sizes.take(alive).astype(np.intp),
            self.index.take(places),
        )


@dataclass(frozen=True)
class Tiles:
    """t tiles. `members` lists the candidates of one after another, `sizes[i]` for tile i."""

    state: Ints  # (t, any): what the search needs to know of each tile
    sizes: Ints  # (t,)
    members: Ints

    @classmethod
    def whole(cls, state: Ints, members: Ints) -> "Tiles":
        """A single tile."""
        return cls(state[None], np.array([len(members)]), members)

    def only(self, chosen: Bools) -> "Tiles":
        """Just the `chosen` (t,) tiles."""
        return Tiles(
            self.state[chosen], self.sizes[chosen], self.members[np.repeat(chosen, self.sizes)]
        )

    def batches(self, chosen: Bools, most: int) -> Iterator[Batch]:
        """The `chosen` tiles, in batches of about `most` candidates, of which few are padding."""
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
            yield Batch(self.state.take(tiles, axis=0), gathered(self.members, slots), padding)


def merged(parts: Iterable[Tiles]) -> Iterator[Tiles]:
    """The same tiles in as few lots as memory allows."""
    waiting: list[Tiles] = []
    held = 0
    for part in parts:
        waiting.append(part)
        held += part.members.size + part.state.size
        if held > MOST_HELD:
            yield _joined(waiting)
            waiting, held = [], 0
    if held:
        yield _joined(waiting)


def _joined(parts: list[Tiles]) -> Tiles:
    return Tiles(
        np.concatenate([part.state for part in parts]),
        np.concatenate([part.sizes for part in parts]),
        np.concatenate([part.members for part in parts]),
    )


def gathered(values: NDArray[Item], index: Ints) -> NDArray[Item]:
    """`values[index]` in the layout of `index`, by way of `take`, which is several times faster."""
    return values.take(index) if index.flags.c_contiguous else values.take(index.T).T


def count(marks: Bools, axis: int = -1) -> Ints:
    """How many marks lie along an axis. Narrow integers add up many times faster than wide."""
    counts: Ints = marks.view(np.uint8).sum(axis, dtype=np.min_scalar_type(marks.shape[axis]))
    return counts


def smallest(scores: Floats, *ranks: Ints) -> list[Floats]:
    """For each of `ranks` (t,), the score of that rank, from 1, or ∞: (f, t, c) -> (f, t, 1).

    No score may be negative.
    """
    boxes, tiles, width = scores.shape
    deepest = int(ranks[-1].max())
    ordered = np.empty((boxes, tiles, max(width, deepest)), dtype=scores.dtype)
    ordered[..., :width], ordered[..., width:] = scores, np.inf
    # Read as whole numbers the scores keep their order, and sort faster.
    bits = ordered.view(f"i{ordered.itemsize}")
    if width > max(256, 2 * deepest):
        bits.partition(deepest - 1)
        bits[..., :deepest].sort()
    else:
        bits.sort()
    before = np.arange(tiles) * ordered.shape[-1] - 1
    return [ordered.reshape(boxes, -1).take(before + rank, axis=1)[..., None] for rank in ranks]
