"""What a tile of pixels knows besides its candidates: where it is, and its sure voters.

A sure voter is among the k nearest at every pixel of the tile. It is counted once, and is no longer
a candidate in the tile's pieces.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Ints
from knngui.model.fast.tiles.batches import Batch, runs


class State(NamedTuple):
    """The columns of a table with one row for each of t tiles. They are views, so can be set."""

    rows: Ints  # (t,)
    columns: Ints  # (t,)
    sure: Ints  # (t,) how many of the voters are listed
    counts: Ints  # (t, classes) the points among them
    voters: Ints  # (t, k − 1)

    @classmethod
    def of(cls, table: Ints, classes: int) -> "State":
        """Name the columns of a table."""
        end = 3 + classes
        return cls(table[:, 0], table[:, 1], table[:, 2], table[:, 3:end], table[:, end:])

    @staticmethod
    def first(classes: int, k: int) -> Ints:
        """The table's row for the whole grid, which has no sure voters."""
        return np.zeros(3 + classes + k - 1, dtype=np.int32)

    def add_voters(self, sizes: Ints, members: Ints) -> None:
        """List `sizes[i]` more of the `members` for tile i."""
        self.voters[np.repeat(np.arange(len(sizes)), sizes), runs(self.sure, sizes)] = members
        self.sure[:] += sizes

    def with_voters(self, batch: Batch) -> Batch:
        """The batch, with its tiles' sure voters in front of their candidates."""
        width = int(self.sure.max())
        index = np.empty_like(batch.index, shape=(len(self.sure), width + batch.index.shape[1]))
        padding = np.empty_like(index, dtype=bool)
        index[:, :width], index[:, width:] = self.voters[:, :width], batch.index
        padding[:, :width], padding[:, width:] = self.sure[:, None] <= range(width), batch.padding
        return Batch(batch.state, index, padding)

    def of_boxes(self, batch: Batch, boxes: Ints, kept: Bools) -> Batch:
        """`with_voters` for some `boxes`, numbered through the (f, t) of the candidates that are
        `kept` (f, t, c). The others count as padding."""
        everyone, (box, tile) = self.with_voters(batch), np.divmod(boxes, len(self.sure))
        index = everyone.index.T.take(tile, axis=1).T
        padding = everyone.padding.T.take(tile, axis=1).T
        padding[:, -kept.shape[-1] :] = ~kept[box, tile]
        return Batch(boxes, index, padding)
