"""Worlds in the unit square in which near points have like, unrelated or opposite labels."""

import math
from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints
from knngui.model.fast.neighbours import nearest
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.voting import vote
from knngui.model.loss.splits import split

SQUARES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48, 64, math.inf)
"""How many squares run along a side. 1 stands for one smooth boundary, and ∞ for pure chance."""
CHANCE = len(SQUARES) - 1
"""The position of pure chance in `SQUARES`."""
GUESSING = 0.5
"""The error of tossing a coin, in any world of two classes."""
TESTS = 1000
HELD_OUT = 20
"""The per cent of a lattice's sites that are tested."""


class ScoredSet(NamedTuple):
    """Places (m, 2), their labels (m,), and which of them k-NN gets wrong (m,)."""

    xy: Floats
    labels: Ints
    wrong: Bools


class Outcome(NamedTuple):
    """How k-NN fares in one world."""

    training: ScoredSet
    test: ScoredSet


def true_labels(x: Floats, y: Floats, squares: int) -> Ints:
    """The label, 0 or 1, at places whose coordinates broadcast."""
    if squares == 1:
        return (y > 0.5 + 0.12 * np.sin(2 * np.pi * x)).astype(np.uint8)
    labels: Ints = ((x * squares).astype(np.uint8) + (y * squares).astype(np.uint8)) % 2
    return labels


def scattered(n: int, k: int, seed: int) -> list[Outcome]:
    """One outcome for each of `SQUARES`, all on the same n training and `TESTS` test places."""
    draws = np.random.default_rng(seed).random((TESTS + n, 3))
    xy, tosses = draws[:, :2], (draws[:, 2] < 0.5).astype(np.uint8)
    worlds = [true_labels(xy[:, 0], xy[:, 1], int(squares)) for squares in SQUARES[:-1]]
    training, test = np.arange(TESTS, TESTS + n), np.arange(TESTS)
    # Random places do not tie in distance, so one search finds the voters of every world.
    voters = training[nearest(xy[training], xy, k, 2.0)]
    return [
        _outcome(xy, labels, vote(labels[voters]), training, test) for labels in (*worlds, tosses)
    ]


def lattice(side: int, k: int, seed: int) -> Outcome:
    """The centres of a chessboard's squares, where each site's nearest have the other label."""
    xy = (np.indices((side, side)).reshape(2, -1).T + 0.5) / side
    labels = true_labels(xy[:, 0], xy[:, 1], side)
    training, _, test = split(len(xy), 0, HELD_OUT, seed)
    answers = KNNClassifier(xy[training], labels[training], k).predict(xy)
    return _outcome(xy, labels, answers, training, test)


def _outcome(xy: Floats, labels: Ints, answers: Ints, training: Ints, test: Ints) -> Outcome:
    wrong = answers != labels
    return Outcome(*(ScoredSet(xy[part], labels[part], wrong[part]) for part in (training, test)))
