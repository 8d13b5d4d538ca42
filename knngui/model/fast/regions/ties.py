"""The ties whose outcome is clear all over a box of pixels.

Ties can cover whole areas, and asking the plain rule (knn/plain.py) at each of their pixels would
be slow. Each function here works out what one of its tie rules must give anywhere in a box.

Shapes: t tiles (rectangles of pixels), each cut into f boxes. A place is a position with one or
more training points, and a tile has c places that may vote in it, its candidates. The undecided
ones compete for the last votes. To bound a number is to find the least and the most that it can be.
"""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.regions.places import Places
from knngui.model.fast.regions.totals import Range, by_class, only_one
from knngui.model.fast.tiles.batches import Batch
from knngui.model.fast.tiles.bounds import Bounds, Edges
from knngui.model.fast.tiles.scores import Scoring


def among_copies(places: Places, batch: Batch, undecided: Bools) -> Range:
    """Bound each class's part, from 0 to 1, of the votes that go to the `undecided` (f, t, c).

    Points at one place get equal shares. If Blue has ½ of the points at one undecided place and ¾
    at the other, it gets from ½ to ¾ of those votes, whichever place is nearer.
    """
    counts = batch.gather(places.counts)[:, None]
    parts = counts / counts.sum(axis=0)
    # Other candidates count as 1 in the minimum and as 0 in the maximum, so they change neither.
    return Range(
        least=np.maximum(parts, ~undecided).min(axis=-1), most=(parts * undecided).max(axis=-1)
    )


def in_a_row(
    places: Places, batch: Batch, edges: Edges, axis: int, undecided: Bools, left: Ints
) -> Range:
    """Bound each class's part of the votes `left` (f, t), if the undecided lie in a row at p = ∞.

    In a row, all have one coordinate on `axis`. At p = ∞ the distance is the larger of the two
    gaps, across the row and along it. So all those tie whose gap along the row is the smaller one,
    and no other is nearer. If they are enough for the votes left, each of the others ties too or
    gets nothing. In any other box the bounds are 0 and 1.
    """
    across, along = batch.gather(places.axes[[axis, 1 - axis]])
    box_start, box_end = edges[axis][0, ..., None], edges[axis][-1, ..., None]
    least_gap_across = np.maximum(box_start - across, across - box_end)
    greatest_gap_along = np.abs(edges[1 - axis][..., None] - along).max(axis=0)
    tied = undecided & (greatest_gap_along <= least_gap_across).reshape(undecided.shape)
    tied_counts = by_class(places, batch, tied).astype(float)
    other_counts = by_class(places, batch, undecided ^ tied).astype(float)  # undecided, not tied

    # The bounds hold only if the undecided are in one row, and enough of them tie.
    row_at = np.where(undecided, across, np.inf).min(axis=-1, keepdims=True)
    is_one_row = ~(undecided & (across != row_at)).any(axis=-1)
    applies = is_one_row & (tied_counts.sum(axis=0) >= left)

    # A class gets least if only the other classes' points join the tie, and most if only its own.
    tied_total = np.maximum(tied_counts.sum(axis=0), 1)
    least = tied_counts / (tied_total + other_counts.sum(axis=0) - other_counts)
    most = (tied_counts + other_counts) / (tied_total + other_counts)
    return Range(least=least * applies, most=np.where(applies, most, 1))


def first_to_finish(
    places: Places, scoring: Scoring, voters: Batch, order: Bounds, totals: Ints
) -> tuple[Bools, Ints]:
    """Return which of m boxes (1, m) with a tied vote have a sure winner, and the winners (1, m).

    As the rule lowers k, each leading class drops out when its farthest voter does. So the one
    wins whose farthest voter is nearest: voters in the order Red, Blue, Blue, Red give Blue.

    The classes have these `totals` (classes, 1, m). Each box has a list of w `voters` (m, w) that
    includes the farthest of each leading class, with bounds on their `order`.
    """
    lower, upper = order
    members = _members(places, voters)
    farthest_at_least = _greatest(members, lower)
    farthest_at_most = _greatest(members, upper)
    leads = totals == totals.max(axis=0)
    best = np.where(leads, farthest_at_most, np.inf).min(axis=0)
    may_win = leads & (farthest_at_least <= scoring.above(best))  # `above` allows for rounding
    return only_one(may_win)


def _members(places: Places, voters: Batch) -> Bools:
    """Mark the classes (classes, 1, m, w) that have a point at each voter's place (m, w)."""
    present: Bools = voters.gather(places.counts).astype(bool, copy=False) & ~voters.padding
    return present[:, None]


def _greatest(members: Bools, scores: Floats) -> Floats:
    """Return the greatest score (classes, 1, m) among each class's members."""
    # Multiplying by False sets the other scores to 0, but as floats ∞ × 0 is NaN. So each float's
    # bits are read as an integer, which keeps the order of the scores.
    bits = scores.view(f"i{scores.itemsize}")
    return np.asarray((bits * members).max(axis=-1).view(scores.dtype))
