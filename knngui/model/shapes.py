"""Small data sets in the plane, made from a seed. Each gives points (n, 2) and labels (n,).

The points lie within about ±3, and the numbers in each function only set the sizes and places of
its figure. `noise` runs from 0 to 1. One seed gives the same draws (random numbers) at every noise,
so the points move smoothly when the noise changes.
"""

from collections.abc import Callable

import numpy as np

from knngui.model.arrays import Floats, Ints

Sample = tuple[Floats, Ints]
"""Points (n, 2) and their labels (n,)."""
Shape = Callable[[int, float, int], Sample]
"""A function that makes a sample from n, the noise and a seed."""


def _draws(n: int, seed: int) -> tuple[Floats, Floats]:
    """Return uniform draws (n, 2) and normal draws (n, 2), whose first rows do not depend on n.

    Uniform draws lie evenly from 0 to 1. Normal draws follow a bell curve around 0.
    """
    uniform, normal = np.random.default_rng(seed).spawn(2)
    return uniform.random((n, 2)), normal.standard_normal((n, 2))


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    """Return the points (n, 2) at these distances from the origin, and angles in radians."""
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def blobs(n: int, noise: float, seed: int, classes: int = 3) -> Sample:
    """Make round clouds, one for each class, evenly spaced on a circle."""
    labels = np.arange(n) % classes
    # The first centre lies at the upper left (5/6 of π), and the others follow clockwise.
    centres = _polar(1.5, np.pi * (5 / 6 - 2 * labels / classes))
    spread = 0.25 + 1.5 * noise
    _, normal = _draws(n, seed)
    return centres + spread * normal, labels


def moons(n: int, noise: float, seed: int) -> Sample:
    """Make two half circles that reach into each other."""
    uniform, normal = _draws(n, seed)
    labels = np.arange(n) % 2
    arcs = _polar(1.8, np.pi * uniform[:, 0]) - (0.9, 0.45)
    signs = np.where(labels == 0, 1, -1)  # The second arc is the first, turned by half a circle.
    return arcs * signs[:, None] + noise * normal, labels


def rings(n: int, noise: float, seed: int) -> Sample:
    """Make one ring inside another."""
    uniform, normal = _draws(n, seed)
    labels = np.arange(n) % 2
    radii = 1.0 + 1.3 * labels
    angles = 2 * np.pi * uniform[:, 0]
    return _polar(radii, angles) + noise * normal, labels


def xor(n: int, noise: float, seed: int) -> Sample:
    """Make four clouds at the corners of a square. Opposite corners share a class."""
    corner = np.arange(n) % 4
    centres = _polar(1.8, np.pi * (corner + 0.5) / 2)
    spread = 0.25 + 1.2 * noise
    _, normal = _draws(n, seed)
    return centres + spread * normal, corner % 2


def spirals(n: int, noise: float, seed: int, classes: int = 2) -> Sample:
    """Make spiral arms, one for each class, that wind around each other."""
    uniform, normal = _draws(n, seed)
    labels = np.arange(n) % classes
    along = np.sqrt(uniform[:, 0])  # The root puts more points far out, where a turn is longer.
    radii = 0.15 + 2.7 * along
    turns = 1.25 * along + labels / classes
    arms = _polar(radii, 2 * np.pi * turns)
    return arms + 0.4 * noise * normal, labels


def imbalanced(n: int, noise: float, seed: int) -> Sample:
    """Make two clouds, one with only a tenth of the points. At a large k it loses every vote."""
    rare = np.arange(n) % 10 == 1
    centres = np.where(rare[:, None], (1.5, 0.9), (-0.6, -0.3))
    spread = np.where(rare, 0.2 + 0.7 * noise, 0.6 + 1.3 * noise)
    _, normal = _draws(n, seed)
    return centres + spread[:, None] * normal, rare.astype(np.int64)


def outlier(n: int, noise: float, seed: int) -> Sample:
    """Make two clouds, with one point of the second class at the centre of the first."""
    labels = np.arange(n) % 2
    centres = np.column_stack([3.2 * labels - 1.6, np.zeros(n)])
    _, normal = _draws(n, seed)
    stretch = (0.8, 1.7)  # The clouds are taller than they are wide.
    points = centres + (0.3 + noise) * normal * stretch
    points[-1] = (-1.6, 0.0)
    labels[-1] = 1
    return points, labels


def handful(n: int, noise: float, seed: int) -> Sample:
    """Make a few points on which the choice of p changes the nearest neighbour.

    From the origin, the first is nearest for p ≤ 1, the second for p = 2 and the third for p = ∞.
    The others lie on a ring farther out.
    """
    uniform, normal = _draws(n, seed)
    # Each point is turned 2.4 radians from the last. That is about the golden angle, which spreads
    # any number of points evenly round the ring.
    points = _polar(2.7 + 0.3 * uniform[:, 0], 2.4 * np.arange(n) + 3.3)
    points[:3] = np.array([(1.75, 0.05), (-0.65, 1.45), (-1.2, -1.25)])[:n]
    return points + 0.3 * noise * normal, np.arange(n) % 3
