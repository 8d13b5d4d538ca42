"""What bounds on the candidates' scores settle, in f boxes in each of t tiles."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.regions import ties
from knngui.model.fast.regions.places import Places
from knngui.model.fast.regions.state import State
from knngui.model.fast.regions.totals import Range, by_class, last_places, only_one, weighted
from knngui.model.fast.tiles.batches import Batch
from knngui.model.fast.tiles.bounds import Edges, order_bounds, score_bounds, some_boxes
from knngui.model.fast.tiles.scores import Scoring
from knngui.model.fast.tiles.selection import kth_smallest
from knngui.model.knn.rule import Rule


class Question(NamedTuple):
    """What is asked at every pixel: the winner and, if `with_votes`, its votes."""

    places: Places
    rule: Rule
    scoring: Scoring
    clearance: Floats | None  # see `order_bounds`
    with_votes: bool


class Voters(NamedTuple):
    """What is known of the candidates (f, t, c) in each box."""

    sure: Bools  # nearer than the k-th nearest, all over the box
    undecided: Bools  # the others that may have a share
    counts: Ints  # (classes, f, t) the points among all sure voters, earlier ones too
    rivals: Ints  # (classes, f, t) the points among the undecided
    left: Ints  # (f, t) the places for which those compete
    limit: Floats  # (f, t, 1) no voter scores above this, anywhere in the box


def sift(question: Question, batch: Batch, edges: Edges) -> Voters:
    """Sort out the candidates in the boxes that have these `edges`."""
    places, rule, scoring, clearance, _ = question
    earlier = State.of(batch.state, len(places.counts)).counts
    counts = earlier.T.astype(np.min_scalar_type(rule.k), order="C")[:, None]
    ranks = rule.k - counts.sum(axis=(0, 1), dtype=np.intp)
    copies = None if places.copies is None else batch.of(places.copies)
    edges = _without_shared_gaps(question, edges)
    lower, upper = order_bounds(scoring, places.axes, edges, batch, clearance)
    kth = kth_smallest(upper, ranks, copies)
    undecided = lower <= (limit := scoring.above(kth))
    if ranks.max() == 1 or _is_crowded(question, batch, edges):
        sure, counts = np.zeros_like(undecided), counts.repeat(len(undecided), axis=1)
    else:
        sure = upper < scoring.below(kth if lower is upper else kth_smallest(lower, ranks, copies))
        undecided ^= sure
        counts = counts + by_class(places, batch, sure)
    left = rule.k - counts.sum(axis=0, dtype=counts.dtype)
    return Voters(sure, undecided, counts, by_class(places, batch, undecided), left, limit)


def within_reach(question: Question, spots: Floats, edges: Edges, voters: Voters) -> Bools:
    """The boxes (f, t) in which a point at any of the `spots` (2, m) might have a vote."""
    each = np.tile(np.arange(spots.shape[1]), (voters.limit.shape[1], 1))
    batch, edges = Batch(each, each, each < 0), _without_shared_gaps(question, edges)
    lower, _ = score_bounds(question.scoring, spots, edges, batch)
    return np.asarray(~(lower > voters.limit).all(axis=-1))


def _without_shared_gaps(question: Question, edges: Edges) -> Edges:
    """A gap that all points share would drown those that set their order."""
    if not 1 < question.rule.p < np.inf:
        return edges
    lines = zip(edges, question.places.axes[:, 0], question.places.all_share, strict=True)
    return [np.full_like(ends, at) if shared else ends for ends, at, shared in lines]


def settle(
    question: Question, batch: Batch, edges: Edges, voters: Voters
) -> tuple[Bools, list[Ints | Floats]]:
    """Which boxes (f, t) have one answer all over, and the winners, with votes if asked for."""
    places, rule, scoring, _, with_votes = question
    if rule.power and ((with_votes and len(edges[0]) > 1) or _is_crowded(question, batch, edges)):
        # Weights would settle next to nothing here, so look only for boxes with a single class.
        settled, winners = only_one((voters.counts > 0) | (voters.rivals > 0))
        return settled, [winners, *[np.full(winners.shape, float(rule.k))] * with_votes]
    last = _last_places(question, batch, edges, voters)
    if rule.power:
        everyone = State.of(batch.state, len(places.counts)).with_voters(batch)
        scores = score_bounds(scoring, places.axes, edges, everyone)
        totals = weighted(places, scoring, rule.power, everyone, scores, voters[:2], last)
    else:
        totals = last.plus(voters.counts)
    settled, winners = totals.winner()
    if not rule.power and rule.k > 1 and (rule.k % 2 == 0 or len(places.counts) > 2):
        settled, winners = _despite_ties(question, batch, edges, voters, settled, winners)
    if not with_votes:
        return settled, [winners]
    if rule.power:
        least, most = (rule.k * share for share in totals.share(winners))
    else:
        least, most = (bound.max(axis=0) for bound in totals)
    return settled & (most - least < 1e-9 * rule.k), [winners, least + (most - least) / 2]


def _is_crowded(question: Question, batch: Batch, edges: Edges) -> bool:
    """Whether boxes have so many candidates that hardly any can be sure of a vote.

    At a single pixel, and in rows under p = ∞, they are many only because they tie.
    """
    if len(edges[0]) == 1 or (question.rule.p == np.inf and question.places.in_rows.any()):
        return False
    return bool(batch.index.shape[1] > 4 * question.rule.k + 16)


def _last_places(question: Question, batch: Batch, edges: Edges, voters: Voters) -> Range:
    """How many of the places left can go to each class."""
    places, (_, undecided, _, rivals, left, _) = question.places, voters
    last = last_places(rivals, left)
    if places.copies is not None:
        last = last.within(ties.among_copies(places, batch, undecided), left)
    if question.rule.p == np.inf and undecided.shape[-1] > 16:
        for axis in np.flatnonzero(places.in_rows).tolist():
            last = last.within(ties.in_a_row(places, batch, edges, axis, undecided, left), left)
    return last


def _despite_ties(
    question: Question, batch: Batch, edges: Edges, voters: Voters, settled: Bools, winners: Ints
) -> tuple[Bools, Ints]:
    """Add the boxes where equal votes may tie, but have one winner anyway."""
    places, _, scoring, clearance, _ = question
    sure, undecided, counts, rivals, left, _ = voters
    # A class that leads by a whole vote at k − 1 leads or ties at k, and wins either way.
    leads, leaders = last_places(rivals, left - 1).plus(counts).winner()
    settled, winners = settled | leads, winners * settled | leaders * leads

    # Who takes the last places does not matter, if it cannot change the totals that may lead.
    least, most = last_places(rivals, left).plus(counts)
    fixed = ((least == most) | (most < least.max(axis=0))).all(axis=0)
    tied = np.flatnonzero(~settled & fixed)
    if len(tied):
        state = State.of(batch.state, len(counts))
        everyone = state.of_boxes(batch, tied, sure | undecided)
        order = order_bounds(scoring, places.axes, some_boxes(edges, tied), everyone, clearance)
        totals = least.reshape(len(counts), 1, -1).take(tied, axis=-1)
        known, first = ties.first_to_finish(places, scoring, everyone, order, totals)
        settled.put(tied, known)
        winners.put(tied, first)
    return settled, winners
