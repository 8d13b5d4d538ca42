"""The winner for every k at once, where votes are equal and no distances tie."""

import numpy as np

from knngui.model.arrays import Ints
from knngui.model.chunks import slices


def _running_counts(labels: Ints) -> Ints:
    """How many votes each neighbour's class has once that neighbour has voted: (m, k) -> (m, k)."""
    if labels.max(initial=0) >= 64:
        labels = np.unique(labels, return_inverse=True)[1].reshape(labels.shape)
    # One wide integer holds the counters of several classes, so one running sum serves them all.
    bits = labels.shape[1].bit_length()
    together = 63 // bits
    counts = np.zeros(labels.shape, dtype=np.int64)
    for first in range(0, int(labels.max(initial=0)) + 1, together):
        # NumPy gives 0 for a shift that is out of range, as those of all other classes are.
        shifts = np.subtract(labels, first, dtype=np.int64) * bits
        counters = np.cumsum(1 << shifts, axis=1)
        counters &= (1 << together * bits) - 1
        counts |= counters >> shifts & (1 << bits) - 1
    return counts


def votes_over_k(labels: Ints) -> Ints:
    """The winner for every k from 1 to K, given labels from near to far: (m, K) -> (m, K).

    When a vote ties, the farthest neighbour is dropped until one class leads. So of the classes
    with the top count, the one that reached it first wins.
    """
    winners = np.empty(labels.shape, dtype=labels.dtype)
    for rows in slices(len(labels), 2**15 // labels.shape[1]):
        block = labels[rows]
        # The leader is the voter with the highest count so far and, among those, the first.
        bits = block.size.bit_length()
        standing = (_running_counts(block) << bits) - np.arange(block.size).reshape(block.shape)
        leaders = -np.maximum.accumulate(standing, axis=1) & (1 << bits) - 1
        winners[rows] = block.take(leaders)
    return winners
