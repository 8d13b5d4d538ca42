"""Computes everything that a picture of k-NN's regions needs, in one call to a worker.

A region is an area in which k-NN gives one answer, and a worker is a separate process. Ink is the
opacity of the boundary line, and a shade shows how clearly the winner leads. A `Task` holds the
training points and their scaling, and the rule holds k, p and the weights.
"""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats, Ints
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.rule import Rule
from knngui.model.knn.task import Task
from knngui.model.knn.voronoi import voronoi_cells
from knngui.workers.ink import boundary_ink

SHADES = 25
"""Steps of shading for each class, so that ten classes fit in one byte."""


class Pixels(NamedTuple):
    """A picture of k-NN's regions, as three images (rows, columns)."""

    labels: Bytes  # the winning class
    ink: Bytes | None  # the opacity of the boundary line
    shades: Bytes | None  # the class and its share of the vote in one byte: see `shades_of`


def region_pixels(
    task: Task, rule: Rule, xs: Floats, ys: Floats, line: float | None, shaded: bool, step: int = 1
) -> Pixels:
    """Compute the picture at every (xs[j], ys[i]), where those places are `step` pixels apart.

    It has a boundary `line` pixels wide if a width is given, and shades if `shaded`.
    """
    classifier = task.classifier(rule)
    axes = measured_axes(task, xs, ys)
    if shaded:
        labels, votes = classifier.regions_and_votes(*axes)
        shades = shades_of(classifier, labels, votes)
    else:
        labels = classifier.regions(*axes)
        shades = None
    ink = boundary_ink(labels, line, step) if line else None
    return Pixels(labels=labels, ink=ink, shades=shades)


def measured_axes(task: Task, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """Return a grid's xs and ys in the units in which distance is measured."""
    centre, unit = task.scales
    return (xs - centre[0]) / unit[0], (ys - centre[1]) / unit[1]


def shades_of(knn: KNNClassifier, labels: Bytes, votes: Floats) -> Bytes:
    """Return a byte for each pixel: class × `SHADES` + a step for the winner's votes.

    The step is 0 where all classes have equal votes, and highest where the winner has all k votes.
    The `votes` are overwritten.
    """
    k = min(knn.k, len(knn.points))
    equal_share = 1 / max(2, len(knn.classes))
    votes_in_a_tie = k * equal_share
    votes -= votes_in_a_tie
    votes *= (SHADES - 1) / (k - votes_in_a_tie)
    # `astype` cuts off the fraction, so adding a half rounds. It is a little over a half, or else
    # rounding errors would give two shades to an area whose votes lie exactly between two steps.
    votes += 0.501
    shades: Bytes = labels * np.uint8(SHADES) + votes.astype(np.uint8)
    return shades


def cell_pixels(
    task: Task, p: float, xs: Floats, ys: Floats, line: float, step: int = 1
) -> tuple[Ints, Bytes]:
    """Return the Voronoi cell at each place (len(ys), len(xs)), and the lines between cells.

    A cell is all the places with one nearest point. The lines are an opacity for each pixel.
    """
    cells = voronoi_cells(task.measured(task.points), p, *measured_axes(task, xs, ys))
    return cells, boundary_ink(cells, line, step)
