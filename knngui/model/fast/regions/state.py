"""What a tile (a rectangle of pixels) knows besides its candidates: where it is, and its voters.

The candidates are the points that may vote in the tile. A sure voter is among the k nearest at
every pixel of it. It is counted once, and is no longer a candidate in the tile's pieces, its boxes.

Shapes: t tiles, each with c candidates, and each cut into f boxes. In a `Batch` of tiles, the
shorter lists of candidates are filled up with padding.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Ints
from knngui.model.fast.tiles.batches import Batch, runs

FIXED_COLUMNS = 3
"""The columns in front of the counts: `rows`, `columns` and `voter_count`."""


class State(NamedTuple):
    """Names for the columns of a table that has one row for each of t tiles.

    The fields are views of the table, so writing into them changes it.
    """

    rows: Ints  # (t,) each tile's row among all tiles of its shape
    columns: Ints  # (t,) and its column
    voter_count: Ints  # (t,) how many entries of `voters` are in use
    counts: Ints  # (t, classes) the points of each class among the sure voters
    voters: Ints  # (t, k − 1) the numbers of the sure voters

    @classmethod
    def of(cls, table: Ints, classes: int) -> "State":
        """Name the columns of a table, for so many classes."""
        voters_start = FIXED_COLUMNS + classes
        return cls(
            rows=table[:, 0],
            columns=table[:, 1],
            voter_count=table[:, 2],
            counts=table[:, FIXED_COLUMNS:voters_start],
            voters=table[:, voters_start:],
        )

    @staticmethod
    def first(classes: int, k: int) -> Ints:
        """Return the table's row for the whole grid, which has no sure voters.

        There is room for k − 1 of them, because the k-th nearest point never counts as sure.
        """
        return np.zeros(FIXED_COLUMNS + classes + k - 1, dtype=np.int32)

    def add_voters(self, sizes: Ints, members: Ints) -> None:
        """Add sure voters to each tile's list: tile i gets the next `sizes[i]` of the `members`."""
        tile_of_member = np.repeat(np.arange(len(sizes)), sizes)
        free_slots = runs(starts=self.voter_count, lengths=sizes)
        self.voters[tile_of_member, free_slots] = members
        self.voter_count[:] += sizes

    def with_voters(self, batch: Batch) -> Batch:
        """Return the batch with its tiles' sure voters put in front of their candidates."""
        width = int(self.voter_count.max())
        # `empty_like` keeps the batch's layout in memory, which was chosen for speed.
        index = np.empty_like(batch.index, shape=(len(self.rows), width + batch.index.shape[1]))
        index[:, :width] = self.voters[:, :width]
        index[:, width:] = batch.index
        padding = np.empty_like(index, dtype=bool)
        padding[:, :width] = np.arange(width) >= self.voter_count[:, None]
        padding[:, width:] = batch.padding
        return Batch(state=batch.state, index=index, padding=padding)

    def of_boxes(self, batch: Batch, boxes: Ints, kept: Bools) -> Batch:
        """Return a batch with a row for each of some `boxes`: its sure voters and its candidates.

        Box j of tile i has the number j·t + i. Candidates that are not `kept` (f, t, c) count as
        padding.
        """
        everyone = self.with_voters(batch)
        box, tile = np.divmod(boxes, len(self.rows))
        # Taken from the transpose, the many boxes run along memory, which makes later work faster.
        index = everyone.index.T.take(tile, axis=1).T
        padding = everyone.padding.T.take(tile, axis=1).T
        candidate_count = kept.shape[-1]
        padding[:, -candidate_count:] = ~kept[box, tile]
        return Batch(state=boxes, index=index, padding=padding)
