"""Voronoi cells under any l_p distance, as the regions of 1-NN."""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.classifier import KNNClassifier

BASE = 16


def voronoi_cells(points: Floats, p: float, xs: Floats, ys: Floats) -> Ints:
    """The index of the point (n, 2) that is nearest to each (xs[j], ys[i]), as (len(ys), len(xs)).

    Regions grow costly with the number of classes, so the index is found a digit at a time. The
    earlier of two tied points has the place; an area where more tie may get a number of its own.
    """
    rows = np.sort(np.unique(points, axis=0, return_index=True)[1])  # A copy has no cell.
    cells, unit = np.zeros((len(ys), len(xs)), np.int32), 1
    while unit < len(points):
        digits = KNNClassifier(points[rows], rows // unit % BASE, 1, p).regions(xs, ys)
        cells += digits.astype(np.int32) * unit
        unit *= BASE
    return cells
