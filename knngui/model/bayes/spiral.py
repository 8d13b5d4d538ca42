"""The Bayes error in one pass, for mixtures whose components are of like size and lie together.

In coordinates where the whole mixture has mean 0 and covariance I, one fixed set of nodes serves
all such mixtures: a golden-angle spiral, which thins out from the centre. It has no straight rows
that a boundary could run along, so the errors at its kink cancel.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from knngui.model.bayes.gaussians import Gaussians

GOLDEN = (5**0.5 - 1) / 2
"""The share of a turn from one node to the next."""

_SPREAD = 1.5
"""The nodes' density is normal, with this standard deviation."""
_COUNTS = (2**12, 2**13, 2**14, 2**15)
_MOST_VALUES = 2**17
"""Components times nodes: few enough to stay in the cache, and on one of BLAS's threads."""
_COARSEST = 0.025
"""The most that a node's area may be over a component's squared width, as a root mean square over
the components by weight. The error at a kink grows with it."""
_MISSED = 1e-5
"""How far the nodes may be out on the components' weights, in all."""


@cache
def _nodes(count: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """1, u, v, u², uv and v² at each node (6, count), and its area and squared area (2, count)."""
    index = np.arange(count) + 0.5
    outside = 1 - index / count
    radius, angle = _SPREAD * np.sqrt(-2 * np.log(outside)), 2 * np.pi * GOLDEN * index
    u, v = radius * np.sin(angle), radius * np.cos(angle)
    area = 2 * np.pi * _SPREAD**2 / (count * outside)
    powers = [np.ones(count), u, v, u * u, u * v, v * v]
    return np.array(powers, np.float32), np.array([area, area * area], np.float32)


def _standardised(parts: Gaussians) -> list[tuple[float, ...]]:
    """For each component: its weight, and a to e such that it draws the place (u, v) of the
    standardised plane from the standard normal pair (a + b·u, c + d·u + e·v).

    On so few numbers, plain floats are several times faster than arrays.
    """
    rows = np.concatenate(parts[:6], axis=1).tolist()
    mean_x, mean_y = (sum(row[axis] * row[-1] for row in rows) for axis in (0, 1))
    # The covariance of the whole is the sum of these steps' outer products.
    steps = [
        (weight**0.5 * right, weight**0.5 * up)
        for x, y, height, lean, across, weight in rows
        for right, up in ((x - mean_x, y - mean_y), (lean, height), (across, 0))
    ]
    whole_height = math.hypot(*[up for _, up in steps])
    whole_lean = sum(up / whole_height * right for right, up in steps)
    whole_across = math.hypot(*[right - up / whole_height * whole_lean for right, up in steps])
    maps: list[tuple[float, ...]] = []
    for x, y, height, lean, across, weight in rows:
        a, b = (mean_y - y) / height, whole_height / height
        c, d = (mean_x - x - lean * a) / across, (whole_lean - lean * b) / across
        maps.append((weight, a, b, c, d, whole_across / across))
    return maps


def _log_density(weight: float, a: float, b: float, c: float, d: float, e: float) -> list[float]:
    """The factors of 1, u, v, u², uv and v² in the log of a component's weighted density."""
    peak = math.log(weight / (2 * math.pi) * b * e or math.ulp(0))
    constant = peak - (a * a + c * c) / 2
    return [constant, -a * b - c * d, -c * e, -(b * b + d * d) / 2, -d * e, -e * e / 2]


def bayes_error(parts: Gaussians) -> float | None:
    """The mass of all classes but the likeliest; None where the nodes cannot be trusted.

    They are trusted if they are fine beside the components, and find the weight of each.
    """
    maps = _standardised(parts)
    weights = [weight for weight, *_ in maps]
    sharpness = [b * b + d * d + e * e for _, _, b, _, d, e in maps]
    typical = math.hypot(*[w**0.5 * s for w, s in zip(weights, sharpness, strict=True)])
    # The nodes under a component are about twice as large as those at the centre.
    needed = 4 * math.pi * _SPREAD**2 * typical / _COARSEST
    count = next((count for count in _COUNTS if count >= needed), None)
    if count is None or count * max(parts.members.shape) > _MOST_VALUES:
        return None

    powers, areas = _nodes(count)
    with np.errstate(all="ignore"):  # A light component may be anything; NaN fails the checks.
        logs = np.array([_log_density(*each) for each in maps], np.float32) @ powers
        densities = np.exp(np.maximum(logs, -60, out=logs), out=logs)
        masses, mass_areas = (areas @ densities.T).tolist()
    missed = sum(abs(mass - weight) for mass, weight in zip(masses, weights, strict=True))
    coarseness = math.hypot(
        *[a * s / w**0.5 for a, s, w in zip(mass_areas, sharpness, weights, strict=True)]
    )
    if not (missed <= _MISSED and coarseness <= _COARSEST):
        return None
    joint = parts.members.astype(np.float32) @ densities
    return float((joint.sum(axis=0) - joint.max(axis=0)) @ areas[0])
