"""Settles boxes of pixels: proves that k-NN gives one answer all over a box.

`sift` sorts a box's candidates, the points that may vote in it, into three groups. The sure ones
vote at every pixel, the undecided ones compete for the votes that are left, and the rest never
vote. `settle` then bounds each class's total: it finds the least and the most that this can be.
With k = 5, three sure votes for Blue settle a box, whoever gets the other two.

Shapes: t tiles (rectangles of pixels), each cut into f boxes, and each with c candidates. A place
is a position with one or more training points, and a score is a cheap number in the order of the
l_p distances. `rule.power` is 0 where votes are equal, and above 0 with weights.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.regions import ties
from knngui.model.fast.regions.places import Places
from knngui.model.fast.regions.state import State
from knngui.model.fast.regions.totals import Range, by_class, last_votes, only_one, weighted
from knngui.model.fast.tiles.batches import Batch
from knngui.model.fast.tiles.bounds import (
    Edges,
    are_single_places,
    order_bounds,
    score_bounds,
    some_boxes,
)
from knngui.model.fast.tiles.scores import Scoring
from knngui.model.fast.tiles.selection import kth_smallest
from knngui.model.knn.rule import Rule

SAME_VOTES = 1e-9
"""The winner's votes count as known once their bounds are less than this share of k apart."""
FEW_CANDIDATES = 16
"""Among this many candidates or fewer, we do not look for rows of points that tie."""


class Question(NamedTuple):
    """What is asked at every pixel: the winner and, if `with_votes`, its votes."""

    places: Places
    rule: Rule
    scoring: Scoring
    clearance: Floats | None  # the least terms of each place, for p < 1: see `order_bounds`
    with_votes: bool


class Voters(NamedTuple):
    """What is known of the candidates in each box."""

    sure: Bools  # (f, t, c) nearer than the k-th nearest, all over the box
    undecided: Bools  # (f, t, c) the others that may have a share of the vote
    counts: Ints  # (classes, f, t) the points among all sure voters, those of larger tiles too
    rivals: Ints  # (classes, f, t) the points among the undecided
    left: Ints  # (f, t) the number of votes for which the undecided compete
    limit: Floats  # (f, t, 1) no voter scores above this, anywhere in the box


def sift(question: Question, batch: Batch, edges: Edges) -> Voters:
    """Find the sure and the undecided candidates in the boxes that have these `edges`."""
    places = question.places
    scoring = question.scoring
    k = question.rule.k
    # The sure voters of the larger tiles have taken some of the k votes already.
    earlier = State.of(batch.state, places.class_count).counts
    counts = earlier.T.astype(np.min_scalar_type(k), order="C")[:, None]
    open_votes = k - counts.sum(axis=(0, 1), dtype=np.intp)
    copies = None if places.copies is None else batch.gather(places.copies)

    edges = _without_shared_gaps(question, edges)
    lower, upper = order_bounds(scoring, places.axes, edges, batch, question.clearance)
    # A candidate is out if, even at its nearest, it is behind enough others at their farthest.
    kth_upper = kth_smallest(upper, open_votes, copies)
    limit = scoring.above(kth_upper)
    undecided = lower <= limit
    # With one vote left, no candidate can be ahead of the k-th. In a crowd, hardly any is.
    if open_votes.max() == 1 or _is_crowded(question, batch, edges):
        sure = np.zeros_like(undecided)
        counts = counts.repeat(len(undecided), axis=1)
    else:
        # A candidate is sure if, even at its farthest, it is ahead of the k-th at its nearest.
        # At single pixels, `lower` and `upper` are one and the same array.
        kth_lower = kth_upper if lower is upper else kth_smallest(lower, open_votes, copies)
        sure = upper < scoring.below(kth_lower)
        undecided ^= sure  # takes the sure ones out
        counts = counts + by_class(places, batch, sure)
    return Voters(
        sure=sure,
        undecided=undecided,
        counts=counts,
        rivals=by_class(places, batch, undecided),
        left=k - counts.sum(axis=0, dtype=counts.dtype),
        limit=limit,
    )


def within_reach(question: Question, spots: Floats, edges: Edges, voters: Voters) -> Bools:
    """Mark the boxes (f, t) in which a point at any of the `spots` (2, any) might have a vote."""
    tile_count = voters.limit.shape[1]
    # Make a batch in which the spots are every tile's candidates. Its state is never read.
    index = np.tile(np.arange(spots.shape[1]), (tile_count, 1))
    batch = Batch(state=index, index=index, padding=np.zeros(index.shape, bool))
    lower, _ = score_bounds(question.scoring, spots, _without_shared_gaps(question, edges), batch)
    all_too_far = (lower > voters.limit).all(axis=-1)
    return np.asarray(~all_too_far)


def _without_shared_gaps(question: Question, edges: Edges) -> Edges:
    """Move the boxes onto the points' line, if all points have the same x or the same y.

    The gap to that line cannot change the points' order, but could hide the small gaps that set it.
    """
    if not 1 < question.rule.p < np.inf:
        return edges
    places = question.places
    moved = list(edges)
    for axis, is_shared in enumerate(places.all_share):
        if is_shared:
            moved[axis] = np.full_like(edges[axis], places.axes[axis, 0])
    return moved


def settle(
    question: Question, batch: Batch, edges: Edges, voters: Voters
) -> tuple[Bools, list[Ints | Floats]]:
    """Return which boxes (f, t) have one answer all over, and a list of the answers.

    The list holds the winners (f, t), and then their votes (f, t) if the question asks for them.
    The answers for a box that is not settled mean nothing.
    """
    if question.rule.power:
        return _settle_weighted(question, batch, edges, voters)
    k = question.rule.k
    totals = _last_votes(question, batch, edges, voters).plus(voters.counts)
    settled, winners = totals.winner()
    if k > 1 and (k % 2 == 0 or question.places.class_count > 2):  # whole votes can tie
        settled, winners = _despite_ties(question, batch, edges, voters, settled, winners)
    if not question.with_votes:
        return settled, [winners]
    known, votes = _known_votes(totals.least.max(axis=0), totals.most.max(axis=0), k)
    return settled & known, [winners, votes]


def _settle_weighted(
    question: Question, batch: Batch, edges: Edges, voters: Voters
) -> tuple[Bools, list[Ints | Floats]]:
    """Do the work of `settle` for votes that are weighted by distance."""
    places = question.places
    k = question.rule.k
    boxes_are_pixels = are_single_places(edges)
    votes_vary_in_a_box = question.with_votes and not boxes_are_pixels
    if votes_vary_in_a_box or _is_crowded(question, batch, edges):
        # Weights would settle next to nothing here, so look only for boxes with a single class.
        settled, winners = only_one((voters.counts > 0) | (voters.rivals > 0))
        if question.with_votes:
            return settled, [winners, np.full(winners.shape, float(k))]
        return settled, [winners]

    last = _last_votes(question, batch, edges, voters)
    everyone = State.of(batch.state, places.class_count).with_voters(batch)
    totals = weighted(
        places,
        question.scoring,
        power=question.rule.power,
        everyone=everyone,
        scores=score_bounds(question.scoring, places.axes, edges, everyone),
        sure=voters.sure,
        undecided=voters.undecided,
        last=last,
    )
    settled, winners = totals.winner()
    if not question.with_votes:
        return settled, [winners]
    least_share, most_share = totals.share(winners)
    known, votes = _known_votes(k * least_share, k * most_share, k)
    return settled & known, [winners, votes]


def _known_votes(least: Floats, most: Floats, k: int) -> tuple[Bools, Floats]:
    """Return where (f, t) the bounds on the winner's votes agree, and the value between them."""
    spread = most - least
    return spread < SAME_VOTES * k, least + spread / 2


def _is_crowded(question: Question, batch: Batch, edges: Edges) -> bool:
    """Tell whether boxes have so many candidates that hardly any can be sure of a vote.

    At a single pixel they are many only because they tie. The same holds at p = ∞ if places lie in
    rows, which means that many have the same x, or the same y.
    """
    if are_single_places(edges) or (question.rule.p == np.inf and question.places.in_rows.any()):
        return False
    crowd = 4 * question.rule.k + 16  # a rough limit, which affects only the speed
    return bool(batch.index.shape[1] > crowd)


def _last_votes(question: Question, batch: Batch, edges: Edges, voters: Voters) -> Range:
    """Bound how many of the votes that are left go to each class, using what is known of ties."""
    places = question.places
    last = last_votes(voters.rivals, voters.left)
    if places.copies is not None:  # Some places hold several points, which tie with each other.
        last = last.within(ties.among_copies(places, batch, voters.undecided), voters.left)
    # At p = ∞, places with the same x, or the same y, can tie all over a box.
    if question.rule.p == np.inf and voters.undecided.shape[-1] > FEW_CANDIDATES:
        for axis in np.flatnonzero(places.in_rows).tolist():
            parts = ties.in_a_row(places, batch, edges, axis, voters.undecided, voters.left)
            last = last.within(parts, voters.left)
    return last


def _despite_ties(
    question: Question, batch: Batch, edges: Edges, voters: Voters, settled: Bools, winners: Ints
) -> tuple[Bools, Ints]:
    """Add to `settled` and `winners` the boxes where equal votes may tie, but have one winner.

    k-NN breaks a tie by lowering k until one class leads.
    """
    places = question.places
    # A class that leads by a whole vote at k − 1 leads or ties at k, and wins either way.
    leads, leaders = last_votes(voters.rivals, voters.left - 1).plus(voters.counts).winner()
    # Each product is 0 where it is unknown, and they agree where both are known. So | joins them.
    winners = (winners * settled) | (leaders * leads)
    settled = settled | leads

    # Who takes the last votes does not matter, if it cannot change the totals that may lead.
    totals = last_votes(voters.rivals, voters.left).plus(voters.counts)
    cannot_lead = totals.most < totals.least.max(axis=0)
    fixed = ((totals.least == totals.most) | cannot_lead).all(axis=0)
    tied = np.flatnonzero(~settled & fixed)
    if len(tied):
        state = State.of(batch.state, places.class_count)
        everyone = state.of_boxes(batch, tied, kept=voters.sure | voters.undecided)
        order = order_bounds(
            question.scoring, places.axes, some_boxes(edges, tied), everyone, question.clearance
        )
        tied_totals = totals.least.reshape(places.class_count, 1, -1).take(tied, axis=-1)
        known, first = ties.first_to_finish(places, question.scoring, everyone, order, tied_totals)
        settled.put(tied, known)
        winners.put(tied, first)
    return settled, winners
