"""k-NN on one page. An array has a row for each query, with its neighbours from near to far."""

import numpy as np

from knngui.model.arrays import Bools, Floats, Ints

ROUNDING = 1e-12  # numbers that differ by less than this share of their size are equal


def distance(gaps: Floats, p: float) -> Floats:
    """(Σ gap^p)^(1/p), where the gaps are |x − x′| for each coordinate."""
    if p in (0, 1):  # p = 0 counts the coordinates that differ
        return np.asarray(np.sum(gaps if p else gaps > 0, axis=-1), float)
    largest = np.max(gaps, axis=-1, initial=0)
    if p == np.inf:
        return np.asarray(largest)
    unit = np.where((largest > 0) & (largest < np.inf), largest, 1)  # so no power overflows
    return np.asarray(unit * np.sum((gaps / unit[..., None]) ** p, axis=-1) ** (1 / p))


def shares(ranks: Ints, copies: Ints, k: int) -> Floats:
    """The k nearest points get a vote each. Points of equal rank share the places that are left."""
    is_reached = np.cumsum(copies, axis=1) - copies < k
    kth = np.max(ranks * is_reached, axis=1, keepdims=True)
    nearer, tied = copies * (ranks < kth), copies * (ranks == kth)
    left = k - nearer.sum(axis=1, keepdims=True)
    return np.asarray(nearer + tied * (left / np.maximum(tied.sum(axis=1, keepdims=True), left)))


def weights(log_distances: Floats, power: int) -> Floats:
    """1 / distance^power, in units of the nearest point's."""
    return np.asarray(np.exp(power * (log_distances.min(axis=1, keepdims=True) - log_distances)))


def totals(votes: Floats, labels: Ints, classes: int) -> Floats:
    """The sum of the votes for each class."""
    boxes = labels + classes * np.arange(len(labels))[:, None]  # one for each query and class
    sums = np.bincount(boxes.ravel(), votes.ravel(), classes * len(labels))
    return np.asarray(sums, float).reshape(-1, classes)


def leaders(totals: Floats) -> Bools:
    """Which classes have the most votes."""
    return np.asarray(totals >= totals.max(axis=-1, keepdims=True) * (1 - ROUNDING))


def winners(ranks: Ints, copies: Ints, weights: Floats, labels: Ints, k: int) -> Ints:
    """The class with the most votes. While the vote ties, lower k by one and vote again."""
    answers, rows = np.empty(len(labels), labels.dtype), np.arange(len(labels))
    while len(rows) and k > 0:
        votes = shares(ranks, copies, k) * weights
        leading = leaders(totals(votes, labels, int(labels.max()) + 1))
        answers[rows], tied = leading.argmax(axis=1), leading.sum(axis=1) > 1
        if k == 1:  # the earliest of the nearest points in a leading class has the last word
            first = np.argmax(np.take_along_axis(leading, labels, axis=1) & (votes > 0), axis=1)
            answers[rows] = labels[np.arange(len(rows)), first]
        rows, ranks, copies, weights, labels = (
            a[tied] for a in (rows, ranks, copies, weights, labels)
        )
        k -= 1
    return answers
