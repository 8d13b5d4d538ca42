"""Voronoi cells under any l_p distance. A point's cell is the area to which it is nearest.

The cells are the regions of 1-NN, if each point has its own index as its label. But regions are
slow with many classes. So the index is written in base 16, and 1-NN finds one digit at a time. For
example, the point with index 35 = 2 × 16 + 3 has the label 3 in the first pass, and 2 in the
second. The nearest point is the same in each pass, so the digits belong together.
"""

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.classifier import KNNClassifier

BASE = 16
"""The base in which an index is written, and so the number of classes in each pass."""


def voronoi_cells(points: Floats, p: float, xs: Floats, ys: Floats) -> Ints:
    """Return the index of the point (n, 2) that is nearest to each place (xs[j], ys[i]).

    The result has shape (len(ys), len(xs)). Of two tied points, the earlier one wins. An area
    where more points tie may get a number of its own.
    """
    _, first_copies = np.unique(points, axis=0, return_index=True)
    rows = np.sort(first_copies)  # A later copy of a point has no cell.
    cells = np.zeros((len(ys), len(xs)), np.int32)
    unit = 1  # what the digit of this pass is worth
    while unit < len(points):
        labels = rows // unit % BASE
        digits = KNNClassifier(points[rows], labels, k=1, p=p).regions(xs, ys)
        cells += digits.astype(np.int32) * unit
        unit *= BASE
    return cells
