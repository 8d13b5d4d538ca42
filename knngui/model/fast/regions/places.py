"""The training points as a picture of k-NN's answers needs them: places, with counts by class.

Points that lie on the same spot are equally far from every pixel, so k-NN gives them equal shares
of the vote. They can therefore be measured once, as one place. A row is many places on one
horizontal or vertical line, as rounded data often have.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.copies import Copies

SAMPLE_SIZE = 2000
"""Rows of places are looked for in a sample of up to this many."""
LONG_ROW = 16
"""More places than this, with one coordinate in common, count as a row."""
MOSTLY_DISTINCT = 0.8
"""With more places than this for each point, few points are copies."""
FEW_COPIES = 8
"""Merging saves no time if few points are copies, and no place has more points than this."""


class Places(NamedTuple):
    """The n places at which points lie, with how many points of each class are there.

    Where `copies` is None, nothing was merged: each place is one point, and `counts` are booleans.
    """

    axes: Floats  # (2, n) the xs and the ys
    counts: NDArray[Any]  # (classes, n) the points of each class at each place
    copies: Ints | None  # (n,) the points of all classes at each place
    in_rows: Bools  # (2,) whether many places share their coordinate on each axis
    all_share: Bools  # (2,) whether all of them do

    @property
    def class_count(self) -> int:
        """The number of classes, up to the highest that a point has."""
        return len(self.counts)

    @classmethod
    def of(cls, points: Floats, classes: Ints) -> "Places":
        """Find the places of points, given a row (x, y) and a class from 0 for each point."""
        class_count = int(classes.max()) + 1
        merged = Copies.of(points, keep=1)
        place_count = len(merged.rows)

        sample = np.sort(points[merged.rows[:: 1 + place_count // SAMPLE_SIZE]].T)
        # `sample` holds the sorted xs and the sorted ys. If two values that lie `LONG_ROW` apart in
        # such a list are equal, then so are all between them, and they form a row.
        in_rows = (sample[:, LONG_ROW:] == sample[:, :-LONG_ROW]).any(axis=1)
        all_share = np.array([(axis == axis[0]).all() for axis in points.T])

        if place_count > MOSTLY_DISTINCT * len(points) and merged.counts.max() <= FEW_COPIES:
            return cls(
                axes=points.T.copy(),
                counts=classes == np.arange(class_count)[:, None],
                copies=None,
                in_rows=in_rows,
                all_share=all_share,
            )
        cells = classes * place_count + merged.stand_in  # of a table: classes × places
        counts = np.bincount(cells, minlength=class_count * place_count)
        return cls(
            axes=points[merged.rows].T.copy(),
            counts=counts.reshape(class_count, -1).astype(np.int32),
            copies=merged.counts.astype(np.int32),
            in_rows=in_rows,
            all_share=all_share,
        )
