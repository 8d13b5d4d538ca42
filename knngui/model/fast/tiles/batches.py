"""Tiles with their lists of candidates, and rectangular batches of them for NumPy.

A tile is a group of nearby queries or pixels. Its candidates are the points that may be among
their k nearest. The lists differ in length, but NumPy needs rectangles. So tiles with lists of
about one length form a batch, in which the shorter lists are filled up with padding.

Shapes: n points, t tiles, c candidates of each tile, and f boxes into which each tile is cut.
A box's number counts through an array (f, t) row by row: box j of tile i has the number j·t + i.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.interrupt import checkpoint

Item = TypeVar("Item", bound=np.generic)

MOST_HELD = 2**21
"""Tiles are passed on once they hold this many numbers, which bounds the memory in use."""


@dataclass(frozen=True)
class Batch:
    """A table of t tiles, whose lists of candidates are padded to one width c.

    A short list is padded by repeating its last candidate.
    """

    state: Ints  # (t, any) whatever else the caller knows of each tile
    index: Ints  # (t, c) each candidate's number among the n points
    padding: Bools  # (t, c) which entries only fill a list up

    def gather(self, values: NDArray[Item]) -> NDArray[Item]:
        """Return the candidates' values (..., t, c), given the values of all points (..., n)."""
        return _gather(values, self.index)

    def bar_padding(self, scores: Floats) -> Floats:
        """Write ∞ on the padding of scores (..., t, c), so that it is never near. Return them."""
        # As floats, 0 × ∞ would be NaN. So the mask multiplies the bits of ∞, as a whole number.
        infinity_bits = np.array(np.inf, scores.dtype).view(f"i{scores.itemsize}")
        scores += (self.padding * infinity_bits).view(scores.dtype)
        return scores

    def list_marked(self, marks: Bools, boxes: Ints) -> tuple[Ints, Ints]:
        """List the candidates that have `marks` (f, t, c), in the boxes with these numbers.

        Return how many each box has, and those candidates, for one box after another.
        """
        width = marks.shape[-1]
        slots = np.flatnonzero(marks.reshape(-1, width).take(boxes, axis=0))
        tile_of_box = boxes % len(self.index)
        index = self.index.take(tile_of_box, axis=0)
        sizes = count(marks).take(boxes).astype(np.intp)
        return sizes, index.take(slots)


class Tiles(NamedTuple):
    """A set of t tiles, whose lists of candidates are stored end to end, with no padding.

    With `sizes` [2, 1] and `members` [4, 7, 5], tile 0 has the points 4 and 7, and tile 1 has 5.
    """

    state: Ints  # (t, any) whatever else the caller knows of each tile
    sizes: Ints  # (t,) how many candidates each tile has
    members: Ints  # the candidates of one tile after another

    @classmethod
    def whole(cls, state: Ints, n: int) -> "Tiles":
        """Make the tile with which a search begins: all n points are its candidates."""
        return cls(state=state[None], sizes=np.array([n]), members=np.arange(n))

    def only(self, chosen: Bools) -> "Tiles":
        """Return just the `chosen` (t,) tiles, with their candidates."""
        members = self.members[chosen.repeat(self.sizes)]
        return Tiles(state=self.state[chosen], sizes=self.sizes[chosen], members=members)

    def batches(self, chosen: Bools, most: int) -> Iterator[Batch]:
        """Yield the `chosen` (t,) tiles, in batches of about `most` numbers.

        The tiles with the longest lists come first, so a batch needs little padding.
        """
        waiting = np.flatnonzero(chosen)
        if not len(waiting):
            return
        waiting = waiting[np.argsort(-self.sizes[waiting])]
        starts = np.cumsum(self.sizes) - self.sizes
        # At most a sixth of a batch may be padding, because work on padding is wasted.
        most_padding = most // 6
        while len(waiting):
            checkpoint()
            width = int(self.sizes[waiting[0]])
            cost_of_a_tile = width + self.state.shape[1] // 4  # its state counts for a quarter
            sizes = self.sizes[waiting[: max(1, most // cost_of_a_tile)]]
            # Take tiles in order, for as long as their padding adds up to no more than that.
            taken = np.searchsorted(np.cumsum(width - sizes), most_padding, side="right")
            yield self._batch(waiting[:taken], starts, width)
            waiting = waiting[taken:]

    def _batch(self, tiles: Ints, starts: Ints, width: int) -> Batch:
        """Pad some tiles' lists to one `width`. `starts` (t,) are where all the lists begin."""
        last_slots = self.sizes[tiles, None] - 1
        # NumPy is fastest when the longer side runs along memory, and keeps that layout. "C" stores
        # an array row by row, and "F" column by column.
        layout: Literal["C", "F"] = "F" if len(tiles) > width else "C"
        slots = np.minimum(np.arange(width), last_slots, order=layout)
        slots += starts[tiles, None]
        return Batch(
            state=self.state.take(tiles, axis=0),
            index=_gather(self.members, slots),
            padding=np.greater(np.arange(width), last_slots, order=layout),
        )


def merged(parts: Iterable[Tiles]) -> Iterator[Tiles]:
    """Join small sets of tiles into as few as memory allows, which saves calls to NumPy."""
    waiting: list[Tiles] = []
    held = 0
    for part in parts:
        waiting.append(part)
        held += part.members.size + part.state.size
        if held > MOST_HELD:
            yield _joined(waiting)
            waiting = []
            held = 0
    if held:
        yield _joined(waiting)


def _joined(parts: list[Tiles]) -> Tiles:
    """Put several sets of tiles end to end."""
    return Tiles(
        state=np.concatenate([part.state for part in parts]),
        sizes=np.concatenate([part.sizes for part in parts]),
        members=np.concatenate([part.members for part in parts]),
    )


def count(marks: Bools, axis: int = -1) -> Ints:
    """Count the True values along an axis.

    The sum is kept in the smallest type of integer that can hold it, which is many times faster.
    """
    narrowest_type = np.min_scalar_type(marks.shape[axis])
    counts: Ints = marks.view(np.uint8).sum(axis, dtype=narrowest_type)
    return counts


def runs(starts: Ints, lengths: Ints) -> Ints:
    """Return the ranges of whole numbers with these starts and lengths, one after another.

    The starts [10, 4] and the lengths [3, 2] give [10, 11, 12, 4, 5].
    """
    starts_in_result = np.cumsum(lengths) - lengths
    numbers = np.repeat(starts - starts_in_result, lengths)
    numbers += np.arange(len(numbers))
    return numbers


def _gather(values: NDArray[Item], index: Ints) -> NDArray[Item]:
    """Return `values[..., index]`, laid out like `index`. `take` does it several times faster."""
    if index.flags.c_contiguous:
        return values.take(index, axis=-1)
    return values.take(index.T, axis=-1).swapaxes(-1, -2)
