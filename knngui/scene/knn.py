"""The names of the metrics, and the scales that a scene keeps for the plane.

A metric is a way to measure distance: (|Δx|^p + |Δy|^p)^(1/p), where p = 2 gives the usual
distance. Scaling the axes keeps an axis with large numbers from deciding alone who is near.
"""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta

from knngui.model.arrays import Floats
from knngui.model.knn.scaling import Scaling, scaler
from knngui.scene.base import MAX_COORDINATE, Settings, Spot

Spread = Annotated[float, Meta(ge=1 / MAX_COORDINATE, le=2 * MAX_COORDINATE)]
_METRICS = {0: "Hamming", 1: "Manhattan", 2: "Euclidean", math.inf: "Chebyshev"}


def metric_name(p: float) -> str:
    """Return the word that stands before "distance" for this p, such as "Manhattan" for 1."""
    return _METRICS.get(p, "fractional" if p < 1 else "Minkowski")


class Scale(Settings, frozen=True):
    """The centre and the unit of each axis: a coordinate x is scaled to (x − centre) / unit.

    Both are computed again from the points when an edit ends.
    """

    centre: Spot = (0.0, 0.0)
    unit: tuple[Spread, Spread] = (1.0, 1.0)


def scale_of(xy: Floats, scaling: Scaling) -> Scale:
    """Return the scale for points (n, 2), by the method that `scaling` names.

    An axis's unit is its spread, such as its standard deviation or its range. If all points have
    almost the same value there, the unit is 1, because dividing by almost 0 would overflow.
    """
    centre, spread = scaler(xy, scaling)
    unit = np.where(spread >= 1 / MAX_COORDINATE, spread, 1.0)
    return Scale(tuple(centre.tolist()), tuple(unit.tolist()))
