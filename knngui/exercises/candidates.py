"""Endless drafts of points and a query. An exercise is the first draft that suits its kind."""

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
"""Each set of places is tried with so many sets of labels, which cost less to draw."""
_STEPS = 5
"""Points that are to be scaled lie on a lattice of so many steps, which then come to 0.2 each."""


class Candidate(NamedTuple):
    """Labelled points and a query, which may or may not make a good exercise."""

    query: Place
    places: tuple[Place, ...]
    labels: list[int]
    scaling: Scaling = "none"

    def winner(self, rule: Rule) -> int | None:
        """The class that wins by a clear margin, if one does."""
        far = plane.distances_from(self.query, self.places, rule.p, self.scaling)
        return plane.clear_winner(far, self.labels, rule)

    def unscaled(self) -> "Candidate":
        """The same draft, measured in its own units."""
        return self._replace(scaling="none")


def scattered(draws: Draws, classes: int) -> Iterator[Candidate]:
    """Seven or eight points on the usual grid, and a query that is not on its rim."""
    while True:
        (x, y), *places = plane.spread_places(draws, 1 + draws.whole(7, 8), WIDTH, HEIGHT)
        if 0 < x < WIDTH and 0 < y < HEIGHT:
            yield from _labelled(draws, (x, y), places, classes)


def contested(draws: Draws, classes: int, rule: Rule) -> Iterator[Candidate]:
    """Seven or eight points, of which the k-th nearest is another at the rule's p than at p = 2.

    Chance seldom gives such points. So the two rivals for that place are chosen first, then k − 1
    points that are nearer than both, and then the points that are farther.
    """
    while True:
        query = draws.whole(1, WIDTH - 1), draws.whole(1, HEIGHT - 1)
        far = np.array([plane.distances_from(query, _GRID, p) for p in (rule.p, 2)])
        is_nearer = CLEAR_GAP * far[:, :, None] < far[:, None, :]  # Shape (2, places, places).
        pairs = np.argwhere(is_nearer[0] & is_nearer[1].T).tolist()
        if not pairs:
            continue
        rivals = draws.one_of(pairs)
        inner = np.flatnonzero(is_nearer[:, :, rivals].all(axis=(0, 2))).tolist()
        outer = np.flatnonzero(is_nearer[:, rivals, :].all(axis=(0, 1))).tolist()
        count, taken = draws.whole(7, 8), [query]
        for options, wanted in ((rivals, 2), (inner, rule.k - 1), (outer, count - rule.k - 1)):
            taken += _with_room(draws, [_GRID[index] for index in options], wanted, taken)
        if len(taken) == count + 1:
            yield from _labelled(draws, query, draws.some_of(taken[1:], count), classes)


def lopsided(draws: Draws, classes: int) -> Iterator[Candidate]:
    """Six points and a query within their range, on one short axis and one long one."""
    while True:
        lattice = plane.spread_places(draws, 7, _STEPS, _STEPS)
        if not all({0, _STEPS} <= set(column) for column in zip(*lattice[1:], strict=True)):
            continue
        across, up = draws.some_of((draws.whole(1, 2), draws.one_of((10, 20, 100))), 2)
        left, bottom = draws.whole(0, 4), draws.whole(0, 4)
        query, *places = [((left + x) * across, (bottom + y) * up) for x, y in lattice]
        for draft in _labelled(draws, query, places, classes):
            yield draft._replace(scaling="min-max")


def _with_room(draws: Draws, options: list[Place], wanted: int, taken: list[Place]) -> list[Place]:
    """Up to `wanted` of the options, which crowd neither each other nor the `taken` places."""
    chosen: list[Place] = []
    for place in draws.some_of(options, len(options)):
        if len(chosen) < wanted and plane.has_room(place, taken + chosen):
            chosen.append(place)
    return chosen


def _labelled(
    draws: Draws, query: Place, places: Sequence[Place], classes: int
) -> Iterator[Candidate]:
    for _ in range(_LABELLINGS):
        yield Candidate(query, tuple(places), plane.mixed_labels(draws, len(places), classes))
