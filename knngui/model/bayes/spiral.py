"""A quick way to the Bayes error, for mixtures of bell-shaped components that are alike and close.

The Bayes error, the least error of any classifier, is the integral of the density of all classes
but the likeliest. Here it is a sum over fixed places, the nodes, each times the area that it stands
for. First the plane is standardised, so that the whole mixture has mean 0 and a standard deviation
of 1 in every direction (covariance I). One set of nodes then serves all such mixtures: a spiral
like the seeds of a sunflower, which thins out from the centre. It has no straight rows that a class
boundary could run along, so the errors beside a boundary cancel.

The sum is trusted only if the nodes lie close together under each component, and the probability
(mass) that they find there is its known weight. Otherwise the caller uses the slower quadrature.py.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.bayes.gaussians import Gaussians

GOLDEN = (5**0.5 - 1) / 2
"""The share of a turn from one node to the next: the golden ratio, which never repeats."""

_SPREAD = 1.5
"""The nodes' density is normal, with this standard deviation."""
_COUNTS = (2**12, 2**13, 2**14, 2**15)
"""The numbers of nodes to choose from."""
_MOST_VALUES = 2**17
"""Components times nodes: few enough for the cache, and for NumPy to use only one thread."""
_COARSEST = 0.025
"""The most that a node's area may be over a component's squared width, as a root mean square over
the components by weight. The error at a class boundary grows with it."""
_MISSED = 1e-5
"""The most by which the nodes may miss the components' weights, in all."""
_LEAST_LOG = -60
"""A lower log is replaced by this. Such a small number changes no sum, and numbers that are almost
too small for a float (underflow) are slow to compute with."""


class _Component(NamedTuple):
    """A Gaussian in the standardised plane.

    It draws the place (u, v) when its two standard normal numbers are a + b·u and c + d·u + e·v.
    """

    weight: float
    a: float
    b: float
    c: float
    d: float
    e: float


@cache
def _nodes(count: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return two tables about the nodes (u, v) of the spiral.

    The first (6, count) holds 1, u, v, u², uv and v². The log of any Gaussian is a weighted sum of
    these. The second (2, count) holds each node's area and the square of that.
    """
    index = np.arange(count) + 0.5
    outside = 1 - index / count  # the share of the nodes that lie farther out
    radius = _SPREAD * np.sqrt(-2 * np.log(outside))
    angle = 2 * np.pi * GOLDEN * index
    u, v = radius * np.sin(angle), radius * np.cos(angle)
    # A node stands for the area 1 / (count × the nodes' density there).
    area = 2 * np.pi * _SPREAD**2 / (count * outside)
    powers = [np.ones(count), u, v, u * u, u * v, v * v]
    return np.array(powers, np.float32), np.array([area, area * area], np.float32)


def _standardised(parts: Gaussians) -> list[_Component]:
    """Return the components in the plane where the whole mixture has mean 0 and covariance I.

    `Gaussians` explains height, lean and across. On so few numbers, plain floats are several times
    faster than arrays.
    """
    rows = np.concatenate(parts[:6], axis=1).tolist()  # each is x, y, height, lean, across, weight
    mean_x = sum(row[0] * row[-1] for row in rows)  # each x times its weight
    mean_y = sum(row[1] * row[-1] for row in rows)

    # The covariance of the whole is the sum of these steps' outer products. A component has one
    # step from the whole's mean to its own, and two for its own spread.
    steps = []
    for x, y, height, lean, across, weight in rows:
        root = weight**0.5
        steps.append((root * (x - mean_x), root * (y - mean_y)))
        steps.append((root * lean, root * height))
        steps.append((root * across, 0.0))
    whole_height = math.hypot(*[up for _, up in steps])
    whole_lean = sum(up / whole_height * right for right, up in steps)
    whole_across = math.hypot(*[right - up / whole_height * whole_lean for right, up in steps])

    components = []
    for x, y, height, lean, across, weight in rows:
        a = (mean_y - y) / height
        b = whole_height / height
        c = (mean_x - x - lean * a) / across
        d = (whole_lean - lean * b) / across
        e = whole_across / across
        components.append(_Component(weight, a, b, c, d, e))
    return components


def _log_density(component: _Component) -> list[float]:
    """Return the factors of 1, u, v, u², uv and v² in the log of a component's weighted density.

    They come from multiplying out log(peak) − ((a + b·u)² + (c + d·u + e·v)²) / 2.
    """
    weight, a, b, c, d, e = component
    peak = weight / (2 * math.pi) * b * e
    if peak == 0:  # It has underflowed, and 0 has no log. Take the smallest float.
        peak = math.ulp(0)
    constant = math.log(peak) - (a * a + c * c) / 2
    # The order is that of the first table of `_nodes`.
    return [constant, -a * b - c * d, -c * e, -(b * b + d * d) / 2, -d * e, -e * e / 2]


def bayes_error(parts: Gaussians) -> float | None:
    """Return the mass of all classes but the likeliest, or None if the nodes cannot be trusted."""
    components = _standardised(parts)
    weights = [component.weight for component in components]
    # A component's sharpness is about 1 over its squared width.
    sharpness = [part.b * part.b + part.d * part.d + part.e * part.e for part in components]
    count = _node_count(weights, sharpness)
    most_rows = max(parts.members.shape)  # of the tables below: one for each class or component
    if count is None or count * most_rows > _MOST_VALUES:
        return None

    powers, areas = _nodes(count)
    with np.errstate(all="ignore"):  # A light component may be anything; NaN fails the checks.
        logs = np.array([_log_density(component) for component in components], np.float32) @ powers
        densities = np.exp(np.maximum(logs, _LEAST_LOG, out=logs), out=logs)
        # Each component's mass as the nodes find it, and that mass times its mean node's area.
        masses, mass_areas = (areas @ densities.T).tolist()
    missed = sum(abs(mass - weight) for mass, weight in zip(masses, weights, strict=True))
    coarseness_terms = [
        mass_area * sharp / weight**0.5
        for mass_area, sharp, weight in zip(mass_areas, sharpness, weights, strict=True)
    ]
    is_trusted = missed <= _MISSED and math.hypot(*coarseness_terms) <= _COARSEST
    if not is_trusted:
        return None
    joint = parts.members.astype(np.float32) @ densities
    return float((joint.sum(axis=0) - joint.max(axis=0)) @ areas[0])


def _node_count(weights: list[float], sharpness: list[float]) -> int | None:
    """Return the least of `_COUNTS` that should be enough for such components, if there is one."""
    terms = [weight**0.5 * sharp for weight, sharp in zip(weights, sharpness, strict=True)]
    typical_sharpness = math.hypot(*terms)  # the root mean square, by weight
    # The nodes under a component are about twice as large as those at the centre.
    needed = 4 * math.pi * _SPREAD**2 * typical_sharpness / _COARSEST
    for count in _COUNTS:
        if count >= needed:
            return count
    return None
