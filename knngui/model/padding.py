"""Two ways to give points of the plane more coordinates, and who their neighbours then are."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.contest import Contest
from knngui.model.dimensions import FLIGHTS
from knngui.model.growing import Coordinates
from knngui.model.neighbours import nearest, without_self
from knngui.model.scaling import centre_and_spread
from knngui.model.threads import Crew
from knngui.model.voting import vote

TIGHT = 0.01
"""Neighbours closer than this many of the data's spreads need double precision on a surface."""

FAR = 1e6
"""A query is brought to within this many spreads of the data, so that its powers stay finite."""

SHARED_FROM = 60_000
"""With fewer distances than this, two threads would mostly wait for each other."""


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
    slopes = generator.standard_normal((*shape, 1, 2)).astype(places.dtype)
    waves: Coordinates = (slopes @ np.ascontiguousarray(places.T))[:, :, 0]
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


def padded_neighbours(
    points: Floats, queries: Floats | int, k: int, p: float, padding: Padding
) -> Iterator[Ints]:
    """The k nearest of `points` (n, 2) to each query, shape (m, k), on each rung from d = 2 on.

    `queries` are fresh places, shape (m, 2), or a number m to mean the first m of the points,
    each with itself left out.
    """
    return _replies(points, None, queries, k, p, padding)


def padded_answers(
    points: Floats, labels: Ints, queries: Floats | int, k: int, p: float, padding: Padding
) -> Iterator[Ints]:
    """The vote of the `padded_neighbours`, shape (m,), on each rung from d = 2 on."""
    return _replies(points, labels, queries, k, p, padding)


def _replies(
    points: Floats, labels: Ints | None, queries: Floats | int, k: int, p: float, padding: Padding
) -> Iterator[Ints]:
    """A `Contest`'s reply on each rung. Each core takes half of the queries."""
    own = isinstance(queries, int)
    places = points[:queries] if isinstance(queries, int) else queries
    m = len(places)
    found = nearest(points, places, k + 1 + own, p)
    found = without_self(found, np.arange(m)) if own else found
    yield found[:, :k] if labels is None else vote(labels[found[:, :k]])

    centre, unit = np.median(points, axis=0), own_spread(points)
    points, places = (points - centre) / unit, ((places - centre) / unit).clip(-FAR, FAR)
    tight = np.abs(points[found[:, -1]] - places).max(axis=1).min() < TIGHT
    precision = np.float64 if padding.surface and tight else np.float32

    def contest_of(rows: slice) -> Contest:
        contest = Contest(places[rows].T, points.T, labels, k, p, precision)
        if own:
            contest.distances.leave_out(np.arange(m)[rows])
        return contest

    def terms_of(flight: int) -> tuple[Coordinates, Coordinates]:
        theirs = padding.coordinates(points.astype(precision), 0, flight)
        ours = theirs[..., :m] if own else padding.coordinates(places.astype(precision), 1, flight)
        return contests[0].distances.terms(ours, theirs)

    def climb(half: int, ours: Coordinates, theirs: Coordinates) -> Ints:
        return contests[half].climb(ours[..., halves[half]], theirs)

    halves = list(slices(m, (m + 1) // 2 if m * len(points) > SHARED_FROM else m))
    with Crew() as crew:
        contests = crew.side_by_side(*(partial(contest_of, rows) for rows in halves))
        for pair in range(0, len(FLIGHTS), 2):
            for terms in crew.side_by_side(partial(terms_of, pair), partial(terms_of, pair + 1)):
                climbs = (partial(climb, half, *terms) for half in range(len(halves)))
                yield from np.hstack(crew.side_by_side(*climbs))
