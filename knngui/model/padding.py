"""Two ways to give points of the plane more coordinates, and who their neighbours then are."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.dimensions import WIDTHS
from knngui.model.growing import Coordinates, GrowingDistances
from knngui.model.neighbours import nearest
from knngui.model.scaling import centre_and_spread

TIGHT = 0.01
"""Neighbours closer than this many of the data's spreads need double precision on a surface."""

FAR = 1e6
"""A query is brought to within this many spreads of the data, so that its powers stay finite."""


@dataclass(frozen=True)
class Padding:
    """How the coordinates past the first two come about."""

    surface: bool = False
    """False: independent Gaussian noise. True: waves over the plane, which bend it into a sheet."""
    spread: float = 1.0
    """Their size, in units of the data's own spread."""
    seed: int = 0

    def coordinates(self, places: Coordinates, stream: int) -> Iterator[Coordinates]:
        """What `places` (n, 2), in units of their spread, gain on each rung from d = 3 on.

        Each `stream` has noise of its own, while all lie on one surface.
        """
        generator = np.random.default_rng([self.seed, 2 if self.surface else 3 + stream])
        for width in WIDTHS[2:]:
            if self.surface:
                waves = generator.standard_normal((width, 2)).astype(places.dtype) @ places.T
                waves += generator.uniform(0, 2 * np.pi, (width, 1)).astype(places.dtype)
                yield self.spread * 2**0.5 * np.sin(waves, out=waves)
            else:
                yield _gaussian(generator, width, len(places), self.spread)


def _gaussian(generator: np.random.Generator, width: int, n: int, spread: float) -> Coordinates:
    """Normal draws, shape (width, n), by Box and Muller: twice as fast as NumPy's own."""
    share, turn = generator.random((2, width, (n + 1) // 2), np.float32)
    radius = np.sqrt(-2 * spread**2 * np.log(1 - share))
    turn *= 2 * np.pi
    return np.hstack([radius * np.cos(turn), radius * np.sin(turn)])[:, :n]


def own_spread(points: Floats) -> float:
    """One standard deviation for both axes of points (n, 2): their root mean square, or else 1."""
    return float(np.hypot(*centre_and_spread(points)[1]) / np.sqrt(2)) or 1.0


def padded_neighbours(
    points: Floats, queries: Floats | int, k: int, p: float, padding: Padding
) -> Iterator[Ints]:
    """The k nearest of `points` (n, 2) to each query, shape (m, k), on each rung from d = 2 on.

    `queries` are fresh places, shape (m, 2), or a number m to mean the first m of the points.
    """
    places = points[:queries] if isinstance(queries, int) else queries
    found = nearest(points, places, k + 1, p)
    yield found[:, :k]

    centre, unit = np.median(points, axis=0), own_spread(points)
    points, places = (points - centre) / unit, ((places - centre) / unit).clip(-FAR, FAR)
    tight = np.abs(points[found[:, -1]] - places).max(axis=1).min() < TIGHT
    precision = np.float64 if padding.surface and tight else np.float32
    growing = GrowingDistances(points.T, places.T, p, precision)
    of_queries = padding.coordinates(places.astype(precision), stream=1)
    for gained in padding.coordinates(points.astype(precision), stream=0):
        growing.add(gained, gained[:, :queries] if isinstance(queries, int) else next(of_queries))
        yield growing.nearest(k)
