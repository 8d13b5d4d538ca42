"""What a tile of pixels knows, and the tiles to start from.

A tile's state is its row, its column and, for each class, its banked votes: those of points that
vote at every one of its pixels, and so need no more looking at.
"""

import math

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.fast.regions.ballot import Ballot
from knngui.model.fast.regions.grid import Grid, Shape
from knngui.model.fast.search.space import Space
from knngui.model.fast.search.strips import Strips
from knngui.model.fast.search.tiles import Tiles


def packed(rows: Ints, columns: Ints, banked: Ints) -> Ints:
    """States (..., 2 + classes) from rows (...), columns (...) and votes (classes, ...)."""
    state = np.empty((*rows.shape, 2 + len(banked)), dtype=np.int32)
    state[..., 0], state[..., 1], state[..., 2:] = rows, columns, np.moveaxis(banked, 0, -1)
    return state


def unpacked(state: Ints) -> tuple[Ints, Ints, Ints]:
    """The rows (t,), columns (t,) and banked votes (classes, t) in `state` (t, 2 + classes)."""
    fields = np.ascontiguousarray(state.T)
    return fields[0], fields[1], fields[2:]


def first_tiles(space: Space, ballot: Ballot, grid: Grid) -> tuple[Tiles, Shape]:
    """The whole grid or, where many points fill the view, small tiles with their candidates."""
    no_votes = np.zeros(ballot.class_count, dtype=np.int32)
    shape = _shape_for_strips(space, ballot.k, grid)
    if shape is not None:
        rows, columns = np.indices(grid.tiling(shape)).reshape(2, -1)
        corners = np.array(grid.boxes(shape, rows[None], columns[None]))
        windows = Strips(space, ballot.k, cell=6 + ballot.k, span=4).around(*corners)
        # Any more than this, and splitting from the top would have been quicker.
        if windows.sizes.sum() < 40 * len(space.eligible):
            return windows.tiles(packed(rows, columns, no_votes[:, None]), windows.sizes > 0), shape
    return Tiles.whole(np.append([0, 0], no_votes).astype(np.int32), space.eligible), grid.whole


def _shape_for_strips(space: Space, k: int, grid: Grid) -> Shape | None:
    """Tiles that hold a few dozen points each, if that makes for many tiles."""
    each = 20 + k // 4
    if len(space.eligible) < 64 * each or space.scoring.p < 0.5:
        return None
    axes, ends = space.axes.take(space.eligible, axis=1), grid.ends
    in_view = np.count_nonzero(((axes >= ends[:, :1]) & (axes <= ends[:, 1:])).all(axis=0))
    if in_view < 64 * each or (np.ptp(axes, axis=1) < np.ptp(ends, axis=1) / 3).all():
        return None
    area = max(128, math.prod(grid.size) * each / in_view)
    return grid.divided(grid.whole, math.ceil(grid.whole.area / area))
