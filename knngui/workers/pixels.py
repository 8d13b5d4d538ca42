"""Everything that a picture of k-NN's regions needs, in one call."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats, Ints
from knngui.model.knn.voronoi import voronoi_cells
from knngui.scene.knn import Knn
from knngui.workers.ink import boundary_ink

SHADES = 25
"""Steps of shading for each class, so that ten classes fit in one byte."""


class Pixels(NamedTuple):
    """The class, the boundary's ink, and class and share of the vote in one: (rows, columns)."""

    labels: Bytes
    ink: Bytes | None
    shades: Bytes | None


def region_pixels(knn: Knn, xs: Floats, ys: Floats, line: float | None, shaded: bool) -> Pixels:
    """At every (xs[j], ys[i]), with a boundary `line` pixels wide if one is wanted."""
    classifier, shades = knn.classifier(), None
    xs, ys = knn.scale.measured(xs, 0), knn.scale.measured(ys, 1)
    if shaded:
        labels, votes = classifier.regions_and_votes(xs, ys)
        shades = shades_of(knn, labels, votes)
    else:
        labels = classifier.regions(xs, ys)
    return Pixels(labels, boundary_ink(labels, line) if line else None, shades)


def shades_of(knn: Knn, labels: Bytes, votes: Floats) -> Bytes:
    """Each class has its steps, from level classes up. The winners' `votes` are overwritten."""
    k, level = min(knn.rule.k, len(knn.points)), 1 / max(2, knn.points.class_count)
    votes -= k * level
    votes *= (SHADES - 1) / (k - k * level)
    votes += 0.501  # a little over half, so that an area whose votes fall on a step has one shade
    shades: Bytes = labels * np.uint8(SHADES) + votes.astype(np.uint8)
    return shades


def cell_pixels(knn: Knn, xs: Floats, ys: Floats, line: float) -> tuple[Ints, Bytes]:
    """The Voronoi cell at each pixel, and the ink of the lines between them: (len(ys), len(xs))."""
    measured = knn.scale.measured
    cells = voronoi_cells(measured(knn.points.xy), knn.rule.p, measured(xs, 0), measured(ys, 1))
    return cells, boundary_ink(cells, line)
