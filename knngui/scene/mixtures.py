"""The components of a distribution as the user shapes them, and the distributions on offer.

A distribution says how random points in the plane, and their classes, come about. Here it is a
mixture of Gaussians, which are bell-shaped clouds of points. Each Gaussian is a "component", and
belongs to one class. Its weight says how many of the points come from it. Its standard deviation,
or "spread", says how far they usually lie from its centre.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from knngui.model.bayes.ellipses import covariance, ellipse
from knngui.model.bayes.mixture import GaussianMixture
from knngui.scene.base import Box, Label, Settings
from knngui.scene.points import bounds, holding

MAX_COMPONENTS = 40
MAX_CENTRE = 1000.0
MIN_SPREAD = 0.001
MAX_SPREAD = 100.0
MAX_WEIGHT = 100.0
_DEVIATIONS_IN_VIEW = 2.6
"""Along one axis, 99% of a Gaussian lies within this many standard deviations of its centre."""

Centre = Annotated[float, Meta(ge=-MAX_CENTRE, le=MAX_CENTRE)]
Spread = Annotated[float, Meta(ge=MIN_SPREAD, le=MAX_SPREAD)]


class Component(Settings, frozen=True):
    """One Gaussian of a mixture, with its centre (x, y) and its class.

    `length` and `width` are its standard deviations along and across its own axis, which is turned
    by `angle` degrees anticlockwise. The weights of a mixture need not add up to 1.
    """

    x: Centre = 0.0
    y: Centre = 0.0
    label: Label = 0
    length: Spread = 1.0
    width: Spread = 1.0
    angle: Annotated[float, Meta(ge=-180, le=180)] = 0.0
    weight: Annotated[float, Meta(ge=0, le=MAX_WEIGHT)] = 1.0


Components = tuple[Component, ...]


def spreads_of(matrix: Sequence[Sequence[float]]) -> dict[str, float]:
    """Return the `length`, `width` and `angle` of the component with this covariance matrix.

    The matrix (2, 2) has the variances of x and y on its diagonal. The other two entries say how x
    and y vary together. A matrix that no component can have raises a `ValueError`.
    """
    first_row, second_row = matrix
    xx, xy = first_row
    yx, yy = second_row
    if not np.isfinite(matrix).all():
        raise ValueError("the matrix must hold finite numbers")
    if not math.isclose(xy, yx):
        raise ValueError(f"the matrix is not symmetric: {xy:.10g} and {yx:.10g} must be equal")
    length, width, angle = ellipse(xx, xy, yy)
    for spread in (length, width):
        if not MIN_SPREAD <= spread <= MAX_SPREAD:
            raise ValueError(
                f"the matrix gives a standard deviation of {spread:g} along one axis, "
                f"which must be from {MIN_SPREAD:g} to {MAX_SPREAD:g}"
            )
    return {"length": length, "width": width, "angle": angle}


@lru_cache(maxsize=8)
def mixture_of(components: Components) -> GaussianMixture:
    """Return the distribution that the components make.

    The result is cached, so that the views share it and the integrals that it has computed.
    """
    return GaussianMixture(
        [(part.x, part.y) for part in components],
        [covariance(part.length, part.width, part.angle) for part in components],
        [part.weight for part in components],
        [part.label for part in components],
    )


def extent(components: Components) -> Box:
    """Return a box that holds nearly all of the distribution."""
    mixture = mixture_of(components)
    has_weight = mixture.weights > 0
    # For c components with a weight, the centres, variances and reach all have shape (c, 2).
    centres = mixture.means[has_weight]
    variances = mixture.covariances[has_weight].diagonal(axis1=1, axis2=2)  # Along x and along y.
    reach = _DEVIATIONS_IN_VIEW * np.sqrt(variances)
    return bounds(np.vstack([centres - reach, centres + reach]), margin=0.02)


def in_view(camera: Box, components: Components, part: Component) -> Box:
    """Return `camera`, the box in view, if it shows the centre of `part`.

    Otherwise return a box that holds both that centre and the whole distribution.
    """
    left, right, bottom, top = extent(components)
    return holding(camera, np.array([[left, bottom], [right, top]]), (part.x, part.y))


def _circles(variance: float, *classes: list[tuple[float, float]]) -> Components:
    """Return round components of one variance. Each of `classes` lists one class's centres.

    The variance is the spread squared.
    """
    spread = math.sqrt(variance)
    return tuple(
        Component(x, y, label, spread, spread)
        for label, centres in enumerate(classes)
        for x, y in centres
    )


@lru_cache(maxsize=4)
def _many(seed: int) -> Components:
    """Return ten clusters for each of two classes, with centres drawn around (1, 0) and (0, 1)."""
    class_means = np.eye(2)[:, None]  # (1, 0) and (0, 1), in the shape (2, 1, 2).
    shape = (2, 10, 2)  # Classes, clusters and coordinates.
    centres = np.random.default_rng(seed).normal(class_means, 1, shape).round(2)
    return _circles(0.2, *centres.tolist())  # 0.2 is the variance of each cluster.


MANY = "Many components"
RIPLEY = _circles(0.03, [(-0.7, 0.3), (0.3, 0.3)], [(-0.3, 0.7), (0.4, 0.7)])
"""Ripley's textbook example: two classes, each with two round clouds of variance 0.03."""

PRESETS: dict[str, Callable[[int], Components]] = {
    "Two Gaussians": lambda _: _circles(1, [(-1, 0)], [(1, 0)]),
    "Unequal priors": lambda _: (Component(-1, 0, 0, weight=0.8), Component(1, 0, 1, weight=0.2)),
    "Nested": lambda _: (Component(), Component(label=1, length=2, width=2)),
    "XOR": lambda _: _circles(0.5, [(1, 1), (-1, -1)], [(1, -1), (-1, 1)]),
    "Three classes": lambda _: _circles(1, [(-1.3, -0.75)], [(1.3, -0.75)], [(0, 1.5)]),
    "Ripley's mixture": lambda _: RIPLEY,
    MANY: _many,
}
"""For each preset, a function from a seed to its components. Only the last one uses the seed."""
