"""Under p = 1 and p = ∞, drops points that lose a tie everywhere in a box.

These balls have flat sides. Points in a row along such a side are all equally far from a whole
area, so no bound on distance can part them, but only the earliest few can ever vote there.
"""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.search.scores import CLEAR
from knngui.model.fast.search.tiles import Batch, count, smallest


def drop_losers(
    possible: Bools,
    scores: Floats,
    p: float,
    batch: Batch,
    coordinates: list[Floats],
    corners: tuple[Floats, Floats],
    seats: Ints,
) -> None:
    """Clear losers from `possible` (f, t, c), given each candidate's rough `scores` (f, t, c)
    from the centre of each box, whose least and greatest `corners` are (2, f, t)."""
    level = scores <= scores.min(axis=-1, keepdims=True) * (1 + 1e-6)
    box, tile = np.nonzero(count(level) > seats + 1)
    if not len(box):
        return
    low, high = (corner[:, box, tile, None] for corner in corners)
    centre = (low + high) / 2
    half = np.maximum(centre - low, high - centre)
    offsets = np.array([x[tile] for x in coordinates]) - centre
    nearest = offsets[:, np.arange(len(box)), level[box, tile].argmax(axis=-1), None]

    # How far out each point is across the side on which the nearest lies. No distance is less,
    # and it is the distance of a point that stays on that side from all over the box.
    normal = np.sign(nearest)
    if p == 1:
        on_side = (normal * offsets - half > np.abs(nearest).sum(axis=0) / 50).all(axis=0)
    else:
        normal *= np.arange(2)[:, None, None] == np.abs(nearest).argmax(axis=0)
        lead = np.where(normal == 0, -np.abs(offsets), normal * offsets).sum(axis=0)
        on_side = lead > half.sum(axis=0)
    depth, own_depth = (normal * offsets).sum(axis=0), (normal * nearest).sum(axis=0)
    rounding = 2e-15 * own_depth
    apart = np.abs(depth - own_depth)
    on_side &= (apart <= rounding) & (own_depth > 2 * half.sum(axis=0))
    # Where others come close to the tie, only the tie rule itself can say who is part of it.
    on_side &= ~((apart > rounding) & (apart < 2 * CLEAR * own_depth)).any(axis=-1, keepdims=True)

    index = batch.index[tile]
    winners = np.where(on_side & ~batch.padding[tile], index, np.inf)
    (last_winner,) = smallest(winners[None], seats[tile])
    possible[box, tile] &= (index <= last_winner[0]) | (depth < own_depth - rounding)
