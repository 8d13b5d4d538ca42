"""A k-NN classifier in the plane, as a value that can be compared and sent to a worker."""

import math
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta

from knngui.model.arrays import Floats
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaler, Scaling, scaler, standardise
from knngui.scene.base import MAX_COORDINATE, Settings, Spot
from knngui.scene.points import Points

Weights = Literal["uniform", "distance", "squared"]
Spread = Annotated[float, Meta(ge=1 / MAX_COORDINATE, le=2 * MAX_COORDINATE)]
_METRICS = {0: "Hamming", 1: "Manhattan", 2: "Euclidean", math.inf: "Chebyshev"}


def metric_name(p: float) -> str:
    """As it stands before "distance"."""
    return _METRICS.get(p, "fractional" if p < 1 else "Minkowski")


class Scale(Settings, frozen=True):
    """The centre and unit of each axis. They are taken again when an edit ends."""

    centre: Spot = (0.0, 0.0)
    unit: tuple[Spread, Spread] = (1.0, 1.0)

    @property
    def scaler(self) -> Scaler:
        return Scaler(np.array(self.centre), np.array(self.unit))

    def measured(self, values: Floats, axis: int | slice = slice(None)) -> Floats:
        """Places (m, 2), or values along one `axis`, in the units in which distance is measured."""
        return standardise(values, np.array(self.centre)[axis], np.array(self.unit)[axis])


def scale_of(xy: Floats, scaling: Scaling) -> Scale:
    """The scales of points (n, 2). An axis with no spread to speak of keeps its unit."""
    centre, spread = scaler(xy, scaling)
    unit = np.where(spread >= 1 / MAX_COORDINATE, spread, 1.0)
    return Scale(tuple(centre.tolist()), tuple(unit.tolist()))


class Knn(NamedTuple):
    """The training points and the rule. Queries must pass through `scale.measured`."""

    points: Points
    rule: Rule
    scale: Scale = Scale()

    def classifier(self) -> KNNClassifier:
        return KNNClassifier.of(self.scale.measured(self.points.xy), self.points.labels, self.rule)

    def with_k(self, k: int) -> "Knn":
        return self._replace(rule=replace(self.rule, k=k))
