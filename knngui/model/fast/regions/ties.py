"""The ties whose outcome is clear all over a box. They spare the rule whole areas of pixels."""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.regions.places import Places
from knngui.model.fast.regions.totals import Range, by_class, only_one
from knngui.model.fast.tiles.batches import Batch
from knngui.model.fast.tiles.bounds import Bounds, Edges
from knngui.model.fast.tiles.scores import Scoring


def among_copies(places: Places, batch: Batch, undecided: Bools) -> Range:
    """Each class's part of the places that go to the `undecided` candidates (f, t, c).

    Copies get equal shares, so it is a mean of the class's parts of each one's copies.
    """
    counts = batch.of(places.counts)[:, None]
    parts = counts / counts.sum(axis=0)
    return Range(np.maximum(parts, ~undecided).min(axis=-1), (parts * undecided).max(axis=-1))


def in_a_row(
    places: Places, batch: Batch, edges: Edges, axis: int, undecided: Bools, left: Ints
) -> Range:
    """The same under p = ∞, where the undecided all have one coordinate on `axis`; else 0 to 1.

    None of them is nearer than the row itself. All those tie that have a smaller gap along it, and
    if they are enough for the places `left` (f, t), each of the others ties too or gets nothing.
    """
    across, along = batch.of(places.axes[[axis, 1 - axis]])
    to_row = np.maximum(edges[axis][0, ..., None] - across, across - edges[axis][-1, ..., None])
    tied = np.abs(edges[1 - axis][..., None] - along).max(axis=0) <= to_row
    tied = undecided & tied.reshape(undecided.shape)
    first = np.where(undecided, across, np.inf).min(axis=-1, keepdims=True)
    sure, others = (by_class(places, batch, marks) * 1.0 for marks in (tied, undecided ^ tied))
    holds = ~(undecided & (across != first)).any(axis=-1) & (sure.sum(axis=0) >= left)
    total = np.maximum(sure.sum(axis=0), 1)
    least, most = sure / (total + others.sum(axis=0) - others), (sure + others) / (total + others)
    return Range(least * holds, np.where(holds, most, 1))


def first_to_finish(
    places: Places, scoring: Scoring, voters: Batch, order: Bounds, totals: Ints
) -> tuple[Bools, Ints]:
    """Where (1, m) a tied vote has a sure winner, and which, given the `totals` (classes, 1, m)
    and `voters` (m, w) that include the farthest of each leading class.

    As k is lowered, each leading class drops out when its farthest voter does. So the one wins
    whose farthest voter is nearest.
    """
    members = _members(places, voters)
    nearest, farthest = (_greatest(members, bound) for bound in order)
    leads = totals == totals.max(axis=0)
    best = np.where(leads, farthest, np.inf).min(axis=0)
    return only_one(leads & (nearest <= scoring.above(best)))


def _members(places: Places, voters: Batch) -> Bools:
    """Which classes (classes, 1, t, w) have a point at each voter's place."""
    present: Bools = voters.of(places.counts).astype(bool, copy=False) & ~voters.padding
    return present[:, None]


def _greatest(members: Bools, scores: Floats) -> Floats:
    """The greatest score (classes, 1, t) among each class's members."""
    # Read as whole numbers the scores keep their order, and can be masked by plain arithmetic.
    bits = scores.view(f"i{scores.itemsize}")
    return np.asarray((bits * members).max(axis=-1).view(scores.dtype))
