"""Everything that a picture of k-NN's regions needs, in one call."""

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
    """The class, the boundary's ink, and class and share of the vote in one: (rows, columns)."""

    labels: Bytes
    ink: Bytes | None
    shades: Bytes | None


def region_pixels(
    task: Task, rule: Rule, xs: Floats, ys: Floats, line: float | None, shaded: bool, step: int = 1
) -> Pixels:
    """The pixels at every (xs[j], ys[i]), with a boundary `line` pixels wide if one is wanted.

    Those places are `step` pixels apart.
    """
    classifier, axes, shades = task.classifier(rule), measured_axes(task, xs, ys), None
    if shaded:
        labels, votes = classifier.regions_and_votes(*axes)
        shades = shades_of(classifier, labels, votes)
    else:
        labels = classifier.regions(*axes)
    return Pixels(labels, boundary_ink(labels, line, step) if line else None, shades)


def measured_axes(task: Task, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """A grid's places along both axes, in the units in which distance is measured."""
    centre, unit = task.scales
    return (xs - centre[0]) / unit[0], (ys - centre[1]) / unit[1]


def shades_of(knn: KNNClassifier, labels: Bytes, votes: Floats) -> Bytes:
    """Each class has its steps, from level classes up. The winners' `votes` are overwritten."""
    k, level = min(knn.k, len(knn.points)), 1 / max(2, len(knn.classes))
    votes -= k * level
    votes *= (SHADES - 1) / (k - k * level)
    votes += 0.501  # a little over half, so that an area whose votes fall on a step has one shade
    shades: Bytes = labels * np.uint8(SHADES) + votes.astype(np.uint8)
    return shades


def cell_pixels(
    task: Task, p: float, xs: Floats, ys: Floats, line: float, step: int = 1
) -> tuple[Ints, Bytes]:
    """The Voronoi cell at each place (len(ys), len(xs)), and the ink of the lines between cells."""
    cells = voronoi_cells(task.measured(task.points), p, *measured_axes(task, xs, ys))
    return cells, boundary_ink(cells, line, step)
