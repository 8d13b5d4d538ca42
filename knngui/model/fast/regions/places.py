"""The training points as the tiles see them: places, with a count for each class."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Floats, Ints
from knngui.model.fast.copies import Copies


class Places(NamedTuple):
    """n places. Where `copies` is None each is one point, and `counts` are booleans."""

    axes: Floats  # (2, n)
    classes: Ints  # (n,) of the first point at each
    counts: NDArray[Any]  # (classes, n)
    copies: Ints | None  # (n,) the sum of the counts

    @classmethod
    def of(cls, points: Floats, classes: Ints) -> "Places":
        """The places of points (n, 2) with classes (n,) from 0."""
        class_count = int(classes.max()) + 1
        rows, copies, stand_in = Copies.of(points, keep=1)
        if len(rows) > 0.8 * len(points) and copies.max() <= 8:  # too few to repay counting them
            return cls(points.T.copy(), classes, classes == np.arange(class_count)[:, None], None)
        counts = np.bincount(classes * len(rows) + stand_in, minlength=class_count * len(rows))
        counts = counts.reshape(class_count, -1).astype(np.int32)
        return cls(points[rows].T.copy(), classes[rows], counts, copies.astype(np.int32))
