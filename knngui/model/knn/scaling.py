"""Putting the axes on a common scale, and for the cosine the rows on a common length.

Without scaling, the column with the largest numbers would decide the distance alone. To standardise
a column is to subtract its mean, and divide by its spread (its standard deviation).

The cosine compares two rows by the angle between them. Once all rows have length 1, the Euclidean
distance puts them in the same order as that angle does.
"""

from typing import Literal, NamedTuple, get_args

import numpy as np

from knngui.model import checks
from knngui.model.arrays import Floats
from knngui.model.chunks import slices

Scaling = Literal["none", "standardised", "min-max"]

LOPSIDED = 5.0
"""An axis that spreads this many times more than the other decides nearly every distance."""
_MOST_VALUES = 2**22
"""The most values that are standardised at once, so that a large table is never copied whole."""


class Scaler(NamedTuple):
    """A change of units: each column's zero (`centre`) and its `unit`, both (d,).

    A value x becomes (x − centre) / unit.
    """

    centre: Floats
    unit: Floats

    def scaled(self, points: Floats) -> Floats:
        """Return the points (..., d) in these units."""
        offsets = points - self.centre
        offsets /= self.unit
        return offsets

    def except_for(self, places: tuple[int, ...]) -> "Scaler":
        """Return a copy of these scales that leaves the columns at these indices unchanged."""
        stays = np.isin(np.arange(len(self.unit)), places)
        return Scaler(np.where(stays, 0.0, self.centre), np.where(stays, 1.0, self.unit))


def scaler(points: Floats, scaling: Scaling) -> Scaler:
    """Return the scales that this kind of `scaling` gives to the points (n, d).

    "standardised" gives each column a mean of 0 and a standard deviation of 1, and "min-max" a
    range from 0 to 1. With either, a constant column becomes 0 and keeps its unit.
    """
    checks.one_of("scaling", scaling, get_args(Scaling))
    n, d = points.shape
    centre = np.zeros(d)
    spread = np.zeros(d)
    if scaling == "standardised":
        for columns in slices(d, _MOST_VALUES // max(n, 1)):
            centre[columns], spread[columns] = centre_and_spread(points[:, columns].astype(float))
    elif scaling == "min-max" and n > 0:
        centre[:] = points.min(axis=0)
        spread[:] = points.max(axis=0) - centre
    return Scaler(centre, np.where(spread > 0, spread, 1.0))


def of_length_one(rows: Floats, words: tuple[int, ...] = ()) -> Floats:
    """Return the rows (..., d), each divided by its Euclidean length.

    A row of length 0 stays as it is. The columns at the indices `words` stand for words, such as
    "red". They have no part in the length, and stay as they are too.
    """
    scaled = np.array(rows, np.float64)
    scaled[..., words] = 0
    # Dividing by the largest value first makes multiples of one row exactly equal, so they tie.
    largest = np.maximum(scaled.max(axis=-1), -scaled.min(axis=-1))[..., None]
    scaled /= np.where(largest > 0, largest, 1.0)
    length = np.sqrt(np.einsum("...i,...i", scaled, scaled))[..., None]  # √(sum of squares)
    scaled /= np.where(length > 0, length, 1.0)
    scaled[..., words] = rows[..., words]
    return scaled


def centre_and_spread(points: Floats) -> tuple[Floats, Floats]:
    """Return each column's mean and standard deviation, both (d,).

    The offsets are taken from the first row. So a constant column gets exactly its own value and 0,
    where a rounded mean would leave a tiny spread.
    """
    if len(points) == 0:
        return np.zeros(points.shape[1]), np.zeros(points.shape[1])
    offsets = points - points[0]
    size = np.abs(offsets).max(axis=0)  # In units of this, no square can overflow.
    size[size == 0] = 1.0
    centre = points[0] + offsets.mean(axis=0)
    spread = (offsets / size).std(axis=0) * size
    return centre, spread


def standardise(points: Floats, centre: Floats, spread: Floats) -> Floats:
    """Return points (n, d) in standard deviations from the centre. A spread of 0 counts as 1."""
    return (points - centre) / np.where(spread > 0, spread, 1.0)


def dominant_axis(points: Floats) -> tuple[int, float] | None:
    """Return the axis of points (n, 2) that spreads far more, and the ratio of the two spreads.

    Such an axis decides nearly every distance, and equal units would draw the points as a line.
    Return None if the ratio is at most `LOPSIDED`, or if one axis does not spread at all.
    """
    _, spread = centre_and_spread(points)
    if spread.min() == 0 or spread.max() <= LOPSIDED * spread.min():
        return None
    return int(spread.argmax()), float(spread.max()) / float(spread.min())
