"""k-NN's answers on a line, as intervals.

On a line, the k nearest points are a window of the sorted points. The window moves on by one at
the midpoint of its first point and the point after its last. With equal votes, the answer can
change only there. With weights it can also change in between, so such a cell is cut until bounds
on the votes show who wins it, or until it is so narrow that the totals are straight lines in it.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.line_rule import LineRule
from knngui.model.chunks import slices
from knngui.model.knn import plain
from knngui.model.knn.classifier import KNNClassifier

_PARTS = 8
_ROUNDS = 12
_MOST_CELLS = 64
"""Cutting stops if there are this many open cells for each training point."""
_NARROW = 5e-4
"""A cell is narrow if its width is under this share of its distance from the nearest voter."""
_BATCH = 2**15


class _Verdict(NamedTuple):
    """The vote in each cell. One class leads up to the place `change`, and one from there on."""

    before: Ints
    change: Floats
    after: Ints
    is_tied: Bools
    """Whether the vote ties in the whole cell."""
    is_sure: Bools
    """Whether the cell needs no more cutting."""


class _Voters:
    """The sorted training points. A cell is a row of (start, end) in an array of shape (m, 2)."""

    def __init__(self, knn: KNNClassifier) -> None:
        places, place_of, copies = np.unique(
            knn.points[:, 0], return_inverse=True, return_counts=True
        )
        counts = np.zeros((len(places), len(knn.classes)))
        np.add.at(counts, (place_of, knn.codes), 1)
        self.xs = places.repeat(copies)
        # Points at one place share their votes, so each gets the mean of their classes.
        self.votes = (counts / copies[:, None]).repeat(copies, axis=0)
        self.votes_before = np.cumulative_sum(self.votes, axis=0, include_initial=True)

    def moves(self, k: int) -> Floats:
        """The places at which the window of the k nearest points moves on."""
        return (self.xs[:-k] + self.xs[k:]) / 2

    def count(self, cells: Floats, k: int) -> _Verdict:
        """The verdict of equal votes."""
        first = np.searchsorted(self.moves(k), cells[:, 0], side="right")
        leading = plain.leaders(self.votes_before[first + k] - self.votes_before[first])
        is_tied = leading.sum(axis=1) > 1
        leader = leading.argmax(axis=1)
        return _Verdict(leader, cells[:, 1], leader, is_tied, np.ones(len(cells), bool))

    def weigh(self, cells: Floats, k: int, power: int) -> _Verdict:
        """The verdict of votes that are divided by a power of their distance."""
        first = np.searchsorted(self.moves(k), cells[:, 0], side="right")
        places = np.column_stack([cells[:, 0], cells.mean(axis=1), cells[:, 1]])
        totals = np.empty((len(cells), 4, self.votes.shape[1]))
        nearest = np.empty((3, len(cells)))
        for batch in slices(len(cells), _BATCH // k):
            window = first[batch] + np.arange(k)[:, None]
            distances = np.abs(places[batch].T - self.xs[window][:, None]) + 1e-60
            nearest[:, batch] = distances.min(axis=0)
            # In units of the nearest voter's, each weight only rises or only falls across a cell.
            weights = (nearest[:, batch] / distances) ** power
            least = np.minimum(weights[:, :1], weights[:, 2:])
            weights = np.concatenate([weights, least], axis=1)
            totals[batch] = weights.T @ self.votes.take(window.T, axis=0)

        is_tied = plain.leaders(totals[:, :3]).all(axis=1).sum(axis=1) > 1
        at_start, _, at_end, least = totals.transpose(1, 0, 2)
        most = at_start + at_end - least
        may_win = most >= least.max(axis=1, keepdims=True) * (1 - plain.ROUNDING)
        in_one_unit = totals[:, :3] * (nearest[1] / nearest).T[..., None] ** power
        rivals = np.sum(may_win & ~_surely_behind(in_one_unit), axis=1)
        width = cells[:, 1] - cells[:, 0]
        is_narrow = width < _NARROW * nearest.min(axis=0)
        is_sure = is_tied | (rivals == 1) | ((rivals == 2) & is_narrow)

        before, after, rows = at_start.argmax(axis=1), at_end.argmax(axis=1), np.arange(len(cells))
        lead = at_start[rows, before] - at_start[rows, after]
        lag = at_end[rows, after] - at_end[rows, before]
        share = np.divide(lead, lead + lag, out=np.ones(len(cells)), where=lead + lag > 0)
        change = np.where(share < 1, cells[:, 0] + share * width, cells[:, 1])
        return _Verdict(before, change, after, is_tied, is_sure)


def _surely_behind(totals: Floats) -> Bools:
    """Which classes trail in all of a cell, given the totals at its start, middle and end.

    A total of 1/d or 1/d² bends upwards between two points. So in each half of the cell it lies
    under its own chord, and over the other half's chord if that is drawn on.
    The shapes are (m, 3, classes) -> (m, classes).
    """
    leader = totals[:, 1].argmax(axis=1)
    own = totals[np.arange(len(totals)), :, leader]
    floor = 2 * own[:, 1:2] - own[:, ::-1]
    return np.asarray((totals < floor[..., None] * (1 - plain.ROUNDING)).all(axis=1))


def knn_rule(knn: KNNClassifier, low: float, high: float) -> LineRule:
    """The answers of a classifier that is fitted to points on a line.

    They are exact from `low` to `high` and among the points. The outer two go on for ever.
    """
    voters = _Voters(knn)
    # At p = 0 every distance on a line is 1, so weights change nothing.
    power = knn.rule.power if knn.rule.p > 0 else 0
    cells = np.array([[min(low, voters.xs[0]), max(high, voters.xs[-1])]])
    if power:
        cells = _cut(cells, np.concatenate([voters.xs, voters.moves(1)]))

    starts, answers = [], []
    for k in range(min(knn.k, len(voters.xs)), 0, -1):  # Where the vote ties, lower k by one.
        cells, tied = _cut(cells, voters.moves(k)), []
        for depth in range(_ROUNDS):
            verdict = voters.weigh(cells, k, power) if power else voters.count(cells, k)
            # Three classes can stay level along a whole stretch, which no cutting would settle.
            is_last = depth == _ROUNDS - 1 or len(cells) > _MOST_CELLS * len(voters.xs) + _BATCH
            is_done = verdict.is_sure | is_last
            is_won = is_done & ~verdict.is_tied
            has_before = is_won & (cells[:, 0] < verdict.change)
            has_after = is_won & (verdict.change < cells[:, 1])
            starts += [cells[has_before, 0], verdict.change[has_after]]
            answers += [
                knn.classes[verdict.before[has_before]],
                knn.classes[verdict.after[has_after]],
            ]
            tied.append(cells[verdict.is_tied])
            cells = _split(cells[~is_done])
            if not len(cells):
                break
        cells = np.concatenate(tied)
        if not len(cells):
            break
    else:  # Even k = 1 ties, so the order of the rows decides.
        starts.append(cells[:, 0])
        answers.append(knn.predict(cells.mean(axis=1, keepdims=True)))

    all_starts, order = np.unique(np.concatenate(starts), return_index=True)
    in_order = np.concatenate(answers)[order]
    changes = np.flatnonzero(in_order[1:] != in_order[:-1]) + 1
    return LineRule(all_starts[changes], in_order[np.append(0, changes)])


def _cut(cells: Floats, places: Floats) -> Floats:
    """The cells, cut at each of the places that lies inside one."""
    starts, ends = np.sort(cells, axis=0).T
    edges = np.unique(np.concatenate([starts, ends, places]))
    parts = np.column_stack([edges[:-1], edges[1:]])
    begun = np.searchsorted(starts, parts[:, 0], side="right")
    ended = np.searchsorted(ends, parts[:, 0], side="right")
    inside: Floats = parts[begun > ended]
    return inside


def _split(cells: Floats) -> Floats:
    """Each cell in equal parts. Parts that rounding leaves with no width are dropped."""
    edges = np.linspace(cells[:, 0], cells[:, 1], _PARTS + 1)
    parts = np.column_stack([edges[:-1].ravel(), edges[1:].ravel()])
    wide: Floats = parts[parts[:, 0] < parts[:, 1]]
    return wide
