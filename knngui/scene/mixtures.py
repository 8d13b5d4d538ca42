"""The components of a distribution as the user shapes them, and the distributions on offer."""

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

Centre = Annotated[float, Meta(ge=-MAX_CENTRE, le=MAX_CENTRE)]
Spread = Annotated[float, Meta(ge=MIN_SPREAD, le=MAX_SPREAD)]


class Component(Settings, frozen=True):
    """One Gaussian. `length` and `width` are its standard deviations along and across its own
    axis, which is turned by `angle` degrees anticlockwise. Weights are relative."""

    x: Centre = 0.0
    y: Centre = 0.0
    label: Label = 0
    length: Spread = 1.0
    width: Spread = 1.0
    angle: Annotated[float, Meta(ge=-180, le=180)] = 0.0
    weight: Annotated[float, Meta(ge=0, le=MAX_WEIGHT)] = 1.0


Components = tuple[Component, ...]


def spreads_of(matrix: Sequence[Sequence[float]]) -> dict[str, float]:
    """The `length`, `width` and `angle` of the component that has this covariance matrix."""
    (xx, xy), (yx, yy) = matrix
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
    """The distribution that the components make. Views share it, and so its integrals."""
    return GaussianMixture(
        [(part.x, part.y) for part in components],
        [covariance(part.length, part.width, part.angle) for part in components],
        [part.weight for part in components],
        [part.label for part in components],
    )


def extent(components: Components) -> Box:
    """A box that holds nearly all of the distribution."""
    mixture = mixture_of(components)
    live = mixture.weights > 0
    reach = 2.6 * np.sqrt(mixture.covariances[live].diagonal(axis1=1, axis2=2))
    return bounds(
        np.vstack([mixture.means[live] - reach, mixture.means[live] + reach]), margin=0.02
    )


def in_view(camera: Box, components: Components, part: Component) -> Box:
    """`camera` if it shows the centre of `part`, or else a box around that and the distribution."""
    left, right, bottom, top = extent(components)
    return holding(camera, np.array([[left, bottom], [right, top]]), (part.x, part.y))


def _round(variance: float, *classes: list[tuple[float, float]]) -> Components:
    spread = math.sqrt(variance)
    return tuple(
        Component(x, y, label, spread, spread)
        for label, centres in enumerate(classes)
        for x, y in centres
    )


@lru_cache(maxsize=4)
def _many(seed: int) -> Components:
    """Ten clusters a class, whose centres are themselves drawn about (1, 0) and (0, 1)."""
    centres = np.random.default_rng(seed).normal(np.eye(2)[:, None], 1, (2, 10, 2)).round(2)
    return _round(0.2, *centres.tolist())


MANY = "Many components"
RIPLEY = _round(0.03, [(-0.7, 0.3), (0.3, 0.3)], [(-0.3, 0.7), (0.4, 0.7)])

PRESETS: dict[str, Callable[[int], Components]] = {
    "Two Gaussians": lambda _: _round(1, [(-1, 0)], [(1, 0)]),
    "Unequal priors": lambda _: (Component(-1, 0, 0, weight=0.8), Component(1, 0, 1, weight=0.2)),
    "Nested": lambda _: (Component(), Component(label=1, length=2, width=2)),
    "XOR": lambda _: _round(0.5, [(1, 1), (-1, -1)], [(1, -1), (-1, 1)]),
    "Three classes": lambda _: _round(1, [(-1.3, -0.75)], [(1.3, -0.75)], [(0, 1.5)]),
    "Ripley's mixture": lambda _: RIPLEY,
    MANY: _many,
}
"""Each takes a seed, which only the last has a use for."""
