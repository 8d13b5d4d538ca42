"""Where a point can have a vote, so that moving it repaints only that part of the picture."""

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.fast.neighbours import nearest
from knngui.model.knn.metric import log_distance

TILES = 20
"""Along each axis."""
MARGIN = 1e-9
"""Far more than the rounding within which distances tie."""


def within_reach(
    others: Floats, places: Floats, k: int, p: float, xs: Floats, ys: Floats
) -> tuple[slice, slice]:
    """Rows and columns outside which a point at any of `places` (m, 2) cannot be among the k
    nearest, because k of the `others` (n, 2) are surely nearer."""
    if len(others) < k:
        return slice(0, len(ys)), slice(0, len(xs))
    across, up = (
        np.linspace(0, len(axis), min(TILES, len(axis)) + 1, dtype=int) for axis in (xs, ys)
    )
    low, high = (
        np.reshape(np.meshgrid(xs[columns], ys[rows]), (2, -1, 1))
        for columns, rows in ((across[:-1], up[:-1]), (across[1:] - 1, up[1:] - 1))
    )
    rivals = others.T[:, nearest(others, ((low + high) / 2)[..., 0].T, k, p)]
    farthest = log_distance(np.maximum(rivals - low, high - rivals).T, p).max(axis=0)
    mine = places.T[:, None]
    closest = log_distance(np.abs(mine - np.clip(mine, low, high)).T, p).min(axis=0)
    rows, columns = np.nonzero((closest <= farthest + MARGIN).reshape(len(up) - 1, -1))
    if len(rows) == 0:
        return slice(0, 0), slice(0, 0)
    top, right = up[rows.max() + 1], across[columns.max() + 1]
    return slice(up[rows.min()], top), slice(across[columns.min()], right)
