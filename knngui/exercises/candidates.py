"""Endless streams of candidates for an exercise, each with labelled points and a query.

A place is a pair (x, y) of whole numbers, and the query is the place to classify. The rule is k,
the weights and p, which picks the metric (the way to measure distance). p = 2 is the straight line.

An exercise takes the first candidate that suits its kind. The order of the random draws must not
change, or a seed would give other exercises.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from knngui.exercises import plane
from knngui.exercises.draws import Draws
from knngui.exercises.plane import CLEAR_GAP, HEIGHT, WIDTH, Place
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaling

_GRID = tuple(product(range(WIDTH + 1), range(HEIGHT + 1)))
_LABELLINGS = 6
"""Each set of places is tried with this many sets of labels, as new labels are cheaper to make."""
_STEPS = 5
"""Points to be scaled lie on a grid of 5 by 5 steps, so that a step is 0.2 after scaling."""


class Candidate(NamedTuple):
    """Labelled points and a query, which may or may not make a good exercise."""

    query: Place
    places: tuple[Place, ...]
    labels: list[int]
    scaling: Scaling = "none"

    def winner(self, rule: Rule) -> int | None:
        """Return the class that wins the query's vote by a clear margin, or else None."""
        distances = plane.distances_from(self.query, self.places, rule.p, self.scaling)
        return plane.clear_winner(distances, self.labels, rule)

    def unscaled(self) -> "Candidate":
        """Return the same candidate, but with distances measured without any scaling."""
        return self._replace(scaling="none")


def scattered(draws: Draws, classes: int) -> Iterator[Candidate]:
    """Yield seven or eight points on the usual grid, with a query that is not on its border."""
    while True:
        count = draws.whole(7, 8)
        query, *places = plane.spread_places(draws, 1 + count, WIDTH, HEIGHT)
        x, y = query
        if 0 < x < WIDTH and 0 < y < HEIGHT:
            yield from _labelled(draws, query, places, classes)


def contested(draws: Draws, classes: int, rule: Rule) -> Iterator[Candidate]:
    """Yield seven or eight points, whose k-th nearest differs between the rule's p and p = 2.

    Chance seldom gives such points. So two "rivals" for the rank of k-th nearest are chosen first,
    then k − 1 points that are nearer than both, and then the points that are farther.
    """
    while True:
        query = draws.whole(1, WIDTH - 1), draws.whole(1, HEIGHT - 1)
        # Shape (2, places): the distance to each place of the grid, under each of the two metrics.
        distances = np.array([plane.distances_from(query, _GRID, p) for p in (rule.p, 2)])
        # is_nearer[m, a, b] tells whether place b is over CLEAR_GAP times as far as place a, and
        # so is no near tie. The metric m is 0 for the rule's p, and 1 for p = 2.
        is_nearer = CLEAR_GAP * distances[:, :, None] < distances[:, None, :]
        # In each of these pairs, the two metrics disagree on which place is nearer.
        pairs = np.argwhere(is_nearer[0] & is_nearer[1].T).tolist()
        if not pairs:
            continue
        rivals = draws.one_of(pairs)
        # Under both metrics, the inner places are nearer than both rivals, and the outer farther.
        inner = np.flatnonzero(is_nearer[:, :, rivals].all(axis=(0, 2))).tolist()
        outer = np.flatnonzero(is_nearer[:, rivals, :].all(axis=(0, 1))).tolist()
        count = draws.whole(7, 8)
        taken = [query]
        for options, wanted in ((rivals, 2), (inner, rule.k - 1), (outer, count - rule.k - 1)):
            taken += _with_room(draws, [_GRID[index] for index in options], wanted, taken)
        # If there was no room for some point, try again. The 1 is the query.
        if len(taken) == count + 1:
            shuffled = draws.some_of(taken[1:], count)
            yield from _labelled(draws, query, shuffled, classes)


def lopsided(draws: Draws, classes: int) -> Iterator[Candidate]:
    """Yield six points and a query, where one axis has far larger numbers than the other.

    They are to be scaled by min–max, which maps the points of each axis to the range from 0 to 1.
    The query lies within the range of the points.
    """
    while True:
        lattice = plane.spread_places(draws, 7, _STEPS, _STEPS)  # The first is the query.
        if not _spans_the_lattice(lattice[1:]):
            continue
        short_step = draws.whole(1, 2)
        long_step = draws.one_of((10, 20, 100))
        # Chance decides which axis is the long one, and how many steps from 0 the grid starts.
        x_step, y_step = draws.some_of((short_step, long_step), 2)
        left, bottom = draws.whole(0, 4), draws.whole(0, 4)
        query, *places = [((left + x) * x_step, (bottom + y) * y_step) for x, y in lattice]
        for candidate in _labelled(draws, query, places, classes):
            yield candidate._replace(scaling="min-max")


def _spans_the_lattice(places: Sequence[Place]) -> bool:
    """Tell whether the places reach both ends of both axes, so that scaling gives round numbers."""
    xs = {x for x, _ in places}
    ys = {y for _, y in places}
    return xs.issuperset((0, _STEPS)) and ys.issuperset((0, _STEPS))


def _with_room(draws: Draws, options: list[Place], wanted: int, taken: list[Place]) -> list[Place]:
    """Pick up to `wanted` of the options, not too near to each other or the `taken` places."""
    chosen: list[Place] = []
    for place in draws.some_of(options, len(options)):
        if len(chosen) < wanted and plane.has_room(place, taken + chosen):
            chosen.append(place)
    return chosen


def _labelled(
    draws: Draws, query: Place, places: Sequence[Place], classes: int
) -> Iterator[Candidate]:
    """Yield several candidates with these places, each with new random labels."""
    for _ in range(_LABELLINGS):
        yield Candidate(query, tuple(places), plane.mixed_labels(draws, len(places), classes))
