"""Who the neighbours are, and how they vote, as points of the plane gain coordinates."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.chunks import slices
from knngui.model.curse.contest import Contest
from knngui.model.curse.dimensions import FLIGHTS
from knngui.model.curse.growing import Coordinates
from knngui.model.curse.padding import Padding, own_spread
from knngui.model.fast.neighbours import nearest, without_self
from knngui.model.knn.voting import vote
from knngui.model.threads import Crew

TIGHT = 0.01
"""Neighbours closer than this many of the data's spreads need double precision on a surface."""

FAR = 1e6
"""A query is brought to within this many spreads of the data, so that its powers stay finite."""

SHARED_FROM = 60_000
"""With fewer distances than this, two threads would mostly wait for each other."""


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
    deciding = found.take((k + 1) // 2, axis=1, mode="clip")
    tight = np.abs(points[deciding] - places).max(axis=1).min() < TIGHT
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
