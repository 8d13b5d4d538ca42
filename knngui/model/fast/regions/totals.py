"""The least and the most votes that each class can get in a box, and what that settles."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.regions.places import Places
from knngui.model.fast.tiles.batches import Batch, count
from knngui.model.fast.tiles.bounds import Bounds
from knngui.model.fast.tiles.scores import Scoring
from knngui.model.knn.neighbours import CLEAR

# No weight is taken to be more than this many times the unit, or less than its inverse.
HEAVIEST = 1e25


class Range(NamedTuple):
    """Bounds (classes, f, t) on each class's votes in f boxes in each of t tiles."""

    least: NDArray[Any]
    most: NDArray[Any]

    def winner(self) -> tuple[Bools, Ints]:
        """Where (f, t) one class is sure to lead, and which."""
        top = self.least.max(axis=0)
        return only_one(self.most >= (top * (1 - CLEAR) if top.dtype.kind == "f" else top))

    def share(self, winners: Ints) -> tuple[Floats, Floats]:
        """The least and the most (f, t) of all votes that go to the `winners` (f, t)."""
        own = winners == np.arange(len(self.least))[:, None, None]
        least, most = (
            (mine * own).sum(axis=0) / np.where(own, mine, others).sum(axis=0)
            for mine, others in (self, self[::-1])
        )
        return least, most

    def within(self, parts: "Range", whole: Ints) -> "Range":
        """Made tighter by bounds on the `parts` of a `whole` (f, t) that the votes are."""
        least, most = parts.least * whole, parts.most * whole
        return Range(np.maximum(self.least, least), np.minimum(self.most, most))

    def plus(self, votes: Ints) -> "Range":
        """With these votes (classes, f, t) added."""
        return Range(self.least + votes, self.most + votes)


def only_one(marks: Bools) -> tuple[Bools, Ints]:
    """Where (f, t) just one of the classes is marked (classes, f, t), and which."""
    numbers = np.arange(len(marks), dtype=np.min_scalar_type(len(marks)))
    return count(marks, axis=0) == 1, (marks * numbers[:, None, None]).max(axis=0)


def by_class(places: Places, batch: Batch, marks: Bools) -> Ints:
    """How many points of each class (classes, f, t) are among the marked candidates (f, t, c)."""
    counts = batch.of(places.counts)[:, None]
    if places.copies is None:
        return count(counts & marks)
    return np.asarray((counts * marks).sum(axis=-1, dtype=np.int32))


def last_places(own: Ints, left: Ints) -> Range:
    """How many of the places `left` (f, t) can go to each class, with its `own` (classes, f, t)
    points among those that may take them."""
    others = own.sum(axis=0, dtype=own.dtype) - own
    return Range(left - np.minimum(others, left), np.minimum(own, left))


def weighted(
    places: Places,
    scoring: Scoring,
    power: int,
    everyone: Batch,
    scores: Bounds,
    marks: tuple[Bools, Bools],
    last: Range,
) -> Range:
    """The totals when each vote is divided by a `power` of its distance.

    `everyone` lists the sure voters and then the c candidates, with bounds on their `scores`.
    `marks` (f, t, c) are the sure candidates, and the undecided ones that share the `last` places.
    """
    (lower, upper), (sure, undecided) = scores, marks
    unit = upper.min(axis=-1, keepdims=True)
    exponent = power / scoring.power if scoring.p else power
    light = _weights(scoring, exponent, upper, unit)
    heavy = light
    if lower is not upper:
        heavy = _weights(scoring, exponent, np.maximum(lower - scoring.tiny, 0), unit)
    first = lower.shape[-1] - sure.shape[-1]
    lightest = np.maximum(light[..., first:], ~undecided * light.dtype.type(HEAVIEST)).min(axis=-1)
    heaviest = (heavy[..., first:] * undecided).max(axis=-1)

    counts = (everyone.of(places.counts) * ~everyone.padding).astype(light.dtype)
    light[..., first:] *= sure
    least = most = np.einsum("ktc,ftc->kft", counts, light)
    if heavy is not light:
        heavy[..., first:] *= sure
        most = np.einsum("ktc,ftc->kft", counts, heavy)
    rounding = scoring.slack * exponent + (lower.shape[-1] + 10) * float(np.finfo(unit.dtype).eps)
    has_digits = unit[..., 0] * scoring.slack > scoring.tiny
    return Range(
        (least + last.least * lightest) * (1 - rounding) * has_digits,
        (most + last.most * heaviest) * (1 + rounding),
    )


def _weights(scoring: Scoring, exponent: float, scores: Floats, unit: Floats) -> Floats:
    """(unit / scores)^exponent, with neither overflow nor underflow."""
    if scoring.p == 0:  # the distance is the count to which the score comes close
        scores, unit = np.rint(scores), np.rint(unit)
    if exponent < 1:
        scores, unit, exponent = scores**exponent, unit**exponent, 1
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        ratios: Floats = unit / scores
    limit = HEAVIEST ** (1 / exponent)
    np.fmin(np.maximum(ratios, 1 / limit, out=ratios), limit, out=ratios)
    if exponent > 1:
        ratios **= exponent
    return ratios
