"""Helpers for the exercises on a few labelled points with whole coordinates.

A place is a pair (x, y), and the query is the place to classify. A task is the points with their
labels. The rule is k, the weights and p, which picks the metric (the way to measure distance).

A student must get the same answer by hand, so a vote is used only if it is "clear": neither the
distances nor the votes are nearly tied.
"""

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
from knngui.text.working_json import p_as_json

Place = tuple[int, int]

CLASS_NAMES = ("A", "B", "C")
WIDTH, HEIGHT = 8, 6
"""The largest x₁ and x₂ of the usual grid."""
GRID_VIEW = Box(-0.6, WIDTH + 0.8, -0.6, HEIGHT + 0.8)
# With these margins of 3% and 10%, two decimals are enough for the work by hand. The extra 0.0001
# keeps a ratio from being exactly at the limit, where a rounding error would decide.
CLEAR_GAP = 1.0301
"""The nearest point that has no vote must be so many times as far as the last voter."""
_CLEAR_LEAD = 1.1001
"""The winner must have so many times the votes of the second class."""
_CROWDING = ((0, 0), (1, 0), (1, 1), (-1, 0), (-1, -1))
"""Offsets (x, y) that two points must not have, or one would touch the other's printed number."""


def has_room(place: Place, others: Sequence[Place]) -> bool:
    """Tell whether a point at `place` and its number keep clear of the others and their numbers."""
    x, y = place
    return all((x - across, y - up) not in others for across, up in _CROWDING)


def spread_places(draws: Draws, count: int, width: int, height: int) -> list[Place]:
    """Pick `count` random places from (0, 0) to (width, height), with room for their numbers."""
    places: list[Place] = []
    while len(places) < count:
        place = draws.whole(0, width), draws.whole(0, height)
        if has_room(place, places):
            places.append(place)
    return places


def mixed_labels(draws: Draws, count: int, classes: int) -> list[int]:
    """Pick `count` random labels from 0 to `classes` − 1. Each class gets two points at least."""
    labels = [*range(classes), *range(classes)]
    labels += [draws.whole(0, classes - 1) for _ in range(count - len(labels))]
    return draws.some_of(labels, count)


def task_of(places: Sequence[Place], labels: Sequence[int]) -> Task:
    """Return the task of classifying by these points, whose classes are called A, B and C."""
    names = Names(AXES, "class", CLASS_NAMES)
    return Task(np.array(places, float), np.array(labels), names=names)


@lru_cache(maxsize=16)
def distances_from(
    query: Place, places: tuple[Place, ...], p: float, scaling: Scaling = "none"
) -> tuple[float, ...]:
    """Return the distance from a query to each place.

    With a `scaling`, the scale of each axis is found from the places, and applies to the query too.
    """
    # Only the scaling of this task is used, so its labels can all be 0.
    task = Task(np.array(places, float), np.zeros(len(places)), scaling=scaling)
    return tuple(distances(task.measured([query]), task.measured(places), p)[0].tolist())


def clear_voters(to_query: Sequence[float], k: int) -> list[int] | None:
    """Return the indices of the k nearest points, or None if the k-th place is nearly a tie.

    `to_query` has each point's distance to the query.
    """
    nearest_first = sorted(range(len(to_query)), key=lambda index: to_query[index])
    last_voter, first_outside = nearest_first[k - 1], nearest_first[k]
    if to_query[first_outside] > CLEAR_GAP * to_query[last_voter]:
        return nearest_first[:k]
    return None


def clear_winner(to_query: Sequence[float], labels: Sequence[int], rule: Rule) -> int | None:
    """Return the class that wins by a clear margin, given each point's distance, or else None.

    This is a quick test of whether random points make a good exercise. The answer that is printed
    comes from the app's real k-NN, `work_out`.
    """
    voters = clear_voters(to_query, rule.k)
    if voters is None:
        return None
    totals: dict[int, float] = dict.fromkeys(labels, 0.0)
    for voter in voters:
        # A vote is 1 / distance^power, where the power is 0 for equal votes, or else 1 or 2.
        totals[labels[voter]] += to_query[voter] ** -rule.power
    ranking = sorted(totals, key=lambda label: totals[label], reverse=True)
    winner, second = ranking[:2]
    return winner if totals[winner] > _CLEAR_LEAD * totals[second] else None


def distance_words(p: float) -> str:
    """Return the words for a metric in a question, such as "the Manhattan distance (p = 1)"."""
    p_text = "∞" if p == math.inf else f"{p:g}"
    return f"the {metric_name(p)} distance (p = {p_text})"


def table_of(task: Task) -> list[list[str]]:
    """Return the task's rows as cells of text, each with its number, under a header."""
    table = [[task.names.row, *task.names.columns, task.names.label]]
    for number, point, target in zip(task.numbers, task.points, task.targets.tolist(), strict=True):
        label = f"{target:g}" if task.regression else task.target_name(target)
        table.append([str(number), *(f"{value:g}" for value in point), label])
    return table


def givens_of(task: Task, rule: Rule, query: Sequence[int] | None = None) -> dict[str, Any]:
    """Return the points, the query and the rule, under their names in JSON."""
    givens: dict[str, Any] = {
        "points": task.points.astype(int).tolist(),
        "labels": [task.target_name(target) for target in task.targets.astype(int).tolist()],
    }
    if query is not None:
        givens["query"] = list(query)
    p = p_as_json(rule.p)
    return givens | {"k": rule.k, "p": p, "weights": rule.weights, "scaling": task.scaling}


def playground_of(task: Task, rule: Rule, camera: Box, layers: Layers) -> Playground:
    """Return a playground (the app's view of a plane) with the task's points, and their table."""
    names = CLASS_NAMES[: task.targets.max() + 1]
    filled = with_data(Playground(), Points(task.points, task.targets), names)
    shown = filled.but(rule=rule, camera=camera, layers=layers, table=True, snap=True)
    return scaled(shown, task.scaling)
