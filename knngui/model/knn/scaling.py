"""Putting the axes on a common scale, and for the cosine the rows on a common length."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from knngui.model import checks
from knngui.model.arrays import Floats
from knngui.model.chunks import slices

Scaling = Literal["none", "standardised", "min-max"]

LOPSIDED = 5.0
"""An axis that spreads this many times more than the other decides nearly every distance."""


class Scaler(NamedTuple):
    """Each column's zero and its unit, both (d,)."""

    centre: Floats
    unit: Floats

    def scaled(self, points: Floats) -> Floats:
        """Points (..., d) in these units."""
        offsets = points - self.centre
        offsets /= self.unit
        return offsets

    def except_for(self, places: tuple[int, ...]) -> "Scaler":
        """The same scales, but the columns at these places stay as they are."""
        stays = np.isin(np.arange(len(self.unit)), places)
        return Scaler(np.where(stays, 0.0, self.centre), np.where(stays, 1.0, self.unit))


def scaler(points: Floats, scaling: Scaling) -> Scaler:
    """What gives each column of points (n, d) a mean of 0 and a standard deviation of 1, or else
    a range from 0 to 1. A constant column becomes 0 and keeps its unit."""
    checks.one_of("scaling", scaling, get_args(Scaling))
    n, d = points.shape
    centre, spread = np.zeros((2, d))
    if scaling == "standardised":
        for columns in slices(d, 2**22 // max(n, 1)):  # so that a large table is never copied whole
            centre[columns], spread[columns] = centre_and_spread(points[:, columns].astype(float))
    elif scaling == "min-max" and n:
        centre[:] = points.min(axis=0)
        spread[:] = points.max(axis=0) - centre
    return Scaler(centre, np.where(spread > 0, spread, 1.0))


def of_length_one(rows: Floats, words: tuple[int, ...] = ()) -> Floats:
    """Rows (..., d), each divided by its Euclidean length. A row of length 0 stays as it is.

    The columns at the places `words` have no part in the length, and stay as they are too.
    """
    scaled = np.array(rows, np.float64)
    scaled[..., words] = 0
    # Dividing by the largest value first makes multiples of one row exactly equal, so they tie.
    largest = np.maximum(scaled.max(axis=-1), -scaled.min(axis=-1))[..., None]
    scaled /= np.where(largest > 0, largest, 1.0)
    length = np.sqrt(np.einsum("...i,...i", scaled, scaled))[..., None]
    scaled /= np.where(length > 0, length, 1.0)
    scaled[..., words] = rows[..., words]
    return scaled


def centre_and_spread(points: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation, both (d,).

    A constant column gets its own value and 0, exactly: its rounded mean would leave a residue.
    """
    if len(points) == 0:
        return np.zeros(points.shape[1]), np.zeros(points.shape[1])
    offsets = points - points[0]
    size = np.abs(offsets).max(axis=0)
    size[size == 0] = 1.0
    return points[0] + offsets.mean(axis=0), (offsets / size).std(axis=0) * size


def standardise(points: Floats, centre: Floats, spread: Floats) -> Floats:
    """Points (n, d) in standard deviations from the centre. A constant column keeps its unit."""
    return (points - centre) / np.where(spread > 0, spread, 1.0)


def dominant_axis(points: Floats) -> tuple[int, float] | None:
    """The axis of points (n, 2) that drowns the other, and the ratio of their spreads, if any."""
    spread = centre_and_spread(points)[1]
    if spread.min() == 0 or spread.max() <= LOPSIDED * spread.min():
        return None
    return int(spread.argmax()), float(spread.max()) / float(spread.min())
