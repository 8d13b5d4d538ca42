"""Bounds: the least and the most votes that each class can get in a box of pixels.

If one class's least total beats every other class's most, that class wins all over the box.

Shapes: t tiles (rectangles of pixels), each cut into f boxes. A place is a position with one or
more training points, and a tile has c places that may vote in it, its candidates. Sure ones vote
all over a box, and undecided ones compete for the votes left. Multiplying by an array of booleans
is a quick way to set the unmarked entries to 0.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.regions.places import Places
from knngui.model.fast.tiles.batches import Batch, count
from knngui.model.fast.tiles.bounds import Bounds
from knngui.model.fast.tiles.scores import Scoring
from knngui.model.knn.neighbours import CLEAR

HEAVIEST = 1e25
"""Weights are kept between this and its inverse, so that they neither overflow nor underflow."""


class Range(NamedTuple):
    """Bounds (classes, f, t) on each class's votes in f boxes in each of t tiles."""

    least: NDArray[Any]
    most: NDArray[Any]

    def winner(self) -> tuple[Bools, Ints]:
        """Return the boxes (f, t) in which one class is sure to lead, and that class (f, t)."""
        to_reach = self.least.max(axis=0)
        if to_reach.dtype.kind == "f":  # floats are rounded, so a class just behind may still tie
            to_reach = to_reach * (1 - CLEAR)
        return only_one(self.most >= to_reach)

    def share(self, winners: Ints) -> tuple[Floats, Floats]:
        """Return the least and the most share (f, t) of all votes that the `winners` (f, t) get."""
        is_winner = winners == np.arange(len(self.least))[:, None, None]

        def share_if(winner_gets: Floats, others_get: Floats) -> Floats:
            """Return the winner's share, if it has one bound and all other classes the other."""
            all_votes = np.where(is_winner, winner_gets, others_get).sum(axis=0)
            return np.asarray((winner_gets * is_winner).sum(axis=0) / all_votes)

        least = share_if(winner_gets=self.least, others_get=self.most)
        most = share_if(winner_gets=self.most, others_get=self.least)
        return least, most

    def within(self, parts: "Range", whole: Ints) -> "Range":
        """Return tighter bounds, given each class's `parts` (0 to 1) of `whole` (f, t) votes."""
        return Range(
            least=np.maximum(self.least, parts.least * whole),
            most=np.minimum(self.most, parts.most * whole),
        )

    def plus(self, votes: Ints) -> "Range":
        """Return the bounds with these certain votes (classes, f, t) added."""
        return Range(least=self.least + votes, most=self.most + votes)


def only_one(marks: Bools) -> tuple[Bools, Ints]:
    """Return the boxes (f, t) where just one class has `marks` (classes, f, t), and that class."""
    classes = np.arange(len(marks), dtype=np.min_scalar_type(len(marks)))
    highest_marked = (marks * classes[:, None, None]).max(axis=0)
    return count(marks, axis=0) == 1, highest_marked


def by_class(places: Places, batch: Batch, marks: Bools) -> Ints:
    """Count the points of each class (classes, f, t) among the marked candidates (f, t, c)."""
    counts = batch.gather(places.counts)[:, None]
    if places.copies is None:  # Each place is one point, so `counts` holds booleans.
        return count(counts & marks)
    return np.asarray((counts * marks).sum(axis=-1, dtype=np.int32))


def last_votes(rivals: Ints, left: Ints) -> Range:
    """Bound how many of the votes `left` (f, t) each class gets, from its `rivals` (classes, f, t).

    The rivals are the points that compete for those votes. If 3 votes are left for 4 Blue points
    and 1 Red point, Blue gets 2 or 3, and Red gets 0 or 1.
    """
    of_other_classes = rivals.sum(axis=0, dtype=rivals.dtype) - rivals
    return Range(least=left - np.minimum(of_other_classes, left), most=np.minimum(rivals, left))


def weighted(
    places: Places,
    scoring: Scoring,
    *,
    power: int,
    everyone: Batch,
    scores: Bounds,
    sure: Bools,
    undecided: Bools,
    last: Range,
) -> Range:
    """Bound the classes' totals when each vote is divided by a `power` of its distance.

    `everyone` lists the sure voters of larger tiles and then the c candidates, with bounds on their
    `scores`. Of the candidates (f, t, c), the `sure` vote in full, and the `undecided` share the
    `last` votes. A voter weighs least at its greatest distance, and most at its least.
    """
    lower, upper = scores
    unit = upper.min(axis=-1, keepdims=True)  # the score that has the weight 1
    # A score is distance^scoring.power, so 1 / distance^power is 1 / score^exponent. At p = 0,
    # `_weights` rounds a score to the distance itself.
    exponent = power / scoring.power if scoring.p else power
    light = _weights(scoring, exponent, upper, unit)
    heavy = light  # at a single pixel, both bounds are one array
    if lower is not upper:
        heavy = _weights(scoring, exponent, np.maximum(lower - scoring.tiny, 0), unit)

    # Each of the last votes weighs between the lightest and the heaviest of the undecided.
    candidates = slice(lower.shape[-1] - sure.shape[-1], None)
    out_of_the_minimum = ~undecided * light.dtype.type(HEAVIEST)
    lightest = np.maximum(light[..., candidates], out_of_the_minimum).min(axis=-1)
    heaviest = (heavy[..., candidates] * undecided).max(axis=-1)

    # Add up the sure voters' weights. In the sums, the letter k stands for the classes.
    counts = (everyone.gather(places.counts) * ~everyone.padding).astype(light.dtype)
    light[..., candidates] *= sure
    least = np.einsum("ktc,ftc->kft", counts, light)
    most = least
    if heavy is not light:
        heavy[..., candidates] *= sure
        most = np.einsum("ktc,ftc->kft", counts, heavy)

    # Widen the bounds by the rounding of the scores (`slack`), of each addition, and of 10 more
    # steps. `eps` is the fraction by which one step may round.
    steps = lower.shape[-1] + 10
    rounding = scoring.slack * exponent + steps * float(np.finfo(unit.dtype).eps)
    # If the scores are too small for a float to hold exactly, only 0 is a safe lower bound.
    has_digits = unit[..., 0] * scoring.slack > scoring.tiny
    return Range(
        least=(least + last.least * lightest) * (1 - rounding) * has_digits,
        most=(most + last.most * heaviest) * (1 + rounding),
    )


def _weights(scoring: Scoring, exponent: float, scores: Floats, unit: Floats) -> Floats:
    """Return (unit / scores)^exponent, with neither overflow nor underflow."""
    if scoring.p == 0:  # the distance is the count to which the score comes close
        scores = np.rint(scores)
        unit = np.rint(unit)
    if exponent < 1:  # take a root before dividing, as it brings the numbers closer together
        scores = scores**exponent
        unit = unit**exponent
        exponent = 1
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        ratios: Floats = unit / scores
    limit = HEAVIEST ** (1 / exponent)
    np.maximum(ratios, 1 / limit, out=ratios)
    np.fmin(ratios, limit, out=ratios)  # `fmin` also replaces the NaN of 0 / 0
    if exponent > 1:
        ratios **= exponent
    return ratios
