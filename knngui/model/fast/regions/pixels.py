"""Holds the vote at every pixel of small tiles that have few candidates left."""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.fast.regions.ballot import Ballot
from knngui.model.fast.regions.network import sorted_front
from knngui.model.fast.search.ranking import ranked
from knngui.model.fast.search.scores import TINY, Scoring
from knngui.model.fast.search.space import Space
from knngui.model.fast.search.tiles import Batch, count

# Rounding to whole steps moves a key by up to two, and the scoring's slack by up to one more.
CLOSE_STEPS = 5


def vote_at_pixels(
    space: Space, ballot: Ballot, batch: Batch, banked: Ints, xs: Floats, ys: Floats
) -> Ints:
    """The answers (h, w, t) in t tiles with pixels at `xs` (w, t) and `ys` (h, t).

    `banked` (classes, t) counts the voters that are no longer among the candidates.
    """
    seats = ballot.k - banked.sum(axis=0)
    depth = int(seats.max())
    class_bits = ballot.class_bits
    keys = _keys(space, ballot, batch, xs, ys)
    close, class_mask = CLOSE_STEPS << class_bits, (1 << class_bits) - 1
    if depth == 1:
        front = keys.min(axis=0, keepdims=True)
        keys -= front + 1
        leads = keys
    else:
        front = sorted_front(keys, depth, close)
        leads = front[1:] - front[:-1]
        leads -= 1
    voters = front[:depth].astype(ballot.classes.dtype) & class_mask
    answers = ballot.result(banked, voters, seats) if ballot.k > 1 else voters[0]

    # Equal keys are of one class, so their order is of no account: less 1, they wrap round.
    doubtful = np.flatnonzero(leads.min(axis=0, initial=close) < close)
    if depth > 1 and len(doubtful) > 100:
        # Ties abound in gridded data, but most cannot change the answer.
        tile = doubtful % len(seats)
        front = front.reshape(len(front), -1).take(doubtful, axis=1)
        last = front[seats[tile] - 1, np.arange(len(tile))]
        members = ballot.by_class((front & class_mask).astype(voters.dtype))
        sure, possible = (
            banked[:, tile] + count(members & marks, axis=1)
            for marks in (front.astype(np.int64) + close < last, front <= last + close)
        )
        doubtful = doubtful[~ballot.forecast(sure, possible).settled]
    for part in slices(len(doubtful), 2**16 // len(keys)):
        pixels = doubtful[part]
        row, column, tile = np.unravel_index(pixels, answers.shape)
        own = Batch(batch.state[tile], batch.index[tile], batch.padding[tile])
        found = ranked(space, own, np.array([xs[column, tile], ys[row, tile]])[..., None], depth)
        voters = np.ascontiguousarray(ballot.classes[found[:, 0]].T)
        answers[row, column, tile] = ballot.result(banked[:, tile], voters, seats[tile])
    return answers


def _keys(space: Space, ballot: Ballot, batch: Batch, xs: Floats, ys: Floats) -> Ints:
    """Each candidate's score at each pixel (c, h, w, t) as 32 bits, the last of them its class."""
    scoring, class_bits = space.scoring, ballot.class_bits
    index = np.ascontiguousarray(batch.index.T)[:, None, None]
    x, y = (axis.take(index) for axis in space.axes)
    terms = [scoring.term(xs - x), scoring.term(ys[:, None] - y)]
    if scoring.combine not in (np.add, np.maximum):
        terms = [scoring.combine(*terms)]
    parts = _whole_steps(terms, scoring, 2 ** (31 - class_bits) - 1)
    tags = ballot.classes.take(index) | batch.padding.T[:, None, None] * np.uint32(2**32 - 1)
    for part in parts:
        part <<= class_bits
    if scoring.combine is np.add:
        # Padding gets one key, above all others, at every pixel.
        parts[0] |= tags
        parts[1] *= ~batch.padding.T[:, None, None]
        return parts[0] + parts[1]
    for part in parts:
        part |= tags
    return np.maximum(*parts) if len(parts) == 2 else parts[0]


def _whole_steps(terms: list[Floats], scoring: Scoring, steps: int) -> list[Ints]:
    """Terms (c, h, w, t) as whole numbers up to `steps`, on a scale of each tile's own.

    The terms are overwritten.
    """
    if scoring.p < 0.1:  # here the terms are all much alike, and only their differences count
        for term in terms:
            term -= term.min(axis=(0, 1, 2)) * (1 - 2 * scoring.slack * steps)
    most = sum(term.reshape(-1, term.shape[-1]).max(axis=0) for term in terms)
    scale = steps / (most + TINY)
    return [np.multiply(term, scale, out=term).astype(np.int32).view(np.uint32) for term in terms]
