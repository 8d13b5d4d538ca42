"""A few labelled points on whole coordinates, and the votes on them that rest on no tie."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from knngui.exercises.draws import Draws
from knngui.model.knn.metric import distances
from knngui.model.knn.rule import Rule
from knngui.model.knn.scaling import Scaling
from knngui.model.knn.task import Names, Task
from knngui.scene.base import Box
from knngui.scene.knn import metric_name
from knngui.scene.playground import Layers, Playground, scaled, with_data
from knngui.scene.points import AXES, Points

Place = tuple[int, int]

CLASS_NAMES = ("A", "B", "C")
WIDTH, HEIGHT = 8, 6
"""The largest x₁ and x₂ of the usual grid."""
GRID_VIEW = Box(-0.6, WIDTH + 0.8, -0.6, HEIGHT + 0.8)
CLEAR_GAP, _CLEAR_LEAD = 1.0301, 1.1001
"""The first point that has no vote is so many times as far as the last voter, and the winner has
so many times the votes of its rival. Two decimals are then enough for the work by hand. The last
digit keeps whole coordinates from meeting either limit exactly."""
_CROWDING = ((0, 0), (1, 0), (1, 1), (-1, 0), (-1, -1))
"""A point's number stands at its upper right, so no two marks may be these steps apart."""


def has_room(place: Place, others: Sequence[Place]) -> bool:
    """Whether a mark at `place` and its number keep clear of the other marks and their numbers."""
    x, y = place
    return all((x - across, y - up) not in others for across, up in _CROWDING)


def spread_places(draws: Draws, count: int, width: int, height: int) -> list[Place]:
    """Places from (0, 0) to (width, height), each with room for a number beside it."""
    places: list[Place] = []
    while len(places) < count:
        place = draws.whole(0, width), draws.whole(0, height)
        if has_room(place, places):
            places.append(place)
    return places


def mixed_labels(draws: Draws, count: int, classes: int) -> list[int]:
    """Labels in a random order. Each class has two points at least."""
    labels = [*range(classes), *range(classes)]
    labels += [draws.whole(0, classes - 1) for _ in range(count - len(labels))]
    return draws.some_of(labels, count)


def task_of(places: Sequence[Place], labels: Sequence[int]) -> Task:
    """The task of classifying by these points."""
    names = Names(AXES, "class", CLASS_NAMES)
    return Task(np.array(places, float), np.array(labels), names=names)


@lru_cache(maxsize=16)
def distances_from(
    query: Place, places: tuple[Place, ...], p: float, scaling: Scaling = "none"
) -> tuple[float, ...]:
    """The distance from a query to each place, once both are scaled by the places."""
    task = Task(np.array(places, float), np.zeros(len(places)), scaling=scaling)
    return tuple(distances(task.measured([query]), task.measured(places), p)[0].tolist())


def clear_voters(far: Sequence[float], k: int) -> list[int] | None:
    """The places of the k least of the distances `far`; or None if the k-th is nearly a tie."""
    order = sorted(range(len(far)), key=far.__getitem__)
    return order[:k] if far[order[k]] > CLEAR_GAP * far[order[k - 1]] else None


def clear_winner(far: Sequence[float], labels: Sequence[int], rule: Rule) -> int | None:
    """The class that wins by a clear margin, given each point's distance; or else None.

    This sorts out drafts quickly. The answer of the draft that is kept comes from `work_out`.
    """
    voters = clear_voters(far, rule.k)
    if voters is None:
        return None
    totals: dict[int, float] = dict.fromkeys(labels, 0.0)
    for voter in voters:
        totals[labels[voter]] += far[voter] ** -rule.power
    winner, rival, *_ = sorted(totals, key=totals.__getitem__, reverse=True)
    return winner if totals[winner] > _CLEAR_LEAD * totals[rival] else None


def distance_words(p: float) -> str:
    """Such as "the Manhattan distance (p = 1)"."""
    return f"the {metric_name(p)} distance (p = {'∞' if p == math.inf else f'{p:g}'})"


def table_of(task: Task) -> list[list[str]]:
    """The task's rows with their numbers, under a header."""
    table = [[task.names.row, *task.names.columns, task.names.label]]
    for number, point, target in zip(task.numbers, task.points, task.targets.tolist(), strict=True):
        label = f"{target:g}" if task.regression else task.target_name(target)
        table.append([str(number), *(f"{value:g}" for value in point), label])
    return table


def givens_of(task: Task, rule: Rule, query: Sequence[int] | None = None) -> dict[str, Any]:
    """The points, the query and the rule, under their names in JSON."""
    givens: dict[str, Any] = {
        "points": task.points.astype(int).tolist(),
        "labels": [task.target_name(target) for target in task.targets.astype(int).tolist()],
    }
    if query is not None:
        givens["query"] = list(query)
    p = "inf" if rule.p == math.inf else int(rule.p)
    return givens | {"k": rule.k, "p": p, "weights": rule.weights, "scaling": task.scaling}


def playground_of(task: Task, rule: Rule, camera: Box, layers: Layers) -> Playground:
    """The task's points, numbered on a grid and listed in the table."""
    names = CLASS_NAMES[: task.targets.max() + 1]
    filled = with_data(Playground(), Points(task.points, task.targets), names)
    shown = filled.but(rule=rule, camera=camera, layers=layers, table=True, snap=True)
    return scaled(shown, task.scaling)
