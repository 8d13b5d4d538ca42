"""Putting the axes on a common scale."""

import numpy as np

from knngui.model.arrays import Floats

LOPSIDED = 5.0
"""An axis that spreads this many times more than the other decides nearly every distance."""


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
