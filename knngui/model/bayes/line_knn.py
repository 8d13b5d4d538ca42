"""k-NN's answers on a line, as intervals.

On a line, the k nearest points are a window of the sorted points. The window moves on by one at
the midpoint of its first point and the point after its last. With equal votes, the answer can
change only there. With weights it can also change in between, so such a cell is cut until bounds
on the votes show who wins it.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.line_rule import LineRule
from knngui.model.chunks import slices
from knngui.model.knn import plain
from knngui.model.knn.classifier import KNNClassifier

_PARTS = 8
_BOUNDED_ROUNDS = 6
"""After this many rounds, a cell counts as won if one class leads at its ends and its middle."""
_ROUNDS = 11
_BATCH = 2**15


class _Verdict(NamedTuple):
    """For each cell: who leads in its middle, whether all of it ties, whether all of it is won."""

    leader: Ints
    is_tied: Bools
    is_won: Bools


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
        return _Verdict(leading.argmax(axis=1), is_tied, ~is_tied)

    def weigh(self, cells: Floats, k: int, power: int, bounded: bool) -> _Verdict:
        """The verdict of votes that are divided by a power of their distance."""
        first = np.searchsorted(self.moves(k), cells[:, 0], side="right")
        places = np.column_stack([cells[:, 0], cells.mean(axis=1), cells[:, 1]])
        totals = np.empty((len(cells), 4, self.votes.shape[1]))
        for batch in slices(len(cells), _BATCH // k):
            window = first[batch] + np.arange(k)[:, None]
            distances = np.abs(places[batch].T - self.xs[window][:, None]) + 1e-300
            # In units of the nearest voter's, each weight only rises or only falls across a cell.
            weights = (distances.min(axis=0) / distances) ** power
            least = np.minimum(weights[:, :1], weights[:, 2:])
            weights = np.concatenate([weights, least], axis=1)
            totals[batch] = weights.T @ self.votes.take(window.T, axis=0)

        at_start, in_middle, at_end, least = totals.transpose(1, 0, 2)
        leader = in_middle.argmax(axis=1)
        always_leading = plain.leaders(totals[:, :3]).all(axis=1)
        is_tied = always_leading.sum(axis=1) > 1
        is_won = always_leading.any(axis=1)
        if bounded:
            most = at_start + at_end - least
            rows = np.arange(len(cells))
            most[rows, leader] = 0
            is_won = least[rows, leader] >= most.max(axis=1)
        return _Verdict(leader, is_tied, is_won & ~is_tied)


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
    for k in range(knn.k, 0, -1):  # Where the vote ties, lower k by one and vote again.
        cells, tied = _cut(cells, voters.moves(k)), []
        for depth in range(_ROUNDS):
            if power:
                verdict = voters.weigh(cells, k, power, bounded=depth < _BOUNDED_ROUNDS)
            else:
                verdict = voters.count(cells, k)
            is_won = verdict.is_won if depth < _ROUNDS - 1 else ~verdict.is_tied
            starts.append(cells[is_won, 0])
            answers.append(knn.classes[verdict.leader[is_won]])
            tied.append(cells[verdict.is_tied])
            cells = _split(cells[~is_won & ~verdict.is_tied])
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
