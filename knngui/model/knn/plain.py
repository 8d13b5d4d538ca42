"""k-NN on one page: first for one new point, and then in full, with weights and tied distances.

In the full rule each array has a row for each query, with its neighbours from near to far.
"""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints

ROUNDING = 1e-12  # numbers that differ by less than this share of their size are equal


def classify(x: Floats, points: Floats, labels: Ints, k: int) -> int:
    """The rule for one new point, with equal votes, where no distances tie."""
    # 1. measure how far each point is from x
    distances = distance(abs(points - x), p=2)
    # 2. sort by distance, and keep the k nearest
    nearest = np.argsort(distances)[:k]
    # 3. let their labels vote
    return most_common(labels[nearest])


def most_common(labels: Ints) -> int:
    """The label that wins the vote of these neighbours, given from near to far."""
    ranks, ones = np.arange(len(labels))[None], np.ones((1, len(labels)), int)
    return int(winners(ranks, ones, 1.0 * ones, labels[None], len(labels))[0])


def distance(gaps: Floats, p: float) -> Floats:
    """(Σ gap^p)^(1/p), where the gaps are |x − x′| along each axis."""
    if p in (0, 1):  # p = 0 counts the gaps
        return np.sum(gaps > 0 if p == 0 else gaps, axis=-1, dtype=float)
    largest = np.max(gaps, axis=-1, initial=0)
    if p == np.inf:
        return largest
    unit = np.where((largest > 0) & (largest < np.inf), largest, 1)  # so that no power overflows
    return unit * np.sum((gaps / unit[..., None]) ** p, axis=-1) ** (1 / p)


def shares(ranks: Ints, copies: Ints, k: int) -> Floats:
    """The k nearest points get a vote each, and those tied with the k-th share what is left.

    Equal distances have equal `ranks`, and a neighbour may stand for several `copies` of a point.
    """
    ahead = np.cumsum(copies, axis=1) - copies
    kth = np.max(ranks * (ahead < k), axis=1, keepdims=True)
    nearer, tied = copies * (ranks < kth), copies * (ranks == kth)
    left = k - nearer.sum(axis=1, keepdims=True)
    return nearer + tied * (left / np.maximum(tied.sum(axis=1, keepdims=True), left))


def weights(log_distances: Floats, power: int) -> Floats:
    """1 / distance^power, in units of the nearest point's."""
    return np.exp(power * (log_distances.min(axis=1, keepdims=True) - log_distances))


def totals(votes: Floats, labels: Ints, classes: int) -> Floats:
    """The sum of the votes for each class."""
    cells = labels + classes * np.arange(len(labels))[:, None]  # of a table: queries × classes
    return np.bincount(cells.ravel(), votes.ravel(), classes * len(labels)).reshape(-1, classes)


def leaders(totals: Floats) -> Bools:
    """Which classes have the most votes."""
    return totals >= totals.max(axis=-1, keepdims=True) * (1 - ROUNDING)


def winners(ranks: Ints, copies: Ints, weights: Floats, labels: Ints, k: int) -> Ints:
    """The class with the most votes. While the vote ties, lower k by one and vote again."""
    answers, rows = np.empty(len(labels), labels.dtype), np.arange(len(labels))
    while k > 0 and len(rows) > 0:
        # the k nearest points get a vote each
        votes = shares(ranks[rows], copies[rows], k) * weights[rows]
        # add up the votes, and see which classes lead
        leading = leaders(totals(votes, labels[rows], int(labels.max()) + 1))
        # answer with the leading class
        answers[rows], tied = leading.argmax(axis=1), leading.sum(axis=1) > 1
        # where the vote ties, lower k by one and go round again
        rows, k = rows[tied], k - 1
    if len(rows) > 0:  # k = 1 ties too, so the first voter of a leading class decides
        may_decide = np.take_along_axis(leading[tied], labels[rows], axis=1) & (votes[tied] > 0)
        answers[rows] = labels[rows, may_decide.argmax(axis=1)]
    return answers
