"""Made-up worlds that show when k-NN can learn, and when it cannot ("no free lunch").

"No free lunch" says that no method of learning is best in all possible worlds. A world labels the
unit square with two classes, mostly as a chessboard.

In a scattered world the points lie at random positions. With few squares, near points have the same
label, and with very many their labels are unrelated. A lattice has one point, called a site, in
each square, so the nearest points have the opposite label.
"""

import math
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.validation import (
    AT_THE_RULE,
    Validation,
    of_answers,
    on_test_set,
    on_training_set,
)
from knngui.model.loss.splits import split

SQUARES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48, 64, math.inf)
"""How many squares run along a side. 1 stands for one smooth boundary, and ∞ for pure chance."""
CHANCE = len(SQUARES) - 1
"""The position of pure chance in `SQUARES`."""
GUESSING = 0.5
"""The error of tossing a coin, in any world of two classes."""
TESTS = 1000
"""The number of test points in a scattered world."""
HELD_OUT = 20
"""The per cent of a lattice's sites that are tested."""


class World(NamedTuple):
    """The training rows and the test rows of one world."""

    training: Task
    test: Task


class Outcome(NamedTuple):
    """The results of k-NN on the training rows and on the test rows of one `world`."""

    world: World
    training: Validation
    test: Validation


def true_labels(x: Floats, y: Floats, squares: int) -> Ints:
    """Return the label, 0 or 1, at each place (x, y), with so many `squares` along a side."""
    if squares == 1:  # The boundary is a wave across the middle, which rises and falls by 0.12.
        return (y > 0.5 + 0.12 * np.sin(2 * np.pi * x)).astype(np.uint8)
    # On a chessboard, the colour is whether column + row is even or odd.
    labels: Ints = ((x * squares).astype(np.uint8) + (y * squares).astype(np.uint8)) % 2
    return labels


def scattered_worlds(n: int, seed: int) -> list[World]:
    """Return a world for each of `SQUARES`, all on the same n training and `TESTS` test places."""
    # Each point gets three random numbers: its x, its y, and a coin for the world of pure chance.
    draws = np.random.default_rng(seed).random((TESTS + n, 3))
    xy = draws[:, :2]
    labellings = [true_labels(xy[:, 0], xy[:, 1], int(squares)) for squares in SQUARES[:-1]]
    labellings.append((draws[:, 2] < 0.5).astype(np.uint8))  # pure chance: a coin for each point
    return [
        World(Task(xy[TESTS:], labels[TESTS:]), Task(xy[:TESTS], labels[:TESTS]))
        for labels in labellings
    ]


def lattice_world(side: int, seed: int) -> World:
    """Return the world whose points are the centres of a chessboard's `side`² squares."""
    xy = (np.indices((side, side)).reshape(2, -1).T + 0.5) / side
    sites = Task(xy, true_labels(xy[:, 0], xy[:, 1], side))
    training, _, test = split(len(sites), validation=0, test=HELD_OUT, seed=seed)
    return World(sites.with_rows(training), sites.with_rows(test))


def scattered(n: int, k: int, seed: int) -> list[Outcome]:
    """Return k-NN's results in each of the `scattered_worlds`."""
    worlds = scattered_worlds(n, seed)
    rule = Rule(k)
    # All worlds have the same places, and no place repeats, so one search finds all their voters.
    search = worlds[0].training.knn(rule).search
    places = np.vstack([worlds[0].training.points, worlds[0].test.points])
    answers = np.empty((len(worlds), len(places)), np.uint8)
    for rows, near in search.around(places, rule):
        for level, world in enumerate(worlds):
            # The search keeps the points in its own list, so their labels are taken in that order.
            answers[level, rows] = near.winners(world.training.targets[search.rows])
    outcomes = []
    for world, answered in zip(worlds, answers, strict=True):
        task = world.training
        training = of_answers(task, rule, task.targets, answered[:n])
        test = of_answers(task, rule, world.test.targets, answered[n:])
        outcomes.append(Outcome(world, training, test))
    return outcomes


def lattice(side: int, k: int, seed: int) -> Outcome:
    """Return k-NN's results in the `lattice_world`."""
    world = lattice_world(side, seed)
    rule = Rule(k)
    # `AT_THE_RULE` asks for the answers at this k only, and not for every k.
    training = on_training_set(world.training, rule, AT_THE_RULE)
    test = on_test_set(world.training, rule, world.test.points, world.test.targets, AT_THE_RULE)
    return Outcome(world, training, test)
