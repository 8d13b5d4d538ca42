"""Two ways to give points of the plane more coordinates."""

import math
from dataclasses import dataclass

import numpy as np

from knngui.model.arrays import Floats
from knngui.model.curse.dimensions import FLIGHTS
from knngui.model.curse.growing import Coordinates
from knngui.model.knn.scaling import centre_and_spread


@dataclass(frozen=True)
class Padding:
    """How the coordinates past the first two come about."""

    surface: bool = False
    """False: independent Gaussian noise. True: waves over the plane, which bend it into a sheet."""
    spread: float = 1.0
    """Their size, in units of the data's own spread."""
    seed: int = 0

    def coordinates(self, places: Coordinates, stream: int, flight: int) -> Coordinates:
        """What `places` (n, 2), in units of their spread, gain on one of the `FLIGHTS`, shape
        (rungs, width, n). Each `stream` has noise of its own, while all lie on one surface."""
        seed = self.seed, 2 if self.surface else 3 + stream, flight
        generator = np.random.Generator(np.random.SFC64(seed))  # NumPy's fastest.
        if self.surface:
            return _waves(generator, FLIGHTS[flight], places, self.spread)
        return _gaussian(generator, (*FLIGHTS[flight], len(places)), self.spread)


def _waves(
    generator: np.random.Generator, shape: tuple[int, int], places: Coordinates, spread: float
) -> Coordinates:
    """The heights (*shape, n) of plane waves of random direction, length and phase."""
    slopes = generator.standard_normal((*shape, 2)).astype(places.dtype)
    waves: Coordinates = slopes @ np.ascontiguousarray(places.T)
    waves += generator.uniform(0, 2 * np.pi, (*shape, 1)).astype(places.dtype)
    return np.multiply(np.sin(waves, out=waves), spread * 2**0.5, out=waves)


def _gaussian(generator: np.random.Generator, shape: tuple[int, ...], spread: float) -> Coordinates:
    """Normal draws by Box and Muller: twice as fast as NumPy's own."""
    size = math.prod(shape)
    draws = generator.bit_generator.random_raw((size + 1) // 2).view(np.int32).astype(np.float32)
    share, turn = draws.reshape(2, -1)
    radius = np.sqrt(np.log((np.abs(share) + 0.5) * 2.0**-31) * (-2 * spread**2))
    turn *= np.pi * 2.0**-31
    np.multiply(radius, np.cos(turn), out=share)
    np.multiply(radius, np.sin(turn), out=turn)
    return draws[:size].reshape(shape)


def own_spread(points: Floats) -> float:
    """One standard deviation for both axes of points (n, 2): their root mean square, or else 1."""
    return float(np.hypot(*centre_and_spread(points)[1]) / np.sqrt(2)) or 1.0
