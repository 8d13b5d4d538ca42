"""Everything that a picture of k-NN's regions needs, in one call."""

from typing import NamedTuple

import numpy as np

from knngui.model.arrays import Bytes, Floats, Ints
from knngui.model.fast.regions.reach import within_reach
from knngui.model.knn.voronoi import voronoi_cells
from knngui.scene.knn import Knn
from knngui.workers.ink import boundary_ink, mended_ink

SHADES = 25
"""Steps of shading for each class, so that ten classes fit in one byte."""


class Earlier(NamedTuple):
    """The same picture from when the point with index `moved` was at `place` (2,)."""

    moved: int
    place: Floats
    labels: Bytes
    shades: Bytes | None
    ink: Bytes | None = None


def region_pixels(
    knn: Knn,
    xs: Floats,
    ys: Floats,
    line: float | None,
    shaded: bool,
    earlier: Earlier | None = None,
) -> tuple[Bytes, Bytes | None, Bytes | None]:
    """The class, the boundary's ink, and class and share of the vote in one: (len(ys), len(xs))."""
    classifier = knn.classifier()
    xs, ys = knn.scale.measured(xs, 0), knn.scale.measured(ys, 1)
    if earlier is None:
        rows = columns = slice(None)
        labels = np.empty((len(ys), len(xs)), np.uint8)
        shades = np.empty_like(labels) if shaded else None
    else:
        others = np.delete(classifier.points, earlier.moved, axis=0)
        places = np.array([knn.scale.measured(earlier.place), classifier.points[earlier.moved]])
        rows, columns = within_reach(others, places, knn.rule.k, knn.rule.p, xs, ys)
        labels = earlier.labels.copy()
        shades = None if earlier.shades is None else earlier.shades.copy()
    if shades is None:
        labels[rows, columns] = classifier.regions(xs[columns], ys[rows])
    else:
        labels[rows, columns], votes = classifier.regions_and_votes(xs[columns], ys[rows])
        shades[rows, columns] = labels[rows, columns] * np.uint8(SHADES) + _steps(knn, votes)
    if line and earlier is not None and earlier.ink is not None:
        return labels, mended_ink(earlier.ink, labels, line, rows, columns), shades
    return labels, boundary_ink(labels, line) if line else None, shades


def _steps(knn: Knn, votes: Floats) -> Bytes:
    """The step of shading for the winner's votes, which are overwritten: 0 for level classes."""
    k, level = min(knn.rule.k, len(knn.points)), 1 / max(2, knn.points.class_count)
    votes -= k * level
    votes *= (SHADES - 1) / (k - k * level)
    votes += 0.501  # a little over half, so that an area whose votes fall on a step has one shade
    return votes.astype(np.uint8)


def cell_pixels(knn: Knn, xs: Floats, ys: Floats, line: float) -> tuple[Ints, Bytes]:
    """The Voronoi cell at each pixel, and the ink of the lines between them: (len(ys), len(xs))."""
    measured = knn.scale.measured
    cells = voronoi_cells(measured(knn.points.xy), knn.rule.p, measured(xs, 0), measured(ys, 1))
    return cells, boundary_ink(cells, line)
