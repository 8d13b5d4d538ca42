"""Padding: two ways to give points of the plane more coordinates, up to `MAX_D`.

The new coordinates are either random noise, or sine waves that depend on the first two. With waves,
the points still lie on a surface of two dimensions, however many coordinates they have.

A spread is a standard deviation. A stream is a number that picks one sequence of random numbers, so
that training points and queries can get independent noise from one seed.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Floats
from knngui.model.curse.dimensions import MAX_D
from knngui.model.interrupt import checkpoint
from knngui.model.knn.scaling import centre_and_spread

BATCHES = (9, 9, 10, 10, 30, 30, 50, 50, 100, 100, 150, 150, 150, 150)
"""The new coordinates are made in batches of these sizes, each by its own random generator. A seed
in a saved file gives the same points only if these sizes, and the way of drawing, stay."""


class Wave(NamedTuple):
    """One further coordinate of the surface, as a height over the data's own plane."""

    amplitude: float
    pace: Floats
    """How fast the angle inside the sine grows along each axis, shape (2,)."""
    phase: float

    def heights(self, places: Floats) -> Floats:
        """Return the wave's height at each place: (..., 2) -> (...)."""
        heights: Floats = self.amplitude * np.sin(places @ self.pace + self.phase)
        return heights

    def slopes(self, places: Floats) -> Floats:
        """Return the wave's slope along each axis at each place: (..., 2) -> (..., 2)."""
        rises = self.amplitude * np.cos(places @ self.pace + self.phase)
        slopes: Floats = rises[..., None] * self.pace
        return slopes


@dataclass(frozen=True)
class Padding:
    """A choice of how the coordinates after the first two are made."""

    surface: bool = False
    """False: independent Gaussian noise. True: waves over the plane, which bend it into a sheet."""
    spread: float = 1.0
    """The size of the new coordinates, in units of the data's own spread."""
    seed: int = 0

    def added_to(self, places: Floats, data: Floats, stream: int) -> Floats:
        """Return `places` (m, 2) with further coordinates, sized for the `data` (n, 2).

        The result is (m, MAX_D). Each `stream` has noise of its own, while all lie on one surface.
        """
        unit = own_spread(data)
        padded = self.coordinates((places - np.median(data, axis=0)) / unit, stream)
        padded *= unit
        padded[:, :2] = places
        return padded

    def coordinates(self, places: Floats, stream: int) -> Floats:
        """Return `places` (m, 2) padded to (m, MAX_D), for data around 0 with a spread of 1."""
        padded = np.empty((len(places), MAX_D))
        padded[:, :2] = places
        stop = 2
        for batch, count in enumerate(BATCHES):
            start = stop
            stop = start + count
            checkpoint()
            generator = self._generator(stream, batch)
            if self.surface:
                padded[:, start:stop] = _waves(generator, count, places)
            else:
                padded[:, start:stop] = _noise(generator, count, len(places))
        padded[:, 2:] *= self.spread
        return padded

    def first_wave(self, data: Floats) -> Wave:
        """Return the wave that `added_to` uses as the third coordinate of a surface."""
        across, up, phases = _shapes(self._generator(stream=0, batch=0), BATCHES[0])
        unit = own_spread(data)
        pace = np.array([across[0], up[0]]) / unit
        # √2 is the factor of `_waves`. The phase is shifted, since `added_to` centres the data.
        return Wave(2**0.5 * self.spread * unit, pace, phases[0] - np.median(data, axis=0) @ pace)

    def _generator(self, stream: int, batch: int) -> np.random.Generator:
        """Return the random generator of one batch. All streams share those of the surface."""
        # This number only makes the seeds differ: one for the surface, and one for each stream.
        purpose = 2 if self.surface else 3 + stream
        seed = (self.seed, purpose, batch)
        return np.random.Generator(np.random.SFC64(seed))


def _shapes(generator: np.random.Generator, count: int) -> tuple[Floats, Floats, Floats]:
    """Draw `count` waves: how fast each turns across the plane, how fast up it, and its phase."""
    across, up = generator.standard_normal((count, 2)).T
    return across, up, generator.uniform(0, 2 * np.pi, count)


def _waves(generator: np.random.Generator, count: int, places: Floats) -> Floats:
    """Return the heights (n, count) of waves of random direction, length and phase.

    The factor √2 gives each a standard deviation of 1.
    """
    across, up, phases = _shapes(generator, count)
    heights: Floats = 2**0.5 * np.sin(places[:, :1] * across + places[:, 1:] * up + phases)
    return heights


def _noise(generator: np.random.Generator, count: int, n: int) -> NDArray[np.float32]:
    """Return standard normal draws (n, count), by Box and Muller's method in 32-bit floats.

    That method turns two uniform numbers into a radius and an angle. The x and the y of that point
    each follow the bell curve with mean 0 and standard deviation 1.
    """
    # Each raw draw of 64 bits gives two whole numbers within ±2³¹, and they give two normal ones.
    draws = generator.bit_generator.random_raw((count * n + 1) // 2)
    for_radius, angle = draws.view(np.int32).astype(np.float32).reshape(2, -1)
    # Scale the first to between 0 and 1, and the second to ±π. Adding 0.5 avoids the log of 0.
    radius = np.sqrt(-2 * np.log((np.abs(for_radius) + 0.5) * 2.0**-31))
    angle *= np.pi * 2.0**-31
    normal = np.concatenate([radius * np.cos(angle), radius * np.sin(angle)])
    return normal[: count * n].reshape(count, n).T


def own_spread(points: Floats) -> float:
    """Return one spread for points (n, 2), from their standard deviations σx and σy.

    It is √((σx² + σy²) / 2). If that is 0, the result is 1, so that it can be divided by.
    """
    _, deviations = centre_and_spread(points)
    spread = float(np.hypot(deviations[0], deviations[1]) / np.sqrt(2))
    return spread if spread != 0 else 1.0
