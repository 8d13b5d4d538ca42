"""Finds the two columns of a table that show its classes best, to use as a plot's axes.

A dimension is a column. To standardise it is to give it a mean of 0 and a standard deviation of 1,
so that its unit does not matter. In leave-one-out, each row is classified by all the others.
"""

from itertools import combinations

import numpy as np

from knngui.model.arrays import Floats, Ints
from knngui.model.knn.classifier import KNNClassifier
from knngui.model.knn.scaling import centre_and_spread, standardise

SHORTLIST = 8
"""Only this many of the most promising dimensions are tried in pairs."""
_MOST_K, _ROWS_FOR_A_NEIGHBOUR = 5, 20
"""A pair is tried with k = 1, plus one for every `_ROWS_FOR_A_NEIGHBOUR` rows, up to `_MOST_K`."""


def best_pair(points: Floats, labels: Ints, given: int | None = None) -> tuple[int, int]:
    """Return the two dimensions of points (n, d) in which standardised k-NN is most often right.

    Only the dimensions whose class means lie farthest apart are tried. If one is `given`, it comes
    first. A row with a missing value (NaN) counts as a mistake. Of two pairs that do equally well,
    the one that comes first in the order of those dimensions wins.
    """
    shortlist = np.argsort(-_separation(points, labels), kind="stable")[:SHORTLIST].tolist()
    pairs = [(min(pair), max(pair)) for pair in combinations(shortlist, 2)]
    if given is not None:
        pairs = [(given, other) for other in shortlist if other != given]
    return max(pairs, key=lambda pair: _right_answers(points[:, pair], labels))


def _separation(points: Floats, labels: Ints) -> Floats:
    """Return the share (d,) of each dimension's variance that lies between the classes.

    It is 0 if all classes have the same mean, and 1 if the values vary only from class to class.
    Missing values are replaced by their column's mean.
    """
    known = ~np.isnan(points)
    means = np.nansum(points, axis=0) / np.maximum(known.sum(axis=0), 1)
    filled = np.where(known, points, means)
    scores = standardise(filled, *centre_and_spread(filled))
    members = np.unique(labels)[:, None] == labels  # (classes, n)
    # Each class adds its size times its squared mean, which is its squared sum over its size.
    between: Floats = ((members @ scores) ** 2 / members.sum(axis=1)[:, None]).sum(axis=0)
    return between / len(labels)


def _right_answers(xy: Floats, labels: Ints) -> int:
    """Count the right leave-one-out answers on points (n, 2). A useless pair of axes gives −1."""
    whole = ~np.isnan(xy).any(axis=1)
    xy, labels = xy[whole], labels[whole]
    if len(xy) < 2 or (xy == xy[0]).all(axis=0).any():  # A constant axis shows nothing.
        return -1
    k = min(_MOST_K, 1 + len(xy) // _ROWS_FOR_A_NEIGHBOUR)
    knn = KNNClassifier(standardise(xy, *centre_and_spread(xy)), labels, k)
    return int((knn.leave_one_out() == labels).sum())
