"""Two ways to give points of the plane more coordinates."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knngui.model.arrays import Floats
from knngui.model.curse.dimensions import MAX_D
from knngui.model.interrupt import checkpoint
from knngui.model.knn.scaling import centre_and_spread

BATCHES = (9, 9, 10, 10, 30, 30, 50, 50, 100, 100, 150, 150, 150, 150)
"""How many coordinates each generator draws. Saved seeds depend on these, and on how it draws."""


class Wave(NamedTuple):
    """One further coordinate of the surface, as a height over the data's own plane."""

    amplitude: float
    pace: Floats
    """How fast its phase turns along each axis, shape (2,)."""
    phase: float

    def heights(self, places: Floats) -> Floats:
        """At places (..., 2): (...)."""
        heights: Floats = self.amplitude * np.sin(places @ self.pace + self.phase)
        return heights

    def slopes(self, places: Floats) -> Floats:
        """Along each axis, at places (..., 2): (..., 2)."""
        rises = self.amplitude * np.cos(places @ self.pace + self.phase)
        slopes: Floats = rises[..., None] * self.pace
        return slopes


@dataclass(frozen=True)
class Padding:
    """How the coordinates past the first two come about."""

    surface: bool = False
    """False: independent Gaussian noise. True: waves over the plane, which bend it into a sheet."""
    spread: float = 1.0
    """Their size, in units of the data's own spread."""
    seed: int = 0

    def added_to(self, places: Floats, data: Floats, stream: int) -> Floats:
        """`places` (m, 2) with further coordinates, sized for the `data` (n, 2): (m, MAX_D).

        Each `stream` has noise of its own, while all lie on one surface.
        """
        unit = own_spread(data)
        padded = self.coordinates((places - np.median(data, axis=0)) / unit, stream)
        padded *= unit
        padded[:, :2] = places
        return padded

    def coordinates(self, places: Floats, stream: int) -> Floats:
        """As `added_to`, for data that lie around 0 with a spread of 1."""
        padded = np.empty((len(places), MAX_D))
        padded[:, :2] = places
        for batch, (start, stop) in enumerate(pairwise(accumulate(BATCHES, initial=2))):
            checkpoint()
            generator = self._generator(stream, batch)
            if self.surface:
                padded[:, start:stop] = _waves(generator, stop - start, places)
            else:
                padded[:, start:stop] = _noise(generator, stop - start, len(places))
        padded[:, 2:] *= self.spread
        return padded

    def first_wave(self, data: Floats) -> Wave:
        """The third coordinate that `added_to` gives to a surface."""
        (across, *_), (up, *_), (phase, *_) = _shapes(self._generator(0, 0), BATCHES[0])
        unit = own_spread(data)
        pace = np.array([across, up]) / unit
        return Wave(2**0.5 * self.spread * unit, pace, phase - np.median(data, axis=0) @ pace)

    def _generator(self, stream: int, batch: int) -> np.random.Generator:
        seed = self.seed, 2 if self.surface else 3 + stream, batch
        return np.random.Generator(np.random.SFC64(seed))


def _shapes(generator: np.random.Generator, count: int) -> tuple[Floats, Floats, Floats]:
    """Of `count` random waves: how fast each turns across and up the plane, and its phase."""
    across, up = generator.standard_normal((count, 2)).T
    return across, up, generator.uniform(0, 2 * np.pi, count)


def _waves(generator: np.random.Generator, count: int, places: Floats) -> Floats:
    """The heights (n, count) of plane waves of random direction, length and phase."""
    across, up, phases = _shapes(generator, count)
    heights: Floats = 2**0.5 * np.sin(places[:, :1] * across + places[:, 1:] * up + phases)
    return heights


def _noise(generator: np.random.Generator, count: int, n: int) -> NDArray[np.float32]:
    """Standard normal draws (n, count), by Box and Muller's method."""
    draws = generator.bit_generator.random_raw((count * n + 1) // 2)
    share, turn = draws.view(np.int32).astype(np.float32).reshape(2, -1)
    radius = np.sqrt(-2 * np.log((np.abs(share) + 0.5) * 2.0**-31))
    turn *= np.pi * 2.0**-31
    normal = np.concatenate([radius * np.cos(turn), radius * np.sin(turn)])
    return normal[: count * n].reshape(count, n).T


def own_spread(points: Floats) -> float:
    """One standard deviation for both axes of points (n, 2): their root mean square, or else 1."""
    return float(np.hypot(*centre_and_spread(points)[1]) / np.sqrt(2)) or 1.0
