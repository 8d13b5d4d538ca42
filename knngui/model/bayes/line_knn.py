"""k-NN's answers on a line, as intervals, so that its chance of a wrong answer can be exact.

On a line, the k nearest points are a window of the sorted points. The window moves on by one at the
midpoint of its first point and the point after its last. These midpoints cut the line into cells,
and in one cell the same points vote. So with equal votes, a cell has one answer.

With weights, a vote is divided by distance^`power` (0 means equal votes), and the answer can also
change inside a cell. Such a cell is cut until bounds on the classes' total votes show who wins it,
or until it is so narrow that the totals are straight lines. The answer changes where they cross.

Cells are given as an array (m, 2), with a row (start, end) for each.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.bayes.line_rule import LineRule
from knngui.model.chunks import slices
from knngui.model.knn import plain
from knngui.model.knn.classifier import KNNClassifier

_PARTS, _ROUNDS = 8, 12
"""A cell with no sure winner is cut into `_PARTS` parts, at most `_ROUNDS` times over."""
_MOST_CELLS = 64
"""Cutting stops if there are this many undecided cells for each training point."""
_NARROW = 5e-4
"""A cell is narrow if its width is under this share of its distance from the nearest voter."""
_BATCH = 2**15
"""The most cells times k that are weighed at once."""
_TINY = 1e-60
"""This is added to each distance, so that nothing is divided by 0."""


class _Verdict(NamedTuple):
    """The result of the vote in each cell.

    The class `before` leads up to the place `change`, and the class `after` from there on.
    """

    before: Ints
    change: Floats
    after: Ints
    is_tied: Bools
    """Whether the vote ties in the whole cell."""
    is_sure: Bools
    """Whether the cell needs no more cutting."""


class _Voters:
    """The training points in ascending order, `xs` (n,), with their votes.

    `votes` (n, classes) is what each point gives to each class. Row i of `votes_before` is the sum
    over the first i points, so the total of any window is the difference of two rows.
    """

    def __init__(self, knn: KNNClassifier) -> None:
        places, place_of, copies = np.unique(
            knn.points[:, 0], return_inverse=True, return_counts=True
        )
        counts = np.zeros((len(places), len(knn.classes)))
        np.add.at(counts, (place_of, knn.codes), 1)  # A code is a point's class, as an index.
        self.xs = places.repeat(copies)
        # Points at one place share their votes, so each gets the mean of their classes.
        self.votes = (counts / copies[:, None]).repeat(copies, axis=0)
        self.votes_before = np.cumulative_sum(self.votes, axis=0, include_initial=True)

    def moves(self, k: int) -> Floats:
        """Return the places at which the window of the k nearest points moves on."""
        return (self.xs[:-k] + self.xs[k:]) / 2

    def count(self, cells: Floats, k: int) -> _Verdict:
        """Return the verdict in each cell when all votes are equal."""
        first = np.searchsorted(self.moves(k), cells[:, 0], side="right")
        leading = plain.leaders(self.votes_before[first + k] - self.votes_before[first])
        is_tied = leading.sum(axis=1) > 1
        leader = leading.argmax(axis=1)
        # The leader never changes inside a cell, so the change is put at its end, and all are sure.
        is_sure = np.ones(len(cells), bool)
        return _Verdict(
            before=leader, change=cells[:, 1], after=leader, is_tied=is_tied, is_sure=is_sure
        )

    def weigh(self, cells: Floats, k: int, power: int) -> _Verdict:
        """Return the verdict in each cell when votes are divided by a power of their distance."""
        totals, nearest = self._weighted_totals(cells, k, power)
        sampled = totals[:, :3]  # at the start, the middle and the end
        at_start, at_end, least = totals[:, 0], totals[:, 2], totals[:, 3]
        leads_throughout = plain.leaders(sampled).all(axis=1)
        is_tied = leads_throughout.sum(axis=1) > 1

        # A class is out if its highest possible total is below another's lowest possible total.
        # Each weight is least at one end and greatest at the other, so most + least = start + end.
        most = at_start + at_end - least
        # Totals that differ by under the fraction `ROUNDING` count as equal.
        may_win = most >= least.max(axis=1, keepdims=True) * (1 - plain.ROUNDING)
        # Put the three totals into one unit: the nearest voter's weight at the cell's middle.
        in_one_unit = sampled * (nearest[1] / nearest).T[..., None] ** power
        rivals = np.sum(may_win & ~_surely_behind(in_one_unit), axis=1)
        width = cells[:, 1] - cells[:, 0]
        is_narrow = width < _NARROW * nearest.min(axis=0)
        is_sure = is_tied | (rivals == 1) | ((rivals == 2) & is_narrow)

        # The answer changes where the straight lines of the first and the last leader cross.
        before = at_start.argmax(axis=1)
        after = at_end.argmax(axis=1)
        rows = np.arange(len(cells))
        lead = at_start[rows, before] - at_start[rows, after]
        lag = at_end[rows, after] - at_end[rows, before]
        share = np.divide(lead, lead + lag, out=np.ones(len(cells)), where=lead + lag > 0)
        change = np.where(share < 1, cells[:, 0] + share * width, cells[:, 1])
        return _Verdict(before, change, after, is_tied, is_sure)

    def _weighted_totals(self, cells: Floats, k: int, power: int) -> tuple[Floats, Floats]:
        """Return the classes' totals (m, 4, classes), and the nearest voter's distance (3, m).

        Both are taken at each cell's start, middle and end. The fourth total is a lower bound for
        the whole cell. Each total is in units of the nearest voter's weight.
        """
        first = np.searchsorted(self.moves(k), cells[:, 0], side="right")
        places = np.column_stack([cells[:, 0], cells.mean(axis=1), cells[:, 1]])
        totals = np.empty((len(cells), 4, self.votes.shape[1]))
        nearest = np.empty((3, len(cells)))
        for batch in slices(len(cells), _BATCH // k):
            window = first[batch] + np.arange(k)[:, None]
            distances = np.abs(places[batch].T - self.xs[window][:, None]) + _TINY  # (k, 3, cells)
            nearest[:, batch] = distances.min(axis=0)
            # In units of the nearest voter's, each weight only rises or only falls across a cell.
            # So it is least at one of the two ends.
            weights = (nearest[:, batch] / distances) ** power
            least = np.minimum(weights[:, :1], weights[:, 2:])
            weights = np.concatenate([weights, least], axis=1)
            totals[batch] = weights.T @ self.votes.take(window.T, axis=0)
        return totals, nearest


def _surely_behind(totals: Floats) -> Bools:
    """Mark the classes that trail in all of a cell, from the totals at its start, middle and end.

    A total of 1/d or 1/d² is convex between two points: it bends upwards. So in each half of the
    cell it lies under the straight line through that half's ends, and over the other half's line if
    that is continued. A class trails if its upper line is under the leader's lower line. The shapes
    are (m, 3, classes) -> (m, classes).
    """
    leader = totals[:, 1].argmax(axis=1)
    of_leader = totals[np.arange(len(totals)), :, leader]
    floor = 2 * of_leader[:, 1:2] - of_leader[:, ::-1]  # the lower lines, at the three places
    return np.asarray((totals < floor[..., None] * (1 - plain.ROUNDING)).all(axis=1))


def knn_rule(knn: KNNClassifier, low: float, high: float) -> LineRule:
    """Return the answers of a classifier that is fitted to points on a line, as intervals.

    They are exact from `low` to `high` and among the points. The outer two go on for ever.
    """
    voters = _Voters(knn)
    # At p = 0 every distance on a line is 1, so weights change nothing.
    power = knn.rule.power if knn.rule.p > 0 else 0
    cells = np.array([[min(low, voters.xs[0]), max(high, voters.xs[-1])]])
    if power:  # The bounds need cells that hold no point, and have one nearest point throughout.
        cells = _cut(cells, np.concatenate([voters.xs, voters.moves(1)]))

    starts, answers = [], []
    for k in range(min(knn.k, len(voters.xs)), 0, -1):  # Where the vote ties, lower k by one.
        won_starts, winners, cells = _decide(voters, _cut(cells, voters.moves(k)), k, power)
        starts.append(won_starts)
        answers.append(knn.classes[winners])
        if len(cells) == 0:
            break
    if len(cells) > 0:  # Even k = 1 ties, so the order of the rows decides.
        starts.append(cells[:, 0])
        answers.append(knn.predict(cells.mean(axis=1, keepdims=True)))

    # Sort the stretches, and keep a threshold only where the answer changes.
    all_starts, order = np.unique(np.concatenate(starts), return_index=True)
    in_order = np.concatenate(answers)[order]
    changes = np.flatnonzero(in_order[1:] != in_order[:-1]) + 1
    return LineRule(all_starts[changes], in_order[np.append(0, changes)])


def _decide(voters: _Voters, cells: Floats, k: int, power: int) -> tuple[Floats, Ints, Floats]:
    """Take the vote of k points in each cell, and cut the cells that have no sure winner.

    Return the start of each stretch that is won, its winner's index, and the cells that tie.
    """
    starts, winners, tied = [], [], []
    for depth in range(_ROUNDS):
        verdict = voters.weigh(cells, k, power) if power else voters.count(cells, k)
        # Three classes can stay level along a whole stretch, which no cutting would settle.
        is_last = depth == _ROUNDS - 1 or len(cells) > _MOST_CELLS * len(voters.xs) + _BATCH
        is_done = verdict.is_sure | is_last
        is_won = is_done & ~verdict.is_tied
        has_before = is_won & (cells[:, 0] < verdict.change)
        has_after = is_won & (verdict.change < cells[:, 1])
        starts += [cells[has_before, 0], verdict.change[has_after]]
        winners += [verdict.before[has_before], verdict.after[has_after]]
        tied.append(cells[verdict.is_tied])
        cells = _split(cells[~is_done])
        if len(cells) == 0:
            break
    return np.concatenate(starts), np.concatenate(winners), np.concatenate(tied)


def _cut(cells: Floats, places: Floats) -> Floats:
    """Return the cells after cutting them at each of the places that lies inside one."""
    starts, ends = np.sort(cells, axis=0).T
    edges = np.unique(np.concatenate([starts, ends, places]))
    parts = np.column_stack([edges[:-1], edges[1:]])
    # A part lies inside a cell if more cells have begun than have ended at its start.
    begun = np.searchsorted(starts, parts[:, 0], side="right")
    ended = np.searchsorted(ends, parts[:, 0], side="right")
    inside: Floats = parts[begun > ended]
    return inside


def _split(cells: Floats) -> Floats:
    """Cut each cell into equal parts. Parts that rounding leaves with no width are dropped."""
    edges = np.linspace(cells[:, 0], cells[:, 1], _PARTS + 1)
    parts = np.column_stack([edges[:-1].ravel(), edges[1:].ravel()])
    wide: Floats = parts[parts[:, 0] < parts[:, 1]]
    return wide
