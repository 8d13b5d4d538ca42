"""What bounds on the candidates' scores settle, in f boxes in each of t tiles."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.regions.places import Places
from knngui.model.fast.regions.state import State
from knngui.model.fast.regions.totals import Range, among_copies, by_class, last_places, weighted
from knngui.model.fast.tiles.batches import Batch
from knngui.model.fast.tiles.bounds import Bounds
from knngui.model.fast.tiles.scores import Scoring
from knngui.model.fast.tiles.selection import kth_smallest
from knngui.model.knn.rule import Rule


class Question(NamedTuple):
    """What is asked at every pixel: the winner and, if `with_votes`, its votes."""

    places: Places
    rule: Rule
    scoring: Scoring
    with_votes: bool


class Verdict(NamedTuple):
    """The answers (f, t), which hold where `settled`, and what is known of the candidates."""

    settled: Bools
    answers: list[Ints | Floats]
    sure: Bools  # (f, t, c) nearer than the k-th nearest, all over the box
    undecided: Bools  # (f, t, c) the others that may have a share
    counts: Ints  # (classes, f, t) the points among all sure voters, old and new


def judge(
    question: Question, batch: Batch, order: Bounds, scores: Callable[[Batch], Bounds]
) -> Verdict:
    """The verdict from bounds on the candidates' `order`. Weights need bounds on `scores` too."""
    places, rule, scoring, with_votes = question
    state = State.of(batch.state, len(places.counts))
    counts = state.counts.T.astype(np.min_scalar_type(rule.k), order="C")[:, None]
    sure, undecided = _sift(question, batch, order, rule.k - counts.sum(axis=(0, 1), dtype=np.intp))
    if rule.k > 1:
        counts = counts + by_class(places, batch, sure)
    left = rule.k - counts.sum(axis=0, dtype=counts.dtype)
    rivals = by_class(places, batch, undecided)
    last = last_places(rivals, left)
    if places.copies is not None:
        last = among_copies(places, batch, undecided, left, last)

    if rule.power:
        everyone = state.with_voters(batch)
        marks = sure, undecided
        totals = weighted(places, scoring, rule.power, everyone, scores(everyone), marks, last)
    else:
        totals = last.plus(counts)
    settled, winners = totals.winner()
    if not rule.power and rule.k > 1 and (rule.k % 2 == 0 or len(counts) > 2):
        # A class that leads by a whole vote at k − 1 leads or ties at k, and wins either way.
        leads, leaders = last_places(rivals, left - 1).plus(counts).winner()
        settled, winners = settled | leads, winners * settled | leaders * leads
    if not with_votes:
        return Verdict(settled, [winners], sure, undecided, counts)
    known, votes = _winning_votes(rule, totals, winners)
    return Verdict(settled & known, [winners, votes], sure, undecided, counts)


def _sift(question: Question, batch: Batch, order: Bounds, left: Ints) -> tuple[Bools, Bools]:
    """The sure and the undecided candidates, when tile i has `left[i]` places to fill."""
    places, _, scoring, _ = question
    lower, upper = order
    copies = None if places.copies is None else batch.of(places.copies)
    kth = kth_smallest(upper, left, copies)
    possible = lower <= scoring.above(kth)
    if left.max() == 1:
        return np.zeros_like(possible), possible
    sure = upper < scoring.below(kth if lower is upper else kth_smallest(lower, left, copies))
    return sure, possible ^ sure


def _winning_votes(rule: Rule, totals: Range, winners: Ints) -> tuple[Bools, Floats]:
    """Where the winner's part of the k votes is known to nine digits, and that part."""
    if rule.power:
        least, most = (rule.k * share for share in totals.share(winners))
    else:
        least, most = (bound.max(axis=0) for bound in totals)
    return most - least < 1e-9 * rule.k, least + (most - least) / 2
