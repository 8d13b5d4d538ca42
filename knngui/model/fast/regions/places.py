"""The training points as the tiles see them: places, with a count for each class."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.copies import Copies


class Places(NamedTuple):
    """n places. Where `copies` is None each is one point, and `counts` are booleans."""

    axes: Floats  # (2, n)
    counts: NDArray[Any]  # (classes, n)
    copies: Ints | None  # (n,) the sum of the counts
    in_rows: Bools  # (2,) whether many places share their coordinate on each axis
    all_share: Bools  # (2,) whether all of them do

    @classmethod
    def of(cls, points: Floats, classes: Ints) -> "Places":
        """The places of points (n, 2) with classes (n,) from 0."""
        class_count = int(classes.max()) + 1
        rows, copies, stand_in = Copies.of(points, keep=1)
        ordered = np.sort(points[rows[:: 1 + len(rows) // 2000]].T)
        in_rows = (ordered[:, 16:] == ordered[:, :-16]).any(axis=1)
        all_share = np.array([(axis == axis[0]).all() for axis in points.T])
        if len(rows) > 0.8 * len(points) and copies.max() <= 8:  # too few to repay counting them
            members = classes == np.arange(class_count)[:, None]
            return cls(points.T.copy(), members, None, in_rows, all_share)
        counts = np.bincount(classes * len(rows) + stand_in, minlength=class_count * len(rows))
        counts = counts.reshape(class_count, -1).astype(np.int32)
        return cls(points[rows].T.copy(), counts, copies.astype(np.int32), in_rows, all_share)
