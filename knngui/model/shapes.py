"""Seeded toy data sets. Each gives points (n, 2), within about ±3, and labels (n,).

`noise` runs from 0 to 1. One seed gives the same draws at every noise, so the points glide.
"""

from collections.abc import Callable

import numpy as np

from knngui.model.arrays import Floats, Ints

Sample = tuple[Floats, Ints]
Shape = Callable[[int, float, int], Sample]


def _draws(n: int, seed: int) -> tuple[Floats, Floats]:
    """Uniform (n, 2) and normal (n, 2) draws, whose first rows do not depend on n."""
    uniform, normal = np.random.default_rng(seed).spawn(2)
    return uniform.random((n, 2)), normal.standard_normal((n, 2))


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def blobs(n: int, noise: float, seed: int, classes: int = 3) -> Sample:
    """Round clouds, evenly spaced on a circle."""
    labels = np.arange(n) % classes
    centres = _polar(1.5, np.pi * (5 / 6 - 2 * labels / classes))
    return centres + (0.25 + 1.5 * noise) * _draws(n, seed)[1], labels


def moons(n: int, noise: float, seed: int) -> Sample:
    """Two interlocking half circles."""
    uniform, normal = _draws(n, seed)
    labels = np.arange(n) % 2
    arcs = _polar(1.8, np.pi * uniform[:, 0]) - (0.9, 0.45)
    return arcs * (1 - 2 * labels[:, None]) + noise * normal, labels


def rings(n: int, noise: float, seed: int) -> Sample:
    """One ring inside another."""
    uniform, normal = _draws(n, seed)
    labels = np.arange(n) % 2
    return _polar(1.0 + 1.3 * labels, 2 * np.pi * uniform[:, 0]) + noise * normal, labels


def xor(n: int, noise: float, seed: int) -> Sample:
    """Four clouds; opposite corners share a class."""
    corner = np.arange(n) % 4
    centres = _polar(1.8, np.pi * (corner + 0.5) / 2)
    return centres + (0.25 + 1.2 * noise) * _draws(n, seed)[1], corner % 2


def spirals(n: int, noise: float, seed: int, classes: int = 2) -> Sample:
    """Arms that wind around each other."""
    uniform, normal = _draws(n, seed)
    labels = np.arange(n) % classes
    along = np.sqrt(uniform[:, 0])
    arms = _polar(0.15 + 2.7 * along, 2 * np.pi * (1.25 * along + labels / classes))
    return arms + 0.4 * noise * normal, labels


def imbalanced(n: int, noise: float, seed: int) -> Sample:
    """A tenth of the points form a small class, which a large k votes away."""
    rare = np.arange(n) % 10 == 1
    centres = np.where(rare[:, None], (1.5, 0.9), (-0.6, -0.3))
    spread = np.where(rare, 0.2 + 0.7 * noise, 0.6 + 1.3 * noise)
    return centres + spread[:, None] * _draws(n, seed)[1], rare.astype(np.int64)


def outlier(n: int, noise: float, seed: int) -> Sample:
    """Two clouds, and one point of the second class in the heart of the first."""
    labels = np.arange(n) % 2
    centres = np.column_stack([3.2 * labels - 1.6, np.zeros(n)])
    points = centres + (0.3 + noise) * _draws(n, seed)[1] * (0.8, 1.7)
    points[-1], labels[-1] = (-1.6, 0.0), 1
    return points, labels


def handful(n: int, noise: float, seed: int) -> Sample:
    """Points on which p matters.

    From the origin, the first is nearest for p ≤ 1, the second for p = 2 and the third for p = ∞.
    """
    uniform, normal = _draws(n, seed)
    points = _polar(2.7 + 0.3 * uniform[:, 0], 2.4 * np.arange(n) + 3.3)
    points[:3] = np.array([(1.75, 0.05), (-0.65, 1.45), (-1.2, -1.25)])[:n]
    return points + 0.3 * noise * normal, np.arange(n) % 3
