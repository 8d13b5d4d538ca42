"""Two ways to give points of the plane more coordinates, and who their neighbours then are."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.contest import Contest
from knngui.model.dimensions import WIDTHS
from knngui.model.growing import Coordinates
from knngui.model.neighbours import nearest, without_self
from knngui.model.scaling import centre_and_spread
from knngui.model.voting import vote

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
        seed = self.seed, 2 if self.surface else 3 + stream
        generator = np.random.Generator(np.random.SFC64(seed))  # NumPy's fastest.
        stock: Coordinates = np.empty((0, len(places)))
        for width in WIDTHS[2:]:
            if self.surface:
                waves = generator.standard_normal((width, 2)).astype(places.dtype) @ places.T
                waves += generator.uniform(0, 2 * np.pi, (width, 1)).astype(places.dtype)
                yield self.spread * 2**0.5 * np.sin(waves, out=waves)
            else:
                if len(stock) < width:  # One draw serves several narrow rungs.
                    stock = _gaussian(generator, max(width, 40), len(places), self.spread)
                yield stock[:width].reshape(-1, width).T  # Each point's lie together.
                stock = stock[width:]


def _gaussian(generator: np.random.Generator, width: int, n: int, spread: float) -> Coordinates:
    """Normal draws, shape (width, n), by Box and Muller: twice as fast as NumPy's own."""
    pairs = (width * n + 1) // 2
    draws = generator.bit_generator.random_raw(pairs).view(np.uint32).astype(np.float32)
    share, turn = draws.reshape(2, pairs)
    radius = np.sqrt(-2 * spread**2 * np.log((share + 0.5) * 2.0**-32))
    turn *= 2 * np.pi * 2.0**-32
    np.multiply(radius, np.cos(turn), out=share)
    np.multiply(radius, np.sin(turn), out=turn)
    return draws[: width * n].reshape(width, n)


def own_spread(points: Floats) -> float:
    """One standard deviation for both axes of points (n, 2): their root mean square, or else 1."""
    return float(np.hypot(*centre_and_spread(points)[1]) / np.sqrt(2)) or 1.0


def padded_neighbours(
    points: Floats, queries: Floats | int, k: int, p: float, padding: Padding
) -> Iterator[Ints]:
    """The k nearest of `points` (n, 2) to each query, shape (m, k), on each rung from d = 2 on.

    `queries` are fresh places, shape (m, 2), or a number m to mean the first m of the points,
    each with itself left out.
    """
    found = _in_the_plane(points, queries, k, p)
    yield found[:, :k]
    for contest in _climb(points, np.zeros(len(points), int), queries, found, k, p, padding):
        yield contest.nearest()


def padded_answers(
    points: Floats, labels: Ints, queries: Floats | int, k: int, p: float, padding: Padding
) -> Iterator[Ints]:
    """The vote of the `padded_neighbours`, shape (m,), on each rung from d = 2 on."""
    found = _in_the_plane(points, queries, k, p)
    yield vote(labels[found[:, :k]])
    for contest in _climb(points, labels, queries, found, k, p, padding):
        yield contest.answers()


def _in_the_plane(points: Floats, queries: Floats | int, k: int, p: float) -> Ints:
    """Each query's k nearest and, if there is one, the next."""
    if isinstance(queries, int):
        return without_self(nearest(points, points[:queries], k + 2, p), np.arange(queries))
    return nearest(points, queries, k + 1, p)


def _climb(
    points: Floats,
    labels: Ints,
    queries: Floats | int,
    found: Ints,
    k: int,
    p: float,
    padding: Padding,
) -> Iterator[Contest]:
    """One contest, as it stands on each rung from d = 3 on. `found` is from `_in_the_plane`."""
    places = points[:queries] if isinstance(queries, int) else queries
    centre, unit = np.median(points, axis=0), own_spread(points)
    points, places = (points - centre) / unit, ((places - centre) / unit).clip(-FAR, FAR)
    tight = np.abs(points[found[:, -1]] - places).max(axis=1).min() < TIGHT
    precision = np.float64 if padding.surface and tight else np.float32
    contest = Contest(points.T, labels, places.T, k, p, precision)
    if isinstance(queries, int):
        contest.leave_out_selves()
    of_queries = padding.coordinates(places.astype(precision), stream=1)
    for gained in padding.coordinates(points.astype(precision), stream=0):
        contest.add(gained, gained[:, :queries] if isinstance(queries, int) else next(of_queries))
        yield contest
